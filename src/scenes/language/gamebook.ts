// Checks, fights and endings. Each is put together as its JSON form, so that the book's own readers compile it.
import type { Source } from "../../kernel/source.ts";
import { Spot } from "../../kernel/spot.ts";
import { dict, type Value } from "../../kernel/value.ts";
import { fold } from "../../packs/version.ts";
import { bandsThat, readCheck } from "../../rules/check.ts";
import { CANONICAL_BANDS } from "../../rules/portability.ts";
import { readEncounter } from "../../story/encounter.ts";
import { scalarOf } from "../params.ts";
import type { Statement, Token } from "./statement.ts";
import type { Command, Unit } from "./unit.ts";

const CHECK_KEYS = ["semantic", "attribute", "difficulty", "target", "label"];

const isLabel = ({ text, quoted }: Token): boolean => !quoted && text.startsWith(":");
const spelt = (name: string, known: readonly string[]): string => known.find((word) => fold(word) === name) ?? name;

function outcomeOf(statement: Statement, token: Token, unit: Unit): object {
  const goto = unit.target(statement, token);
  if (goto !== undefined) unit.shop.jumps.add(goto);
  return { goto };
}

/** The `name=:label` parameters as outcomes. */
function outcomesOf(statement: Statement, unit: Unit, known: readonly string[]): Record<string, object | undefined> {
  const outcomes = dict<object>();
  for (const token of statement.named.filter(isLabel)) {
    const name = token.name === "else" ? "_default" : spelt(token.name as string, known);
    outcomes[name] = outcomeOf(statement, token, unit);
  }
  return outcomes;
}

/** `check RULE arg=value band=:label`, where RULE may also be a semantic or an expression. */
export const check: Command = (statement, unit) => {
  const { scope, layout } = unit;
  const subject = statement.words()?.text;
  const fields = dict<unknown>();
  const args = dict<Value>();
  const rule = scope.rules.find(({ id }) => id === subject);
  const isExpression = subject !== undefined && !rule && /\dd|d[\d%]/i.test(subject);
  if (isExpression) fields.expression = subject;
  else if (!rule && scope.portability?.semantics.some(({ id }) => id === subject)) fields.semantic = subject;
  else fields.rule = subject;
  if (!isExpression && scope.rules.length === 0) {
    return statement.report("unknown-rule", 'this game has no ruleset. Name one in the header: "ruleset: ff-2d6".');
  }
  for (const token of statement.named.filter((token) => !isLabel(token))) {
    const name = token.name as string;
    const isOwn = name === "label" || (!rule && CHECK_KEYS.includes(name));
    if (isOwn) fields[name] = name === "target" ? scalarOf(token.text) : token.text;
    else args[statement.nameAsWritten(token)] = scalarOf(token.text);
  }
  if (Object.keys(args).length > 0) fields.args = args;
  fields.outcomes = outcomesOf(statement, unit, [...scope.bands, ...CANONICAL_BANDS]);
  const compiled = readCheck(statement.spot(fields), scope, unit.keyFor(String(fields.label)));
  const allRouted = compiled && bandsThat(compiled, (outcome) => !outcome?.route).length === 0;
  if (allRouted) layout.jump(undefined, { check: compiled });
  else layout.close({ check: compiled });
};

function enemyOf(statement: Statement, figures: readonly string[]): Record<string, unknown> {
  const known = [...figures.map(fold), "id", "portrait"];
  statement.allow(known);
  const given = statement.named.filter(({ name }) => known.includes(name as string));
  const values = given.map(({ name = "", text }) => [spelt(name, figures), name === "id" ? text : scalarOf(text)]);
  return { ...Object.fromEntries(values), name: statement.words()?.text };
}

/** `encounter win=:label lose=:label escape=:label`, and then a line for each `enemy`. */
export const encounter: Command = (statement, unit) => {
  const { scope, layout } = unit;
  const results = ["win", "lose", "escape"];
  statement.allow(results, 0);
  const lines: Statement[] = [];
  for (let enemy = unit.next("enemy"); enemy; enemy = unit.next("enemy")) lines.push(enemy);
  const { round } = scope.setting.ruleset;
  if (!round) {
    return statement.report("not-portable", 'a fight needs a ruleset that has them, as with "ruleset: ff-2d6".');
  }
  if (lines.length === 0) return statement.report("missing-key", 'a line for each "enemy" must follow.');
  const figures = round.figures.map(({ key }) => key);
  const enemies = lines.map((line) => line.spot(enemyOf(line, figures)));
  const routed = statement.named.filter(({ name }) => results.includes(name as string));
  const outcomes = Object.fromEntries(routed.map((token) => [token.name, outcomeOf(statement, token, unit)]));
  const whole = statement.spot({ enemies: enemies.map(({ value }) => value), outcomes });
  const locate: Source["locate"] = (path, focus) => {
    const enemy = path[0] === "enemies" ? enemies[path[1] as number] : undefined;
    return enemy ? enemy.source.locate(path.slice(2), focus) : whole.source.locate(path, focus);
  };
  const id = unit.lineId(statement);
  const compiled = readEncounter(new Spot({ ...whole.source, locate }, whole.log), scope, unit.key, {});
  layout.settle();
  const fallsThrough = !compiled.win;
  layout.show(
    id,
    (exit) => ({ encounter: compiled, extras: { kind: "fight" }, exit: fallsThrough ? exit : undefined }),
    fallsThrough,
  );
};

/** `ending ID kind=victory "Label"`. */
export const ending: Command = (statement, unit) => {
  statement.allow(["kind", "key"]);
  const id = statement.positional[0];
  if (!id) return statement.report("missing-key", '"ending" needs an id, as in: ending home kind=victory.');
  const passage = unit.lineId(statement);
  const token = statement.words(1);
  const endingKey = unit.keyOf(statement, token);
  const label = unit.wordsOf(statement, token, endingKey);
  const kind = statement.param("kind")?.text || "end";
  unit.layout.show(passage, () => ({ ending: { id: id.text, kind, ...(label && { label }) }, endingKey }), false);
};
