// The ways in which a check can roll under a ruleset: by each rule, by each portable check, or by an expression.
import type { Spot } from "../kernel/spot.ts";
import { statsOfKind } from "../kernel/vocabulary/references.ts";
import {
  CANONICAL_ATTRIBUTES,
  CANONICAL_BANDS,
  canonicalBand,
  DIFFICULTIES,
  FALLBACKS,
  ROLL_MODIFIER,
  type Semantic,
  TARGET_DELTA,
} from "../rules/portability.ts";
import type { Rule } from "../rules/rule.ts";
import type { RulesScope } from "../rules/scope.ts";
import { shown } from "./form.ts";

/** Something that a check says of its roll. With `options` it is one of those, and otherwise an amount or dice. */
export interface Setting {
  readonly path: readonly string[];
  readonly label: string;
  /** What it is when it is left out. Without this, it must be given. */
  readonly usual?: string;
  readonly options?: readonly string[];
  /** A portable check fills it in, so a form shows it only where a book overrides that. */
  readonly isDerived?: boolean;
}

export interface BandChoice {
  readonly id: string;
  /** The portable band that it comes to. */
  readonly meaning: string | undefined;
  /** The band whose outcome it takes when it has none. */
  readonly fallback: string | undefined;
}

export interface RollChoice {
  /** In an author's words. */
  readonly name: string;
  /** The key that makes a check roll this way and, but for an expression, its value. */
  readonly key: "rule" | "semantic" | "expression";
  readonly id: string;
  readonly settings: readonly Setting[];
  readonly bands: readonly BandChoice[];
}

const EXPRESSION: RollChoice = {
  name: "Expression",
  key: "expression",
  id: "",
  settings: [{ path: ["target"], label: "Must reach" }],
  bands: ["success", "failure"].map((id) => ({ id, meaning: id, fallback: undefined })),
};

const PLAIN_WHENS: Readonly<Record<string, string>> = { critSuccess: "success", critFail: "fail" };
const MEANINGS = { success: "success", fail: "failure", critSuccess: "critSuccess", critFail: "critFailure" };

const bare = (key: "rule" | "semantic", id: string): RollChoice => ({
  name: `${key === "rule" ? "Rule" : "Portable"} ${id}`,
  key,
  id,
  settings: [],
  bands: [],
});

function argumentsOf({ operands, dice, compare, opposed }: Rule, scope: RulesScope): Setting[] {
  const attributes = statsOfKind(scope.stats, "attribute").map(({ key }) => key);
  const taken = operands.filter(({ type }) => type === "param" || type === "attributeArg");
  const own = [...new Map(taken.map((operand) => [operand.ref, operand])).values()];
  const targeted = compare !== "threshold-bands" || opposed;
  return [
    ...own.map(({ type, ref, label, value }) => ({
      path: ["args", ref],
      label: type === "param" ? (label ?? ref) : ref,
      usual: value === undefined ? undefined : String(value),
      options: type === "param" ? undefined : attributes,
    })),
    { path: ["args", "dice"], label: "Dice", usual: dice.text },
    { path: ["args", ROLL_MODIFIER], label: "Add to the roll", usual: "0" },
    ...(targeted ? [{ path: ["args", TARGET_DELTA], label: "Add to the target", usual: "0" }] : []),
  ];
}

function byRule(rule: Rule, scope: RulesScope): RollChoice {
  const bands = rule.bands.map(({ id, when }) => ({
    id,
    meaning: canonicalBand(scope.portability, id) ?? (when && MEANINGS[when]),
    fallback: when && rule.bands.find((plain) => plain.when === PLAIN_WHENS[when])?.id,
  }));
  return { ...bare("rule", rule.id), settings: argumentsOf(rule, scope), bands };
}

function bySemantic({ id, rule, attrArg, difficultyArg, args }: Semantic, scope: RulesScope): RollChoice {
  const native = scope.rules.filter((known) => known.id === rule).flatMap((known) => argumentsOf(known, scope));
  const settings: Setting[] = [
    ...(attrArg === undefined ? [] : [{ path: ["attribute"], label: "Attribute", options: CANONICAL_ATTRIBUTES }]),
    { path: ["difficulty"], label: "Difficulty", usual: "standard", options: DIFFICULTIES },
    ...native.map((setting) => {
      const isDerived = setting.path[1] === attrArg || setting.path[1] === difficultyArg;
      const given = args.find(([name]) => name === setting.path[1]);
      return { ...setting, isDerived, usual: isDerived ? "" : given ? shown(given[1]) : setting.usual };
    }),
  ];
  const bands = CANONICAL_BANDS.map((band) => ({ id: band, meaning: band, fallback: FALLBACKS[band] }));
  return { ...bare("semantic", id), settings, bands };
}

export function rollChoices(scope: RulesScope): RollChoice[] {
  return [
    ...scope.rules.map((rule) => byRule(rule, scope)),
    ...(scope.portability?.semantics ?? []).map((semantic) => bySemantic(semantic, scope)),
    EXPRESSION,
  ];
}

/** How a check rolls. A rule that the ruleset lacks has no settings and no bands. */
export function writtenRoll(check: Spot, scope: RulesScope): RollChoice {
  const key = check.has("expression") ? undefined : (["semantic", "rule"] as const).find((known) => check.has(known));
  if (!key) return EXPRESSION;
  const named = bare(key, check.at(key).written);
  return rollChoices(scope).find(({ name }) => name === named.name) ?? named;
}
