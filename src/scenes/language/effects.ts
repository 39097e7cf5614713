// The commands that change variables, items and the character sheet.
import { quote } from "../../kernel/diagnostics.ts";
import { readAmount } from "../../kernel/expression/check.ts";
import { apply, constant, type Expr } from "../../kernel/expression/expr.ts";
import { ITEM_PREFIX } from "../../kernel/state.ts";
import { counterOfStat, readEffects } from "../../kernel/vocabulary/effects.ts";
import { noteKey } from "../../kernel/vocabulary/text.ts";
import { scalarOf } from "../params.ts";
import { announced } from "../systems/variables.ts";
import { variableOf } from "./context.ts";
import { checkItem } from "./dialect.ts";
import { OWN_LINE, REMARK, type Statement, type Token, wrapped } from "./statement.ts";
import type { Command, Unit } from "./unit.ts";

/** What follows the name. `set x = 1` and `set x=1` can mean only one thing. */
function valueToken(statement: Statement): Token | undefined {
  const { positional, named } = statement;
  if (positional.length === 0) return named[0];
  statement.allow([]);
  return statement.words(positional[1]?.text === "=" && !positional[1].quoted ? 2 : 1);
}

function amountOf(statement: Statement, token: Token, { scope }: Unit): Expr | undefined {
  const value = scalarOf(token.text);
  return readAmount(statement.at(token, typeof value === "number" ? value : token.text), scope, true);
}

/** Dice, a variable in braces, or an operator. A hyphen or a slash without spaces may be part of a name. */
const CALCULATION = /^\d+d\d+\b|\$\{|[+*]|\s[-/]\s|^-=/;

/** Unquoted text that was surely meant as something else. */
function checkLiteral(statement: Statement, token: Token, { shop }: Unit): void {
  const { text, quoted } = token;
  if (quoted || typeof scalarOf(text) !== "string") return;
  const warn = (advice: string): undefined =>
    statement.report("ignored-command", `this stores the text ${quote(text)}. ${advice}`, token);
  if (REMARK.test(text)) warn(OWN_LINE);
  else if (CALCULATION.test(text) || shop.written.variables.has(/^(.+)-\d+$/.exec(text)?.[1] ?? ""))
    warn('Use "let" to work out a number, or quotes to keep the text.');
}

/** `set` and `flag` take their value as it is written; `let` and `add` work it out. */
export const assign: Command = (statement, unit) => {
  const { command } = statement;
  const [key, token] = [variableOf(statement), valueToken(statement)];
  if (key === undefined || (!token && command !== "flag")) {
    return statement.report("missing-key", `${quote(command)} needs a name and then a value.`);
  }
  const stat = unit.scope.stats.find((known) => known.key === key);
  const isLiteral = !stat && (command === "set" || command === "flag");
  const given = token && (isLiteral ? constant(scalarOf(token.text)) : amountOf(statement, token, unit));
  const value = token ? given : constant(true);
  if (!value) return;
  if (isLiteral && token) {
    checkLiteral(statement, token, unit);
    unit.given.set(key, token.text);
  }
  if (command === "add" && !stat && unit.shop.items.has(key)) {
    const message = `this changes a variable, and not the item ${quote(key)}. Use "give" or "take", or another name.`;
    statement.report("ignored-command", message, statement.positional[0]);
  }
  if (stat) return unit.layout.effect({ ...counterOfStat(stat), op: command === "add" ? "add" : "set", value });
  const next = command === "add" ? apply("add", { op: "get", table: "flags", key, unset: 0 }, value) : value;
  unit.layout.effect(...announced({ op: "flag", key, value: next }, { table: "flags", key }));
};

export const transfer: Command = (statement, unit) => {
  statement.allow([]);
  const [item] = statement.positional;
  if (!item) return statement.report("missing-key", `${quote(statement.command)} needs the id of an item.`);
  checkItem(unit.shop, item.text, statement.at(item));
  const token = statement.words(1);
  const value = token ? amountOf(statement, token, unit) : constant(1);
  if (value?.op === "const" && !(Number.isInteger(value.value) && Number(value.value) >= 0)) {
    statement.report("bad-value", "a count of items is a whole number, and not negative.", token);
  }
  const counter = { table: "vars", key: ITEM_PREFIX + item.text } as const;
  const op = statement.command === "give" ? "grant" : "consume";
  if (value) unit.layout.effect(...announced({ ...counter, min: 0, op, value }, counter));
};

export const note: Command = (statement, unit) => {
  statement.allow([]);
  const token = statement.words();
  if (!token?.text) return statement.report("missing-key", '"note" needs its text.');
  unit.layout.effect({ op: "note", text: unit.aside(statement, token, noteKey(token.text)) });
};

/** Any effect of a JSON book, or a list of them. */
export const applyJson: Command = (statement, { layout, scope }) => {
  const { json, raw } = statement;
  if (!json && raw.trim().length === statement.command.length)
    statement.report("missing-key", '"apply" needs an effect, as JSON.');
  if (!json) return;
  const list = Array.isArray(json.value) ? json : wrapped(json, [json.value]);
  const passage = (): void => statement.report("route-not-allowed", "an effect here cannot name a passage.");
  layout.effect(...readEffects(list, { ...scope, passage }).effects);
};
