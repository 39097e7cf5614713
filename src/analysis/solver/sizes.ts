// How far from 0 each number can get, so that one which could overflow is never forgotten or capped.
import type { Program } from "../../adventure/program.ts";
import { addends, apply, constant, type Expr, get, valueName } from "../../kernel/expression/expr.ts";
import { ITEM_PREFIX, type Table } from "../../kernel/state.ts";
import { entries, own, type Value } from "../../kernel/value.ts";
import { tableOf, type Write } from "../../kernel/vocabulary/effects.ts";
import { CAP_TABLES } from "../../kernel/vocabulary/scope.ts";
import { diceRange } from "../../rules/range.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { FlowGraph } from "./flow-graph.ts";
import { groupsOf } from "./graph.ts";

/** Given long enough, even adding 1 overflows. No game changes one number more often than this. */
const MOST_CHANGES = 1_000_000;

/** What a write stores, before any bounds apply. */
function resultOf(write: Write): Expr {
  const replaces = write.op === "set" || write.op === "flag";
  return replaces ? write.value : apply("add", get(write.table, write.key), write.value);
}

const figureName = (key: string): string => `figure ${key}`;

function nameOf(leaf: Expr): string | undefined {
  return leaf.op === "get" ? valueName(leaf.table, leaf.key) : leaf.op === "slot" ? figureName(leaf.name) : undefined;
}

/** What the values of a new module can be. */
function* startsOf(program: Program, given: Sheet | undefined): Generator<[Table, string, Expr]> {
  const { modules, ruleset, campaign, character } = program;
  const characters = campaign?.roster.map((member) => member.character) ?? (character ? [character] : []);
  for (const table of ["vars", "flags"] as const) {
    const lists = [
      ...modules.map(({ book }) => book[table]),
      ...[...characters, ...(campaign ? [campaign] : [])].map((holder) => entries<Value>(holder[table])),
      ...characters.map(({ items }) => entries(items).map(([item, count]) => [ITEM_PREFIX + item, count] as const)),
    ];
    for (const [key, value] of lists.flat()) {
      // Carried items add to those that a module hands out.
      const held = key.startsWith(ITEM_PREFIX) ? [get(table, key)] : [];
      yield [table, key, apply("add", constant(value), ...held)];
    }
  }
  const sheets = [given, ...characters.map(({ sheet }) => sheet), ...modules.map(({ book }) => book.sheet)];
  const numbers = sheets.flatMap((sheet) => Object.values(sheet ?? {}) as Sheet[keyof Sheet][]);
  for (const { table, key, start } of ruleset.stats) {
    for (const value of [start, ...numbers.map((some) => constant(own(some, key) ?? 0))]) {
      yield [table, key, value];
      yield [CAP_TABLES[table], key, value];
    }
  }
  if (ruleset.round) yield ["foe", ruleset.round.health, { op: "slot", name: ruleset.round.health }];
}

export class Sizes {
  private readonly sizes = new Map<string, number>();

  /** Systems could give any value to what is `pinned`. */
  constructor(graph: FlowGraph, sheet: Sheet | undefined, pinned: Iterable<readonly [Table, string]>) {
    /** For each number, the sums that it may be given. */
    const sums = new Map<string, Expr[][]>();
    const give = (name: string, value: Expr): void => {
      if (!sums.has(name)) sums.set(name, []);
      sums.get(name)?.push(addends(value).map(({ expr }) => expr));
    };
    for (const [table, key, value] of startsOf(graph.program, sheet)) give(valueName(table, key), value);
    for (const [table, key] of pinned) give(valueName(table, key), constant(Infinity));
    for (const [key, value] of graph.figures) give(figureName(key), value);
    for (const access of graph.points.flatMap(({ accesses }) => accesses)) {
      if (!("key" in access)) continue;
      const bound = boundOf(access);
      give(valueName(tableOf(access), access.key), bound < Infinity ? constant(bound) : resultOf(access));
    }
    const sources = (name: string): string[] => (sums.get(name) ?? []).flat().flatMap((leaf) => nameOf(leaf) ?? []);
    for (const group of groupsOf(sums.keys(), sources)) {
      const size = this.sizeOfGroup(
        new Set(group),
        group.flatMap((name) => sums.get(name) ?? []),
      );
      for (const name of group) this.sizes.set(name, size);
    }
  }

  mayOverflow(sum: Expr): boolean {
    return this.total(addends(sum).map(({ expr }) => expr)) >= Number.MAX_SAFE_INTEGER;
  }

  /** Whether what a write stores could be too large. */
  mayStoreTooMuch(write: Write): boolean {
    return write.op !== "flag" && boundOf(write) === Infinity && this.mayOverflow(resultOf(write));
  }

  /** Numbers that are computed from one another grow by steps, unless some sum takes two of them, and can double. */
  private sizeOfGroup(names: ReadonlySet<string | undefined>, sums: readonly Expr[][]): number {
    let [start, step] = [0, 0];
    for (const sum of sums) {
      const outside = sum.filter((leaf) => !names.has(nameOf(leaf)));
      if (outside.length < sum.length - 1) return Infinity;
      if (outside.length < sum.length) step = Math.max(step, this.total(outside));
      else start = Math.max(start, this.total(outside));
    }
    return start + step * MOST_CHANGES;
  }

  private total(leaves: readonly Expr[]): number {
    return leaves.reduce((sum, leaf) => sum + this.sizeOf(leaf), 0);
  }

  private sizeOf(leaf: Expr): number {
    if (leaf.op === "const") return typeof leaf.value === "number" ? Math.abs(leaf.value) : 0;
    if (leaf.op === "dice") return diceRange(leaf.dice)[1];
    if (leaf.op === "system") return leaf.valued ? Infinity : 0;
    if (leaf.op === "get" && leaf.table === "visits") return MOST_CHANGES;
    return this.sizes.get(nameOf(leaf) ?? "") ?? 0;
  }
}

function boundOf(write: Write): number {
  return write.op === "flag" ? Infinity : Math.max(Math.abs(write.min ?? Infinity), Math.abs(write.max ?? Infinity));
}
