import { get } from "../kernel/expression/expr.ts";
import { canonicalJson } from "../kernel/hash.ts";
import { ITEM_PREFIX, type Table } from "../kernel/state.ts";
import { dict, plain } from "../kernel/value.ts";
import type { Renames } from "../story/aliases.ts";

export function renamer(renames: Renames): (id: string) => string {
  const current = new Map(renames);
  return (id) => current.get(id) ?? id;
}

/** A trigger without an id is named by its conditions, and so is renamed along with whatever they read. */
export function triggerRenames(saved: readonly string[], tables: readonly (readonly [Table, Renames])[]): Renames {
  const readings = tables.flatMap(([table, renames]) =>
    renames.map((pair) => pair.map((key) => canonicalJson(get(table, key))) as [string, string]),
  );
  return saved.map((id) => [id, readings.reduce((so, [old, now]) => so.split(old).join(now), id)]);
}

/** A table under today's keys. Where two old keys have become one, counts add up and otherwise the later stays. */
export function renamed<T>(
  table: Readonly<Record<string, T>>,
  renames: Renames,
  { prefix = "", counts = false } = {},
): Readonly<Record<string, T>> {
  if (renames.length === 0) return table;
  const rename = renamer(renames);
  const result = dict<T>();
  for (const [old, value] of Object.entries(table)) {
    const whole = rename(prefix + old);
    const key = whole.slice(prefix.length);
    const adds = (counts || whole.startsWith(ITEM_PREFIX)) && result[key] !== undefined;
    result[key] = adds ? (((result[key] as number) + (value as number)) as T) : value;
  }
  return plain(result);
}
