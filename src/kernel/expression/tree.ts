import * as z from "zod/mini";
import { quote } from "../diagnostics.ts";
import { CMPS, type Dice } from "../dice.ts";
import { MAX_EXPRESSION_DEPTH } from "../limits.ts";
import { id, listOf, maybeBoolean, part, type Schema } from "../shape.ts";
import type { Spot } from "../spot.ts";
import { isObject, type Value } from "../value.ts";
import type { Type, Typed } from "./check.ts";
import { OPERATORS, type Operator } from "./expr.ts";

/** An expression as its author wrote it, in JSON or as text, before names are resolved and types checked. */
export type Tree = { readonly at: Spot } & (
  | { readonly op: "literal"; readonly value: Value }
  /** `run` is the name with all that hyphens join to it, which may be one id and not a subtraction. */
  | { readonly op: "ref"; readonly space: string | undefined; readonly name: string; readonly run?: string }
  | { readonly op: "dice"; readonly dice: Dice }
  /** A value that a dialect has read, and compiles once the type that is wanted of it is known. */
  | { readonly op: "dialect"; compile(wanted: Type): Typed | undefined }
  | { readonly op: Operator; readonly args: readonly Tree[] }
);

export const TOO_DEEP = `an expression may be at most ${MAX_EXPRESSION_DEPTH} deep.`;

const hitsShape = z.strictObject({ cmp: z.enum(CMPS), value: z.int() });
const intShape = z.strictObject({ op: z.literal("int"), value: z.int() });
const boolShape = z.strictObject({ op: z.literal("bool"), value: z.boolean() });
const textShape = z.strictObject({ op: z.literal("text"), value: z.string() });
const refShape = z.strictObject({ op: z.literal("ref"), ref: id });
const diceShape = z.strictObject({
  op: z.literal("dice"),
  count: z.int(),
  sides: z.int(),
  keepHighest: z.optional(z.int()),
  keepLowest: z.optional(z.int()),
  explode: maybeBoolean,
  hits: part(() => hitsShape),
});
const operationShape = z.strictObject({ op: z.enum(OPERATORS), args: listOf(() => treeSchema) });
const LITERALS = { int: intShape, bool: boolShape, text: textShape };

const treeSchema: Schema = z.lazy(() => z.union([intShape, boolShape, textShape, refShape, diceShape, operationShape]));
export const expressionSchema: Schema = z.lazy(() => z.union([z.string(), treeSchema]));

const anyOp = z.enum(["int", "bool", "text", "ref", "dice", ...OPERATORS]);

function readDice(at: Spot): Tree | undefined {
  const { count, sides, keepHighest, keepLowest, explode, hits } = at.read(diceShape);
  const { cmp, value } = hits ? at.at("hits").read(hitsShape) : { cmp: undefined, value: undefined };
  if (count === undefined || sides === undefined) return undefined;
  const pool = cmp !== undefined && value !== undefined ? { cmp, value } : undefined;
  return { at, op: "dice", dice: { count, sides, keepHighest, keepLowest, explode, hits: pool } };
}

function readOperation(at: Spot, op: Operator, depth: number): Tree | undefined {
  if (depth === MAX_EXPRESSION_DEPTH) return void at.report("too-large", TOO_DEEP);
  at.read(operationShape);
  const given = at.at("args").items();
  const args = given.map((arg) => readTree(arg, depth + 1));
  const exactly = op === "not" ? 1 : ["add", "sub", "and", "or"].includes(op) ? undefined : 2;
  if (exactly === undefined ? given.length < 2 : given.length !== exactly) {
    at.report("bad-expression", `${quote(op)} takes ${exactly ?? "2 or more"} "args", not ${given.length}.`);
    return undefined;
  }
  return args.every((arg) => arg !== undefined) ? { at, op, args } : undefined;
}

export function readTree(at: Spot, depth = 1): Tree | undefined {
  if (!isObject(at.value)) return void at.expected("an expression");
  if (!at.has("op")) return void at.require("op");
  const op = at.at("op").as(anyOp);
  switch (op) {
    case undefined:
      return undefined;
    case "int":
    case "bool":
    case "text": {
      const { value } = at.read(LITERALS[op]);
      return value === undefined ? undefined : { at, op: "literal", value };
    }
    case "ref": {
      const { ref } = at.read(refShape);
      if (ref === undefined) return undefined;
      const colon = ref.indexOf(":");
      return { at: at.at("ref"), op, space: colon < 0 ? undefined : ref.slice(0, colon), name: ref.slice(colon + 1) };
    }
    case "dice":
      return readDice(at);
    default:
      return readOperation(at, op, depth);
  }
}
