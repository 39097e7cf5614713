import type * as z from "zod/mini";
import type { Shape } from "../shape.ts";
import type { Spot } from "../spot.ts";
import { contributed, findHandler } from "../system.ts";
import { copyJson, isObject, type JsonObject, own } from "../value.ts";
import type { Scope } from "./scope.ts";

/** One `kind` of condition or effect: the keys that it takes, and what it compiles to. */
export interface Kind<Compiled> {
  readonly shape: Shape;
  compile(at: Spot, scope: Scope): Compiled | undefined;
}

export function kind<S extends Shape, Compiled>(
  shape: S,
  compile: (fields: Partial<z.output<S>>, at: Spot, scope: Scope) => Compiled | undefined,
): Kind<Compiled> {
  return { shape, compile: (at, scope) => compile(at.read(shape), at, scope) };
}

export interface SystemCall {
  readonly op: "system";
  readonly kind: string;
  readonly given: JsonObject;
}

/** Compiles a condition or an effect by its `kind`, which is the engine's own or a system's. */
export function readKind<Compiled>(
  at: Spot,
  scope: Scope,
  what: "conditions" | "effects",
  kinds: Readonly<Record<string, Kind<Compiled>>>,
): Compiled | SystemCall | undefined {
  if (!isObject(at.value)) return void at.expected(what === "effects" ? "an effect" : "a condition");
  const name = at.value.kind;
  if (name === undefined || name === null) return void at.require("kind");
  if (typeof name !== "string") return void at.at("kind").expected("text in quotes");
  const builtIn = own(kinds, name);
  if (builtIn) return builtIn.compile(at, scope);
  const found = findHandler(scope.systems, what, name);
  if (!found) {
    const known = [...Object.keys(kinds), ...contributed(scope.systems, what)];
    return void at.at("kind").unknown("unknown-kind", `kind of ${what.slice(0, -1)}`, name, known);
  }
  const { kind: _, ...given } = at.value;
  if (found.handler.shape) at.holding(given).read(found.handler.shape);
  found.handler.check?.(at.holding(given));
  return { op: "system", kind: name, given: copyJson(given) as JsonObject };
}
