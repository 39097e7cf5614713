import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { constant, type Expr, leaves } from "../kernel/expression/expr.ts";
import { id, listOf, maybeNumber, maybeText, meta, number, part, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Compare, CritResult } from "../kernel/state.ts";
import { type Effect, effects, readEffects } from "../kernel/vocabulary/effects.ts";
import { statsOfKind } from "../kernel/vocabulary/references.ts";
import type { Label, Scope } from "../kernel/vocabulary/scope.ts";
import { keyPart, readLabel } from "../kernel/vocabulary/text.ts";
import { type Band, bandShape, readBands } from "./bands.ts";
import { diceField, readDice } from "./stats.ts";

const OPERAND_TYPES = ["attribute", "attributeArg", "resource", "var", "param", "const"] as const;
const TRANSFORMS = ["none", "abilityMod", "negate"] as const;

export interface Operand {
  readonly type: (typeof OPERAND_TYPES)[number];
  readonly ref: string;
  readonly label?: string;
  readonly role: "target" | "modifier";
  readonly transform: (typeof TRANSFORMS)[number];
  /** A constant's value, or what an argument is when a check does not give it. */
  readonly value?: number | string;
}

/** Every kept die showing `face` forces `result`. Without a face, it is the die's highest. */
export interface Crit {
  readonly face?: number;
  readonly result: CritResult;
  readonly doubles: boolean;
}

export interface Notation {
  readonly text: string;
  readonly expr: Expr;
}

export interface Rule {
  readonly id: string;
  readonly label: Label;
  readonly dice: Notation;
  /** The opponent's dice: rolled second, and added to the target. */
  readonly opposed?: Expr;
  readonly operands: readonly Operand[];
  readonly compare: Compare;
  readonly crits: readonly Crit[];
  readonly bands: readonly Band[];
  readonly post: readonly Effect[];
}

const operandShape = z.looseObject({
  type: z.enum(OPERAND_TYPES),
  ref: maybeText,
  label: maybeText,
  role: z.optional(z.enum(["target", "modifier"])),
  transform: z.optional(z.enum(TRANSFORMS)),
  default: z.optional(z.union([number, id])),
  value: maybeNumber,
  meta,
});

const result = z.optional(z.enum(["success", "fail"]));
const face = z.optional(z.int().check(z.gte(1)));
const critShape = z.looseObject({
  mode: z.enum(["doubles", "natural", "none"]),
  low: result,
  high: result,
  lowValue: face,
  lowResult: result,
  highValue: face,
  highResult: result,
  meta,
});

export const ruleShape = z.looseObject({
  id,
  label: maybeText,
  name: maybeText,
  description: maybeText,
  dice: diceField,
  opposed: diceField,
  operands: listOf(() => operandShape),
  compare: z.enum(["roll-under", "meet-or-beat", "threshold-bands"]),
  crit: part(() => critShape),
  bands: listOf(() => bandShape),
  postEffects: effects,
  meta,
});

const ruleKey = (rule: string): string => `rules/${keyPart(rule)}/label`;

export function findRule(name: string, at: Spot, rules: readonly Rule[]): Rule | undefined {
  const known = rules.map((rule) => rule.id);
  return rules[known.indexOf(name)] ?? void at.unknown("unknown-rule", "rule", name, known);
}

/** Checks that a rule has an operand of this type for the argument `name` to fill. */
export function checkArgument(at: Spot, name: string, rule: Rule | undefined, type: "param" | "attributeArg"): void {
  const known = rule?.operands.filter((operand) => operand.type === type).map(({ ref }) => ref);
  if (known && !known.includes(name)) at.unknown("unknown-reference", `${type} operand`, name, known);
}

/** The arguments that a ruleset itself passes to one of its rules. */
export type Arguments = readonly (readonly [name: string, value: number | string])[];

const argument = z.union([number, id]);
export const argumentsField = tableOf(() => argument);

export function readArguments(at: Spot): Arguments {
  return at.entries().map(([name, item]) => [name, item.as(argument) ?? 0]);
}

export function readNotation(at: Spot, scope: Scope): Notation | undefined {
  if (!at.given || at.value === "") return undefined;
  return { text: at.written, expr: readDice(at, scope) ?? constant(0) };
}

function readOperand(at: Spot, scope: Scope): Operand | undefined {
  const { type, label, role = "modifier", transform = "none", ...fields } = at.read(operandShape);
  const { ref = "" } = fields;
  if (type === undefined) return undefined;
  at.require(type === "const" ? "value" : "ref");
  if (type !== "const" && fields.ref === "") return void at.at("ref").as(id);
  if (type === "param" && typeof fields.default === "string") at.at("default").expected("a number");
  if ((type === "attribute" || type === "resource") && ref !== "") {
    const known = statsOfKind(scope.stats, type).map(({ key }) => key);
    if (!known.includes(ref)) at.at("ref").unknown("undeclared-operand", type, ref, known);
  }
  return {
    type,
    ref,
    label: label || undefined,
    role,
    transform,
    value: type === "const" ? fields.value : fields.default,
  };
}

function readCrits(at: Spot, dice: Notation | undefined): Crit[] {
  if (!at.filled) return [];
  const fields = at.read(critShape);
  if (fields.mode === undefined || fields.mode === "none") return [];
  const doubles = fields.mode === "doubles";
  const ends = doubles ? (["lowResult", "highResult"] as const) : (["low", "high"] as const);
  if (!ends.some((end) => at.has(end))) {
    at.report("missing-key", `a ${quote(fields.mode)} crit needs "${ends[0]}", "${ends[1]}" or both.`);
  }
  const first = dice && leaves(dice.expr).find((leaf) => leaf.op === "dice");
  for (const key of ["lowValue", "highValue"] as const) {
    if (first?.op === "dice" && (fields[key] ?? 0) > first.dice.sides)
      at.at(key).report("bad-value", `a die with ${first.dice.sides} sides cannot show ${fields[key]}.`);
  }
  const faces = [fields.lowValue ?? 1, fields.highValue];
  return ends.flatMap((end, index) => {
    const result = fields[end];
    return result ? [{ face: faces[index], result, doubles }] : [];
  });
}

export function readRule(at: Spot, scope: Scope, defaultDice: Notation | undefined): Rule | undefined {
  const { id, label, name, compare } = at.read(ruleShape);
  const dice = readNotation(at.at("dice"), scope) ?? defaultDice;
  if (!dice) at.report("missing-key", '"dice" is missing, and the ruleset has no "dice": {"default": …}.');
  const given = at.at("operands").items();
  const operands = given.flatMap((item) => readOperand(item, scope) ?? []);
  const opposed = readNotation(at.at("opposed"), scope)?.expr;
  const target = given.map((item) => item.at("role")).find(({ value }) => value === "target");
  if (compare === "threshold-bands" && !opposed) {
    target?.report("ignored-value", 'these bands read the total alone, because the rule is not "opposed".');
  } else if (compare && !opposed && !target) {
    at.report("missing-key", `a ${quote(compare)} rule needs an operand with "role": "target".`);
  }
  const crits = readCrits(at.at("crit"), dice);
  const bands = readBands(at.at("bands"), scope, id ?? "", compare);
  const post = readEffects(at.at("postEffects"), scope).effects;
  if (id === undefined) return undefined;
  return {
    id,
    label: readLabel(label ?? name ?? id, at, scope, ruleKey(id)),
    dice: dice ?? { text: "0", expr: constant(0) },
    opposed,
    operands,
    compare: compare ?? "meet-or-beat",
    crits,
    bands,
    post,
  };
}
