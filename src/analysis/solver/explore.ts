import type { Program } from "../../adventure/program.ts";
import type { Beginning } from "../../play/session.ts";
import type { Control, Work } from "../job.ts";
import { fractions } from "../player.ts";
import { Graph } from "./graph.ts";
import { findLiveness } from "./liveness.ts";
import { Observed } from "./observed.ts";
import type { End } from "./places.ts";
import { Stepper } from "./stepper.ts";

const OUTCOMES_A_SLICE = 256;
/** What one move's dice can do beyond this is left unknown. */
const MOST_OUTCOMES = 250_000;
/** Whatever the limit on states, a search stops before its graph outgrows this many bytes. */
const MOST_BYTES = 2 ** 31;
/** States are taken in order of distance, and then random games are followed for a while, turn and turn about. */
const BETWEEN_DIVES = 256;
const DIVE_STEPS = 128;

export interface Explored {
  readonly graph: Graph;
  readonly stepper: Stepper;
  /** The states from which nothing follows because play is over, or because what follows is not known. */
  readonly ends: ReadonlyMap<number, End>;
}

/** Picks the states to explore: the nearest first, with dives towards the endings in case time runs out. */
class Frontier {
  private nearest = 0;
  private turn = 0;
  private diver = 0;
  private readonly draw = fractions("9e3779b9243f6a8885a308d313198a2e");

  constructor(private readonly graph: Graph) {}

  /** The next state, or -1 when all are explored. */
  next(): number {
    const { graph } = this;
    while (++this.turn % (BETWEEN_DIVES + DIVE_STEPS) >= BETWEEN_DIVES) {
      if (graph.explored[this.diver] === 0) return this.diver;
      this.diver = this.dive(this.diver);
    }
    while (this.nearest < graph.states && graph.explored[this.nearest] === 1) this.nearest++;
    return this.nearest < graph.states ? this.nearest : -1;
  }

  private dive(state: number): number {
    const { first, firstAction, start, target, chance } = this.graph;
    const choices = (firstAction[state] as number) - (first[state] as number);
    const { draw } = this;
    if (choices === 0 || draw() < 0.001) return 0;
    const move = (first[state] as number) + Math.floor(draw() * choices);
    let edge = start[move] as number;
    for (let left = draw() - (chance[edge] as number); left > 0 && edge + 1 < (start[move + 1] as number); ) {
      left -= chance[++edge] as number;
    }
    return target[edge] as number;
  }
}

class Search implements Explored {
  readonly graph = new Graph();
  readonly ends = new Map<number, End>();
  explored = 0;
  /** The states from which a system touched something that was not kept. */
  readonly strayed = new Set<number>();
  private readonly frontier = new Frontier(this.graph);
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
      graph.addOutcome(stepper.outcome(this.move), rolls.chance);
      this.noteStray(this.state);
      this.covered += rolls.chance;
      if (!rolls.next()) this.endMove();
      else if (++this.outcomes === MOST_OUTCOMES) {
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
    for (const state of this.strayed)
      graph.explored[state] = graph.first[state] = graph.firstAction[state] = graph.end[state] = 0;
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
    this.endMove();
  }

  private endMove(): void {
    this.graph.endMove();
    this.outcomes = this.covered = 0;
    if (++this.move === this.stepper.moveCount) this.state = -1;
  }
}

/** Finds every state that play can reach, or as many as the limits allow. */
export function* explore(program: Program, beginning: Beginning, maxStates: number, control: Control): Work<Explored> {
  const observed = new Observed();
  for (;;) {
    const liveness = yield* findLiveness(program, beginning.sheet, observed.pinned.values());
    observed.settle();
    const search = new Search(new Stepper(program, beginning, liveness, observed), observed);
    const { graph, stepper, strayed } = search;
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
    if (strayed.size > 0 && !stepper.limits.has("stopped")) continue;
    search.close();
    control.progress = { stage: "solving", done: 0, total: graph.states };
    return search;
  }
}
