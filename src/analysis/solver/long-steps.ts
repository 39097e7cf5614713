import { MAX_HOPS } from "../../kernel/limits.ts";
import type { Work } from "../job.ts";
import { NEGLIGIBLE } from "./chain.ts";
import type { Explored } from "./explore.ts";
import { type Components, SLICE } from "./graph.ts";

/**
 * A step that is stored part way has lost count of its hops, of which the runner allows only so many. This leaves
 * unknown each such state from which the rolls could go on for that long, and returns whether there was one.
 */
export function* dropLongSteps({ graph, stepper }: Explored, { group }: Components): Work<boolean> {
  const { states, first, end, start, target, chance, explored } = graph;
  let going: number[] = [];
  for (let state = 0; state < states; state++) {
    if (explored[state] === 1 && stepper.store.placeOf(state).kind === "paused") going.push(state);
    if (state % SLICE === 0) yield;
  }
  if (going.length === 0) return false;
  const edgesOf = (state: number) => [start[first[state] as number], start[end[state] as number]] as [number, number];

  /** The chance that the step is still going on from each state, after so many legs. */
  const lasting = new Float64Array(states);
  for (const state of going) lasting[state] = 1;
  // A loop with no way out is a soft lock, which says more.
  const leaky = new Set<number | undefined>();
  for (const state of going) {
    if (target.subarray(...edgesOf(state)).some((to) => lasting[to] === 0 || group[to] !== group[state]))
      leaky.add(group[state]);
    if (state % SLICE === 0) yield;
  }
  for (const state of going) if (!leaky.has(group[state])) lasting[state] = 0;

  for (let legs = 2; legs * stepper.longestLeg <= MAX_HOPS && going.length > 0; legs++) {
    const next: number[] = [];
    for (const state of going) {
      let sum = 0;
      for (let [edge, last] = edgesOf(state); edge < last; edge++)
        sum += (chance[edge] as number) * (lasting[target[edge] as number] as number);
      if (next.push(sum > NEGLIGIBLE ? sum : 0) % SLICE === 0) yield;
    }
    going.forEach((state, at) => {
      lasting[state] = next[at] as number;
    });
    going = going.filter((state) => lasting[state] !== 0);
    yield;
  }
  for (const state of going) graph.forget(state);
  return going.length > 0;
}
