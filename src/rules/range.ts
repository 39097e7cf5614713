import { type Dice, keptCount } from "../kernel/dice.ts";
import { addends, type Expr } from "../kernel/expression/expr.ts";
import { MAX_EXPLOSIONS } from "../kernel/limits.ts";
import { ITEM_PREFIX } from "../kernel/state.ts";
import type { Stat } from "../kernel/vocabulary/scope.ts";

/** The least and the most that something can come to. */
export type Range = readonly [low: number, high: number];

export function diceRange(dice: Dice): Range {
  const most = keptCount(dice) * (dice.explode ? MAX_EXPLOSIONS + 1 : 1);
  return dice.hits ? [0, most] : [keptCount(dice), most * dice.sides];
}

export function sumRanges(ranges: readonly Range[]): Range {
  return ranges.reduce((sum, [low, high]) => [sum[0] + low, sum[1] + high], [0, 0]);
}

export function signed([low, high]: Range, negative: boolean): Range {
  return negative ? [-high, -low] : [low, high];
}

function leafRange(expr: Expr, stats: readonly Stat[]): Range {
  if (expr.op === "const") return [expr.value as number, expr.value as number];
  if (expr.op === "dice") return diceRange(expr.dice);
  if (expr.op !== "get") return [-Infinity, Infinity];
  const stat = stats.find(({ key, table }) => key === expr.key && table === expr.table);
  const counted = expr.table === "visits" || expr.key.startsWith(ITEM_PREFIX);
  return [stat?.min ?? (counted ? 0 : -Infinity), stat?.max ?? Infinity];
}

export function exprRange(expr: Expr, stats: readonly Stat[]): Range {
  if (!("args" in expr)) return leafRange(expr, stats);
  return sumRanges(addends(expr).map((addend) => signed(leafRange(addend.expr, stats), addend.negative)));
}
