import type { Write } from "../kernel/journal.ts";
import type { State } from "../kernel/state.ts";
import type { Value } from "../kernel/value.ts";

const SHOWN_TABLES = ["attributes", "attribute_max", "resources", "resource_max", "vars", "flags"] as const;

/** A number or flag that a command left different. Items are the `vars` under `item.`. */
export interface StateChange {
  readonly table: (typeof SHOWN_TABLES)[number];
  readonly key: string;
  readonly before: Value;
  readonly after: Value;
}

/** By table, and within one in the order of the first writes. */
export function changesOf(writes: readonly Write[], state: State): StateChange[] {
  const tables: readonly object[] = SHOWN_TABLES.map((table) => state[table]);
  const seen = new Set<string>();
  const changes: StateChange[] = [];
  for (let index = 0; index < writes.length; index++) {
    const write = writes[index] as Write;
    const table = SHOWN_TABLES[tables.indexOf(write.target)];
    if (table === undefined || seen.size === seen.add(`${table} ${write.key}`).size) continue;
    const unset = table === "flags" ? false : 0;
    const before = (write.before ?? unset) as Value;
    const after = state[table][write.key] ?? unset;
    if (before !== after) changes.push({ table, key: write.key as string, before, after });
  }
  return changes.sort((a, b) => SHOWN_TABLES.indexOf(a.table) - SHOWN_TABLES.indexOf(b.table));
}
