export type Value = number | boolean | string;
export type Json = Value | null | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json | undefined };

/** A table keyed by authors' ids. It has no prototype, so `__proto__` and `constructor` are ordinary keys. */
export type Dict<T> = Record<string, T | undefined>;

export function dict<T>(from?: Readonly<Dict<T>>): Dict<T> {
  return Object.assign(Object.create(null), from);
}

/** Looks an author's id up in an object that may have a prototype. */
export function own<T>(table: Readonly<Dict<T>>, key: string): T | undefined {
  // biome-ignore lint/suspicious/noPrototypeBuiltins: Object.hasOwn is newer than the ES2020 that hosts promise.
  return Object.prototype.hasOwnProperty.call(table, key) ? table[key] : undefined;
}

/** The entries that hold something: undoing the first write to a key leaves it `undefined`. */
export function entries<T>(table: Readonly<Dict<T>>): [string, T][] {
  return Object.entries(table).filter((entry): entry is [string, T] => entry[1] !== undefined);
}

/** The values of those entries. */
export function valuesOf<T>(table: Readonly<Dict<T>> = {}): T[] {
  return Object.values(table).filter((value) => value !== undefined);
}

/** A plain copy of a table, without its empty entries. */
export function plain<T>(table: Readonly<Dict<T>>): Record<string, T> {
  // Filled without a prototype, it stays a hash table. Otherwise V8 makes a hidden class for each of a thousand keys.
  const copy = dict<T>();
  for (const key in table) if (own(table, key) !== undefined) copy[key] = table[key];
  return Object.setPrototypeOf(copy, Object.prototype);
}

/** The engine's own copy of a property name. QuickJS hashes any other string each time that it is used as a key. */
export function interned<T extends string>(key: T): T {
  return Object.keys({ [key]: 0 })[0] as T;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function copyJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

/** Freezes a value and all that it holds, so that hosts may share it instead of copying it. */
export function freeze<T>(value: T): T {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    for (const inner of Object.values(value)) freeze(inner);
    Object.freeze(value);
  }
  return value;
}

type Identified = { readonly id: string | number };

export const byId = (a: Identified, b: Identified): number => (a.id < b.id ? -1 : 1);

export interface Bounds {
  readonly min?: number;
  readonly max?: number;
}

export function clamp(value: number, { min = -Infinity, max = Infinity }: Bounds): number {
  return Math.max(min, Math.min(max, value));
}
