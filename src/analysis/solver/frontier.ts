import { fractions } from "../player.ts";
import type { Graph } from "./graph.ts";
import type { Store } from "./store.ts";

/** Of every round of turns, some go to dives: most where there are systems, whose searches seldom finish. */
const ROUND = 512;
const DIVING_TURNS = { plain: 32, withSystems: 384 };
/** A dive that finds nothing new for this many steps gives way to another. */
const PATIENCE = 60;
const CANDIDATES = 6;

interface Landmark {
  readonly state: number;
  dives: number;
}

/**
 * Picks the states to explore. The order makes no difference to a search that finishes, but one that does not should
 * have met the endings. So it takes the nearest states in turn with dives: random games from the start, and from
 * wherever the story first looked different.
 */
export class Frontier {
  private nearest = 0;
  private turn = 0;
  private diver = 0;
  private patience = PATIENCE;
  private readonly divingTurns: number;
  private readonly landmarks: Landmark[] = [{ state: 0, dives: 0 }];
  private readonly seen = new Set<number>();
  private readonly draw = fractions("9e3779b9243f6a8885a308d313198a2e");

  constructor(
    private readonly graph: Graph,
    private readonly store: Store,
  ) {
    this.divingTurns = DIVING_TURNS[store.slices.ids.length > 0 ? "withSystems" : "plain"];
  }

  /** The next state, or -1 when all are explored. */
  next(): number {
    const { graph } = this;
    while (++this.turn % ROUND >= ROUND - this.divingTurns) {
      if (graph.explored[this.diver] === 0) return this.diver;
      this.dive();
    }
    while (this.nearest < graph.states && graph.explored[this.nearest] === 1) this.nearest++;
    return this.nearest < graph.states ? this.nearest : -1;
  }

  private dive(): void {
    const { first, firstAction, start, target, chance } = this.graph;
    const { diver, draw, seen } = this;
    const choices = (firstAction[diver] as number) - (first[diver] as number);
    if (choices === 0 || this.patience-- === 0) return void this.restart();
    const move = (first[diver] as number) + Math.floor(draw() * choices);
    let edge = start[move] as number;
    for (let left = draw() - (chance[edge] as number); left > 0 && edge + 1 < (start[move + 1] as number); ) {
      left -= chance[++edge] as number;
    }
    this.diver = target[edge] as number;
    const known = seen.size;
    for (const feature of this.store.featuresOf(this.diver)) seen.add(feature);
    if (seen.size === known) return;
    this.landmarks.push({ state: this.diver, dives: 0 });
    this.patience = PATIENCE;
  }

  private restart(): void {
    const { draw, landmarks } = this;
    const candidates = Array.from(
      { length: CANDIDATES },
      () => landmarks[Math.floor(draw() * landmarks.length)] as Landmark,
    );
    const landmark =
      draw() < 0.25 ? (landmarks[0] as Landmark) : candidates.reduce((a, b) => (b.dives < a.dives ? b : a));
    landmark.dives++;
    this.diver = landmark.state;
    this.patience = PATIENCE;
  }
}
