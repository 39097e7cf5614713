import { type Dict, dict, plain, valuesOf } from "../../kernel/value.ts";
import { witness } from "../knowledge/knowledge.ts";
import { DAY, type Fact } from "../region/records.ts";
import type { FactSet, Region } from "../region/region.ts";
import type { Scene } from "../region/scene.ts";
import { cite } from "./citations.ts";

/** Each index that a fact is in, with its key there. */
export function shelvesOf(region: Region, { place, type, actor, target }: Fact): [Dict<FactSet>, string][] {
  const shelves: [Dict<FactSet>, string][] = [
    [region.factsAt, place],
    [region.factsOfType, type],
  ];
  if (actor !== "" && actor !== place) shelves.push([region.factsNaming, actor]);
  if (target !== "" && target !== place && target !== actor) shelves.push([region.factsNaming, target]);
  return shelves;
}

export function indexFact(region: Region, fact: Fact): void {
  for (const [index, key] of shelvesOf(region, fact)) {
    if (index[key] === undefined) region.set(index, key, dict());
    region.set(index[key] as FactSet, String(fact.id), fact);
  }
}

/** Records what has just changed, and lets those who saw it know. */
export function recordFact(region: Region, type: string, scene: Scene, causes: readonly number[] = []): Fact {
  const def = region.catalog.get("facts", type);
  const fact: Fact = {
    family: "facts",
    id: region.nextSerial(),
    due: 0,
    ticket: 0,
    type,
    hour: region.state.now,
    place: scene.place,
    actor: scene.actor?.id ?? "",
    target: scene.target?.id ?? "",
    good: scene.good,
    amount: scene.amount,
    about: scene.situation?.type ?? "",
    causes,
  };
  region.set(region.state.facts, String(fact.id), fact);
  indexFact(region, fact);
  for (const cause of causes) cite(region, cause);
  region.calendar.book(fact, def.keep * DAY);
  region.cue(def.cue, fact.place, fact.actor, fact.target);
  witness(region, fact, def.witnesses);
  return fact;
}

export interface FactQuery {
  readonly place?: string;
  readonly type?: string;
  /** Its actor or its target. */
  readonly naming?: string;
  /** Only facts with a higher id. */
  readonly after?: number;
}

/** Oldest first. The narrowest index that the query allows is the only one read. */
export function findFacts(region: Region, { place, type, naming, after = 0 }: FactQuery): Fact[] {
  const { facts, serial } = region.state;
  let found: Fact[] = [];
  if (naming !== undefined) found = valuesOf({ ...region.factsNaming[naming], ...plain(region.factsAt[naming] ?? {}) });
  else if (place !== undefined) found = valuesOf(region.factsAt[place]);
  else if (type !== undefined) found = valuesOf(region.factsOfType[type]);
  else if (after === 0) found = valuesOf(facts);
  else for (let id = after + 1; id <= serial; id++) if (facts[id]) found.push(facts[id] as Fact);
  return found.filter(
    (fact) =>
      fact.id > after &&
      fact.place === (place ?? fact.place) &&
      fact.type === (type ?? fact.type) &&
      (naming === undefined || fact.actor === naming || fact.target === naming),
  );
}
