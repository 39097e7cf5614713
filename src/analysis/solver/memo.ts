import type { State, Table } from "../../kernel/state.ts";
import type { Step } from "../../story/step.ts";
import type { Cell, Cells } from "./cells.ts";
import { Decisions } from "./decisions.ts";
import { Graph } from "./graph.ts";
import type { Stop } from "./places.ts";
import { StateTable } from "./state-table.ts";
import type { Store } from "./store.ts";

/** Watching a move costs about what one that is recalled saves, so beyond the first few it is paid for by those. */
const FIRST_CREDIT = 4096;
/** Where nothing is recalled, a move is still watched now and then, in case that changes. */
const CREDIT_A_MISS = 1 / 16;
/** Lessons that outgrow this many bytes are forgotten. Most belong to places that the search has left behind. */
const MOST_BYTES = 2 ** 24;

class Lessons {
  /** Their answers are moves of `outcomes`. */
  readonly decisions = new Decisions();
  /** Here each outcome leads to a change, and not to a state. */
  readonly outcomes = new Graph();
  readonly changes = new StateTable();
  /** By the id of a place. */
  private readonly trees: Map<Step | undefined, number>[] = [];

  get size(): number {
    return this.decisions.size + this.outcomes.size + this.changes.size;
  }

  treeOf({ id }: Stop, step: Step | undefined): number {
    this.trees[id] ??= new Map();
    let tree = this.trees[id].get(step);
    if (tree === undefined) {
      tree = this.decisions.newTree();
      this.trees[id].set(step, tree);
    }
    return tree;
  }
}

/**
 * A move reads few of a state's values, and makes the same changes wherever those are the same: a round of a fight
 * takes no notice of what is in the pack. So the runner is watched as it makes a move, and is not asked again.
 */
export class Memo {
  private lessons = new Lessons();
  private credit = FIRST_CREDIT;
  /** What the move being watched has read, in order. */
  private read: Set<Cell> | undefined = undefined;
  private tree = 0;
  private readonly tables: Partial<Record<Table, object>> = {};
  private readonly spies: Partial<Record<Table, object>> = {};
  private readonly spied = new Map<object, object>();

  constructor(
    private readonly state: State,
    private readonly store: Store,
    private readonly cells: Cells,
  ) {
    for (const table of new Set(cells.all.flatMap(({ table, matters }) => (matters ? table : [])))) {
      this.tables[table] = state[table];
      const own = new Map(
        cells.all.flatMap((cell) => (cell.table === table && cell.matters ? [[cell.key, cell]] : [])),
      );
      const spy = new Proxy(state[table], {
        get: (values, key: string) => {
          const cell = own.get(key);
          if (cell !== undefined && store.isAsLoaded(cell)) this.read?.add(cell);
          return values[key];
        },
      });
      this.spies[table] = spy;
      this.spied.set(spy, state[table]);
    }
  }

  /** Adds a step's outcomes from the loaded state to `graph`, if they are known. If not, it may begin to watch. */
  recall(step: Step | undefined, graph: Graph): boolean {
    const { store } = this;
    const { decisions, outcomes, changes } = this.lessons;
    this.tree = this.lessons.treeOf(store.current, step);
    const move = decisions.find(this.tree);
    if (move < 0) {
      this.credit += CREDIT_A_MISS;
      if (this.credit >= 1) this.watch();
      return false;
    }
    this.credit++;
    for (let edge = outcomes.start[move] as number; edge < (outcomes.start[move + 1] as number); edge++)
      graph.addOutcome(store.changedBy(changes, outcomes.target[edge] as number), outcomes.chance[edge] as number);
    return true;
  }

  /** What to write to, since a write through a proxy takes ten times as long. */
  behind<T extends object>(target: T): T {
    return (this.read && (this.spied.get(target) as T | undefined)) ?? target;
  }

  /** Hears of each outcome, just after the store has. */
  note(chance: number): void {
    const { outcomes, changes } = this.lessons;
    if (this.read) outcomes.addOutcome(this.store.lastChange(changes), chance);
  }

  /** Hears that a move is over, and whether all of its outcomes were tried. */
  endMove(whole: boolean): void {
    const { read, lessons } = this;
    if (!read) return;
    this.read = undefined;
    Object.assign(this.state, this.tables);
    if (whole) lessons.decisions.add(this.tree, read, lessons.outcomes.moves);
    lessons.outcomes.endMove();
    if (lessons.size > MOST_BYTES) this.lessons = new Lessons();
  }

  private watch(): void {
    this.credit--;
    this.read = new Set(this.store.current.lastRoll ? [this.cells.lastRoll] : []);
    Object.assign(this.state, this.spies);
  }
}
