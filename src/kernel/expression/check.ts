import { quote } from "../diagnostics.ts";
import { type Dice, faceValue } from "../dice.ts";
import { MAX_DICE, MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_NODES, MAX_SIDES } from "../limits.ts";
import { number } from "../shape.ts";
import type { Spot } from "../spot.ts";
import { clamp } from "../value.ts";
import { NAME_KINDS, QUEST_STATES, resolveReference } from "../vocabulary/references.ts";
import type { NameKind, Scope } from "../vocabulary/scope.ts";
import { constant, type Expr, type Operator } from "./expr.ts";
import { parseExpression } from "./parse.ts";
import { readTree, TOO_DEEP, type Tree } from "./tree.ts";

/** A flag has the type `any`: it holds whatever it was last set to. */
export type Type = "number" | "boolean" | "string" | "any";

export interface Typed {
  readonly expr: Expr;
  readonly type: Type;
  /** For a reference that stands for dice. */
  readonly rolls?: boolean;
}

export interface Wanted {
  readonly type: Type;
  /** Dice are allowed only where a command runs: reading a condition or a text must change nothing. */
  readonly dice: boolean;
}

const TYPE_NAMES = { number: "a number", boolean: "true or false", string: "text", any: "a flag" };

function diceProblem({ count, sides, keepHighest, keepLowest, explode }: Dice): string | undefined {
  const keep = keepHighest ?? keepLowest;
  if (count < 1) return "roll at least one die.";
  if (sides < 2 || sides > MAX_SIDES) return `a die has 2 to ${MAX_SIDES} sides, not ${sides}.`;
  if (keep === undefined) return undefined;
  if (keep < 1 || keep > count) return `cannot keep ${keep} of ${count} dice.`;
  if (keepHighest !== undefined && keepLowest !== undefined) return "keep the highest dice or the lowest, not both.";
  return explode ? "dice can explode or be kept, not both." : undefined;
}

/** `2d6>=7` looks like a test of the sum. */
function checkPool(dice: Dice, at: Spot): void {
  const { hits, sides } = dice;
  if (!hits || [1, sides, clamp(hits.value, { min: 1, max: sides })].some((face) => faceValue(dice, face) > 0)) return;
  const advice = 'To test the sum, give the number as "target".';
  at.report("suspect-value", `this counts each die that is ${hits.cmp} ${hits.value}, and none can be. ${advice}`);
}

function measure(tree: Tree): { depth: number; nodes: number; dice: number } {
  const size = { depth: 1, nodes: 1, dice: tree.op === "dice" ? tree.dice.count : 0 };
  for (const inner of "args" in tree ? tree.args.map(measure) : []) {
    size.depth = Math.max(size.depth, inner.depth + 1);
    size.nodes += inner.nodes;
    size.dice += inner.dice;
  }
  return size;
}

/** A quest that is compared with a word that is none of its states, or has no quotes, would never match. */
function checkQuestState(quest: Tree, state: Tree): void {
  if (quest.op !== "ref" || quest.space !== "quest") return;
  if (state.op === "ref" && state.space === undefined && QUEST_STATES.some((known) => known === state.name)) {
    state.at.report("bad-expression", `a quest's state goes in quotes: '${state.name}'.`);
  } else if (state.op === "literal" && typeof state.value === "string") {
    if (!QUEST_STATES.some((known) => known === state.value))
      state.at.unknown("bad-value", "quest state", state.value, QUEST_STATES);
  }
}

/** Resolves names and checks types. Where a part is wrong it is reported, and the rest is still checked. */
class Checker {
  constructor(
    private readonly scope: Scope,
    private readonly dice: boolean,
  ) {}

  /** `loose` lets a flag stand for the wanted type. */
  expect(tree: Tree, type: Type, loose: boolean): Expr | undefined {
    const typed = this.infer(tree, type);
    if (!typed || type === "any" || typed.type === type || (loose && typed.type === "any")) return typed?.expr;
    const subject = tree.op === "ref" ? quote(tree.name) : "this";
    const advice = type === "boolean" && typed.type === "number" ? " Compare it, as in > 0." : "";
    tree.at.report(
      "wrong-type",
      `${subject} is ${TYPE_NAMES[typed.type]}, but ${TYPE_NAMES[type]} is needed.${advice}`,
    );
    return undefined;
  }

  private infer(tree: Tree, context: Type): Typed | undefined {
    const typed = this.node(tree, context);
    if (!typed?.rolls || this.dice) return typed;
    return void tree.at.report("dice-not-allowed", "dice cannot be rolled here. Use a check or an effect.");
  }

  private node(tree: Tree, context: Type): Typed | undefined {
    switch (tree.op) {
      case "literal":
        return { expr: constant(tree.value), type: typeof tree.value as Type };
      case "ref":
        if (tree.run !== undefined && this.scope.kindsOf(tree.run).length > 0) {
          const kind = this.scope.kindsOf(tree.run)[0] as NameKind;
          const quoted = `${tree.space ?? NAME_KINDS[kind].space}:'${tree.run}'`;
          return void tree.at.report("bad-expression", `"-" subtracts. To name ${quote(tree.run)}, write ${quoted}.`);
        }
        return resolveReference(tree.space, tree.name, tree.at, this.scope, context);
      case "dialect":
        return tree.compile(context);
      case "dice": {
        const problem = diceProblem(tree.dice);
        if (problem) return void tree.at.report("bad-dice", problem);
        checkPool(tree.dice, tree.at);
        return { expr: { op: "dice", dice: tree.dice }, type: "number", rolls: true };
      }
      case "add":
      case "sub":
        return this.operation(tree.op, tree.args, "number", "number");
      case "and":
      case "or":
      case "not":
        return this.operation(tree.op, tree.args, "boolean", "boolean");
      case "eq":
      case "ne":
        return this.equality(tree.op, tree.args as [Tree, Tree]);
      default:
        return this.operation(tree.op, tree.args, "number", "boolean");
    }
  }

  private operation(op: Operator, trees: readonly Tree[], takes: Type, gives: Type): Typed | undefined {
    const args = trees.map((tree) => this.expect(tree, takes, gives === "boolean"));
    return args.every((arg) => arg !== undefined) ? { expr: { op, args }, type: gives } : undefined;
  }

  private equality(op: Operator, [a, b]: [Tree, Tree]): Typed | undefined {
    const literal = [a, b].find((tree) => tree.op === "literal");
    const first = this.infer(a, literal?.op === "literal" ? (typeof literal.value as Type) : "number");
    const second = this.expect(b, first?.type ?? "any", true);
    checkQuestState(a, b);
    checkQuestState(b, a);
    return first && second && { expr: { op, args: [first.expr, second] }, type: "boolean" };
  }
}

export function checkTree(tree: Tree | undefined, scope: Scope, wanted: Wanted): Expr | undefined {
  if (!tree) return undefined;
  const { depth, nodes, dice } = measure(tree);
  if (depth > MAX_EXPRESSION_DEPTH) return void tree.at.report("too-large", TOO_DEEP);
  if (nodes > MAX_EXPRESSION_NODES) {
    return void tree.at.report("too-large", `an expression may have at most ${MAX_EXPRESSION_NODES} parts.`);
  }
  if (dice > MAX_DICE) return void tree.at.report("bad-dice", `an expression may roll ${MAX_DICE} dice, not ${dice}.`);
  return new Checker(scope, wanted.dice).expect(tree, wanted.type, wanted.type === "boolean");
}

/** Compiles an expression given as a tree or as text. */
export function readExpression(at: Spot, scope: Scope, wanted: Wanted): Expr | undefined {
  return checkTree(
    typeof at.value === "string" ? parseExpression(at.value, at, 0, scope.dialect) : readTree(at),
    scope,
    wanted,
  );
}

/** Compiles a number, or an expression that gives one. */
export function readAmount(at: Spot, scope: Scope, dice: boolean): Expr | undefined {
  const { value } = at;
  if (typeof value === "number") return at.as(number) === undefined ? undefined : constant(value);
  if (typeof value === "boolean" || Array.isArray(value) || value === null) return void at.expected("a number");
  if (typeof value !== "string") return readExpression(at, scope, { type: "number", dice });
  const tree = parseExpression(value, at, 0, scope.dialect);
  // A lone word that means nothing in this book, such as "ten", is a slip and not a variable that is always 0.
  if (tree?.op === "ref" && tree.space === undefined && !isKnownName(tree.name, scope)) {
    return void at.expected("a number, dice or an expression");
  }
  return checkTree(tree, scope, { type: "number", dice });
}

function isKnownName(name: string, scope: Scope): boolean {
  return (
    ["hp", "maxHp"].includes(name) || scope.stats.some(({ key }) => key === name) || scope.kindsOf(name).length > 0
  );
}
