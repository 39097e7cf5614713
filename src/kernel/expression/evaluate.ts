import { rollTotal } from "../dice.ts";
import { Fault } from "../fault.ts";
import type { Machine } from "../machine.ts";
import { type NumberTable, type RollRecord, ringLast } from "../state.ts";
import { callSystem, type System } from "../system.ts";
import { type Dict, interned, type Value } from "../value.ts";
import type { Part } from "../vocabulary/text.ts";
import type { Comparing, Expr, Get } from "./expr.ts";

/** Compiled data is turned into closures once, when play first needs it. */
export type Evaluator<T extends Value = Value> = (machine: Machine) => T;

/** What the closures are tied to. */
export interface Linker {
  readonly systems: readonly System[];
  /** The text of the chosen language, by key. */
  readonly translations?: Dict<readonly Part[]>;
  readonly slots?: Dict<Expr>;
  /** The values, by `valueName`, whose change must stir the machine. */
  readonly watched?: ReadonlySet<string>;
}

export function checked(value: number): number {
  if (value <= Number.MAX_SAFE_INTEGER && value >= Number.MIN_SAFE_INTEGER) return value;
  throw new Fault("overflow", `a number went beyond ±${Number.MAX_SAFE_INTEGER}.`);
}

function whole(value: number): number {
  if (Number.isInteger(value)) return value;
  throw new Fault("not-whole", `arithmetic in an expression takes whole numbers, not ${value}.`);
}

function linkGet(get: Get): Evaluator {
  const [table, key, unset] = [interned(get.table), interned(get.key), get.unset ?? false];
  return table === "flags" ? (m) => m.state.flags[key] ?? unset : (m) => m.state[table][key] ?? 0;
}

/** By far the commonest test, so it gets a closure that calls no other. */
function linkThreshold(op: Comparing, table: NumberTable, key: string, bound: number): Evaluator {
  switch (op) {
    case "ge":
      return (m) => (m.state[table][key] ?? 0) >= bound;
    case "gt":
      return (m) => (m.state[table][key] ?? 0) > bound;
    case "le":
      return (m) => (m.state[table][key] ?? 0) <= bound;
    case "lt":
      return (m) => (m.state[table][key] ?? 0) < bound;
    default:
      return (m) => ((m.state[table][key] ?? 0) === bound) === (op === "eq");
  }
}

function linkComparison(op: Comparing, a: Expr, b: Expr, linker: Linker): Evaluator {
  if (a.op === "get" && b.op === "const") {
    const [table, key, unset] = [interned(a.table), interned(a.key), a.unset ?? false];
    const { value } = b;
    if (table !== "flags" && typeof value === "number") return linkThreshold(op, table, key, value);
    if (table === "flags" && op === "eq") return (m) => (m.state.flags[key] ?? unset) === value;
    if (table === "flags" && op === "ne") return (m) => (m.state.flags[key] ?? unset) !== value;
  }
  const left = link(a, linker);
  const right = link(b, linker);
  if (op === "eq" || op === "ne") return (m) => (left(m) === right(m)) === (op === "eq");
  return (m) => {
    const x = left(m);
    const y = right(m);
    if (typeof x !== "number" || typeof y !== "number") return false;
    return x === y ? op === "ge" || op === "le" : x > y === (op === "ge" || op === "gt");
  };
}

/** A critical success is also a success, and a portable check answers to both of its band's names. */
function inBands(roll: RollRecord | undefined, bands: readonly string[]): boolean {
  if (!roll) return false;
  if (bands.includes(roll.band) || bands.includes(roll.canonical_band as string)) return true;
  return roll.crit !== "" && bands.includes(roll.crit === "success" ? "success" : "failure");
}

export function link(expr: Expr, linker: Linker): Evaluator {
  switch (expr.op) {
    case "const": {
      const { value } = expr;
      return () => value;
    }
    case "get":
      return linkGet(expr);
    case "dice":
      return (m) => rollTotal(expr.dice, m);
    case "band":
      return (m) => inBands(ringLast(m.state.rolls), expr.bands);
    case "slot":
      return link(linker.slots?.[expr.name] as Expr, linker);
    case "system": {
      const ask: Evaluator = (m) => callSystem(linker.systems, "conditions", expr.kind, expr.given, m) as Value;
      return expr.valued ? ask : (m) => Boolean(ask(m));
    }
    case "add":
    case "sub": {
      const [first, ...rest] = expr.args.map((arg) => linkNumber(arg, linker)) as [Evaluator<number>];
      const sign = expr.op === "add" ? 1 : -1;
      return (m) => {
        let total = whole(first(m));
        for (const term of rest as Evaluator<number>[]) total = checked(total + sign * whole(term(m)));
        return total;
      };
    }
    case "not": {
      const denied = expr.args[0] as Expr;
      if (denied.op === "eq") return link({ ...denied, op: "ne" }, linker);
      const inner = link(denied, linker);
      return (m) => !inner(m);
    }
    case "and":
    case "or": {
      const tests = expr.args.map((arg) => link(arg, linker));
      const decisive = expr.op === "or";
      if (tests.length === 2) {
        const [first, second] = tests as [Evaluator, Evaluator];
        return decisive ? (m) => !!(first(m) || second(m)) : (m) => !!(first(m) && second(m));
      }
      return (m) => {
        for (let index = 0; index < tests.length; index++) {
          if (!(tests[index] as Evaluator)(m) !== decisive) return decisive;
        }
        return !decisive;
      };
    }
    default:
      return linkComparison(expr.op, expr.args[0] as Expr, expr.args[1] as Expr, linker);
  }
}

/** For an expression that was checked to give a number. */
export function linkNumber(expr: Expr, linker: Linker): Evaluator<number> {
  return link(expr, linker) as Evaluator<number>;
}
