import { clamp } from "../../kernel/value.ts";
import { carryOut } from "../actions/orders.ts";
import { recordFact } from "../facts/facts.ts";
import { FULL_LOYALTY } from "../region/founding.ts";
import type { Settlement } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { sceneOf } from "../region/scene.ts";

export function changeLoyalty(region: Region, place: Settlement, change: number): void {
  region.set(place, "loyalty", clamp(place.loyalty + change, { min: 0, max: FULL_LOYALTY }));
}

/** Once a month a polity does its duties to each member, by the same commands as anyone, unless the member leaves. */
export function serveCrown(region: Region, place: Settlement): void {
  const polity = region.state.entities[place.polity];
  if (!polity) return;
  if (place.loyalty === 0) {
    region.set(place, "polity", "");
    recordFact(region, "seceded", sceneOf(place, polity, place.id));
    return;
  }
  for (const duty of region.catalog.get("polities", polity.id).duties)
    carryOut(region, duty, sceneOf(polity, place, place.id));
}
