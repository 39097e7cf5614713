import type { Program } from "../adventure/program.ts";
import { finalEndings, passagesOf } from "./content.ts";
import { type Job, job, type Work } from "./job.ts";
import type { Trail } from "./player.ts";
import { emptyTally, type Mishap, Runner, type RunOptions, type Tally } from "./runs.ts";
import { placeWords } from "./wording.ts";

export interface SimulateOptions extends RunOptions {
  readonly runs: number;
}

/** The first of `count` runs that went wrong in the same way at the same place. Its seed may stand for its rolls. */
export interface Failure extends Mishap, Trail {
  readonly count: number;
  readonly seed: string;
}

/** Passages are named by their id, and in a campaign as `MODULE/ID`. */
export interface Simulation {
  readonly runs: number;
  /** How many choices were taken in all. */
  readonly choices: number;
  /** Runs by ending. With `stuck` and `unfinished`, they add up to `runs`. */
  readonly endings: Readonly<Record<string, number>>;
  /** The 95% confidence interval of each ending's chance. */
  readonly intervals: Readonly<Record<string, readonly [low: number, high: number]>>;
  /** Runs that came to no open choice, or to a step that the engine refused. */
  readonly stuck: number;
  readonly unfinished: number;
  /** Choices in a run. */
  readonly length: { readonly least: number; readonly median: number; readonly mean: number; readonly most: number };
  readonly coverage: { readonly passages: number; readonly visited: number; readonly unvisited: readonly string[] };
  /** Runs by the passages that they saw. */
  readonly traffic: Readonly<Record<string, number>>;
  /** The passages that led to an ending of the kind `death` or `defeat`, the deadliest first. */
  readonly deadliest: readonly { readonly passage: string; readonly deaths: number }[];
  readonly failures: readonly Failure[];
}

const Z_95 = 1.959964;

/** Wilson's interval, which stays honest for a chance near 0 or 1. */
export function interval(hits: number, runs: number): [number, number] {
  if (runs === 0) return [0, 1];
  const spread = Z_95 * Math.sqrt((hits * (runs - hits)) / runs + Z_95 ** 2 / 4);
  const bound = (sign: number): number => (hits + Z_95 ** 2 / 2 + sign * spread) / (runs + Z_95 ** 2);
  return [hits === 0 ? 0 : bound(-1), hits === runs ? 1 : bound(1)];
}

const byName = ([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number => (a < b ? -1 : 1);

/** What a tally comes to, whatever order its runs were played in. */
export function* summarise(runner: Runner, tally: Tally): Work<Simulation> {
  const { original: program } = runner;
  const { runs, traffic } = tally;
  const endings = new Map(Array.from(finalEndings(program).keys(), (id) => [id, 0]));
  for (const [id, hits] of [...tally.endings].sort(byName)) endings.set(id, hits);
  const lengths = [...tally.lengths].sort(([a], [b]) => a - b);
  const choices = lengths.reduce((sum, [length, times]) => sum + length * times, 0);
  let passed = 0;
  const [median = 0] =
    lengths.find(([, times]) => {
      passed += times;
      return passed * 2 >= runs;
    }) ?? [];
  const places = program.modules.flatMap(({ id, book }) =>
    passagesOf(book).flatMap((passage) =>
      passage.silent ? [] : placeWords({ module: program.campaign && id, passage: passage.id }),
    ),
  );
  const unvisited = places.filter((place) => !traffic.has(place));
  const failures: Failure[] = [];
  for (const { run, ...mishap } of [...tally.mishaps.values()].sort((a, b) => a.run - b.run)) {
    failures.push({ ...mishap, seed: runner.seedOf(run), ...(yield* runner.trail(run)) });
  }
  const failed = (unfinished: boolean): number =>
    failures.reduce((sum, { kind, count }) => sum + ((kind === "unfinished") === unfinished ? count : 0), 0);
  return {
    runs,
    choices,
    endings: Object.fromEntries(endings),
    intervals: Object.fromEntries(Array.from(endings, ([id, hits]) => [id, interval(hits, runs)])),
    stuck: failed(false),
    unfinished: failed(true),
    length: {
      least: lengths[0]?.[0] ?? 0,
      median,
      mean: choices / (runs || 1),
      most: lengths[lengths.length - 1]?.[0] ?? 0,
    },
    coverage: { passages: places.length, visited: places.length - unvisited.length, unvisited },
    traffic: Object.fromEntries([...traffic].sort(byName)),
    deadliest: [...tally.deaths]
      .sort((a, b) => b[1] - a[1] || byName(a, b))
      .map(([passage, deaths]) => ({ passage, deaths })),
    failures,
  };
}

/**
 * Plays seeded games at random. They are real games, so the handlers of every system run, pure or not.
 * Throws a `Fault` if the options do not suit the program.
 */
export function simulate(program: Program, options: SimulateOptions): Job<Simulation> {
  const runner = new Runner(program, options);
  return job("playing", function* (control) {
    const tally = emptyTally();
    for (const _ of runner.play(0, options.runs, tally, () => !control.stopped)) {
      control.progress = { stage: "playing", done: tally.runs, total: options.runs };
      yield;
    }
    return yield* summarise(runner, tally);
  });
}
