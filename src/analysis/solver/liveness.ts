// What can still be read from each place on. The rest of the state is forgotten there.
import type { Module } from "../../adventure/module.ts";
import type { Program } from "../../adventure/program.ts";
import type { Table } from "../../kernel/state.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { ANSWERED } from "../../story/watch.ts";
import type { Work } from "../job.ts";
import { type Cell, Cells } from "./cells.ts";
import { FlowGraph, type Moment, type Point } from "./flow-graph.ts";
import { Sizes } from "./sizes.ts";

/** Past this much tracing, the remaining cells are simply kept everywhere. */
const MOST_STEPS = 20_000_000;

export interface Liveness {
  readonly cells: Cells;
  /** The cells to keep at every place. */
  readonly always: ReadonlySet<Cell>;
  /** The others that can be read again from a place. */
  at(module: Module, passage: string, moment: Moment): readonly Cell[];
}

function add<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** For each cell, the points that read it before replacing it, and those that replace it. */
function readsAndKills({ points }: FlowGraph, cells: Cells): Record<"reads" | "kills", Map<Cell, Point[]>> {
  const reads = new Map<Cell, Point[]>();
  const kills = new Map<Cell, Point[]>();
  for (const point of points) {
    const killed: Cell[] = [];
    for (const access of point.accesses) {
      for (const cell of cells.reads.get(access) ?? []) if (!killed.includes(cell)) add(reads, cell, point);
      if (access.op === "rolled") killed.push(cells.lastRoll);
      else if (access.op === "set" || access.op === "flag") killed.push(cells.target(access));
    }
    for (const cell of killed) add(kills, cell, point);
  }
  return { reads, kills };
}

/** `pinned` names what systems have been seen to depend on. */
export function* findLiveness(
  program: Program,
  sheet: Sheet | undefined,
  pinned: readonly (readonly [Table, string])[],
): Work<Liveness> {
  const graph = new FlowGraph(program);
  yield* graph.build();
  const sizes = new Sizes(graph, sheet, pinned);
  yield;
  const cells = new Cells(graph, sheet, sizes);
  yield;
  const always = new Set<Cell>();
  for (const [table, key] of pinned) always.add(cells.pin(table, key));
  for (const id of [ANSWERED, ...program.modules.flatMap(({ book }) => book.triggers.map((trigger) => trigger.id))]) {
    always.add(cells.pin("triggers", id));
  }
  const { round } = program.ruleset;
  if (round) cells.pin("foe", round.health);
  cells.settle();
  yield;

  const live = new Map<Point, Cell[]>();
  for (const passages of graph.passages.values()) {
    for (const points of passages.values()) for (const point of Object.values(points)) live.set(point, []);
  }
  const { reads, kills } = readsAndKills(graph, cells);
  let steps = 0;
  for (const [cell, readers] of reads) {
    // The foe's counters are kept for just as long as the fight lasts.
    if (always.has(cell) || cell.table === "foe") continue;
    // A system may send play anywhere.
    const traceable = program.systems.length === 0 && steps < MOST_STEPS;
    const carried = cell !== cells.lastRoll && graph.carries(cell.table, cell.key);
    const killers = new Set(kills.get(cell));
    const reached = new Set(traceable ? readers : [graph.anywhere]);
    for (const point of reached) {
      if (point === graph.anywhere) break;
      for (const before of point.before) if (!killers.has(before) && (carried || !before.boundary)) reached.add(before);
      if (++steps % 4096 === 0) yield;
    }
    if (reached.has(graph.anywhere)) always.add(cell);
    else for (const point of reached) live.get(point)?.push(cell);
  }
  return {
    cells,
    always,
    at: (module, passage, moment) => live.get(graph.passages.get(module)?.get(passage)?.[moment] as Point) ?? [],
  };
}
