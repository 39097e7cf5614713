// Seeded games by a player who picks uniformly among the open choices and uses no action.
import type { Module } from "../adventure/module.ts";
import type { Program } from "../adventure/program.ts";
import { newLongTerm } from "../adventure/store.ts";
import { Fault } from "../kernel/fault.ts";
import { sha256 } from "../kernel/hash.ts";
import type { Machine } from "../kernel/machine.ts";
import { type Seed, SeededDice } from "../kernel/random.ts";
import { Session } from "../play/session.ts";
import type { ChoiceView } from "../story/menu.ts";
import { DEFEAT_ENDING, LOSING_KINDS } from "../story/watch.ts";
import type { Work } from "./job.ts";
import {
  advancesByItself,
  beginningOf,
  fractions,
  nextModules,
  type StartOptions,
  type Trail,
  unread,
} from "./player.ts";
import type { Whereabouts } from "./solver/locks.ts";
import { placeWords } from "./wording.ts";

const STEPS_A_SLICE = 256;
const STEPS_A_TURN = 32;

/**
 * A long book does not fit in the processor's cache, so a lone run waits for memory at every passage. Runs that take
 * turns go through the same part of it together. There is one for every so many passages, up to a limit.
 */
const PASSAGES_A_PLAYER = 100;
const MOST_PLAYERS = 128;

export interface RunOptions extends StartOptions {
  /** Run N is the game with the seed `SEED/N`. By default the content's own, or 0. */
  readonly seed?: Seed;
  /** A run is given up as unfinished after this many choices. By default five for each passage, and at least 1,000. */
  readonly maxSteps?: number;
}

/** `stuck`: no choice is open. `refused`: the engine refused to go on. `unfinished`: the steps ran out. */
export interface Mishap extends Whereabouts {
  readonly kind: "stuck" | "refused" | "unfinished";
  readonly message: string;
}

/** What some runs came to. It is plain data of whole numbers, so tallies add up the same in any order. */
export interface Tally {
  runs: number;
  readonly endings: Map<string, number>;
  /** Runs by their number of choices. */
  readonly lengths: Map<number, number>;
  /** Runs by the passages that they saw, and by the passage that killed them. */
  readonly traffic: Map<string, number>;
  readonly deaths: Map<string, number>;
  /** Each different mishap, with the first run that had it. */
  readonly mishaps: Map<string, Mishap & { run: number; count: number }>;
}

export const emptyTally = (): Tally => ({
  runs: 0,
  endings: new Map(),
  lengths: new Map(),
  traffic: new Map(),
  deaths: new Map(),
  mishaps: new Map(),
});

function count<K>(counts: Map<K, number>, key: K, more = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + more);
}

function addMishap({ mishaps }: Tally, name: string, mishap: Mishap & { run: number; count: number }): void {
  const known = mishaps.get(name);
  mishaps.set(name, {
    ...(known && known.run < mishap.run ? known : mishap),
    count: mishap.count + (known?.count ?? 0),
  });
}

export function addTally(into: Tally, more: Tally): void {
  into.runs += more.runs;
  for (const table of ["endings", "lengths", "traffic", "deaths"] as const) {
    for (const [key, runs] of more[table]) count<unknown>(into[table], key, runs);
  }
  for (const [name, mishap] of more.mishaps) addMishap(into, name, mishap);
}

/** Plays one run after another. */
class Player extends Session {
  steps = 0;
  /** While this is set, the choices are added to it. */
  taken: string[] | undefined = undefined;
  private run = 0;
  private draw = fractions("");
  private mishap: Mishap | undefined = undefined;
  /** What tells its mishap from others. */
  private cause = "";
  private chosen = "";
  /** The passages that this run saw in a campaign's earlier modules. */
  private readonly seen = new Set<string>();

  constructor(
    program: Program,
    options: StartOptions,
    private readonly maxSteps: number,
  ) {
    let last = ["", ""];
    // The dice and the player take the two halves of one hash.
    const digest = (text: string): string => {
      if (text !== last[0]) last = [text, sha256(text)];
      return last[1] as string;
    };
    super(program, beginningOf(program, options, new SeededDice(), digest));
  }

  override prepare(): Module {
    if (this.module) this.noteVisits();
    return super.prepare();
  }

  begin(run: number, seed: string): this {
    const { program } = this;
    this.run = run;
    this.seed = seed;
    this.draw = fractions(this.beginning.sha256(seed).slice(32));
    this.module = this.mishap = this.diverted = undefined;
    this.longTerm = program.campaign && newLongTerm(program.id, program.campaign, this.seed);
    this.steps = -1;
    this.chosen = "";
    return this;
  }

  /** Takes a turn of steps, of which the start is one. Returns whether the run goes on. */
  advance(): boolean {
    try {
      for (let left = STEPS_A_TURN; left > 0; left--) {
        // The journal of the last step tells `record` where a death came from.
        if (this.steps >= 0 && this.state.ending !== null && this.longTerm?.status !== "active") return false;
        this.forget();
        this.events = [];
        if (this.steps < 0) {
          this.steps = 0;
          this.start();
        } else if (this.state.ending !== null) nextModules(this);
        else if (!this.pick()) return false;
      }
      return true;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.revert(0);
      this.refresh();
      // A message may name numbers or a route that differ from run to run.
      return this.fail("refused", error.message, error.code, this.chosen);
    }
  }

  private pick(): boolean {
    const offer = this.offer ?? this.offered();
    const { open } = offer;
    if (open.length === 0) return this.fail("stuck", "no choice is open.");
    if (this.steps === this.maxSteps)
      return this.fail("unfinished", `there was no ending after ${this.steps} choices.`);
    const { id } = open[open.length === 1 ? 0 : Math.floor(this.draw() * open.length)] as ChoiceView;
    if (this.taken !== undefined && !advancesByItself(offer)) this.taken.push(id);
    this.steps++;
    this.chosen = id;
    this.choose(offer, id);
    this.chosen = "";
    return true;
  }

  private here(passage = this.module ? this.state.passage : this.story.book.start): Whereabouts {
    const { campaign } = this.program;
    return campaign ? { passage, module: this.module?.id ?? campaign.start } : { passage };
  }

  private fail(kind: Mishap["kind"], message: string, ...cause: string[]): false {
    this.mishap = { ...this.here(), kind, message };
    // Where the steps happen to run out says little.
    this.cause = kind === "unfinished" ? "" : JSON.stringify([placeWords(this.mishap), ...cause]);
    return false;
  }

  private noteVisits(): void {
    const { visits } = this.state;
    for (const passage in visits) if (visits[passage] !== undefined) this.seen.add(placeWords(this.here(passage)));
  }

  record(tally: Tally): void {
    const { run, mishap, seen, state } = this;
    tally.runs++;
    count(tally.lengths, this.steps);
    if (this.module && this.longTerm) this.noteVisits();
    else if (this.module) for (const passage in state.visits) if (state.visits[passage]) count(tally.traffic, passage);
    for (const place of seen) count(tally.traffic, place);
    seen.clear();
    if (mishap || !state.ending) return void addMishap(tally, this.cause, { ...(mishap as Mishap), run, count: 1 });
    count(tally.endings, state.ending.id);
    if (!LOSING_KINDS.includes(state.ending.kind)) return;
    // A death scene is not what killed the player: the passage that led to it is. The history's last but one may
    // be a subroutine that had returned.
    const scene = state.ending !== DEFEAT_ENDING && this.node.ending !== undefined;
    const entry = scene
      ? this.writes()
          .filter(({ target, key }) => target === state && key === "passage")
          .pop()
      : undefined;
    count(tally.deaths, placeWords(this.here((entry?.before as string | undefined) || state.passage)));
  }
}

export class Runner {
  /** How many runs are played side by side. */
  readonly abreast: number;
  private readonly players: readonly Player[];
  private readonly baseSeed: Seed;

  /** Throws a `Fault` if the options do not suit the program. */
  constructor(
    readonly original: Program,
    options: RunOptions,
  ) {
    const program = unread(original);
    const passages = program.modules.reduce((sum, { book }) => sum + [...book.passages.keys()].length, 0);
    const maxSteps = options.maxSteps ?? Math.max(1000, 5 * passages);
    this.baseSeed = options.seed ?? program.seed ?? 0;
    // A system's code may remember things outside the state, and so must see one game at a time.
    this.abreast = program.systems.length > 0 ? 1 : Math.min(MOST_PLAYERS, Math.ceil(passages / PASSAGES_A_PLAYER));
    this.players = Array.from({ length: this.abreast }, () => new Player(program, options, maxSteps));
  }

  seedOf(run: number): string {
    return `${this.baseSeed}/${run}`;
  }

  /** Plays the runs from `from` up to `to` into a tally, while `going` holds. */
  *play(from: number, to: number, tally: Tally, going = (): boolean => true): Work {
    for (let run = from, spent = 0; run < to && going(); run += this.abreast) {
      const players = this.players.slice(0, to - run);
      let due = players.map((player, index) => player.begin(run + index, this.seedOf(run + index)));
      while (due.length > 0) {
        const later: Player[] = [];
        for (const player of due) {
          const before = player.steps;
          if (player.advance()) later.push(player);
          spent += player.steps - before + 8;
          if (spent < STEPS_A_SLICE) continue;
          spent = 0;
          yield;
        }
        // Keeping whichever runs happen to be over would favour short ones, so a stop keeps only the first.
        if (!going()) players.length = 1;
        due = later.filter((player) => players.includes(player));
      }
      for (const player of players) player.record(tally);
    }
  }

  /** Plays one run again, and notes its choices and dice. */
  *trail(run: number): Work<Trail> {
    const player = this.players[0] as Player;
    const { dice } = player;
    const choices: string[] = [];
    const rolls: number[] = [];
    player.taken = choices;
    player.dice = {
      roll: (sides: number, machine: Machine) => rolls[rolls.push(dice.roll(sides, machine)) - 1] as number,
    };
    yield* this.play(run, run + 1, emptyTally());
    player.dice = dice;
    player.taken = undefined;
    return { choices, rolls };
  }
}
