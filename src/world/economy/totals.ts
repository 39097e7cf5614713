import { entries, valuesOf } from "../../kernel/value.ts";
import type { Region } from "../region/region.ts";
import { heads } from "../settlements/census.ts";

/** What the world holds, counted afresh, beside the ledger that must account for it. */
export interface Totals {
  readonly money: number;
  /** For each good, `held` is always `made` less `used`. What the packs brought counts as made. */
  readonly goods: Readonly<Record<string, { readonly held: number; readonly made: number; readonly used: number }>>;
  /** Always `founded` plus `born` less `died`. */
  readonly people: number;
  readonly named: number;
  readonly founded: number;
  readonly born: number;
  readonly died: number;
  readonly settlements: number;
  /** The facts that are kept whole, and those that have been rolled up. */
  readonly facts: number;
  readonly rolledUp: number;
}

export function totalsOf({ state, catalog }: Region): Totals {
  const { made, used, founded, born, died } = state.ledger;
  const stocks = new Map<string, number>();
  const counted = { people: 0, named: 0, settlements: 0, rolledUp: 0 };
  for (const entity of valuesOf(state.entities)) {
    for (const [good, amount] of entries(entity.stock)) stocks.set(good, (stocks.get(good) ?? 0) + amount);
    counted.people += heads(entity);
    if (entity.family === "people") counted.named++;
    if (entity.family !== "settlements") continue;
    counted.settlements++;
    for (const { count } of entity.history) counted.rolledUp += count;
  }
  return {
    money: stocks.get(catalog.money) ?? 0,
    goods: Object.fromEntries(
      catalog.wares.map(({ id }) => [id, { held: stocks.get(id) ?? 0, made: made[id] ?? 0, used: used[id] ?? 0 }]),
    ),
    ...counted,
    founded,
    born,
    died,
    facts: valuesOf(state.facts).length,
  };
}
