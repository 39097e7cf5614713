import * as z from "zod/mini";
import { CMPS, type Cmp, COMPARISONS } from "../dice.ts";
import { readAmount, readExpression } from "../expression/check.ts";
import { allOf, apply, constant, type Expr, get } from "../expression/expr.ts";
import { expressionSchema } from "../expression/tree.ts";
import { id, listOf, maybeBoolean, meta, number, part, type Schema, scalar } from "../shape.ts";
import type { Spot } from "../spot.ts";
import { isObject } from "../value.ts";
import { type Kind, kind, readKind } from "./kinds.ts";
import { findStat, named, QUEST_STATES } from "./references.ts";
import type { Scope } from "./scope.ts";

export const amountSchema: Schema = z.lazy(() => z.union([number, expressionSchema]));

const base = { kind: z.string(), meta };
const cmp = z.optional(z.enum(CMPS));
const equality = z.optional(z.enum(["==", "!="]));
const numberShape = z.strictObject({ ...base, key: id, cmp, value: part(() => amountSchema) });
const groupShape = z.strictObject({ ...base, of: listOf(() => conditionSchema) });

/** An `expression` takes the place of the keys beside it. */
const expressionShape = z.strictObject({
  expression: part(() => expressionSchema),
  kind: meta,
  key: meta,
  op: meta,
  cmp: meta,
  value: meta,
  meta,
});

type Subject = (key: string, at: Spot, scope: Scope) => Expr | undefined;

function compared(subject: Subject, byDefault?: number): Kind<Expr> {
  return kind(numberShape, ({ key, cmp = ">=" }, at, scope) => {
    const left = key === undefined ? undefined : subject(key, at.at("key"), scope);
    let right = byDefault === undefined ? undefined : constant(byDefault);
    if (at.has("value")) right = readAmount(at.at("value"), scope, false);
    else if (!right) at.require("value", ": there is nothing to compare with");
    if (byDefault !== undefined && !at.has("cmp") && at.at("value").value === 0)
      at.at("value").report("suspect-value", 'this means "at least 0", which always holds. For none, add "cmp": "==".');
    return left && right && apply(COMPARISONS[cmp], left, right);
  });
}

const stat =
  (which: "attribute" | "resource"): Subject =>
  (key, at, scope) => {
    const found = findStat(which, key, at, scope);
    return found && get(found.table, found.key);
  };

function flagTest(subject: Expr, cmp: Cmp, value: boolean | number | string): Expr {
  return apply(COMPARISONS[cmp], subject, constant(value));
}

/** A flag's value may be any JSON scalar; `null` is the same as unset. */
export function flagValue<T>(at: Spot, value: T | undefined): T | boolean {
  if (value === "true" || value === "false")
    at.at("value").report("suspect-value", `in quotes, this is text and not ${value}. Take the quotes away.`);
  return value ?? (at.value as Record<string, unknown>).value !== null;
}

function group(op: "and" | "or"): Kind<Expr> {
  return kind(groupShape, (_, at, scope) => {
    at.require("of");
    const args = at
      .at("of")
      .items()
      .map((item) => readCondition(item, scope));
    return { op, args: args.filter((arg) => arg !== undefined) };
  });
}

const CONDITIONS: Record<string, Kind<Expr>> = {
  var: compared((key, at, scope) => named("var", key, at, scope, "read")),
  item: compared((key, at, scope) => named("item", key, at, scope, "read"), 1),
  attr: compared(stat("attribute")),
  resource: compared(stat("resource")),
  visits: compared((key, at, scope) => {
    scope.passage(key, at);
    return get("visits", key);
  }, 1),
  flag: kind(
    z.strictObject({ ...base, key: id, cmp, value: z.optional(scalar) }),
    ({ key, cmp = "==", value }, at, scope) => {
      if (cmp !== "==" && cmp !== "!=" && typeof value !== "number")
        at.at("value").expected(`a number to use with ${cmp}`);
      if (key === undefined) return undefined;
      return flagTest(named("flag", key, at.at("key"), scope, "read"), cmp, flagValue(at, value));
    },
  ),
  codeword: kind(z.strictObject({ ...base, key: id, value: maybeBoolean }), ({ key, value = true }, at, scope) =>
    key === undefined ? undefined : flagTest(named("codeword", key, at.at("key"), scope, "read"), "==", value),
  ),
  quest: kind(
    z.strictObject({ ...base, key: id, cmp: equality, value: z.optional(z.enum(QUEST_STATES)) }),
    ({ key, cmp = "==", value = "active" }, at, scope) =>
      key === undefined ? undefined : flagTest(named("quest", key, at.at("key"), scope, "read"), cmp, value),
  ),
  checkResult: kind(
    z.strictObject({ ...base, cmp: equality, value: part(() => z.union([id, z.array(id)])) }),
    ({ cmp }, at, scope) => {
      at.require("value", ": name a band, or a list of them");
      const bands = at
        .at("value")
        .oneOrMany()
        .flatMap((item) => {
          const band = item.as(id);
          if (band !== undefined && !scope.bands.includes(band))
            item.unknown("unknown-band", "band", band, scope.bands);
          return band ?? [];
        });
      return cmp === "!=" ? apply("not", { op: "band", bands }) : { op: "band", bands };
    },
  ),
  always: kind(z.strictObject(base), () => constant(true)),
  all: group("and"),
  any: group("or"),
  not: kind(z.strictObject({ ...base, of: part(() => conditionSchema) }), (_, at, scope) => {
    at.require("of");
    const inner = readConditions(at.at("of"), scope);
    return inner && apply("not", inner);
  }),
};

const conditionSchema: Schema = z.lazy(() =>
  z.union([
    z.string(),
    z.extend(expressionShape, { expression: expressionSchema }),
    ...Object.entries(CONDITIONS).map(([name, { shape }]) => z.extend(shape, { kind: z.literal(name) })),
  ]),
);

/** The field for a list of conditions. */
export const conditions = part(() => z.union([z.array(conditionSchema), conditionSchema]));

const TEST = { type: "boolean", dice: false } as const;

function readCondition(at: Spot, scope: Scope): Expr | undefined {
  if (typeof at.value === "string") return readExpression(at, scope, TEST);
  if (!isObject(at.value) || !at.has("expression")) return readKind(at, scope, "conditions", CONDITIONS);
  at.read(expressionShape);
  return readExpression(at.at("expression"), scope, TEST);
}

/** Compiles a list of conditions, all of which must hold; nothing when there are none. */
export function readConditions(at: Spot, scope: Scope): Expr | undefined {
  return allOf(at.oneOrMany().map((item) => readCondition(item, scope)));
}
