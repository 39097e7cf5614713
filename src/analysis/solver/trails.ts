// From a state back to the choices and die faces that reach it.
import { Fault } from "../../kernel/fault.ts";
import type { Work } from "../job.ts";
import type { Trail } from "../player.ts";
import type { Explored } from "./explore.ts";
import { type Graph, SLICE } from "./graph.ts";

/** A shortest way from the start to each state that was reached. */
export interface Ways {
  /** The states, nearest first. */
  readonly reached: Int32Array;
  /** Each state's predecessor, or -1, and the move from it. */
  readonly parent: Int32Array;
  readonly move: Int32Array;
  /** The steps that have been played again, by the state that they lead to. Many trails share their beginning. */
  readonly steps: Map<number, Trail>;
}

/** Keeps a search to the moves of best play, and ends it at their goal. */
interface Aim {
  readonly goal: number;
  isBest(state: number, move: number): boolean;
}

/** Without an aim, actions are used only for what choices cannot reach. */
export function* shortestWays(graph: Graph, aim?: Aim): Work<Ways> {
  const { states, first, start, target } = graph;
  const reached = new Int32Array(states);
  const parent = new Int32Array(states).fill(-1);
  const move = new Int32Array(states);
  let count = 1;
  for (const last of aim ? [graph.end] : [graph.firstAction, graph.end]) {
    for (let at = 0; at < count && !(aim && parent[aim.goal] !== -1); at++) {
      const state = reached[at] as number;
      for (let taken = first[state] as number; taken < (last[state] as number); taken++) {
        if (aim && !aim.isBest(state, taken)) continue;
        for (let edge = start[taken] as number; edge < (start[taken + 1] as number); edge++) {
          const next = target[edge] as number;
          if (parent[next] !== -1) continue;
          parent[next] = state;
          move[next] = taken;
          reached[count++] = next;
        }
      }
      if (at % SLICE === 0) yield;
    }
  }
  return { reached: reached.subarray(0, count), parent, move, steps: new Map() };
}

/** The states on the way to one that was reached, from the start to itself. */
export function wayTo({ parent }: Ways, state: number): number[] {
  const way = [state];
  for (let at = state; at !== 0; at = parent[at] as number) way.push(parent[at] as number);
  return way.reverse();
}

/** Plays the last step of the way to a state again, and notes what a player would give. */
function* lastStep({ graph, stepper }: Explored, ways: Ways, state: number): Work<Trail> {
  const { rolls } = stepper;
  const from = ways.parent[state] as number;
  const move = (ways.move[state] as number) - (graph.first[from] as number);
  stepper.visit(from);
  rolls.reset();
  for (let tried = 1; stepper.outcome(move) !== state; tried++) {
    if (!rolls.next())
      throw new Fault("callback-failed", "a move went otherwise the second time: a system is not as pure as it says.");
    if (tried % 256 === 0) yield;
  }
  const thrown: NonNullable<typeof rolls.thrown> = [];
  rolls.rewind();
  rolls.thrown = thrown;
  stepper.outcome(move);
  rolls.thrown = undefined;
  const id = stepper.idOf(move);
  yield;
  return { choices: id === undefined ? [] : [id], rolls: thrown.flatMap(({ faces }) => faces) };
}

export function* trailTo(explored: Explored, ways: Ways, state: number): Work<Trail> {
  const steps: Trail[] = [];
  for (const next of wayTo(ways, state).slice(1)) {
    const step = ways.steps.get(next) ?? (yield* lastStep(explored, ways, next));
    ways.steps.set(next, step);
    steps.push(step);
  }
  return { choices: steps.flatMap(({ choices }) => choices), rolls: steps.flatMap(({ rolls }) => rolls) };
}
