import { complete, type Work } from "../job.ts";
import { grown, Numbering } from "./state-table.ts";

/** How many states a pass over the graph handles in one slice. */
export const SLICE = 2048;

/** States, each state's moves, and each move's outcomes, in flat columns. State 0 is the start. */
export class Graph {
  states = 0;
  moves = 0;
  edges = 0;
  /** A state's moves are numbered from `first`: its choices up to `firstAction`, then its actions up to `end`. */
  first = new Int32Array(64);
  firstAction = new Int32Array(64);
  end = new Int32Array(64);
  explored = new Uint8Array(64);
  /** Where each move's outcomes begin, and so where those of the one before it end. */
  start = new Int32Array(64);
  target = new Int32Array(64);
  chance = new Float64Array(64);

  /** The bytes taken so far. */
  get size(): number {
    const columns = [this.first, this.firstAction, this.end, this.explored, this.start, this.target, this.chance];
    return columns.reduce((sum, column) => sum + column.byteLength, 0);
  }

  reserve(states: number): void {
    this.states = states;
    if (states <= this.first.length) return;
    this.first = grown(this.first, states);
    this.firstAction = grown(this.firstAction, states);
    this.end = grown(this.end, states);
    this.explored = grown(this.explored, states);
  }

  /** Adds an outcome to the move under way. One that leads where a recent one does is merged with it. */
  addOutcome(target: number, chance: number): void {
    const { edges } = this;
    const oldest = Math.max(this.start[this.moves] as number, edges - 64);
    for (let edge = edges - 1; edge >= oldest; edge--) {
      if (this.target[edge] !== target) continue;
      (this.chance[edge] as number) += chance;
      return;
    }
    if (edges === this.target.length) {
      this.target = grown(this.target, edges + 1);
      this.chance = grown(this.chance, edges + 1);
    }
    this.target[edges] = target;
    this.chance[edges] = chance;
    this.edges++;
  }

  /** Takes back all that was found of where a state leads. */
  forget(state: number): void {
    this.explored[state] = this.first[state] = this.firstAction[state] = this.end[state] = 0;
  }

  endMove(): void {
    if (++this.moves === this.start.length) this.start = grown(this.start, this.moves + 1);
    this.start[this.moves] = this.edges;
  }
}

/** Groups of states that all lead to one another. No state leads to a later group. */
export interface Components {
  readonly order: Int32Array;
  /** For each state, where its group begins in `order`. */
  readonly group: Int32Array;
}

/** Where the group that begins at `from` ends. */
export function groupEnd({ order, group }: Components, from: number): number {
  let to = from + 1;
  while (to < order.length && group[order[to] as number] === from) to++;
  return to;
}

/** Tarjan's algorithm without recursion, over each state's moves up to `last`. */
export function* components({ states, first, start, target }: Graph, last: Int32Array): Work<Components> {
  const order = new Int32Array(states);
  const group = new Int32Array(states).fill(-1);
  const low = new Int32Array(states);
  // States that wait for their group are stacked at the far end of `order`, where there is always room.
  let waiting = states;
  let done = 0;
  let seen = 0;
  /** Triples of a state, its number and its next edge. */
  let path = new Int32Array(96);
  for (let root = 0; root < states; root++) {
    let top = -3;
    for (let next = low[root] === 0 ? root : -1; next >= 0 || top >= 0; ) {
      if (next >= 0) {
        top += 3;
        if (top + 3 > path.length) path = grown(path, top + 3);
        path[top] = order[--waiting] = next;
        path[top + 1] = low[next] = ++seen;
        path[top + 2] = start[first[next] as number] as number;
        next = -1;
        if (seen % SLICE === 0) yield;
      }
      const state = path[top] as number;
      const end = start[last[state] as number] as number;
      let edge = path[top + 2] as number;
      for (; edge < end && next < 0; edge++) {
        const to = target[edge] as number;
        if (low[to] === 0) next = to;
        else if (group[to] === -1) low[state] = Math.min(low[state] as number, low[to] as number);
      }
      // The edge is looked at again on the way back, for the state's `low`.
      path[top + 2] = edge - 1;
      if (next >= 0) continue;
      if (low[state] === path[top + 1]) {
        for (const from = done; group[state] === -1; done++) {
          order[done] = order[waiting++] as number;
          group[order[done] as number] = from;
        }
      }
      top -= 3;
    }
  }
  return { order, group };
}

/** The same for a small graph of any things: the groups that `roots` lead to. */
export function groupsOf<T>(roots: Iterable<T>, next: (node: T) => Iterable<T>): T[][] {
  const nodes = new Numbering<T>();
  for (const root of roots) nodes.of(root);
  const graph = new Graph();
  for (const [at, node] of nodes.values.entries()) {
    graph.reserve(at + 1);
    for (const to of next(node)) graph.addOutcome(nodes.of(to), 1);
    graph.first[at] = at;
    graph.end[at] = at + 1;
    graph.endMove();
  }
  const { order, group } = complete(components(graph, graph.end));
  const groups: T[][] = [];
  order.forEach((state, at) => {
    if (group[state] === at) groups.push([]);
    groups[groups.length - 1]?.push(nodes.values[state] as T);
  });
  return groups;
}
