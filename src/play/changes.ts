import type { Write } from "../kernel/journal.ts";
import { HERO_TABLES, type State } from "../kernel/state.ts";
import type { Value } from "../kernel/value.ts";

/** A number or flag that a command left different. Items are the `vars` under `item.`. */
export interface StateChange {
  readonly table: (typeof HERO_TABLES)[number];
  readonly key: string;
  readonly before: Value;
  readonly after: Value;
}

const byTable = (a: StateChange, b: StateChange): number => HERO_TABLES.indexOf(a.table) - HERO_TABLES.indexOf(b.table);

/** By table, and within one in the order of the first writes. */
export function changesOf(writes: readonly Write[], state: State): StateChange[] {
  const tables: readonly object[] = HERO_TABLES.map((table) => state[table]);
  /** For each key, one bit for each table in which it has been met. */
  const met = new Map<unknown, number>();
  const changes: StateChange[] = [];
  for (let index = 0; index < writes.length; index++) {
    const write = writes[index] as Write;
    const place = tables.indexOf(write.target);
    if (place < 0) continue;
    const key = write.key as string;
    const bits = met.get(key) ?? 0;
    if (bits & (1 << place)) continue;
    met.set(key, bits | (1 << place));
    const table = HERO_TABLES[place] as StateChange["table"];
    const unset = table === "flags" ? false : 0;
    const before = (write.before ?? unset) as Value;
    const after = state[table][key] ?? unset;
    if (before !== after) changes.push({ table, key, before, after });
  }
  return changes.length > 1 ? changes.sort(byTable) : changes;
}
