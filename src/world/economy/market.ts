// What a settlement makes, needs and pays.
import type { Def } from "../catalog/definitions.ts";
import { DAY, type Settlement, YEAR_DAYS } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { population } from "../settlements/census.ts";
import { consume, held, produce } from "./stock.ts";

/** Stands for the days that a good would last where nobody needs it. */
const PLENTY = 9999;

function lookUp(pairs: readonly (readonly [string, number])[], id: string): number | undefined {
  for (const pair of pairs) if (pair[0] === id) return pair[1];
  return undefined;
}

export function priceAt(region: Region, place: string, good: string): number {
  const { by } = region.catalog;
  return lookUp(by.settlements.get(place)?.prices ?? [], good) ?? by.goods.get(good)?.price ?? 0;
}

const needOf = (mouths: number, good: Def<"goods"> | undefined): number =>
  Math.ceil((mouths * (good?.need ?? 0)) / 1000);

export function dailyNeed(region: Region, place: Settlement, good: string): number {
  return needOf(population(region, place), region.catalog.by.goods.get(good));
}

export function daysOfCover(region: Region, place: Settlement, good: string): number {
  const need = dailyNeed(region, place, good);
  return need === 0 ? PLENTY : Math.min(PLENTY, Math.floor(held(place, good) / need));
}

/** A share in thousandths. The dice round it, so that a small place gets its due over time. */
export function perThousand(region: Region, count: number, rate: number): number {
  const exact = count * rate;
  const rest = exact % 1000;
  return (exact - rest) / 1000 + (rest > 0 && region.roll(1000) <= rest ? 1 : 0);
}

function harvest(region: Region, place: Settlement, good: Def<"goods">, weather: number): number {
  const { catalog, state } = region;
  let output = 0;
  for (const { id, makes } of catalog.definitions.cohorts)
    output += (place.cohorts[id] ?? 0) * (lookUp(makes, good.id) ?? 0);
  if (output === 0) return 0;
  const season = good.seasons[Math.floor(((state.now % (YEAR_DAYS * DAY)) * 4) / (YEAR_DAYS * DAY))] ?? 100;
  const soil = lookUp(catalog.get("settlements", place.id).yields, good.id) ?? 100;
  const scaled = [soil, season, weather].reduce((sum, percent) => Math.floor((sum * percent) / 100), output);
  return perThousand(region, scaled, 1);
}

/** One day of work and wear by a settlement's cohorts. Says whether everyone ate. */
export function liveOneDay(region: Region, place: Settlement): boolean {
  const { goods, balance } = region.catalog.definitions;
  const weather = 99 - balance.weather + region.roll(2 * balance.weather + 1);
  const mouths = population(region, place);
  let fed = true;
  for (const good of goods) {
    produce(region, place, good.id, harvest(region, place, good, weather));
    const stock = held(place, good.id);
    const need = needOf(mouths, good);
    if (need > stock && good.category === "food") fed = false;
    consume(region, place, good.id, need >= stock ? stock : need + perThousand(region, stock - need, good.spoils));
  }
  return fed;
}
