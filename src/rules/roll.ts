import { quote } from "../kernel/diagnostics.ts";
import { type Dice, formatDice, keptCount } from "../kernel/dice.ts";
import { readAmount } from "../kernel/expression/check.ts";
import { addends, apply, constant, type Expr, type Get, get } from "../kernel/expression/expr.ts";
import { id } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Compare, CritResult } from "../kernel/state.ts";
import type { Effect } from "../kernel/vocabulary/effects.ts";
import { findStat, named, statsOfKind } from "../kernel/vocabulary/references.ts";
import { CAP_TABLES, type Label, type Stat } from "../kernel/vocabulary/scope.ts";
import { type Band, checkReach } from "./bands.ts";
import { canonicalBand, ROLL_MODIFIER, TARGET_DELTA } from "./portability.ts";
import { diceRange, exprRange, type Range, signed, sumRanges } from "./range.ts";
import { type Operand, type Rule, readNotation } from "./rule.ts";
import type { RulesScope } from "./scope.ts";

export interface DiceTerm {
  readonly dice: Dice;
  readonly negative: boolean;
  /** Whether crits read these dice: those of the same size as the first. */
  readonly natural: boolean;
}

/** A number added to a roll or its target, under the name that explains it. */
export interface NamedTerm {
  readonly name: string;
  /** What the player sees in place of the name, which the log keeps. */
  readonly label?: string;
  readonly value: Expr;
  readonly negative?: boolean;
  readonly abilityMod?: boolean;
}

export interface Side {
  readonly dice: readonly DiceTerm[];
  readonly terms: readonly NamedTerm[];
}

export interface RollBand extends Band {
  readonly success: boolean;
  /** False for a band that this roll can never give. */
  readonly possible: boolean;
  readonly canonical?: string;
}

/** A rule with its arguments filled in: everything that the resolver needs, as plain data. */
export interface Roll {
  readonly rule: string;
  readonly label: Label;
  readonly dice: string;
  readonly own: Side;
  readonly against: Side | undefined;
  readonly compare: Compare;
  readonly crits: readonly { readonly face: number; readonly result: CritResult }[];
  readonly bands: readonly RollBand[];
  readonly post: readonly Effect[];
}

export const termsOf = ({ own, against }: Roll): NamedTerm[] => [...own.terms, ...(against?.terms ?? [])];

export const abilityMod = (score: number): number => Math.floor((score - 10) / 2);

/** The name of the number that `expr` reads, and its label where that differs. */
function naming(expr: Expr, scope: RulesScope): Pick<NamedTerm, "name" | "label"> {
  const name = expr.op === "get" ? expr.key : expr.op === "slot" ? expr.name : "";
  const table = expr.op === "get" && expr.table;
  const stat = scope.stats.find(
    (known) => known.key === name && [known.table, CAP_TABLES[known.table]].some((own) => own === table),
  );
  const label = stat?.label.text ?? scope.labelOf?.(name);
  return label && label !== name ? { name, label } : { name };
}

function split(expr: Expr, scope: RulesScope, more: readonly NamedTerm[] = []): Side {
  const dice: DiceTerm[] = [];
  const terms: NamedTerm[] = [];
  for (const { expr: leaf, negative } of addends(expr)) {
    if (leaf.op === "dice") {
      dice.push({ dice: leaf.dice, negative, natural: leaf.dice.sides === (dice[0]?.dice ?? leaf.dice).sides });
    } else if (leaf.op !== "const" || leaf.value !== 0) {
      // The wrapping sum keeps an expression's rule that it works on whole numbers.
      terms.push({ ...naming(leaf, scope), value: leaf.op === "const" ? leaf : apply("add", leaf), negative });
    }
  }
  return { dice, terms: [...terms, ...more] };
}

function sideRange({ dice, terms }: Side, stats: readonly Stat[]): Range {
  return sumRanges([
    ...dice.map((term) => signed(diceRange(term.dice), term.negative)),
    ...terms.map((term) => {
      const [low, high] = exprRange(term.value, stats);
      return signed(term.abilityMod ? [abilityMod(low), abilityMod(high)] : [low, high], term.negative === true);
    }),
  ]);
}

function bindOperand(operand: Operand, given: Spot | undefined, at: Spot, scope: RulesScope): NamedTerm | undefined {
  const { type, ref, transform } = operand;
  const term = (value: Expr | undefined, name: string, label = operand.label): NamedTerm | undefined =>
    value && {
      name,
      label,
      value,
      negative: transform === "negate" || undefined,
      abilityMod: transform === "abilityMod" || undefined,
    };
  const reading = (value: Get): NamedTerm | undefined =>
    term(value, value.key, operand.label ?? naming(value, scope).label);
  const ofStat = (kind: "attribute" | "resource", key: string | undefined, where: Spot): NamedTerm | undefined => {
    const stat = key === undefined ? undefined : findStat(kind, key, where, scope);
    return stat && reading(get(stat.table, stat.key));
  };
  if (type === "const") return term(constant(operand.value ?? 0), ref);
  if (type === "var") return reading(named("var", ref, at, scope, "read"));
  if (type === "attribute" || type === "resource") return ofStat(type, ref, at);
  const argument = given ?? at.holding(operand.value);
  if (!given && operand.value === undefined) return void at.report("missing-key", `"args" needs ${quote(ref)}.`);
  return type === "param"
    ? term(readAmount(argument, scope, false), ref)
    : ofStat("attribute", argument.as(id), argument);
}

function markBands(roll: Omit<Roll, "bands">, bands: readonly Band[], range: Range, scope: RulesScope): RollBand[] {
  const crit = (result: CritResult): boolean => roll.crits.some((known) => known.result === result);
  return bands.map((band, index) => {
    if (roll.compare !== "threshold-bands") {
      const possible = band.when === "critSuccess" ? crit("success") : band.when !== "critFail" || crit("fail");
      return { ...band, possible, success: band.when === "success" || band.when === "critSuccess" };
    }
    const canonical = canonicalBand(scope.portability, band.id);
    const forced = (index === 0 && crit("fail")) || (index === bands.length - 1 && crit("success"));
    return {
      ...band,
      possible: forced || ((band.min ?? -Infinity) <= range[1] && (band.max ?? Infinity) >= range[0]),
      success: canonical ? !/failure/i.test(canonical) : index > 0,
    };
  });
}

/** Fills a rule's arguments in. Each is a spot, so that a wrong one is reported where it was written. */
export function bindRule(rule: Rule, args: ReadonlyMap<string, Spot>, at: Spot, scope: RulesScope): Roll {
  const takes = (operand: Operand): boolean => operand.type === "param" || operand.type === "attributeArg";
  const known = [...rule.operands.filter(takes).map(({ ref }) => ref), "dice"];
  for (const [name, arg] of args) {
    if (![...known, TARGET_DELTA, ROLL_MODIFIER, "meta"].includes(name)) {
      arg.pointing("key").unknown("unknown-key", "argument", name, [...known, ROLL_MODIFIER, TARGET_DELTA]);
    }
  }
  const side = (role: Operand["role"], extra: string): NamedTerm[] => {
    const operands = rule.operands.filter((operand) => operand.role === role);
    const terms = operands.flatMap((operand) => bindOperand(operand, args.get(operand.ref), at, scope) ?? []);
    const given = args.get(extra);
    const value = given && readAmount(given, scope, false);
    return value && !(value.op === "const" && value.value === 0) ? [...terms, { name: "difficulty", value }] : terms;
  };
  const override = args.get("dice");
  const notation = (override && readNotation(override, scope)) ?? rule.dice;
  const own = split(notation.expr, scope, side("modifier", ROLL_MODIFIER));
  const targeted = rule.compare !== "threshold-bands" || rule.opposed;
  if (!targeted) {
    const advice = `${quote(rule.id)} has no target to change. Use "${ROLL_MODIFIER}".`;
    args.get(TARGET_DELTA)?.pointing("key").report("ignored-value", advice);
  }
  const against = targeted ? split(rule.opposed ?? constant(0), scope, side("target", TARGET_DELTA)) : undefined;
  const natural = own.dice.filter((term) => term.natural).map((term) => term.dice);
  const kept = natural.reduce((sum, dice) => sum + keptCount(dice), 0);
  const crits = rule.crits
    .filter(({ doubles }) => kept > (doubles ? 1 : 0))
    .map(({ face, result }) => ({ face: face ?? (natural[0] as Dice).sides, result }));
  const roll = {
    rule: rule.id,
    label: rule.label,
    dice: notation.text,
    own,
    against,
    compare: rule.compare,
    crits,
    post: rule.post,
  };
  const range = sumRanges([
    sideRange(own, scope.stats),
    against ? signed(sideRange(against, scope.stats), true) : [0, 0],
  ]);
  if (rule.compare === "threshold-bands") checkReach(at, rule.bands, range);
  return { ...roll, bands: markBands(roll, rule.bands, range, scope) };
}

/** Checks that a rule's bands reach as far as it can roll with each attribute, and its parameters at their defaults. */
export function checkRuleReach(rule: Rule, at: Spot, scope: RulesScope): void {
  if (rule.compare !== "threshold-bands") return;
  for (const attribute of [...statsOfKind(scope.stats, "attribute").map(({ key }) => key), undefined]) {
    const operands = rule.operands.flatMap((operand): Operand[] => {
      if (operand.type === "attributeArg") return attribute === undefined ? [] : [{ ...operand, value: attribute }];
      if (operand.type === "param") return [{ ...operand, value: Number(operand.value) || 0 }];
      const undeclared = operand.type !== "const" && operand.type !== "var";
      return undeclared && !statsOfKind(scope.stats, operand.type).some(({ key }) => key === operand.ref)
        ? []
        : [operand];
    });
    bindRule({ ...rule, operands }, new Map(), at, scope);
  }
}

/** A check without a rule: it succeeds when `expr` reaches `target`. */
export function expressionRoll(expr: Expr, target: Expr, scope: RulesScope): Roll {
  const own = split(expr, scope);
  const band = (id: string, success: boolean): RollBand => ({
    id,
    label: { key: `rules/expression/bands/${id}`, text: id },
    when: success ? "success" : "fail",
    success,
    possible: true,
  });
  const dice = own.dice.map((term, index) => (term.negative ? "-" : index > 0 ? "+" : "") + formatDice(term.dice));
  return {
    rule: "expression",
    label: { key: "", text: "" },
    dice: dice.join("") || "0",
    own,
    against: split(target, scope),
    compare: "meet-or-beat",
    crits: [],
    bands: [band("success", true), band("failure", false)],
    post: [],
  };
}
