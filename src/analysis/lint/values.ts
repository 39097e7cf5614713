// What each variable, item and flag could ever come to. It errs on the generous side, so a gate found shut is shut.
import { addends, type Expr, type Get } from "../../kernel/expression/expr.ts";
import type { Table } from "../../kernel/state.ts";
import type { Value } from "../../kernel/value.ts";
import type { Write } from "../../kernel/vocabulary/effects.ts";
import type { Stat } from "../../kernel/vocabulary/scope.ts";
import { exprRange, type Range, signed, sumRanges } from "../../rules/range.ts";

const ANY_NUMBER: Range = [-Infinity, Infinity];

export class Possible {
  /** The least and most that it starts at or is set to, and all that can be taken from it and added to it. */
  private base: Range = [Infinity, -Infinity];
  private change: Range = [0, 0];
  private floor = -Infinity;
  /** A flag's values; nothing when it could be anything. */
  options: Set<Value> | undefined = new Set();
  /** Whether anything gives it a value, as opposed to using it up. */
  given = false;

  get range(): Range {
    const { base, change } = this;
    return [Math.max(base[0] + change[0], Math.min(this.floor, base[0])), base[1] + change[1]];
  }

  allow(value: Value): void {
    this.options?.add(value);
    if (typeof value === "number") this.widen([value, value]);
  }

  allowAnything(): void {
    this.given = true;
    this.options = undefined;
    this.widen(ANY_NUMBER);
  }

  apply(effect: Write, repeated: boolean, stats: readonly Stat[]): void {
    if (effect.op === "flag") {
      if (effect.value.op === "const") this.allow(effect.value.value);
      else this.allowAnything();
      return;
    }
    this.floor = effect.min ?? -Infinity;
    const amount = exprRange(effect.value, stats);
    if (effect.op === "set") return void this.widen(amount);
    const [low, high] = effect.op === "consume" ? [-amount[1], 0] : amount;
    const total = (part: number): number => (repeated && part !== 0 ? part * Infinity : part);
    this.change = [this.change[0] + total(Math.min(low, 0)), this.change[1] + total(Math.max(high, 0))];
  }

  private widen([low, high]: Range): void {
    this.base = [Math.min(this.base[0], low), Math.max(this.base[1], high)];
  }
}

/** The values that are followed; nothing for those that could be anything that their ruleset allows. */
export type Lookup = (table: Table, key: string) => Possible | undefined;

export function rangeOf(expr: Expr, lookup: Lookup, stats: readonly Stat[]): Range {
  if (expr.op === "const") return [expr.value as number, expr.value as number];
  const leaf = (part: Expr): Range =>
    (part.op === "get" && part.table === "vars" ? lookup(part.table, part.key)?.range : undefined) ??
    exprRange(part, stats);
  if (!("args" in expr)) return leaf(expr);
  return sumRanges(addends(expr).map((addend) => signed(leaf(addend.expr), addend.negative)));
}

const OPPOSITES = { eq: "ne", ne: "eq", lt: "ge", ge: "lt", gt: "le", le: "gt" } as const;
type Comparing = keyof typeof OPPOSITES;

function mayCompare(op: Comparing, [a, b]: Range, [c, d]: Range): boolean {
  return { eq: a <= d && b >= c, ne: a !== b || c !== d || a !== c, lt: a < d, le: a <= d, gt: b > c, ge: b >= c }[op];
}

function compares(op: Comparing, a: Value, b: Value): boolean {
  if (op === "eq" || op === "ne") return (a === b) === (op === "eq");
  return typeof a === "number" && typeof b === "number" && mayCompare(op, [a, a], [b, b]);
}

const isFlag = (expr: Expr): expr is Get => expr.op === "get" && expr.table === "flags";

function isNumeric(expr: Expr): boolean {
  if (expr.op === "const") return typeof expr.value === "number";
  return expr.op === "add" || expr.op === "sub" || (expr.op === "get" && !isFlag(expr));
}

/** Whether a condition could ever come out as `wanted`. */
export function mayBe(expr: Expr, wanted: boolean, lookup: Lookup, stats: readonly Stat[]): boolean {
  const flagMay = (flag: Get, test: (value: Value) => boolean): boolean => {
    const options = lookup(flag.table, flag.key)?.options;
    return !options || [...options].some((value) => test(value) === wanted);
  };
  if (expr.op === "const") return Boolean(expr.value) === wanted;
  if (isFlag(expr)) return flagMay(expr, Boolean);
  if (isNumeric(expr)) return mayCompare(wanted ? "ne" : "eq", rangeOf(expr, lookup, stats), [0, 0]);
  if (!("args" in expr)) return true;
  const [left, right] = expr.args as [Expr, Expr];
  if (expr.op === "not") return mayBe(left, !wanted, lookup, stats);
  if (expr.op === "and" || expr.op === "or") {
    return expr.args[(expr.op === "and") === wanted ? "every" : "some"]((arg) => mayBe(arg, wanted, lookup, stats));
  }
  const op = expr.op as Comparing;
  if (isFlag(left) && right.op === "const") return flagMay(left, (value) => compares(op, value, right.value));
  if (!isNumeric(left) || !isNumeric(right)) return true;
  return mayCompare(wanted ? op : OPPOSITES[op], rangeOf(left, lookup, stats), rangeOf(right, lookup, stats));
}
