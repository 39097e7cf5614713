import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { readAmount } from "../kernel/expression/check.ts";
import { constant, type Expr } from "../kernel/expression/expr.ts";
import { id, listOf, maybeId, maybeText, meta, part, type Shape } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { amountSchema } from "../kernel/vocabulary/conditions.ts";
import { keyPart, readLabel } from "../kernel/vocabulary/text.ts";
import { type Outcome, outcomeShape, readOutcome } from "../rules/check.ts";
import type { Round } from "../rules/round.ts";
import { readTarget } from "../rules/route.ts";
import type { Encounter, Enemy } from "./book.ts";
import { checkImage } from "./images.ts";
import type { BookScope } from "./scope.ts";

export type FightResult = "win" | "lose" | "escape";

const enemyFields = { id: maybeId, name: id, portrait: maybeText, meta };
const outcome = part(() => outcomeShape);
const outcomesShape = z.strictObject({ win: outcome, lose: outcome, escape: outcome, meta });
export const encounterShape = z.looseObject({
  enemies: listOf(() => z.looseObject(enemyFields)),
  outcomes: part(() => outcomesShape),
  escapeTarget: maybeText,
  gangRules: meta,
  meta,
});

const enemyShapes = new WeakMap<Round, Shape>();

function enemyShape(round: Round): Shape {
  const figures = round.figures.map(({ key }) => [key, part(() => amountSchema)]);
  const shape = enemyShapes.get(round) ?? z.looseObject({ ...Object.fromEntries(figures), ...enemyFields });
  enemyShapes.set(round, shape);
  return shape;
}

function readEnemy(at: Spot, scope: BookScope, round: Round, key: string): Enemy {
  const shape = enemyShape(round);
  const { portable = false, ruleset } = scope.setting;
  // A portable book gives each enemy the figures of every ruleset.
  const { id, name = "" } = at.read(shape, () => portable) as { id?: string; name?: string };
  checkImage(at.at("portrait"), scope);
  const figures = round.figures.map((figure): [string, Expr] => {
    const given = at.at(figure.key);
    if (!figure.default) at.require(figure.key, `: an enemy needs it under ${quote(ruleset.id)}`);
    const value = (given.given ? readAmount(given, scope, figure.dice) : figure.default) ?? constant(1);
    if (value.op === "const")
      given.holding(value.value).as(figure.key === round.health ? z.int().check(z.gte(1)) : z.int());
    return [figure.key, value];
  });
  const label = readLabel(name, at.at("name"), scope, `${key}/enemies/${keyPart(id ?? name.replace(/\s+/g, "_"))}`);
  return { name: label, figures, extras: at.extras(shape, "id", "portrait") };
}

/** `hidden` holds the outcomes that the passage gave as hidden choices. */
export function readEncounter(
  at: Spot,
  scope: BookScope,
  key: string,
  hidden: Partial<Record<FightResult, Outcome>>,
): Encounter {
  at.read(encounterShape);
  const { round, id: rulesetId } = scope.setting.ruleset;
  if (!round)
    at.report("not-portable", `the ruleset ${quote(rulesetId)} has no "encounter", so it cannot play a fight.`);
  const given = at.at("enemies").items();
  if (given.length === 0) at.report("missing-key", 'an encounter needs at least one of "enemies".');
  const enemies = round ? given.map((item) => readEnemy(item, scope, round, key)) : [];
  const outcomes = at.at("outcomes");
  if (outcomes.given) outcomes.read(outcomesShape);
  const read = (result: FightResult): Outcome | undefined => {
    if (!outcomes.has(result)) return hidden[result];
    outcomes.at(result).read(outcomeShape);
    return readOutcome(outcomes.at(result), scope, `${key}/${result}`);
  };
  const goto = readTarget(at.at("escapeTarget"), scope);
  const flight = read("escape") ?? (goto === undefined ? undefined : { text: [], effects: [] });
  const escaping = flight && { ...flight, route: flight.route ?? (goto === undefined ? undefined : { goto }) };
  return { enemies, win: read("win"), lose: read("lose"), escape: escaping };
}
