import type { Dice } from "../dice.ts";
import type { Table } from "../state.ts";
import type { JsonObject, Value } from "../value.ts";

const ARITHMETIC = ["add", "sub"] as const;
export const COMPARING = ["eq", "ne", "lt", "le", "gt", "ge"] as const;
export const LOGIC = ["and", "or", "not"] as const;
export const OPERATORS = [...ARITHMETIC, ...COMPARING, ...LOGIC] as const;

export type Comparing = (typeof COMPARING)[number];
export type Operator = (typeof OPERATORS)[number];

export interface Get {
  readonly op: "get";
  readonly table: Table;
  readonly key: string;
  /** What a flag that was never set reads as, if not false. */
  readonly unset?: Value;
}

/** The one checked form that JSON conditions, expression trees and their text form all compile to. Plain data. */
export type Expr =
  | { readonly op: "const"; readonly value: Value }
  | Get
  | { readonly op: "dice"; readonly dice: Dice }
  | { readonly op: Operator; readonly args: readonly Expr[] }
  /** Whether the last check ended in one of these bands. */
  | { readonly op: "band"; readonly bands: readonly string[] }
  /** A fixed figure of the enemy being fought, filled in for each enemy. */
  | { readonly op: "slot"; readonly name: string }
  /** A system's answer: true or false, unless it is `valued`. */
  | { readonly op: "system"; readonly kind: string; readonly given: JsonObject; readonly valued?: boolean };

export const constant = (value: Value): Expr => ({ op: "const", value });
export const get = (table: Table, key: string): Get => ({ op: "get", table, key });
export const valueName = (table: Table, key: string): string => `${table} ${key}`;
export const apply = (op: Operator, ...args: Expr[]): Expr => ({ op, args });

/** All of them; nothing when there is nothing to test. */
export function allOf(tests: readonly (Expr | undefined)[]): Expr | undefined {
  const args = tests.filter((test) => test !== undefined);
  return args.length > 1 ? { op: "and", args } : args[0];
}

/** The nodes that have no arguments, from left to right. */
export function leaves(expr: Expr): Expr[] {
  return "args" in expr ? expr.args.flatMap(leaves) : [expr];
}

export interface Addend {
  readonly expr: Expr;
  readonly negative: boolean;
}

/** A numeric expression as the flat sum that it always is. */
export function addends(expr: Expr, negative = false): Addend[] {
  if (expr.op !== "add" && expr.op !== "sub") return [{ expr, negative }];
  return expr.args.flatMap((arg, index) => addends(arg, negative !== (expr.op === "sub" && index > 0)));
}
