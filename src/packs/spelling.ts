// Mods write keys in any letter case, and the members of an enum by name or by number.
import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { layoutOf, type Schema, type Shape } from "../kernel/shape.ts";
import type { Path, Source } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";
import { nearMiss } from "../kernel/suggest.ts";
import { synonymOf } from "../kernel/synonyms.ts";
import { type Dict, dict, isObject, own } from "../kernel/value.ts";
import { fold } from "./version.ts";

const OPERATION = /\$(add|remove|set)$/i;

/** A value of any type as a name. `String` throws for an object from a file, which may have no prototype. */
export const asName = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value));

/** How `object` spells `key`, if it has it. */
export function keyIn(object: Readonly<Record<string, unknown>>, key: string): string | undefined {
  if (own(object, key) !== undefined) return key;
  const folded = fold(key);
  return Object.keys(object).find((other) => other.length === key.length && fold(other) === folded);
}

/** `at.at(key)`, in any letter case. */
export function field(at: Spot, key: string): Spot {
  return at.at((isObject(at.value) && keyIn(at.value, key)) || key);
}

/** What a schema accepts, with its optional, lazy and union wrappers taken off. */
interface Outline {
  readonly fields: Map<string, readonly [key: string, schema: Schema]>;
  element?: Schema;
  entry?: Schema;
  members: string[];
  /** Whether a number can mean nothing but a member of an enum. */
  numbered: boolean;
}

const outlines = new WeakMap<Schema, Outline>();

function trace(schema: Schema, into: Outline): void {
  const { def } = schema._zod as z.core.$ZodTypes["_zod"];
  if (def.type === "lazy") trace(def.getter() as Schema, into);
  else if ("innerType" in def) trace(def.innerType as Schema, into);
  else if (def.type === "union") for (const option of def.options) trace(option as Schema, into);
  else if (def.type === "array") into.element = def.element as Schema;
  else if (def.type === "record") into.entry = def.valueType as Schema;
  else if (def.type === "enum") into.members.push(...Object.values(def.entries).map(String));
  else if (def.type === "object") {
    for (const [key, inner] of Object.entries<Schema>(def.shape as Record<string, Schema>))
      into.fields.set(fold(key), [key, inner]).set(key, [key, inner]);
  } else into.numbered = false;
}

function outlineOf(schema: Schema): Outline {
  let outline = outlines.get(schema);
  if (!outline) {
    outline = { fields: new Map(), members: [], numbered: true };
    trace(schema, outline);
    outlines.set(schema, outline);
  }
  return outline;
}

/** A quick look that says yes to most content, and copies nothing. No only means that `respell` must see. */
function isSpelt(value: unknown, schema: Schema): boolean {
  if (value === null || typeof value === "boolean") return true;
  const { fields, element, entry, members } = outlineOf(schema);
  if (typeof value !== "object") return members.length === 0 || members.includes(value as string);
  if (Array.isArray(value)) return !element || value.every((item) => isSpelt(item, element));
  if (fields.size === 0) return !element && !entry;
  for (const key in value) {
    const found = fields.get(key) ?? fields.get(fold(key));
    const inner = (value as Dict<unknown>)[key];
    if (found ? found[0] !== key || !isSpelt(inner, found[1]) : entry || key.includes("$")) return false;
  }
  return true;
}

/** Nothing is copied, and no `Spot` made, until something differs. */
function respell(value: unknown, schema: Schema, at: () => Spot): unknown {
  const { fields, element, entry, members, numbered } = outlineOf(schema);
  if (typeof value === "number") return (numbered ? members[value] : undefined) ?? value;
  if (typeof value === "string") return members.find((member) => fold(member) === fold(value)) ?? value;
  if (Array.isArray(value)) {
    const items = element && value.map((item, index) => respell(item, element, () => at().items()[index] as Spot));
    return items?.some((item, index) => item !== value[index]) ? items : value;
  }
  if (!isObject(value)) return value;
  if (fields.size === 0 && !entry) return element ? respell(value, element, at) : value;
  const keys = Object.keys(value);
  let spelt: Dict<unknown> | undefined;
  keys.forEach((written, index) => {
    const suffix = written.includes("$") ? (OPERATION.exec(written)?.[0] ?? "") : "";
    const name = suffix === "" ? written : written.slice(0, -suffix.length);
    const found = fields.get(name) ?? fields.get(fold(name));
    const key = found ? found[0] + suffix : written;
    const inner = found?.[1] ?? entry;
    const given = inner ? respell(value[written], inner, () => at().at(written)) : value[written];
    if (!spelt && key === written && given === value[written]) return;
    spelt ??= dict(Object.fromEntries(keys.slice(0, index).map((earlier) => [earlier, value[earlier]])));
    if (key in spelt)
      at()
        .at(written)
        .pointing("key")
        .report("duplicate-key", `${quote(key)} is given twice.`);
    spelt[key] = given;
  });
  return spelt ?? value;
}

/** A path into `value`, with each key as `value` spells it. */
export function asWritten(value: unknown, path: Path): Path {
  let inner = value;
  return path.map((step) => {
    const key = typeof step === "string" && isObject(inner) ? (keyIn(inner, step) ?? step) : step;
    inner = typeof inner === "object" && inner !== null ? (inner as Record<string, unknown>)[key] : undefined;
    return key;
  });
}

/** The same content with its keys and enums spelt as `schema` spells them, at every depth. Other keys are kept. */
export function spelled(at: Spot, schema: Schema): Spot {
  const source: Source = {
    file: at.source.file,
    value: isSpelt(at.value, schema) ? at.value : respell(at.value, schema, () => at),
    locate: (path, focus) => at.source.locate([...at.path, ...asWritten(at.value, path)], focus),
  };
  return new Spot(source, at.log);
}

/** By shape: what each key that it does not know may be a slip for. Thousands of entities share the same few. */
const slips = new WeakMap<Shape, Map<string, string | undefined>>();

function slipFor(key: string, shape: Shape): string | undefined {
  const known = slips.get(shape) ?? new Map<string, string | undefined>();
  if (!known.has(key)) {
    const [name, { fields }] = [key.replace(OPERATION, ""), layoutOf(shape)];
    const meant = synonymOf(fold(name), (offered) => fields.has(offered)) ?? nearMiss(name, fields.keys());
    slips.set(shape, known.set(key, meant));
  }
  return known.get(key);
}

/** A key that is written beside one like it is meant to be another. One that a patch has brought is not. */
const standsBeside = (at: Spot, key: string, near: string): boolean =>
  at.has(near) && [at, at.at(near)].some(({ position }) => position.file === at.at(key).position.file);

/** Like `Spot.read`, but a mod may add any key of its own: one that looks like a slip is only a warning. */
export function readKnown<S extends Shape>(at: Spot, shape: S): Partial<z.output<S>> {
  if (!isObject(at.value)) return at.read(shape);
  const { fields } = layoutOf(shape);
  const known: Dict<unknown> = {};
  for (const key in at.value) {
    if (fields.has(key)) known[key] = at.value[key];
    const near = fields.has(key) ? undefined : slipFor(key, shape);
    if (near === undefined || standsBeside(at, key, near)) continue;
    const message = `the engine does not read ${quote(key)}. Did you mean ${quote(near)}?`;
    at.at(key).pointing("key").report("suspect-key", message);
  }
  return at.holding(known).read(shape);
}

/** The texts of a list, where a lone one may stand without its brackets. */
export function readTexts(at: Spot): string[] {
  return at.oneOrMany().flatMap((item) => item.as(z.string()) ?? []);
}
