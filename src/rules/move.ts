import * as z from "zod/mini";
import { listed } from "../kernel/diagnostics.ts";
import { readAmount } from "../kernel/expression/check.ts";
import { allOf, apply, constant, type Expr, get } from "../kernel/expression/expr.ts";
import { count, id, maybeBoolean, meta, number, part, type Shape } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { takenKey } from "../kernel/state.ts";
import type { JsonObject } from "../kernel/value.ts";
import { amountSchema, conditions, readConditions } from "../kernel/vocabulary/conditions.ts";
import {
  type Change,
  counterOfStat,
  counterOfVar,
  type Effect,
  effects,
  readEffects,
} from "../kernel/vocabulary/effects.ts";
import { findStat, named } from "../kernel/vocabulary/references.ts";
import { keyPart, readText, type Text, text } from "../kernel/vocabulary/text.ts";
import { bandsThat, type Check, checkShape, readCheck } from "./check.ts";
import { type Route, readRoute, redirected, routeFields } from "./route.ts";
import type { RulesScope } from "./scope.ts";

/** Something that the player can do: a passage's choice, an action, or a step in a fight. */
export interface Move {
  readonly id: string;
  readonly text: Text;
  /** While this fails the move is not shown at all. */
  readonly visible?: Expr;
  /** While this fails the move is closed, and shown only if it has a `locked` reason. */
  readonly when?: Expr;
  readonly locked?: Text;
  /** Never listed; taken by itself when nothing else is open. */
  readonly fallback?: boolean;
  readonly cost?: readonly Change[];
  readonly effects: readonly Effect[];
  readonly check?: Check;
  readonly route?: Route;
  readonly extras?: JsonObject;
}

const costShape = z.strictObject({
  kind: z.enum(["var", "item", "resource", "attr"]),
  key: id,
  value: part(() => amountSchema),
  meta,
});
const positive = number.check(z.gte(0));

export const moveFields = {
  id,
  text,
  conditions,
  cost: part(() => z.union([z.array(costShape), costShape])),
  locked: text,
  effects,
  check: part(() => checkShape),
  meta,
};
export const actionShape = z.looseObject({ ...moveFields, once: maybeBoolean, ...routeFields });
export const choiceShape = z.looseObject({ ...actionShape.shape, fallback: maybeBoolean });

/** Two costs in the same coin become one, so that the gate asks for their sum. */
function readCosts(at: Spot, scope: RulesScope): Change[] {
  if (!at.given) return [];
  const costs = new Map<string, Change>();
  for (const item of at.oneOrMany()) {
    const { kind, key } = item.read(costShape);
    const value = item.has("value") ? readAmount(item.at("value"), scope, false) : constant(1);
    if (value?.op === "const")
      item
        .at("value")
        .holding(value.value)
        .as(kind === "item" ? count : positive);
    if (kind === undefined || key === undefined || !value) continue;
    const isStat = kind === "attr" || kind === "resource";
    const stat = isStat ? findStat(kind === "attr" ? "attribute" : kind, key, item.at("key"), scope) : undefined;
    if (!isStat) named(kind, key, item.at("key"), scope, "read");
    const counter = isStat
      ? stat && counterOfStat(stat)
      : counterOfVar(named(kind, key, item.at("key"), scope, "write"));
    if (!counter) continue;
    const coin = `${counter.table} ${counter.key}`;
    const earlier = costs.get(coin)?.value;
    costs.set(coin, { ...counter, op: "consume", value: earlier ? apply("add", earlier, value) : value });
  }
  return [...costs.values()];
}

function affordable({ table, key, min, value }: Change): Expr {
  return apply("ge", get(table, key), min ? apply("add", value, constant(min)) : value);
}

export interface MovePlace {
  readonly shape: Shape;
  /** The passage that it stands in; empty for an action or a step in a fight. */
  readonly passage: string;
  /** The start of its translation keys. */
  readonly key: string;
}

export function readMove(at: Spot, scope: RulesScope, place: MovePlace): Move | undefined {
  const { id, once, fallback } = at.read(place.shape as typeof choiceShape);
  const key = `${place.key}/${keyPart(id ?? "")}`;
  const text = readText(at.at("text"), scope, key);
  const when = readConditions(at.at("conditions"), scope);
  const cost = readCosts(at.at("cost"), scope);
  const locked = at.has("locked") ? readText(at.at("locked"), scope, `${key}/locked`) : undefined;
  const { effects, goto } = readEffects(at.at("effects"), scope);
  const check = readCheck(at.at("check"), scope, `${key}/check`);
  const route = redirected(readRoute(at, scope), goto);
  const unhandled = check && !route && at.at("check").has("outcomes") ? bandsThat(check, (outcome) => !outcome) : [];
  if (unhandled.length > 0) {
    at.at("check").report("unhandled-band", `nothing happens on ${listed(unhandled)}: the player just chooses again.`);
  }
  if (id === undefined) return undefined;
  const taken = once ? get("taken", takenKey(place.passage, id)) : undefined;
  const spend: Effect[] = taken ? [{ op: "set", table: "taken", key: taken.key, value: constant(1) }] : [];
  return {
    id,
    text,
    visible: taken && apply("eq", taken, constant(0)),
    when: cost.length > 0 ? allOf([when, ...cost.map(affordable)]) : when,
    locked,
    fallback,
    cost: cost.length > 0 ? cost : undefined,
    effects: spend.concat(cost, effects),
    check,
    route,
    extras: at.extras(place.shape),
  };
}

/** `seen` holds the ids that are already taken. */
export function readMoves(
  items: readonly Spot[],
  scope: RulesScope,
  place: MovePlace,
  seen = new Set<string>(),
): Move[] {
  const what = place.passage === "" ? "an action" : "a choice";
  return items
    .map((item) => {
      const move = readMove(item, scope, place);
      return move && item.at("id").claim(seen, what, move.id) ? move : undefined;
    })
    .filter((move) => move !== undefined);
}
