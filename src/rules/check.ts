import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { readAmount, readExpression } from "../kernel/expression/check.ts";
import { apply, get } from "../kernel/expression/expr.ts";
import { expressionSchema } from "../kernel/expression/tree.ts";
import { maybeId, maybeText, meta, part, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { own } from "../kernel/value.ts";
import { amountSchema } from "../kernel/vocabulary/conditions.ts";
import { type Effect, effects, readEffects } from "../kernel/vocabulary/effects.ts";
import { findStat } from "../kernel/vocabulary/references.ts";
import { keyPart, readLabel, readText, type Text, text } from "../kernel/vocabulary/text.ts";
import { CANONICAL_ATTRIBUTES, CANONICAL_BANDS, canonicalBand, DIFFICULTIES, FALLBACKS } from "./portability.ts";
import { bindRule, expressionRoll, type Roll, type RollBand, termsOf } from "./roll.ts";
import { type Route, readRoute, redirected, routeFields } from "./route.ts";
import { findRule } from "./rule.ts";
import type { RulesScope } from "./scope.ts";
import { diceField, readDice, statKey } from "./stats.ts";

export interface Outcome {
  readonly text: Text;
  readonly effects: readonly Effect[];
  readonly route?: Route;
}

/** A roll, and what the story makes of it. */
export interface Check {
  readonly roll: Roll;
  /** The outcome for each of the roll's bands, in their order, with the fallbacks already applied. */
  readonly outcomes: readonly (Outcome | null)[];
}

export const outcomeShape = z.strictObject({ text, effects, ...routeFields, meta });
export const checkShape = z.strictObject({
  rule: maybeId,
  args: tableOf(() => amountSchema),
  semantic: maybeId,
  attribute: maybeId,
  difficulty: z.optional(z.enum(DIFFICULTIES)),
  expression: part(() => expressionSchema),
  dice: diceField,
  target: part(() => amountSchema),
  label: maybeText,
  outcomes: tableOf(() => outcomeShape),
  meta,
});
type Fields = Partial<z.output<typeof checkShape>>;

const DEFAULT = "_default";

/** Reads the text, effects and route of an object whose keys have been checked. */
export function readOutcome(at: Spot, scope: RulesScope, key: string): Outcome {
  const { effects, goto } = readEffects(at.at("effects"), scope);
  const route = readRoute(at, scope);
  const own = route?.goto !== undefined || route?.return;
  return { text: readText(at.at("text"), scope, key), effects, route: own ? route : redirected(route, goto) };
}

function givenArgs(at: Spot): [string, Spot][] {
  return at
    .at("args")
    .entries()
    .filter(([, arg]) => arg.given);
}

/** Records for translation the names that a roll is explained in, other than the sheet's. */
function nameTerms(roll: Roll, at: Spot, scope: RulesScope): Roll {
  for (const { name, label = name } of termsOf(roll)) {
    if (name !== "" && !scope.stats.some(({ key }) => key === name)) scope.text(statKey(name), label, at);
  }
  return roll;
}

export function nativeRoll(
  name: string,
  args: ReadonlyMap<string, Spot>,
  at: Spot,
  scope: RulesScope,
): Roll | undefined {
  const rule = findRule(name, at.at("rule"), scope.rules);
  return rule && nameTerms(bindRule(rule, args, at, scope), at, scope);
}

function portableRoll(
  name: string,
  { attribute, difficulty = "standard" }: Fields,
  at: Spot,
  scope: RulesScope,
): Roll | undefined {
  const { portability } = scope;
  const lacks = (what: string): undefined =>
    void at.report("not-portable", `the ruleset ${quote(scope.rulesetId)} has no ${what}.`);
  if (!portability) return lacks('"portability", so it cannot play a portable check');
  const semantic = portability.semantics.find(({ id }) => id === name);
  if (!semantic)
    at.at("semantic").unknown(
      "unknown-rule",
      "semantic",
      name,
      portability.semantics.map(({ id }) => id),
    );
  if (attribute !== undefined && !CANONICAL_ATTRIBUTES.some((known) => known === attribute)) {
    return void at.at("attribute").unknown("unknown-attribute", "portable attribute", attribute, CANONICAL_ATTRIBUTES);
  }
  if (!semantic) return undefined;
  const args = new Map(semantic.args.map(([key, value]) => [key, at.holding(value)]));
  if (semantic.attrArg !== undefined) {
    if (attribute === undefined) return void at.require("attribute");
    const native = portability.attributeMap.find(([canonical]) => canonical === attribute)?.[1];
    if (native === undefined) return lacks(`attribute for ${quote(attribute)}`);
    args.set(semantic.attrArg, at.at("attribute").holding(native));
  }
  const rung = own(semantic.ladder, difficulty);
  if (rung === undefined) return lacks(`number for the difficulty ${quote(difficulty)}`);
  args.set(semantic.difficultyArg, at.holding(rung));
  const roll = nativeRoll(semantic.rule, new Map([...args, ...givenArgs(at)]), at, scope);
  return (
    roll && { ...roll, bands: roll.bands.map((band) => ({ ...band, canonical: canonicalBand(portability, band.id) })) }
  );
}

function ruleFreeRoll({ attribute }: Fields, at: Spot, scope: RulesScope): Roll | undefined {
  let expr = at.has("expression")
    ? readExpression(at.at("expression"), scope, { type: "number", dice: true })
    : readDice(at.at("dice"), scope);
  if (!at.has("expression") && attribute !== undefined) {
    const stat = findStat("stat", attribute, at.at("attribute"), scope);
    expr = expr && stat && apply("add", expr, get(stat.table, stat.key));
  }
  const target = at.has("target") ? readAmount(at.at("target"), scope, true) : void at.require("target");
  const roll = expr && target && expressionRoll(expr, target, scope);
  for (const { label } of roll?.bands ?? []) scope.text(label.key, label.text, at);
  return roll && nameTerms(roll, at, scope);
}

function readRoll(fields: Fields, at: Spot, scope: RulesScope): Roll | undefined {
  const refuse = (form: string, ...keys: string[]): void => {
    for (const key of keys.filter((other) => at.has(other))) {
      const advice = ["dice", "target", "attribute"].includes(key) ? ` A rule's arguments go in "args".` : "";
      at.at(key)
        .pointing("key")
        .report("conflicting-keys", `${quote(key)} means nothing beside "${form}".${advice}`);
    }
  };
  if (at.has("expression")) return ruleFreeRoll(fields, at, scope);
  if (at.has("semantic")) {
    refuse("semantic", "rule", "dice", "target");
    return fields.semantic === undefined ? undefined : portableRoll(fields.semantic, fields, at, scope);
  }
  if (at.has("rule")) {
    refuse("rule", "attribute", "difficulty", "dice", "target");
    return fields.rule === undefined ? undefined : nativeRoll(fields.rule, new Map(givenArgs(at)), at, scope);
  }
  if (!at.has("dice")) return void at.report("missing-key", 'a check needs a "rule", a "semantic" or an "expression".');
  refuse("dice", "args", "difficulty");
  return ruleFreeRoll(fields, at, scope);
}

/** The outcomes to try for a band, best first. A crit band falls back on its plain one. */
function ladder(band: RollBand, roll: Roll): (string | undefined)[] {
  if (band.canonical !== undefined) return [band.canonical, FALLBACKS[band.canonical], DEFAULT];
  const plain = band.when === "critSuccess" ? "success" : band.when === "critFail" ? "fail" : undefined;
  return [band.id, plain && roll.bands.find(({ when }) => when === plain)?.id, DEFAULT];
}

export function joinOutcomes(roll: Roll, outcomes: ReadonlyMap<string | undefined, Outcome>): Check {
  const pick = (band: RollBand): Outcome | null =>
    outcomes.get(ladder(band, roll).find((name) => outcomes.has(name))) ?? null;
  return { roll, outcomes: roll.bands.map(pick) };
}

/** Nothing comes back from a check whose roll or bands are wrong, so that no further error follows from that one. */
export function readCheck(at: Spot, scope: RulesScope, key: string): Check | undefined {
  if (!at.filled) return undefined;
  const fields = at.read(checkShape);
  const roll = typeof at.value === "object" && !Array.isArray(at.value) ? readRoll(fields, at, scope) : undefined;
  const portable = at.has("semantic") && !at.has("expression");
  const bands: readonly string[] = portable ? CANONICAL_BANDS : (roll?.bands.map(({ id }) => id) ?? scope.bands);
  const outcomes = new Map<string, Outcome>();
  const before = at.log.length;
  for (const [band, item] of at.at("outcomes").entries()) {
    if (!item.given || (band === "meta" && !bands.includes(band))) continue;
    if (band !== DEFAULT && !bands.includes(band)) item.pointing("key").unknown("unknown-band", "band", band, bands);
    item.read(outcomeShape);
    outcomes.set(band, readOutcome(item, scope, `${key}/${keyPart(band)}`));
  }
  const label = fields.label && readLabel(fields.label, at.at("label"), scope, `${key}/label`);
  const echoes = at.log.slice(before).some(({ code }) => code === "unknown-band" || code === "unknown-key");
  return roll && !echoes ? joinOutcomes(label ? { ...roll, label } : roll, outcomes) : undefined;
}

/** The bands that can come up and that `lacks` finds fault with, by the names that the book knows them by. */
export function bandsThat({ roll, outcomes }: Check, lacks: (outcome: Outcome | null) => boolean): string[] {
  const bands = roll.bands.filter((band, index) => band.possible && lacks(outcomes[index] ?? null));
  return [...new Set(bands.map((band) => band.canonical ?? band.id))];
}
