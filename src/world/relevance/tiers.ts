import type { Entity } from "../region/records.ts";
import type { Region } from "../region/region.ts";

/**
 * How much of something a presenter is given. `active` is on screen, with cues and what can be done to it; `local` is
 * a route away, with everyone listed; `distant` has only pinned people and groups; `aggregate` has only numbers.
 * The simulation never asks, so outcomes cannot depend on it.
 */
export type Tier = "active" | "local" | "distant" | "aggregate";

function placeTier(region: Region, place: string): Tier {
  if (region.onScreen.has(place)) return "active";
  if (region.catalog.roads.from(place).some(({ to }) => region.onScreen.has(to))) return "local";
  const { people, groups } = region.context(place);
  return groups.length > 0 || people.some(({ pinned }) => pinned) ? "distant" : "aggregate";
}

export function tierOf(region: Region, entity: Entity): Tier {
  const around = entity.at === "" ? "distant" : placeTier(region, entity.at);
  if (around === "active" || around === "local" || entity.family === "settlements") return around;
  return entity.family === "sites" || (entity.family === "people" && !entity.pinned) ? "aggregate" : "distant";
}
