import type { Program } from "../../adventure/program.ts";
import type { RefusalCode } from "../../kernel/fault.ts";
import { SeededDice } from "../../kernel/random.ts";
import type { Ending } from "../../kernel/state.ts";
import { finalEndings } from "../content.ts";
import { type Control, type Job, job, type Work } from "../job.ts";
import { beginningOf, type StartOptions, type Trail, unread } from "../player.ts";
import { tidy } from "../wording.ts";
import { type Barrier, barrierFinder } from "./barriers.ts";
import { Effort } from "./chain.ts";
import { BestPlay, randomChances } from "./chances.ts";
import { type Explored, explore } from "./explore.ts";
import { components } from "./graph.ts";
import { type SoftLock, softLocks, type Whereabouts, whereabouts } from "./locks.ts";
import { dropLongSteps } from "./long-steps.ts";
import type { Limit } from "./stepper.ts";
import { shortestWays, trailTo } from "./trails.ts";

const DEFAULT_MAX_STATES = 10_000_000;

export interface SolveOptions extends StartOptions {
  /** The search stops once it has found about this many states. */
  readonly maxStates?: number;
}

/** Chances run from 0 to 1. The true one lies between each figure and its `AtMost`, which are equal when complete. */
export interface EndingChances {
  readonly kind: string;
  /** When open choices are picked uniformly and no action is used. */
  readonly random: number;
  readonly randomAtMost: number;
  /** When playing for this ending, actions included. */
  readonly best: number;
  readonly bestAtMost: number;
  /** A shortest game of best play that ends here; null if none was found. */
  readonly walkthrough: Trail | null;
  /** If it is sure that there is none: where the ways to the ending break off, the nearest to it first. */
  readonly barriers: readonly Barrier[];
}

/** A choice or action that the engine refuses in mid-play. It is the last of `choices`. */
export interface PlayFault extends Whereabouts, Trail {
  readonly code: RefusalCode;
  readonly message: string;
}

export interface Solution {
  /** Whether every figure is exact and every soft lock is listed. If not, `limits` says why. */
  readonly complete: boolean;
  readonly limits: readonly Limit[];
  readonly states: number;
  readonly endings: Readonly<Record<string, EndingChances>>;
  readonly softLocks: readonly SoftLock[];
  readonly faults: readonly PlayFault[];
}

function* analyse(program: Program, explored: Explored, control: Control): Work<Solution> {
  const { graph, ends, stepper } = explored;
  const effort = new Effort(control);
  let byChoices = yield* components(graph, graph.firstAction);
  if (yield* dropLongSteps(explored, byChoices)) {
    stepper.limits.add("steps");
    byChoices = yield* components(graph, graph.firstAction);
  }
  const byMoves = yield* components(graph, graph.end);
  const ways = yield* shortestWays(graph);
  const mass = yield* randomChances(graph, byChoices, effort);
  const exhaustive = stepper.limits.size === 0;

  const written = finalEndings(program);
  const goals = new Map<string, { ending: Ending; state?: number }>(
    Array.from(written, ([id, ending]) => [id, { ending }]),
  );
  const faults: PlayFault[] = [];
  let ended = 0;
  for (const [state, end] of ends) {
    if (ways.parent[state] === -1) continue;
    if (end.kind === "ending") {
      goals.set(end.ending.id, { ending: end.ending, state });
      ended += mass[state] as number;
    } else if (end.kind === "fault") {
      const where = whereabouts(explored, stepper.store.placeOf(state));
      faults.push({ ...where, ...(yield* trailTo(explored, ways, state)), code: end.code, message: end.message });
    }
  }
  let unknown = 0;
  for (let state = 0; state < graph.states; state++) if (graph.explored[state] === 0) unknown += mass[state] as number;
  if (effort.cutShort) unknown = Math.max(0, 1 - ended);

  const play = new BestPlay(graph, byMoves, effort);
  const barriersBefore = barrierFinder(stepper.program, stepper.entered);
  const endings: [string, EndingChances][] = [];
  for (const [id, { ending, state }] of goals) {
    control.progress = { stage: "solving", done: endings.length, total: goals.size };
    const random = state === undefined ? 0 : (mass[state] as number);
    let best = 0;
    let walkthrough: Trail | null = null;
    if (state !== undefined) {
      best = Math.max(random, yield* play.towards(state, false));
      const bestWays = yield* shortestWays(graph, { goal: state, isBest: (from, move) => play.isBest(from, move) });
      walkthrough = yield* trailTo(explored, bestWays.parent[state] === -1 ? ways : bestWays, state);
    }
    const hoped = exhaustive ? best : yield* play.towards(state, true);
    endings.push([
      id,
      {
        kind: ending.kind,
        random: tidy(random),
        randomAtMost: tidy(random + unknown),
        best: tidy(best),
        bestAtMost: effort.cutShort ? 1 : tidy(hoped),
        walkthrough,
        barriers: exhaustive && !walkthrough ? barriersBefore(id) : [],
      },
    ]);
  }
  const locks = yield* softLocks(explored, { byMoves, byChoices }, ways, written.size === 0 && !program.campaign);
  const limits: Limit[] = [...stepper.limits, ...(effort.cutShort ? (["precision"] as const) : [])];
  return {
    complete: limits.length === 0,
    limits,
    states: graph.states,
    endings: Object.fromEntries(endings),
    softLocks: locks,
    faults,
  };
}

/** Explores every state that play can reach, over every roll. Throws a `Fault` if the sheet does not suit the ruleset. */
export function solve(program: Program, options: SolveOptions = {}): Job<Solution> {
  // No seeded die is ever rolled, so seeds need no hashing.
  const beginning = beginningOf(program, options, new SeededDice(), () => "");
  return job("exploring", function* (control) {
    const explored = yield* explore(unread(program), beginning, options.maxStates ?? DEFAULT_MAX_STATES, control);
    return yield* analyse(program, explored, control);
  });
}
