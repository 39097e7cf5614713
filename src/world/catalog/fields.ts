// The small readers that every definition is described with. Each reports what is wrong at its spot and carries on.

import * as z from "zod/mini";
import { listed, quote } from "../../kernel/diagnostics.ts";
import { once } from "../../kernel/once.ts";
import { part, type Schema, type Shape } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { isObject } from "../../kernel/value.ts";
import type { Label } from "../../kernel/vocabulary/scope.ts";
import { keyPart } from "../../kernel/vocabulary/text.ts";
import type { Mechanics } from "../mechanics/handler.ts";
import { checkTemplate } from "../prose/template.ts";
import { type Family, INSTANCES, NOUNS } from "./families.ts";

/** Amounts stay far enough below 2^53 that a price times an amount is exact. */
export const MAX_AMOUNT = 1_000_000_000;

/** What a definition may refer to. */
export interface Reader {
  readonly mechanics: Mechanics;
  /** The beginning of the translation keys of the definition being read. */
  readonly key: string;
  /** Set where a command or a topic brings a good and an amount, so that content may leave them out. */
  readonly hasGood?: boolean;
  find(family: Family, id: string): { readonly category?: unknown; readonly goods?: unknown } | undefined;
  ids(family: Family): Iterable<string>;
  /** Records a text for translation. */
  text?(key: string, source: string, at: Spot): void;
}

export interface Field<T> {
  (at: Spot, reader: Reader): T;
  /** Set on a field that may be left out. */
  optional?: true;
}

export type Fields = Readonly<Record<string, Field<unknown>>>;
export type Read<F extends Fields> = { readonly [K in keyof F]: ReturnType<F[K]> };

/** A key may be left empty, which its object reports if it must not be. An item of a list never may. */
export const isFilled = (at: Spot): boolean => at.given || typeof at.key === "number";

function checked<S extends Schema>(make: () => S, standIn: z.output<S>): Field<z.output<S>> {
  const schema = once(make);
  return (at) => (isFilled(at) ? at.as(schema()) : undefined) ?? standIn;
}

export function or<T, D = T>(field: Field<T>, absent: D): Field<T | D> {
  const read: Field<T | D> = (at, reader) => (at.given ? field(at, reader) : absent);
  read.optional = true;
  return read;
}

export const maybe = <T>(field: Field<T>): Field<T | undefined> => or(field, undefined);

export const whole = (min: number, max = MAX_AMOUNT): Field<number> =>
  checked(() => z.int().check(z.gte(min), z.lte(max)), Math.max(min, 0));

export const word = checked(() => z.string().check(z.minLength(1)), "");
export const count = or(whole(0), 0);
export const signed = whole(-MAX_AMOUNT);
export const flag = (absent: boolean): Field<boolean> => or(checked(z.boolean, absent), absent);

export const oneOf = <const W extends string>(...words: [W, ...W[]]): Field<W> =>
  checked(() => z.enum(words), words[0] as never) as Field<W>;

export function category<const W extends string>(...words: [W, ...W[]]): Field<W> {
  return (at, reader) => {
    const given = word(at, reader) as W;
    if (given !== "" && !words.includes(given)) at.unknown("bad-category", "category", given, words);
    return given;
  };
}

export const text: Field<Label> = (at, reader) => {
  const key = `${reader.key}/${at.key}`;
  const source = word(at, reader);
  checkTemplate(source, at);
  reader.text?.(key, source, at);
  return { key, text: source };
};

/** The id of a definition of one of `families`, and of one of `categories` if they are given. */
export function ref(families: Family | readonly Family[], categories?: readonly string[], words: string[] = []) {
  const among = typeof families === "string" ? [families] : families;
  const field: Field<string> = (at, reader) => {
    const id = word(at, reader);
    if (id === "" || words.includes(id)) return id;
    const found = among.map((family) => reader.find(family, id)).find(Boolean);
    const noun = among.length === 1 ? NOUNS[among[0] as Family] : "such thing as";
    if (!found) at.unknown("unknown-reference", noun, id, [...words, ...among.flatMap((of) => [...reader.ids(of)])]);
    else if (categories && !categories.includes(String(found.category)))
      at.report("bad-category", `${quote(id)} is ${String(found.category)}; this takes ${listed(categories)}.`);
    return id;
  };
  return field;
}

/** Reads an object in which a good and an amount are at hand if it has `key`. */
export function bringingGood<T>(key: string, field: Field<T>): Field<T> {
  return (at, reader) => field(at, at.has(key) ? { ...reader, hasGood: true } : reader);
}

/** Requires one of `keys`, unless a command or a topic stands in for them. */
export function requireOwn(at: Spot, reader: Reader, ...keys: [string, ...string[]]): void {
  if (!reader.hasGood && !keys.some((key) => at.has(key)))
    at.require(keys[0], ", and no command or topic brings one here");
}

/** The words for the parties to a scene. No instance may have one as its id. */
export const PARTIES = ["actor", "target", "place", "here", "home", "polity", "player"];

/** A party to the scene, or an instance by its id. */
export const party = ref(INSTANCES, undefined, PARTIES);

export function list<T>(item: Field<T>): Field<readonly T[]> {
  const read: Field<readonly T[]> = (at, reader) => {
    const seen = new Set<string>();
    return at.oneOrMany().map((spot) => {
      const { value: id } = spot.at("id");
      if (typeof id === "string") spot.at("id").claim(seen, "an entry", id);
      return item(spot, reader);
    });
  };
  return or(read, []);
}

/** An object keyed by ids, as pairs in the order of those ids. */
export function table<T>(key: Field<string>, value: Field<T>): Field<readonly (readonly [string, T])[]> {
  const read: Field<(readonly [string, T])[]> = (at, reader) =>
    at
      .entries()
      .filter(([, spot]) => spot.given)
      .map(([id, spot]) => [key(spot.holding(id).pointing("key"), reader), value(spot, reader)] as const)
      .sort(([a], [b]) => (a < b ? -1 : 1));
  return or(read, []);
}

/** An object with exactly these keys. `check` looks at how its fields fit together. */
export function record<F extends Fields>(
  fields: F,
  check?: (read: Read<F>, at: Spot, reader: Reader) => void,
): Field<Read<F>> {
  const shape = once((): Shape => {
    const any = part(z.unknown);
    const keys = Object.entries(fields).map(([key, { optional }]) => [key, optional ? any : z.lazy(z.unknown)]);
    return z.strictObject(Object.fromEntries(keys));
  });
  return (at, outer) => {
    if (isFilled(at)) at.read(shape());
    const { value: id } = at.at("id");
    const reader = typeof id === "string" ? { ...outer, key: `${outer.key}/${keyPart(id)}` } : outer;
    const read: Record<string, unknown> = {};
    for (const key of Object.keys(fields)) read[key] = (fields[key] as Field<unknown>)(at.at(key), reader);
    if (isObject(at.value)) check?.(read as Read<F>, at, reader);
    return read as Read<F>;
  };
}
