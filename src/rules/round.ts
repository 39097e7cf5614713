import * as z from "zod/mini";
import { readAmount } from "../kernel/expression/check.ts";
import { constant, type Expr } from "../kernel/expression/expr.ts";
import { id, listOf, maybeBoolean, maybeText, meta, part } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { conditions, readConditions } from "../kernel/vocabulary/conditions.ts";
import type { FoeScope, Label } from "../kernel/vocabulary/scope.ts";
import { keyPart, readLabel } from "../kernel/vocabulary/text.ts";
import { type Check, checkShape, readCheck } from "./check.ts";
import { type Move, moveFields, readMove } from "./move.ts";
import type { RulesScope } from "./scope.ts";
import { diceField } from "./stats.ts";

/** A number that each enemy has. */
export interface Figure {
  readonly key: string;
  readonly label: Label;
  readonly dice: boolean;
  readonly default: Expr | undefined;
}

export interface RoundMove extends Move {
  /** Offered only where the book allows escape; whoever survives it has escaped. */
  readonly escape: boolean;
}

/** A round of a fight, as a ruleset describes it. */
export interface Round {
  readonly figures: readonly Figure[];
  /** The figure that counts down; the enemy falls at 0. */
  readonly health: string;
  readonly foe: FoeScope;
  readonly moves: readonly RoundMove[];
  /** The enemy's turn, after any choice that leaves it standing. */
  readonly reply: Check | undefined;
  readonly lost: Expr;
}

export const ROUND_KEY = "rules/encounter";

const figureShape = z.strictObject({ key: id, label: maybeText, dice: maybeBoolean, default: diceField, meta });
const roundMoveShape = z.looseObject({ ...moveFields, escape: maybeBoolean });
export const roundShape = z.strictObject({
  figures: listOf(() => figureShape),
  health: id,
  counters: listOf(() => id),
  choices: listOf(() => roundMoveShape),
  reply: part(() => checkShape),
  lose: conditions,
  meta,
});

export function readRound(at: Spot, outer: RulesScope): Round | undefined {
  if (!at.given) return undefined;
  const { health = "" } = at.read(roundShape);
  for (const key of ["figures", "choices", "lose"]) at.require(key);
  const seen = new Set(["name"]);
  const figures = at
    .at("figures")
    .items()
    .flatMap((item): Figure[] => {
      const { key, label, dice = false } = item.read(figureShape);
      if (key === undefined || !item.at("key").claim(seen, "a figure", key)) return [];
      const byDefault = item.has("default") ? readAmount(item.at("default"), outer, dice) : undefined;
      const named = readLabel(label ?? key, item, outer, `${ROUND_KEY}/figures/${keyPart(key)}`);
      return [{ key, label: named, dice, default: byDefault }];
    });
  if (health !== "" && !figures.some(({ key }) => key === health)) {
    at.at("health").unknown(
      "unknown-reference",
      "figure",
      health,
      figures.map(({ key }) => key),
    );
  }
  const counters = at
    .at("counters")
    .items()
    .flatMap((item) => {
      const key = item.as(id);
      return key !== undefined && item.claim(seen, "a figure", key) ? [key] : [];
    });
  const foe = { counters: [health, ...counters], figures: figures.map(({ key, dice }) => ({ key, dice })) };
  const labelOf = (name: string): string | undefined => figures.find(({ key }) => key === name)?.label.text;
  const scope = { ...outer, foe, labelOf };
  // Two choices may share an id when their conditions exclude each other, so keys go by position from the second on.
  const ids = new Set<unknown>();
  const moves = at
    .at("choices")
    .items()
    .flatMap((item, index): RoundMove[] => {
      const key = ids.has(item.at("id").value) ? `${ROUND_KEY}/${index + 1}` : ROUND_KEY;
      ids.add(item.at("id").value);
      const move = readMove(item, scope, { shape: roundMoveShape, passage: "", key });
      return move ? [{ ...move, escape: item.at("escape").value === true }] : [];
    });
  const reply = readCheck(at.at("reply"), scope, `${ROUND_KEY}/reply`);
  return { figures, health, foe, moves, reply, lost: readConditions(at.at("lose"), scope) ?? constant(false) };
}
