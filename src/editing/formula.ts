// Expressions in the JSON form that books hold, and the ways to and from their text form.
import type { Diagnostic } from "../kernel/diagnostics.ts";
import { CMPS, type Cmp, COMPARISONS, type Dice, formatDice } from "../kernel/dice.ts";
import type { Operator } from "../kernel/expression/expr.ts";
import { parseExpression } from "../kernel/expression/parse.ts";
import { readTree, type Tree } from "../kernel/expression/tree.ts";
import { type Source, sourceFromValue } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";
import { copyJson, own, type Value } from "../kernel/value.ts";

export type Formula =
  | { readonly op: "int" | "bool" | "text"; readonly value: Value }
  | { readonly op: "ref"; readonly ref: string }
  | ({ readonly op: "dice" } & Dice)
  | { readonly op: Operator; readonly args: readonly Formula[] };

const SIGNS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(CMPS.map((cmp) => [COMPARISONS[cmp], cmp])),
  add: "+",
  sub: "-",
  and: "&&",
  or: "||",
};
const COMPARISON_RANK = 3;
const RANKS: Partial<Record<Operator, number>> = { or: 1, and: 2, add: 4, sub: 4, not: 5 };

export const literal = (value: Value): Formula => ({
  op: typeof value === "number" ? "int" : typeof value === "boolean" ? "bool" : "text",
  value,
});

/** A value outside any book, whose mistakes go to `log`. */
export const looseSpot = (value: unknown, log: Diagnostic[] = []): Spot =>
  new Spot(sourceFromValue(null, "", log) as Source, log, value);

function fromTree(tree: Tree): Formula {
  if (tree.op === "literal") return literal(tree.value);
  if (tree.op === "ref") return { op: "ref", ref: tree.space === undefined ? tree.name : `${tree.space}:${tree.name}` };
  if (tree.op === "dialect") throw new TypeError("A book's expressions have no dialect.");
  return tree.op === "dice" ? { op: "dice", ...copyJson(tree.dice) } : { op: tree.op, args: tree.args.map(fromTree) };
}

/** Reads a whole number, an expression's text or its tree. */
export function readFormula(value: unknown, log: Diagnostic[] = []): Formula | undefined {
  if (typeof value === "number") return Number.isInteger(value) ? literal(value) : undefined;
  const at = looseSpot(value, log);
  const tree = typeof value === "string" ? parseExpression(value, at) : readTree(at);
  return tree && fromTree(tree);
}

const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;

function printReference(ref: string): string {
  const plain = readFormula(ref);
  if (plain?.op === "ref" && plain.ref === ref) return ref;
  const colon = ref.indexOf(":");
  return `${colon < 0 ? "variable" : ref.slice(0, colon)}:${quoted(ref.slice(colon + 1))}`;
}

const rankOf = (formula: Formula): number => ("args" in formula ? (RANKS[formula.op] ?? COMPARISON_RANK) : Infinity);

export function printFormula(formula: Formula): string {
  if (formula.op === "ref") return printReference(formula.ref);
  if (formula.op === "dice") return formatDice(formula);
  if (!("args" in formula)) return formula.op === "text" ? quoted(String(formula.value)) : String(formula.value);
  const rank = rankOf(formula);
  const args = formula.args.map((arg, index) => {
    const runsOn = index === 0 && rankOf(arg) === rank && rank === RANKS.add && arg.op !== formula.op;
    return rankOf(arg) > rank || runsOn ? printFormula(arg) : `(${printFormula(arg)})`;
  });
  return formula.op === "not" ? `!${args[0]}` : args.join(` ${SIGNS[formula.op]} `);
}

/** The word that refers, in an expression, to what each kind of condition or effect is about. */
export const SPACES: Readonly<Record<string, string>> = {
  var: "variable",
  item: "inventory",
  attr: "stat",
  resource: "resource",
  visits: "visits",
  flag: "flag",
  codeword: "codeword",
  quest: "quest",
};

function joined(op: "and" | "or", parts: readonly Spot[]): Formula | undefined {
  const args = parts.map(conditionFormula);
  if (!args.every((arg) => arg !== undefined)) return undefined;
  return args.length > 1 ? { op, args } : (args[0] ?? literal(op === "and"));
}

/** A condition in any of its forms as an expression; nothing for the kinds that no expression can say. */
export function conditionFormula(at: Spot): Formula | undefined {
  if (typeof at.value === "string") return readFormula(at.value);
  if (at.has("expression")) return readFormula(at.at("expression").value);
  const kind = String(at.at("kind").value);
  if (kind === "always") return literal(true);
  if (kind === "all" || kind === "any") return joined(kind === "all" ? "and" : "or", at.at("of").oneOrMany());
  if (kind === "not") {
    const inner = joined("and", at.at("of").oneOrMany());
    return inner && { op: "not", args: [inner] };
  }
  const space = own(SPACES, kind);
  if (!space) return undefined;
  const { key, cmp, value } = at.value as { key: string; cmp?: Cmp; value?: Value | null };
  const counted = !["flag", "codeword", "quest"].includes(kind);
  const usual = kind === "quest" ? "active" : kind === "codeword" || value !== null;
  const right = counted || typeof value === "number" ? readFormula(value ?? 1) : literal(value ?? usual);
  const op = own(COMPARISONS, cmp ?? (counted ? ">=" : "=="));
  return right && op && { op, args: [{ op: "ref", ref: `${space}:${key}` }, right] };
}
