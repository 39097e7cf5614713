// A journey is two hours on the calendar. Where a traveller is drawn in between is the presenter's business.
import { move } from "../region/presence.ts";
import type { Group, Person } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import type { Leg } from "./roads.ts";

function moveAll(region: Region, traveller: Person | Group, place: string): void {
  move(region, traveller, place);
  for (const member of region.members[traveller.id] ?? []) move(region, member, place);
}

export function depart(region: Region, traveller: Person | Group, { to, hours }: Leg): void {
  const { now } = region.state;
  region.set(traveller, "trip", { from: traveller.at, to, departs: now, arrives: now + hours });
  moveAll(region, traveller, "");
  region.calendar.book(traveller, hours);
}

export function arrive(region: Region, traveller: Person | Group, place: string): void {
  region.set(traveller, "trip", null);
  moveAll(region, traveller, place);
}
