// What the readers of all definitions share.
import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { layoutOf, maybeText, type Shape } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { isObject, type JsonObject } from "../kernel/value.ts";
import { type Entity, type ModFile, type ModSet, readKnown, spelled } from "../packs/index.ts";
import { keyIn } from "../packs/spelling.ts";

/** Large enough for any game, and small enough that products of two stay whole numbers. */
export const MOST = 10_000_000;

export const amount = (): z.ZodMiniInt => z.int().check(z.gte(0), z.lte(MOST));
export const signed = (): z.ZodMiniInt => z.int().check(z.gte(-MOST), z.lte(MOST));
export const percent = (): z.ZodMiniNumber => z.number().check(z.gte(0), z.lte(100));

/** Of a script's action, whose parameters already have their types. */
export function checkAmount(at: Spot): void {
  if (Number(at.value) < 0) at.expected("at least 0", "bad-value");
}

const NO_PROPERTIES: JsonObject = Object.freeze({});

export const NAMED_FIELDS = { Id: z.optional(z.unknown()), Kind: maybeText, Name: maybeText, Description: maybeText };

/** `name` and `description` are locale keys, or the text itself. */
export type Named = {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  /** The picture's path in its mod, without a suffix; empty if it has none. */
  readonly image: string;
  /** The keys that the engine does not read. */
  readonly properties: JsonObject;
};

export interface Opened<S extends Shape> {
  readonly at: Spot;
  readonly fields: Partial<z.output<S>>;
  /** To be added to with `Object.assign`: a spread gives every entity a layout of its own, which is far slower. */
  readonly named: Named;
}

/** The first of `folders` in which the mods have the picture. One that is missing keeps its name, with a warning. */
export function readPicture(set: ModSet, at: Spot, folders: readonly string[]): string {
  const path = typeof at.value === "string" ? at.value : "";
  if (path === "") return "";
  const found = [...folders.map((folder) => `${folder}/${path}`), path].find((full) => set.asset("texture", full));
  if (found === undefined) at.report("missing-asset", `no mod has the picture ${quote(path)} in ${folders[0]}/.`);
  return found ?? path;
}

/** Reads an entity whose picture is named by the key `picture`, and looked for in `folders`. */
export function open<S extends Shape>(
  set: ModSet,
  entity: Entity,
  shape: S,
  picture: string,
  folders: readonly string[],
): Opened<S> {
  const at = spelled(entity.at, shape);
  const fields = readKnown(at, shape);
  const { Name, Description = "" } = fields as { Name?: string; Description?: string };
  const known = layoutOf(shape).fields;
  const value = isObject(at.value) ? at.value : NO_PROPERTIES;
  const extra = Object.keys(value).filter((key) => !known.has(key));
  // Not copied: these are parts of the mods' own files, which nothing changes once the patches have been applied.
  const properties =
    extra.length > 0 ? (Object.fromEntries(extra.map((key) => [key, value[key]])) as JsonObject) : NO_PROPERTIES;
  const image = readPicture(set, at.at(picture), folders);
  return { at, fields, named: { id: entity.id, name: Name || entity.id, description: Description, image, properties } };
}

export const idsOf = (set: ModSet, kind: string): string[] => set.entities(kind).map(({ id }) => id);

const textAt = (at: Spot): string | undefined => (typeof at.value === "string" ? at.value : at.as(z.string()));

/** The id at `at`, if it names an entity of that kind. Another is a warning, as a mod that is absent may define it. */
export function readReference(set: ModSet, at: Spot, kind: string, id = textAt(at)): string | undefined {
  if (id === undefined || set.entity(kind, id)) return id;
  return void at.unknown("unknown-name", kind.replace("_", " "), id, idsOf(set, kind));
}

export function readReferences(set: ModSet, at: Spot, kind: string): string[] {
  return at.oneOrMany().flatMap((item) => readReference(set, item, kind) ?? []);
}

/** A scene needs no definition, if a scenario's header names it. */
export function isScene(set: ModSet, name: string): boolean {
  const headers = (file: ModFile) =>
    Array.from(set.open(file)?.text.matchAll(/^\s*scene\s*:\s*"?([^"\r\n]*)/gim) ?? []);
  const names = (file: ModFile): boolean => headers(file).some(([, scene]) => scene?.trim() === name);
  return set.entity("scene", name) !== undefined || set.scenarios.some(names);
}

/** Whether some mod has code, which may supply what the data only names. */
export function hasCode(set: ModSet): boolean {
  return set.mods.some(({ sources, gdSources }) => sources.length + gdSources.length > 0);
}

/** Warns of keys that only `basic/effect` reads, in a definition whose `key` names no behaviour. */
export function checkUnread(set: ModSet, at: Spot, { properties }: Named, shape: Shape, key: string): void {
  if (properties === NO_PROPERTIES) return;
  const unread = [...layoutOf(shape).fields.keys()].map((name) => keyIn(properties, name)).find(Boolean);
  if (unread === undefined || hasCode(set)) return;
  const message = `${quote(unread)} does nothing without ${quote(key)}: "basic/effect" beside it.`;
  at.at(unread).pointing("key").report("ignored-value", message);
}

/** A chance in percent. It is rolled on a d100, which never shows less than 1. */
export function readChance(at: Spot, chance: number): number {
  if (chance > 0 && chance < 1) {
    const meant = Math.max(1, Math.round(chance * 100));
    at.report("ignored-value", `this is in percent, and less than 1 is never. Did you mean ${meant}?`);
  }
  return chance;
}

/** The name of a piece of behaviour: one of the engine's, or one that a mod's code registers. */
export function readBehaviour(set: ModSet, at: Spot, what: string, builtin: readonly string[]): string {
  const id = typeof at.value === "string" && at.value !== "null" ? at.value : "";
  if (id !== "" && !builtin.includes(id) && !hasCode(set)) at.unknown("unknown-name", what, id, builtin);
  return id;
}
