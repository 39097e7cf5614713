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

export function changesOf(writes: readonly Write[], state: State): StateChange[] {
  return SHOWN_TABLES.flatMap((table) => {
    const first = new Map<string, unknown>();
    for (const { target, key, before } of writes) {
      if (target === state[table] && !first.has(key as string)) first.set(key as string, before);
    }
    const unset = table === "flags" ? false : 0;
    const changes = Array.from(first, ([key, before]) => ({
      table,
      key,
      before: (before ?? unset) as Value,
      after: state[table][key] ?? unset,
    }));
    return changes.filter(({ before, after }) => before !== after);
  });
}
