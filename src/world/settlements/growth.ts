// Once a month, a settlement's people are born, die or leave, and it takes the rank that their number earns.
import { MADE } from "../catalog/families.ts";
import { MAX_AMOUNT } from "../catalog/fields.ts";
import { daysOfCover, perThousand } from "../economy/market.ts";
import { produce } from "../economy/stock.ts";
import { recordFact } from "../facts/facts.ts";
import { newGroup, newSite } from "../region/founding.ts";
import { admit } from "../region/presence.ts";
import type { Settlement } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { sceneOf } from "../region/scene.ts";
import { fillPost } from "../relevance/cohorts.ts";
import { depart } from "../travel/trips.ts";
import { population, rankFor } from "./census.ts";

/** Children are born only where the food would last this many days. */
const SECURE_DAYS = 10;

function isSecure(region: Region, place: Settlement): boolean {
  const { goods } = region.catalog.definitions;
  return goods.every(({ id, category }) => category !== "food" || daysOfCover(region, place, id) >= SECURE_DAYS);
}

function emigrate(region: Region, place: Settlement): void {
  const refuge = region.catalog.roads.from(place.id).find(({ to }) => isSecure(region, region.settlement(to)));
  if (!refuge) return;
  const crew = region.catalog.definitions.cohorts.map(
    ({ id, leaves }) => [id, perThousand(region, place.cohorts[id] ?? 0, leaves)] as const,
  );
  const amount = crew.reduce((sum, [, count]) => sum + count, 0);
  if (amount === 0) return;
  for (const [id, count] of crew) region.add(place.cohorts, id, -count);
  const migrants = newGroup(MADE + region.nextSerial(), place.id, crew, []);
  admit(region, migrants);
  depart(region, migrants, refuge);
  recordFact(region, "emigrated", { ...sceneOf(place, region.settlement(refuge.to), place.id), amount });
}

function takeRank(region: Region, place: Settlement): void {
  const { catalog } = region;
  const [before, rank] = [catalog.get("ranks", place.rank), rankFor(region, place)];
  const people = population(region, place);
  const falls = rank.population < before.population;
  // A tenth must be lost before a rank is, or a place at the threshold would rise and fall every month.
  if (rank !== before && !(falls && people * 10 >= before.population * 9)) {
    region.set(place, "rank", rank.id);
    for (const id of falls ? [] : rank.builds) {
      if (region.context(place.id).sites.some(({ type }) => type === id)) continue;
      const type = catalog.get("siteTypes", id);
      const site = newSite(MADE + region.nextSerial(), type, place.id, []);
      admit(region, site);
      for (const [good, amount] of type.stock) if (good !== catalog.money) produce(region, site, good, amount);
      region.calendar.book(site, type.every);
    }
    recordFact(region, falls ? "dwindled" : "grew", { ...sceneOf(place, place, place.id), amount: people });
  }
  for (const role of catalog.get("ranks", place.rank).posts) fillPost(region, place, role);
}

export function growOrShrink(region: Region, place: Settlement): void {
  const { cohorts, balance } = region.catalog.definitions;
  const { ledger } = region.state;
  const starving = place.hunger >= balance.famine;
  const secure = isSecure(region, place);
  let dead = 0;
  for (const { id, births, deaths } of cohorts) {
    const count = place.cohorts[id] ?? 0;
    const born = secure && count < MAX_AMOUNT ? perThousand(region, count, births) : 0;
    const died = starving ? perThousand(region, count, deaths) : 0;
    region.add(place.cohorts, id, born - died);
    region.set(ledger, "born", ledger.born + born);
    dead += died;
  }
  region.set(ledger, "died", ledger.died + dead);
  if (dead > 0) recordFact(region, "starved", { ...sceneOf(place, place, place.id), amount: dead });
  if (place.hunger > 0) emigrate(region, place);
  takeRank(region, place);
}
