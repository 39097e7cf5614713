import { listed, quote } from "../kernel/diagnostics.ts";
import { describe } from "../kernel/shape.ts";
import { dict, type Json, type JsonObject, own, type Value } from "../kernel/value.ts";
import { fold } from "../packs/version.ts";
import type { Action, Param } from "./contract.ts";

/** Text as scripts mean it: `3` and `"3"` are a number, `true` and `"true"` a boolean. `007` stays text. */
export function scalarOf(text: string): Value {
  if (/^(true|false)$/i.test(text)) return text.length === 4;
  const isNumber = /^[-+]?(0|[1-9]\d*)(\.\d+)?$/.test(text) && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER;
  return isNumber ? Number(text) + 0 : text;
}

export const lowerKeys = <T>(table: Readonly<Record<string, T>>): Record<string, T> =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [fold(key), value]));

const WANTED = { int: "a whole number", number: "a number", boolean: "true or false" };

function converted(given: Json, { type, oneOf }: Param): Json | undefined {
  if (type === "json") return given;
  if (type === "list") {
    const items = Array.isArray(given) ? given.map(String) : String(given).split(",");
    return items.flatMap((item) => item.trim() || []);
  }
  if (typeof given === "object") return undefined;
  const text = String(given);
  if (oneOf) return oneOf.find((word) => fold(word) === fold(text));
  if (type === "boolean") return typeof scalarOf(text) === "boolean" ? scalarOf(text) : undefined;
  if (type !== "int" && type !== "number") return text;
  const number = text.trim() === "" ? Number.NaN : Number(text);
  return (type === "int" ? Number.isSafeInteger : Number.isFinite)(number) ? number : undefined;
}

/** What is wrong with a parameter. `stranger` is an id that is not among the known ones. */
type Problem = [message: string, stranger?: { readonly id: string; readonly known: Iterable<string> }];

function problemWith(name: string, given: Json, value: Json | undefined, param: Param): Problem | undefined {
  const { type, oneOf, names } = param;
  if (value === undefined) {
    const wanted = oneOf ? `one of ${listed(oneOf)}` : (own<string>(WANTED, type ?? "") ?? "text");
    return [`${quote(name)} takes ${wanted}, not ${describe(given)}.`];
  }
  const id =
    names &&
    [value]
      .flat()
      .map(String)
      .find((item) => !names.ids.has(item));
  return names && id !== undefined ? [`no ${names.what} ${quote(id)}.`, { id, known: names.ids.keys() }] : undefined;
}

export const isOptional = (param: Param): boolean => param.optional || param.default !== undefined;

/** An action's parameters in their types; nothing when one of them is missing or wrong. */
export function typedArgs(
  { params }: Action,
  given: JsonObject,
  complain: (name: string, ...problem: Problem) => void,
): JsonObject | undefined {
  if (!params) return given;
  const args = dict<Json>();
  let sound = true;
  for (const name in params) {
    const param = params[name] as Param;
    const optional = isOptional(param);
    const written = own(given, name) ?? undefined;
    let problem: Problem | undefined;
    // GDScript has no optional arguments here, and passes empty text for one that it leaves out.
    if (written === undefined || (written === "" && optional)) {
      if (param.default !== undefined) args[name] = param.default;
      if (!optional) problem = [`${quote(name)} is missing.`];
    } else {
      args[name] = converted(written, param);
      problem = problemWith(name, written, args[name], param);
    }
    if (problem !== undefined) complain(name, ...problem);
    sound &&= problem === undefined;
  }
  return sound ? args : undefined;
}
