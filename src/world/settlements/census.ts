import type { Def } from "../catalog/definitions.ts";
import type { Entity, Settlement } from "../region/records.ts";
import type { Region } from "../region/region.ts";

/** The people that a record itself stands for. */
export function heads(entity: Entity): number {
  if (entity.family === "people") return 1;
  const cohorts = entity.family === "settlements" ? entity.cohorts : entity.family === "groups" ? entity.crew : {};
  let sum = 0;
  for (const id in cohorts) sum += cohorts[id] ?? 0;
  return sum;
}

/** Its cohorts and the named people who live there. */
export function population(region: Region, place: Settlement): number {
  return heads(place) + region.context(place.id).residents.length;
}

/** The greatest rank that a settlement has the people for; failing that, the least there is. */
export function rankFor(region: Region, place: Settlement): Def<"ranks"> {
  const { ranks } = region.catalog;
  const people = population(region, place);
  return ranks.find((rank) => rank.population <= people) ?? (ranks[ranks.length - 1] as Def<"ranks">);
}
