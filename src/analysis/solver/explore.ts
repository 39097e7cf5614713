import type { Program } from "../../adventure/program.ts";
import type { Beginning } from "../../play/session.ts";
import type { Control, Work } from "../job.ts";
import { Frontier } from "./frontier.ts";
import { Graph } from "./graph.ts";
import { findLiveness } from "./liveness.ts";
import { Observed } from "./observed.ts";
import type { End } from "./places.ts";
import { Stepper } from "./stepper.ts";

const OUTCOMES_A_SLICE = 256;
/** What one move's dice can do beyond this is left unknown. It allows for every modifier of six rolled abilities. */
const MOST_OUTCOMES = 600_000;
/** Of a move that plainly has more, only these few are tried. */
const SAMPLED_OUTCOMES = 4;
/** Whatever the limit on states, a search stops before its graph outgrows this many bytes. */
const MOST_BYTES = 2 ** 31;

export interface Explored {
  readonly graph: Graph;
  readonly stepper: Stepper;
  /** The states from which nothing follows because play is over, or because what follows is not known. */
  readonly ends: ReadonlyMap<number, End>;
}

class Search implements Explored {
  readonly graph = new Graph();
  readonly ends = new Map<number, End>();
  explored = 0;
  /** The states from which a system touched something that was not kept. */
  readonly strayed = new Set<number>();
  private readonly frontier: Frontier;
  /** The state and move under way, with the outcomes so far and their chance in all. */
  private state = -1;
  private move = 0;
  private outcomes = 0;
  private covered = 0;

  constructor(
    readonly stepper: Stepper,
    private readonly observed: Observed,
  ) {
    this.graph.reserve(1);
    this.frontier = new Frontier(this.graph, stepper.store);
  }

  get size(): number {
    const { store } = this.stepper;
    return this.graph.size + store.table.size + store.slices.size;
  }

  /** Tries some more outcomes. Returns false when there are none left. */
  advance(): boolean {
    const { graph, stepper } = this;
    const { rolls } = stepper;
    for (let tried = 0; tried < OUTCOMES_A_SLICE; tried++) {
      if (this.state < 0 && !this.open()) return false;
      if (this.state < 0) continue;
      if (this.outcomes === 0 && stepper.recall(this.move, graph)) {
        this.endMove(true);
        continue;
      }
      graph.addOutcome(stepper.outcome(this.move), rolls.chance);
      stepper.memo?.note(rolls.chance);
      this.noteStray(this.state);
      this.covered += rolls.chance;
      const most = rolls.spread > 4 * MOST_OUTCOMES ? SAMPLED_OUTCOMES : MOST_OUTCOMES;
      if (!rolls.next()) this.endMove(true);
      else if (++this.outcomes >= most) {
        stepper.limits.add("dice");
        this.abandonMove();
      }
    }
    return true;
  }

  /** Leaves unknown all that has not been tried. */
  close(): void {
    const { graph, stepper } = this;
    while (this.state >= 0) this.abandonMove();
    graph.reserve(stepper.store.table.count);
    for (const state of this.strayed) graph.forget(state);
    for (const place of stepper.places.all) {
      if ("setting" in place) continue;
      const state = stepper.store.bare(place);
      graph.reserve(stepper.store.table.count);
      graph.explored[state] = place.kind === "unknown" ? 0 : 1;
      this.ends.set(state, place);
    }
  }

  private open(): boolean {
    const { graph, stepper } = this;
    graph.reserve(stepper.store.table.count);
    const state = this.frontier.next();
    if (state < 0) return false;
    graph.explored[state] = 1;
    this.explored++;
    if (!("setting" in stepper.store.placeOf(state))) return true;
    stepper.visit(state);
    this.noteStray(state);
    graph.first[state] = graph.moves;
    graph.firstAction[state] = graph.moves + stepper.choiceCount;
    graph.end[state] = graph.moves + stepper.moveCount;
    if (stepper.moveCount > 0) this.state = state;
    this.move = 0;
    return true;
  }

  private noteStray(state: number): void {
    if (!this.observed.strayed) return;
    this.observed.strayed = false;
    this.strayed.add(state);
  }

  private abandonMove(): void {
    const { store, places, rolls } = this.stepper;
    this.graph.addOutcome(store.bare(places.unknown()), Math.max(1 - this.covered, Number.EPSILON));
    rolls.reset();
    this.endMove(false);
  }

  private endMove(whole: boolean): void {
    this.stepper.memo?.endMove(whole);
    this.graph.endMove();
    this.outcomes = this.covered = 0;
    if (++this.move === this.stepper.moveCount) this.state = -1;
  }
}

/** Finds every state that play can reach, or as many as the limits allow. */
export function* explore(program: Program, beginning: Beginning, maxStates: number, control: Control): Work<Explored> {
  const observed = new Observed();
  /** The largest of the searches that had to start again, in case time runs out early in the next. */
  let earlier: Search | undefined;
  for (;;) {
    const liveness = yield* findLiveness(program, beginning.sheet, [...observed.pinned.values()]);
    observed.settle();
    const search = new Search(new Stepper(program, beginning, liveness, observed), observed);
    const { stepper, strayed } = search;
    let most = maxStates;
    while (search.advance()) {
      const states = stepper.store.table.count;
      control.progress = { stage: "exploring", done: search.explored, total: states };
      yield;
      // A search that must start again goes on a little first, to learn more than one thing from it.
      if (strayed.size > 0) most = Math.min(most, 2 * states + 1000);
      const full = states >= most || search.size > MOST_BYTES;
      if (!full && !control.stopped) continue;
      stepper.limits.add(control.stopped ? "stopped" : "states");
      break;
    }
    const stopped = stepper.limits.has("stopped");
    const largest = earlier && earlier.explored > search.explored ? earlier : search;
    if (strayed.size > 0 && !stopped) {
      earlier = largest;
      continue;
    }
    const result = stopped ? largest : search;
    if (stopped) {
      result.stepper.limits.delete("states");
      result.stepper.limits.add("stopped");
    }
    result.close();
    control.progress = { stage: "solving", done: 0, total: result.graph.states };
    return result;
  }
}
