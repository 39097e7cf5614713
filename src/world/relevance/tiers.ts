import type { Entity } from "../region/records.ts";
import type { Region } from "../region/region.ts";

/**
 * In how much detail something lives. `aggregate` is a settlement's cohorts, which live as sums. `distant` is the
 * people who are pinned or cited, and groups, who take turns wherever they are. `local` is the player's settlement,
 * where people also step out of the cohorts, and none goes back. Those three follow from the state. `active` is
 * whatever is on screen, and adds only cues, so outcomes cannot depend on it.
 */
export type Tier = "active" | "local" | "distant" | "aggregate";

export const isLocal = (region: Region, place: string): boolean => place !== "" && region.player?.at === place;

export function tierOf(region: Region, entity: Entity): Tier {
  if (region.onScreen.has(entity.at)) return "active";
  if (isLocal(region, entity.at)) return "local";
  if (entity.family !== "settlements") return entity.family === "sites" ? "aggregate" : "distant";
  const { people, groups } = region.context(entity.id);
  return people.length + groups.length > 0 ? "distant" : "aggregate";
}
