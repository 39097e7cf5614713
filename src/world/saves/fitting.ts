// Reads saved records. One pass checks their form, follows renames, and finds references that lead nowhere.
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { damagedSave } from "../../kernel/saved.ts";
import { type Dict, dict, isObject, own } from "../../kernel/value.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { type Family, isInstance, NOUNS } from "../catalog/families.ts";

export class Fitting {
  private readonly renames = new Map<string, string>();
  /** The key being read, to say where a save is damaged. */
  key = "";

  constructor(
    readonly catalog: Catalog,
    readonly saved: Readonly<Record<string, unknown>>,
  ) {
    for (const [family, old, now] of catalog.definitions.aliases) this.renames.set(this.spaced(family, old), now);
  }

  renamed(family: Family, id: string): string {
    return this.renames.size === 0 ? id : (this.renames.get(this.spaced(family, id)) ?? id);
  }

  damaged(what: string): never {
    throw damagedSave(`the world's ${quote(this.key)} ${what}.`);
  }

  gone(family: Family, id: string): never {
    const message = `the saved world has the ${NOUNS[family]} ${quote(id)}, which its packs no longer define.`;
    throw new Fault("save-place-gone", `${message} If it was renamed, add it to "aliases".`);
  }

  /** A saved record, by its table and its id as saved. */
  find(table: string, id: string | number): Record<string, unknown> | undefined {
    const records = this.saved[table];
    const found = isObject(records) ? own(records, String(id)) : undefined;
    return isObject(found) ? found : undefined;
  }

  private spaced(family: Family, id: string): string {
    return `${isInstance(family) ? "" : family} ${id}`;
  }
}

export type Fit<T> = (value: unknown, fitting: Fitting) => T;

export const signed: Fit<number> = (value, fitting) =>
  Number.isSafeInteger(value) ? (value as number) : fitting.damaged("is not a whole number");
export const count: Fit<number> = (value, fitting) =>
  signed(value, fitting) >= 0 ? (value as number) : fitting.damaged("is below zero");
export const text: Fit<string> = (value, fitting) =>
  typeof value === "string" ? value : fitting.damaged("is not text");
export const flag: Fit<boolean> = (value, fitting) =>
  typeof value === "boolean" ? value : fitting.damaged("is not true or false");

export const oneOf =
  <const W extends string>(...words: W[]): Fit<W> =>
  (value, fitting) =>
    words.find((word) => word === value) ?? fitting.damaged("has an unknown value");

/** An id that may have been renamed, and need not exist any more. */
export const named =
  (family: Family): Fit<string> =>
  (value, fitting) =>
    fitting.renamed(family, text(value, fitting));

export const defined =
  (family: Family): Fit<string> =>
  (value, fitting) => {
    const id = fitting.renamed(family, text(value, fitting));
    return fitting.catalog.by[family].has(id) ? id : fitting.gone(family, id);
  };

export const entity =
  (family: Family): Fit<string> =>
  (value, fitting) =>
    fitting.find("entities", text(value, fitting))?.family === family
      ? fitting.renamed(family, value as string)
      : fitting.damaged(`names no ${NOUNS[family]}`);

export const link =
  (table: "facts" | "situations" | "commitments"): Fit<number> =>
  (value, fitting) =>
    fitting.find(table, count(value, fitting)) ? (value as number) : fitting.damaged(`is none of the ${table}`);

/** A field that has one value for "none". */
export const unless =
  <T, const N>(none: N, read: Fit<T>): Fit<T | N> =>
  (value, fitting) =>
    value === none ? none : read(value, fitting);

export const listOf =
  <T>(read: Fit<T>): Fit<T[]> =>
  (value, fitting) =>
    Array.isArray(value) ? value.map((item) => read(item, fitting)) : fitting.damaged("is not a list");

/** `merge` says what becomes of two entries whose ids have been renamed to one. */
export const tableOf =
  <T>(key: Fit<string>, read: Fit<T>, merge?: (a: T, b: T) => T): Fit<Dict<T>> =>
  (value, fitting) => {
    if (!isObject(value)) return fitting.damaged("is not a table");
    const table = dict<T>();
    for (const saved of Object.keys(value)) {
      if (value[saved] === undefined) continue;
      const id = key(saved, fitting);
      const [item, other] = [read(value[saved], fitting), table[id]];
      if (other !== undefined && !merge)
        throw new Fault("save-place-gone", `two saved ids have both become ${quote(id)}.`);
      table[id] = other === undefined || !merge ? item : merge(other, item);
    }
    return table;
  };

export function shape<T>(fields: { readonly [K in keyof T]-?: Fit<T[K]> }): Fit<T> {
  const keys = Object.keys(fields) as (keyof T & string)[];
  return (value, fitting) => {
    if (!isObject(value)) return fitting.damaged("is not a record");
    const record = {} as T;
    for (const key of keys) {
      fitting.key = key;
      record[key] = fields[key](value[key], fitting);
    }
    return record;
  };
}
