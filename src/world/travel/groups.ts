import { entries } from "../../kernel/value.ts";
import { carryOut } from "../actions/orders.ts";
import { transfer } from "../economy/stock.ts";
import { dismiss } from "../region/presence.ts";
import { DAY, type Group } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { sceneOf } from "../region/scene.ts";
import { arrive, depart } from "./trips.ts";

/** Migrants become people of the place that they reach. */
function disband(region: Region, group: Group): void {
  const place = region.settlement(group.at);
  for (const [cohort, count] of entries(group.crew)) region.add(place.cohorts, cohort, count);
  for (const [good, amount] of entries(group.stock)) transfer(region, group, place, good, amount);
  dismiss(region, group);
}

/** A group goes round its stops for ever. At each it gives its orders, as anyone gives commands, and rests. */
export function groupTurn(region: Region, group: Group): void {
  if (group.trip) arrive(region, group, group.trip.to);
  const def = region.catalog.by.groups.get(group.id);
  const stop = def?.stops[group.stop % def.stops.length];
  if (!def || !stop) {
    disband(region, group);
  } else if (group.at === stop.at) {
    region.cue(def.cue, group.at, group.id, group.at);
    region.set(group, "stop", (group.stop + 1) % def.stops.length);
    for (const order of stop.orders) carryOut(region, order, sceneOf(group, region.settlement(stop.at), stop.at));
    if (!group.trip) region.calendar.book(group, stop.rest);
  } else {
    const leg = region.catalog.roads.towards(group.at, stop.at);
    if (leg) depart(region, group, leg);
    else region.calendar.book(group, DAY);
  }
}
