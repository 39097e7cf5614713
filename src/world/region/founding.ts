// Turns authored instances into records: all of them for a new world, and the newly written ones for a loaded world.
import type { DiceState } from "../../kernel/random.ts";
import { type Dict, dict, entries } from "../../kernel/value.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Def } from "../catalog/definitions.ts";
import { heads, rankFor } from "../settlements/census.ts";
import { watchPlace } from "../situations/situations.ts";
import { openRegion } from "./indexes.ts";
import { DAY, type Entity, type Group, type Person, type Site, WORLD_VERSION, type WorldState } from "./records.ts";
import type { Region } from "./region.ts";

type Pairs = readonly (readonly [string, number])[];

export const FULL_LOYALTY = 100;

function counts(pairs: Pairs): Dict<number> {
  const table = dict<number>();
  for (const [id, count] of pairs) if (count > 0) table[id] = count;
  return table;
}

// Each record is written out whole: objects of one layout are several times quicker to work on.
export function newPerson(def: Omit<Def<"people">, "name">, at: string, cohort = "", name = ""): Person {
  const { id, role, home, pinned, group = "" } = def;
  return {
    family: "people",
    id,
    at,
    revision: 0,
    stock: counts(def.stock),
    hold: null,
    due: 0,
    ticket: 0,
    role,
    home,
    cohort,
    name,
    group,
    pinned,
    trip: null,
    knows: [],
    forgot: 0,
    regards: [],
    commitments: [],
    said: [],
  };
}

function holder<F extends Entity["family"]>(family: F, id: string, at: string, stock: Pairs) {
  return { family, id, at, revision: 0, stock: counts(stock), hold: null, due: 0, ticket: 0 };
}

export function newSite(id: string, type: Def<"siteTypes">, at: string, stock: Pairs): Site {
  return { ...holder("sites", id, at, stock), type: type.id, health: type.health };
}

export function newGroup(id: string, home: string, crew: Pairs, stock: Pairs): Group {
  return { ...holder("groups", id, home, stock), home, crew: counts(crew), trip: null, stop: 0 };
}

/** Adds what the packs have and the state lacks, and returns the region with it. */
export function settle(catalog: Catalog, state: WorldState): Region {
  const { polities, settlements, groups, sites, people } = catalog.definitions;
  const { entities, ledger } = state;
  const lacking = <D extends { id: string }>(defs: readonly D[]): D[] =>
    defs.filter(({ id }) => !entities[id] && !state.merged[id]);
  // First turns are spread over the hours place by place: no hour has all of the work, and what runs together lies
  // together in memory.
  const places = new Map(settlements.map(({ id }, index) => [id, index]));
  const placeOf = (id: string): number => places.get(id) ?? 0;
  const add = (entity: Entity, period: number): void => {
    entities[entity.id] = entity;
    if (period > 0)
      Object.assign(entity, { due: state.now + 1 + (placeOf(entity.at) % period), ticket: ++state.tickets });
    ledger.founded += heads(entity);
    for (const [good, amount] of entries(entity.stock)) ledger.made[good] = (ledger.made[good] ?? 0) + amount;
  };
  for (const { id, stock } of lacking(polities)) add(holder("polities", id, "", stock), 0);
  for (const { id, stock, polity = "", cohorts } of lacking(settlements)) {
    const own = { rank: "", polity, loyalty: FULL_LOYALTY, cohorts: counts(cohorts), hunger: 0 };
    add({ ...holder("settlements", id, id, stock), ...own, situations: [], history: [] }, DAY);
  }
  for (const { id, home, crew, stock } of lacking(groups)) add(newGroup(id, home, crew, stock), DAY);
  for (const { id, type, at, stock } of lacking(sites)) {
    const kind = catalog.get("siteTypes", type);
    add(newSite(id, kind, at, [...new Map([...kind.stock, ...stock])]), kind.every);
  }
  for (const def of lacking(people).sort((a, b) => placeOf(a.home) - placeOf(b.home)))
    add(newPerson(def, entities[def.group ?? def.home]?.at ?? ""), catalog.get("roles", def.role).every);

  const region = openRegion(catalog, state);
  for (const { id } of settlements) {
    const place = region.settlement(id);
    if (!catalog.by.ranks.has(place.rank)) place.rank = rankFor(region, place).id;
  }
  return region;
}

/** Founding rolls no dice: a world that nobody has touched is the same for every seed. */
export function found(catalog: Catalog, dice: DiceState): Region {
  const region = settle(catalog, {
    version: WORLD_VERSION,
    world: catalog.definitions.id,
    now: 0,
    horizon: 0,
    dice,
    tickets: 0,
    serial: 0,
    entities: dict(),
    merged: dict(),
    facts: dict(),
    situations: dict(),
    commitments: dict(),
    journal: [],
    talk: null,
    ledger: { made: dict(), used: dict(), founded: 0, born: 0, died: 0 },
  });
  for (const { id } of catalog.definitions.settlements) watchPlace(region, region.settlement(id));
  region.forget();
  return region;
}
