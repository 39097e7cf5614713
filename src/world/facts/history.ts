// Old facts give way to yearly sums, unless something still cites them.
import { DAY, type Fact, type Rollup, YEAR_DAYS } from "../region/records.ts";
import type { FactSet, Region } from "../region/region.ts";
import { unciteAll } from "./citations.ts";
import { shelvesOf } from "./facts.ts";

const yearOf = (hour: number): number => Math.floor(hour / DAY / YEAR_DAYS) + 1;

/** Adds to a list of sums, which stays in the order of years and kinds. */
function rolledUp(history: readonly Rollup[], { year, type, count, amount }: Rollup): Rollup[] {
  const index = history.findIndex((sum) => sum.year > year || (sum.year === year && sum.type >= type));
  const at = index < 0 ? history.length : index;
  const old = history[at]?.year === year && history[at].type === type ? history[at] : undefined;
  const sums = history.slice();
  sums.splice(at, old ? 1 : 0, { year, type, count: count + (old?.count ?? 0), amount: amount + (old?.amount ?? 0) });
  return sums;
}

export function retireFact(region: Region, fact: Fact): void {
  if (region.citations[fact.id]) {
    region.calendar.book(fact, region.catalog.definitions.balance.memory * DAY);
    return;
  }
  const place = region.settlement(fact.place);
  const sum = { year: yearOf(fact.hour), type: fact.type, count: 1, amount: fact.amount };
  region.set(place, "history", rolledUp(place.history, sum));
  for (const [index, key] of shelvesOf(region, fact)) region.drop(index[key] as FactSet, fact.id);
  unciteAll(region, fact);
  region.drop(region.state.facts, fact.id);
}
