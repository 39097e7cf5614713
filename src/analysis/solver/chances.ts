// From the graph of states to the chance of each ending.
import type { Work } from "../job.ts";
import { Chain, type Effort } from "./chain.ts";
import { type Components, type Graph, groupEnd, SLICE } from "./graph.ts";

/** A move must beat the best so far by more than rounding could, or play might be sent round in a circle. */
const BETTER = 1 + 1e-13;
const AS_GOOD = 1 - 1e-11;
const SWEEPS_A_ROUND = 4;

/** Each state's position within its group. */
export function positions({ order, group }: Components): Int32Array {
  const position = new Int32Array(order.length);
  for (let at = 0; at < order.length; at++) position[order[at] as number] = at - (group[order[at] as number] as number);
  return position;
}

interface Loop {
  readonly chain: Chain;
  /** The weighted worth of each state's ways out. */
  readonly gains: number[];
}

/** The chain that a group makes when each state takes its moves from `first` up to `last`. */
function chainOf(
  { start, target, chance }: Graph,
  states: Int32Array,
  { group, position }: { group: Int32Array; position: Int32Array },
  moves: (state: number) => readonly [first: number, last: number],
  worth: Float64Array,
  effort: Effort,
): Loop {
  const chain = new Chain(effort);
  const gains = Array.from(states, (state) => {
    const [first, last] = moves(state);
    let leak = 0;
    let gain = 0;
    for (let edge = start[first] as number; edge < (start[last] as number); edge++) {
      const to = target[edge] as number;
      if (group[to] !== group[state]) {
        leak += chance[edge] as number;
        gain += (chance[edge] as number) * (worth[to] as number);
      } else if (to !== state) chain.add(position[to] as number, chance[edge] as number);
    }
    chain.endState(leak);
    return gain;
  });
  return { chain, gains };
}

/** The chance of coming to each state that has no choices, when choices are picked uniformly and no action is used. */
export function* randomChances(graph: Graph, byChoices: Components, effort: Effort): Work<Float64Array> {
  const { first, firstAction, start, target, chance } = graph;
  const { order, group } = byChoices;
  const position = positions(byChoices);
  const mass = new Float64Array(graph.states);
  mass[0] = 1;
  for (let to = order.length; to > 0; ) {
    const from = group[order[to - 1] as number] as number;
    let flows: number[] | undefined;
    if (to - from > 1) {
      const states = order.subarray(from, to);
      const inflow = Array.from(states, (state) => mass[state] as number);
      const choices = (state: number) => [first[state] as number, firstAction[state] as number] as const;
      const entered = inflow.some((amount) => amount > 0);
      const chain = entered ? chainOf(graph, states, { group, position }, choices, mass, effort).chain : undefined;
      flows = chain?.open ? yield* chain.flows(inflow) : inflow.fill(0);
    }
    for (let at = from; at < to; at++) {
      const state = order[at] as number;
      const begin = start[first[state] as number] as number;
      const end = start[firstAction[state] as number] as number;
      let away = 0;
      for (let edge = begin; edge < end; edge++) if (target[edge] !== state) away += chance[edge] as number;
      const flow = flows ? (flows[at - from] as number) : (mass[state] as number) / away;
      for (let edge = begin; edge < end; edge++) {
        if (group[target[edge] as number] !== from)
          (mass[target[edge] as number] as number) += flow * (chance[edge] as number);
      }
      if (effort.spend(8)) yield;
    }
    to = from;
  }
  return mass;
}

/** Finds the best play for one goal after another. */
export class BestPlay {
  /** The best chance from each state. */
  readonly worth: Float64Array;
  /** The move that gives it, or -1 where there is no chance. */
  private readonly policy: Int32Array;
  private readonly position: Int32Array;
  /** Where the group that begins at each place in the order ends. */
  private readonly ends: Int32Array;

  constructor(
    private readonly graph: Graph,
    private readonly groups: Components,
    private readonly effort: Effort,
  ) {
    this.worth = new Float64Array(graph.states);
    this.policy = new Int32Array(graph.states);
    this.position = positions(groups);
    this.ends = new Int32Array(graph.states);
    for (let from = 0; from < graph.states; from = this.ends[from] as number) this.ends[from] = groupEnd(groups, from);
  }

  /** The best chance of coming to `goal`; if `hopeful`, every unexplored state counts as the goal too. */
  *towards(goal: number | undefined, hopeful: boolean): Work<number> {
    const { worth, groups } = this;
    const { order } = groups;
    const { explored } = this.graph;
    worth.fill(0);
    this.policy.fill(-1);
    if (hopeful) for (let state = 0; state < worth.length; state++) worth[state] = 1 - (explored[state] as number);
    if (goal !== undefined) worth[goal] = 1;
    for (let from = 0; from < order.length; ) {
      const stopped = this.improveRun(from);
      if (stopped === from) yield* this.settle(order.subarray(from, this.ends[from]));
      from = stopped === from ? (this.ends[from] as number) : stopped;
      yield;
    }
    return worth[0] as number;
  }

  /** Whether a move gives up none of a state's chance. The policy holds only one of those that tie. */
  isBest(state: number, move: number): boolean {
    const { start, target, chance } = this.graph;
    let gain = 0;
    let all = 0;
    for (let edge = start[move] as number; edge < (start[move + 1] as number); edge++) {
      gain += (chance[edge] as number) * (this.worth[target[edge] as number] as number);
      all += chance[edge] as number;
    }
    return gain > 0 && gain >= all * (this.worth[state] as number) * AS_GOOD;
  }

  /** Goes through a slice of groups that need no more than a few sweeps, and returns where it stopped. */
  private improveRun(begin: number): number {
    const { ends } = this;
    const { order } = this.groups;
    let from = begin;
    for (; from < order.length && from < begin + SLICE; from = ends[from] as number) {
      const to = ends[from] as number;
      let improved = to - from <= SLICE;
      let sweeps = 0;
      for (; improved && sweeps < (to - from === 1 ? 1 : SWEEPS_A_ROUND); sweeps++) {
        improved = false;
        for (let at = from; at < to; at++) if (this.improve(order[at] as number)) improved = true;
      }
      if (to - from > 1 && (improved || sweeps === 0)) break;
    }
    return from;
  }

  private improve(state: number): boolean {
    const { first, end, start, target, chance } = this.graph;
    const { worth } = this;
    let improved = false;
    for (let move = first[state] as number; move < (end[state] as number) && (worth[state] as number) < 1; move++) {
      let gain = 0;
      let away = 0;
      for (let edge = start[move] as number; edge < (start[move + 1] as number); edge++) {
        const to = target[edge] as number;
        if (to === state) continue;
        gain += (chance[edge] as number) * (worth[to] as number);
        away += chance[edge] as number;
      }
      if (gain <= away * (worth[state] as number) * BETTER) continue;
      worth[state] = gain / away;
      this.policy[state] = move;
      improved = true;
    }
    return improved;
  }

  /** Policy iteration from below: take any better move, work out exactly what the moves taken are worth, and repeat. */
  private *settle(states: Int32Array): Work {
    const { worth, policy, effort, position } = this;
    const taken = (state: number) =>
      policy[state] === -1 ? ([0, 0] as const) : ([policy[state] as number, (policy[state] as number) + 1] as const);
    for (;;) {
      for (let sweep = 0; sweep < SWEEPS_A_ROUND; sweep++) {
        let improved = false;
        for (let at = 0; at < states.length; at++) {
          if (this.improve(states[at] as number)) improved = true;
          if (effort.spend(8)) yield;
        }
        if (!improved) return;
      }
      if (effort.exhausted) break;
      const { chain, gains } = chainOf(
        this.graph,
        states,
        { group: this.groups.group, position },
        taken,
        worth,
        effort,
      );
      const values = yield* chain.values(gains);
      states.forEach((state, at) => {
        worth[state] = Math.max(worth[state] as number, values[at] as number);
      });
    }
    effort.cutShort = true;
  }
}
