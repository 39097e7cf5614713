import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { id, maybeId, meta, number, part, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { type Dict, dict } from "../kernel/value.ts";
import { statsOfKind } from "../kernel/vocabulary/references.ts";
import type { Stat } from "../kernel/vocabulary/scope.ts";
import { type Arguments, argumentsField, checkArgument, findRule, type Rule, readArguments } from "./rule.ts";

/** The three fixed vocabularies in which a portable book is written. */
export const CANONICAL_ATTRIBUTES = ["prowess", "agility", "might", "wits", "presence", "resolve"] as const;
export const DIFFICULTIES = ["trivial", "easy", "standard", "hard", "formidable", "heroic"] as const;
export const CANONICAL_BANDS = ["critSuccess", "success", "partial", "failure", "critFailure"] as const;

/** Where a band goes when the book has no outcome for it. */
export const FALLBACKS: Readonly<Dict<string>> = dict({
  critSuccess: "success",
  partial: "success",
  critFailure: "failure",
});

/** Arguments that every rule takes. */
export const TARGET_DELTA = "_targetDelta";
export const ROLL_MODIFIER = "_rollModifier";

export interface Semantic {
  readonly id: string;
  readonly rule: string;
  readonly attrArg: string | undefined;
  /** The argument that takes the ladder's number. */
  readonly difficultyArg: string;
  readonly ladder: Readonly<Dict<number>>;
  readonly args: Arguments;
}

/** How a ruleset expresses the portable vocabularies. */
export interface Portability {
  readonly attributeMap: readonly (readonly [canonical: string, native: string])[];
  readonly outcomeMap: readonly (readonly [native: string, canonical: string])[];
  readonly semantics: readonly Semantic[];
}

const difficultyShape = z.looseObject({
  mode: z.enum(["dc", "targetDelta", "rollModifier"]),
  arg: maybeId,
  ladder: tableOf(() => number),
  meta,
});
const semanticShape = z.looseObject({
  rule: id,
  attrArg: maybeId,
  args: argumentsField,
  difficulty: part(() => difficultyShape),
  meta,
});
export const portabilityShape = z.looseObject({
  attributeMap: tableOf(() => id),
  outcomeMap: tableOf(() => z.enum(CANONICAL_BANDS)),
  semantics: tableOf(() => semanticShape),
  meta,
});

export function canonicalBand(portability: Portability | undefined, band: string): string | undefined {
  return (
    portability?.outcomeMap.find(([native]) => native === band)?.[1] ?? CANONICAL_BANDS.find((name) => name === band)
  );
}

function readLadder(at: Spot): Dict<number> {
  const ladder = dict<number>();
  for (const [rung, item] of at.entries()) {
    if (DIFFICULTIES.some((name) => name === rung)) ladder[rung] = item.as(number);
    else item.pointing("key").unknown("unknown-key", "difficulty", rung, DIFFICULTIES);
  }
  for (const rung of at.given ? DIFFICULTIES : []) {
    if (!at.has(rung)) at.report("missing-rung", `the ladder has no ${quote(rung)}; a book that uses it cannot play.`);
  }
  return ladder;
}

function readSemantic(name: string, at: Spot, rules: readonly Rule[], partial: Portability): Semantic {
  const { rule: ruleId, attrArg } = at.read(semanticShape);
  const rule = ruleId === undefined ? undefined : findRule(ruleId, at.at("rule"), rules);
  if (attrArg !== undefined) checkArgument(at.at("attrArg"), attrArg, rule, "attributeArg");
  for (const band of rule?.bands ?? []) {
    if (!canonicalBand(partial, band.id)) at.report("not-portable", `"outcomeMap" has no entry for ${quote(band.id)}.`);
  }
  at.require("difficulty");
  const difficulty = at.at("difficulty");
  const { mode, arg = "dc" } = difficulty.given ? difficulty.read(difficultyShape) : { mode: undefined };
  if (difficulty.given) difficulty.require("ladder");
  if (mode === "dc") checkArgument(difficulty.at("arg"), arg, rule, "param");
  if (mode === "targetDelta" && rule?.compare === "threshold-bands" && !rule.opposed) {
    difficulty.at("mode").report("bad-value", `${quote(rule.id)} has no target to change. Use "rollModifier".`);
  }
  return {
    id: name,
    rule: ruleId ?? "",
    attrArg: attrArg ?? rule?.operands.find(({ type }) => type === "attributeArg")?.ref,
    difficultyArg: mode === "dc" ? arg : mode === "targetDelta" ? TARGET_DELTA : ROLL_MODIFIER,
    ladder: readLadder(difficulty.at("ladder")),
    args: readArguments(at.at("args")),
  };
}

export function readPortability(at: Spot, stats: readonly Stat[], rules: readonly Rule[]): Portability | undefined {
  if (!at.given) return undefined;
  at.read(portabilityShape);
  const pairs = (key: string, from: readonly string[], to: readonly string[], what: "attribute" | "band") =>
    at
      .at(key)
      .entries()
      .map(([name, item]): [string, string] => {
        const value = item.as(id);
        if (!from.includes(name)) item.pointing("key").unknown(`unknown-${what}`, what, name, from);
        if (value !== undefined && !to.includes(value)) item.unknown(`unknown-${what}`, what, value, to);
        return [name, value ?? ""];
      });
  const attributes = statsOfKind(stats, "attribute").map(({ key }) => key);
  const bands = [...new Set([...rules.flatMap((rule) => rule.bands.map(({ id }) => id)), ...CANONICAL_BANDS])];
  const maps = {
    attributeMap: pairs("attributeMap", CANONICAL_ATTRIBUTES, attributes, "attribute"),
    outcomeMap: pairs("outcomeMap", bands, CANONICAL_BANDS, "band"),
    semantics: [],
  };
  return {
    ...maps,
    semantics: at
      .at("semantics")
      .entries()
      .map(([name, item]) => readSemantic(name, item, rules, maps)),
  };
}
