import * as z from "zod/mini";
import { quote } from "../diagnostics.ts";
import { readAmount, readExpression } from "../expression/check.ts";
import { constant, type Expr, type Get } from "../expression/expr.ts";
import { expressionSchema } from "../expression/tree.ts";
import { count, id, listOf, maybeBoolean, maybeId, meta, part, type Schema, scalar } from "../shape.ts";
import type { Spot } from "../spot.ts";
import { ITEM_PREFIX, type NumberTable, type Table } from "../state.ts";
import type { Bounds } from "../value.ts";
import { amountSchema, flagValue } from "./conditions.ts";
import { type Kind, kind, readKind, type SystemCall } from "./kinds.ts";
import { findStat, named, QUEST_STATES } from "./references.ts";
import { CAP_TABLES, type Scope, type Stat } from "./scope.ts";
import { noteKey, readText, type Text } from "./text.ts";

/** A number that effects can change, with what limits it. */
export interface Counter extends Bounds {
  readonly table: NumberTable;
  readonly key: string;
  /** The table that holds its tracked maximum, if it has one. */
  readonly cap?: NumberTable;
}

export interface Change extends Counter {
  /** `grant` and `consume` never go the other way, whatever their amount comes to. */
  readonly op: "set" | "add" | "grant" | "consume";
  readonly value: Expr;
}

export type Effect =
  | Change
  | { readonly op: "flag"; readonly key: string; readonly value: Expr }
  | { readonly op: "note"; readonly text: Text }
  | SystemCall;

/** An effect that writes to one of the state's tables. */
export type Write = Extract<Effect, { key: string }>;

export const tableOf = (write: Write): Table => (write.op === "flag" ? "flags" : write.table);

/** A compiled list of effects. Its `goto` is followed once they have all applied. */
export interface Effects {
  readonly effects: Effect[];
  readonly goto: string | undefined;
}

type Compiled = Effect[] | { readonly op: "goto"; readonly to: string };

export function counterOfStat({ table, key, min, max }: Stat): Counter {
  return { table, key, min, max, cap: CAP_TABLES[table] };
}

export function counterOfVar({ key }: Get): Counter {
  return { table: "vars", key, min: key.startsWith(ITEM_PREFIX) ? 0 : undefined };
}

const base = { kind: z.string(), meta };
const expression = part(() => expressionSchema);
const amount = { key: id, value: part(() => amountSchema), expression };
const setOrAdd = z.strictObject({ ...base, ...amount, op: z.optional(z.enum(["add", "set"])) });
const statShape = z.strictObject({ ...base, ...amount, op: z.optional(z.enum(["add", "set", "addMax", "setMax"])) });
const itemShape = z.strictObject({ ...base, ...amount, op: z.optional(z.enum(["grant", "consume", "set"])) });
const justSet = z.optional(z.enum(["set"]));

function readValue(at: Spot, scope: Scope): Expr | undefined {
  if (at.has("expression")) return readExpression(at.at("expression"), scope, { type: "number", dice: true });
  return at.has("value") ? readAmount(at.at("value"), scope, true) : void at.require("value");
}

function changeStat(which: "attribute" | "resource"): Kind<Compiled> {
  return kind(statShape, ({ key, op = "add" }, at, scope): Effect[] | undefined => {
    const stat = key === undefined ? undefined : findStat(which, key, at.at("key"), scope);
    const value = readValue(at, scope);
    if (!stat || !value) return undefined;
    const counter = counterOfStat(stat);
    if (op === "add" || op === "set") return [{ ...counter, op, value }];
    if (!stat.tracked)
      return void at.at("op").report("unknown-op", `${quote(stat.key)} has no tracked maximum to change.`);
    return [
      { ...counter, table: CAP_TABLES[stat.table], cap: undefined, op: op === "addMax" ? "add" : "set", value },
      // Adding nothing brings the value under a maximum that was lowered.
      { ...counter, op: "add", value: constant(0) },
    ];
  });
}

const setFlag = ({ key }: Get, value: Expr | undefined): Effect[] | undefined => value && [{ op: "flag", key, value }];

const EFFECTS: Record<string, Kind<Compiled>> = {
  var: kind(setOrAdd, ({ key, op = "add" }, at, scope) => {
    const value = readValue(at, scope);
    if (key === undefined) return undefined;
    const counter = counterOfVar(named("var", key, at.at("key"), scope, "write"));
    return value && [{ op, ...counter, value }];
  }),
  item: kind(itemShape, ({ key, op = "grant" }, at, scope) => {
    const value = at.has("value") || at.has("expression") ? readValue(at, scope) : constant(1);
    if (value?.op === "const" && op === "grant" && Number(value.value) < 0)
      at.at("value").report("bad-value", 'to take items away, write "op": "consume" and a positive "value".');
    else if (value?.op === "const") at.at("value").holding(value.value).as(count);
    if (key === undefined) return undefined;
    const counter = counterOfVar(named("item", key, at.at("key"), scope, "write"));
    return value && [{ op, ...counter, value }];
  }),
  attr: changeStat("attribute"),
  resource: changeStat("resource"),
  flag: kind(
    z.strictObject({ ...base, key: id, op: justSet, value: z.optional(scalar), expression }),
    ({ key, value, expression }, at, scope) => {
      const given = expression
        ? readExpression(at.at("expression"), scope, { type: "any", dice: true })
        : constant(flagValue(at, value));
      return key === undefined ? undefined : setFlag(named("flag", key, at.at("key"), scope, "write"), given);
    },
  ),
  codeword: kind(
    z.strictObject({ ...base, key: id, op: z.optional(z.enum(["set", "clear"])), value: maybeBoolean }),
    ({ key, op, value = true }, at, scope) =>
      key === undefined
        ? undefined
        : setFlag(named("codeword", key, at.at("key"), scope, "write"), constant(value && op !== "clear")),
  ),
  quest: kind(
    z.strictObject({ ...base, key: id, op: justSet, value: z.optional(z.enum(QUEST_STATES)) }),
    ({ key, value = "active" }, at, scope) =>
      key === undefined ? undefined : setFlag(named("quest", key, at.at("key"), scope, "write"), constant(value)),
  ),
  note: kind(z.strictObject({ ...base, value: id }), ({ value }, at, scope) =>
    value === undefined ? undefined : [{ op: "note", text: readText(at.at("value"), scope, noteKey(value)) }],
  ),
  goto: kind(z.strictObject({ ...base, value: maybeId, target: maybeId }), ({ value, target }, at, scope) => {
    if (!at.has("target")) at.require("value", ": name the passage to go to");
    const to = value ?? target;
    if (to === undefined) return undefined;
    if (to !== (target ?? to)) at.report("conflicting-keys", '"value" and "target" name different passages.');
    scope.passage(to, at.at(value === undefined ? "target" : "value"));
    return { op: "goto", to };
  }),
  foe: kind(setOrAdd, ({ key, op = "add" }, at, scope) => {
    if (!scope.foe) return void at.at("kind").report("unknown-kind", '"foe" effects belong in a ruleset\'s encounter.');
    const value = readValue(at, scope);
    if (key === undefined) return undefined;
    if (!scope.foe.counters.includes(key))
      at.at("key").unknown("unknown-reference", "counter", key, scope.foe.counters);
    return value && [{ op, table: "foe", key, value }];
  }),
};

const effectSchema: Schema = z.lazy(() =>
  z.union(Object.entries(EFFECTS).map(([name, { shape }]) => z.extend(shape, { kind: z.literal(name) }))),
);

/** The field for a list of effects. */
export const effects = listOf(() => effectSchema);

export function readEffects(at: Spot, scope: Scope): Effects {
  const effects: Effect[] = [];
  let goto: string | undefined;
  for (const item of at.items()) {
    const compiled = readKind(item, scope, "effects", EFFECTS);
    if (Array.isArray(compiled)) effects.push(...compiled);
    else if (compiled?.op === "goto") goto = compiled.to;
    else if (compiled) effects.push(compiled);
  }
  return { effects, goto };
}
