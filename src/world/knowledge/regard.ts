import { clamp } from "../../kernel/value.ts";
import { cite, uncite } from "../facts/citations.ts";
import type { Fact, Person, Regard } from "../region/records.ts";
import type { Region } from "../region/region.ts";

const BOUNDS = { min: -100, max: 100 };

export function regardFor(person: Person, id: string): Regard | undefined {
  return person.regards.find(({ of }) => of === id);
}

/** Changes what `person` thinks of another, because of `fact`. */
export function changeRegard(region: Region, person: Person, of: string, change: number, fact: Fact): void {
  if (of === person.id || region.state.entities[of]?.family !== "people") return;
  const { player, balance } = region.catalog.definitions;
  const before = regardFor(person, of);
  // The acquaintance heard of longest ago makes room, but nobody forgets what they think of the player.
  const full = person.regards.length >= balance.acquaintances;
  const gone = before ?? (full ? person.regards.find((regard) => regard.of !== player) : undefined);
  const value = clamp((before?.value ?? 0) + change, BOUNDS);
  region.set(person, "regards", [...person.regards.filter((regard) => regard !== gone), { of, value, fact: fact.id }]);
  cite(region, fact.id);
  if (gone) uncite(region, gone.fact);
}
