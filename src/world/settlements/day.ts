import { liveOneDay } from "../economy/market.ts";
import { DAY, type Settlement } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { watchPlace } from "../situations/situations.ts";
import { growOrShrink } from "./growth.ts";
import { serveCrown } from "./polities.ts";

const MONTH_DAYS = 30;

/** Each settlement has its own day of the month, so that no day has all of the monthly work. */
function dayOfMonth({ state }: Region, { id }: Settlement): number {
  let offset = 0;
  for (let index = 0; index < id.length; index++) offset += id.charCodeAt(index);
  return (Math.floor(state.now / DAY) + offset) % MONTH_DAYS;
}

export function settlementDay(region: Region, place: Settlement): void {
  const hunger = liveOneDay(region, place) ? 0 : place.hunger + 1;
  if (hunger !== place.hunger) region.set(place, "hunger", hunger);
  const day = dayOfMonth(region, place);
  if (day === 0) growOrShrink(region, place);
  if (day === MONTH_DAYS / 2) serveCrown(region, place);
  watchPlace(region, place);
  region.calendar.book(place, DAY);
}
