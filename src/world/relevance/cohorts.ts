// People step out of a cohort when they come to matter, and go back into one when nothing refers to them any more.
import { entries, valuesOf } from "../../kernel/value.ts";
import type { Def } from "../catalog/definitions.ts";
import { MADE } from "../catalog/families.ts";
import { transfer } from "../economy/stock.ts";
import { unciteAll } from "../facts/citations.ts";
import { recordFact } from "../facts/facts.ts";
import { newPerson } from "../region/founding.ts";
import { admit, dismiss } from "../region/presence.ts";
import { DAY, type Person, type Settlement } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { sceneOf } from "../region/scene.ts";
import { isLocal } from "./tiers.ts";

function largestCohort(region: Region, place: Settlement): Def<"cohorts"> | undefined {
  const size = (cohort: Def<"cohorts"> | undefined): number => (cohort && place.cohorts[cohort.id]) ?? 0;
  let largest: Def<"cohorts"> | undefined;
  for (const cohort of region.catalog.definitions.cohorts) if (size(cohort) > size(largest)) largest = cohort;
  return largest;
}

/** Gives one member of a cohort a name: in a post, which pins them, or in their cohort's own role. */
export function singleOut(region: Region, place: Settlement, post?: string): Person | undefined {
  const cohort = largestCohort(region, place);
  if (!cohort) return undefined;
  const { names } = region.catalog.definitions;
  const taken = new Set(region.context(place.id).residents.map((person) => person.name));
  const free = names.filter(({ id }) => !taken.has(id));
  const choice = free.length > 0 ? free : names;
  const name = choice[region.roll(choice.length) - 1] as Def<"names">;
  const id = MADE + region.nextSerial();
  const def = {
    id,
    role: post ?? cohort.role,
    home: place.id,
    stock: [],
    pinned: post !== undefined,
    group: undefined,
  };
  const person = newPerson(def, place.id, cohort.id, name.id);
  region.add(place.cohorts, cohort.id, -1);
  admit(region, person);
  region.calendar.book(person, DAY);
  return person;
}

/** Where the player is, some of the cohorts live as individuals. */
export function bringOutLocals(region: Region, player: Person): void {
  const place = region.settlement(player.at);
  if (!place) return;
  const drawn = region.context(place.id).residents.filter(({ cohort }) => cohort !== "").length;
  for (let count = drawn; count < region.catalog.definitions.balance.locals; count++) singleOut(region, place);
}

/** Appoints someone to a role that the settlement's rank calls for, unless one who lives there has it. */
export function fillPost(region: Region, place: Settlement, role: string): void {
  if (region.context(place.id).residents.some((person) => person.role === role)) return;
  const person = singleOut(region, place, role);
  if (person) recordFact(region, "appointed", sceneOf(place, person, place.id));
}

/** Merges a person into a cohort, unless they are pinned, local or still referred to. Says whether it did. */
export function mergeIntoCohort(region: Region, person: Person): boolean {
  if (person.pinned || person.at !== person.home || person.group !== "" || isLocal(region, person.at)) return false;
  if (person.commitments.length > 0 || valuesOf(region.factsNaming[person.id]).length > 0) return false;
  const home = region.settlement(person.home);
  const { cohorts } = region.catalog.definitions;
  const cohort = person.cohort || (cohorts.find(({ role }) => role === person.role) ?? largestCohort(region, home))?.id;
  if (cohort === undefined) return false;
  for (const [good, amount] of entries(person.stock)) transfer(region, person, home, good, amount);
  region.add(home.cohorts, cohort, 1);
  unciteAll(region, person);
  region.drop(region.factsNaming, person.id);
  if (!person.id.startsWith(MADE)) region.set(region.state.merged, person.id, true);
  dismiss(region, person);
  return true;
}
