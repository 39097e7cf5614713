import { availableParallelism } from "node:os";
import { isMainThread } from "node:worker_threads";
import type { BattleOptions } from "../analysis/battles.ts";
import { complete } from "../analysis/job.ts";
import { Runner } from "../analysis/runs.ts";
import { type Simulation, summarise } from "../analysis/simulate.ts";
import { percent, placeWords, programWords, someOf } from "../analysis/wording.ts";
import { figure, plural } from "../kernel/words.ts";
import { listText } from "./arguments.ts";
import { open, openProgram } from "./open.ts";
import { help, playTogether } from "./proving/crew.ts";
import { bar, printTable, shellWord } from "./proving/figures.ts";
import { playCommand, type StartingOptions, startOf } from "./proving/solving.ts";
import { colours, DONE, print, printJson, REFUSED, safe } from "./terminal.ts";

interface Options extends StartingOptions {
  readonly runs: number;
  readonly seed?: string;
  readonly maxSteps?: number;
  readonly workers?: number;
  readonly battle?: readonly string[];
  readonly core?: string;
  readonly policy?: BattleOptions["policy"];
}

const MOST_LISTED = 10;
const MOST_CHOICES_SHOWN = 200;

function printSimulation(path: string, simulation: Simulation, options: Options): void {
  const { runs, endings, intervals, length, coverage, deadliest, failures } = simulation;
  const row = (name: string, hits: number, range = ""): string[] => [
    name,
    figure(hits),
    percent(hits / runs),
    range,
    bar(hits / runs, 20),
  ];
  printTable(
    [
      ["Ending", "Runs", "Share", "95% interval", ""],
      ...Object.entries(endings).map(([id, hits]) => row(id, hits, intervals[id]?.map(percent).join(" to "))),
      ...(["stuck", "unfinished"] as const).flatMap((kind) =>
        simulation[kind] > 0 ? [row(`(${kind})`, simulation[kind])] : [],
      ),
    ],
    [0, 4],
  );
  print(
    `\nLength: ${length.least} to ${length.most} choices, median ${length.median}, mean ${length.mean.toFixed(1)}.`,
  );
  const missed = coverage.unvisited.length > 0 ? ` Never seen: ${someOf(coverage.unvisited)}.` : "";
  print(safe(`Coverage: ${coverage.visited} of ${plural(coverage.passages, "passage")}.${missed}`));
  if (deadliest.length > 0)
    print(
      safe(`Deadliest: ${someOf(deadliest.map(({ passage, deaths }) => `${passage} (${percent(deaths / runs)})`))}.`),
    );
  for (const failure of failures.slice(0, MOST_LISTED)) {
    const { count, kind, message, seed, choices } = failure;
    print(colours.red(safe(`\n${plural(count, "run")} ${kind} at ${placeWords(failure)}: ${message}`)));
    const replay = `${playCommand(path, options)} --seed ${shellWord(seed)} --choices ${shellWord(listText(choices))}`;
    print(choices.length > MOST_CHOICES_SHOWN ? "  --json has its replay." : safe(`  ${replay}`));
  }
  if (failures.length > MOST_LISTED) print(`And ${failures.length - MOST_LISTED} more, which --json lists.`);
}

export async function run(path: string, options: Options): Promise<number> {
  const program = isMainThread ? await openProgram(path, options) : (await open(path, options)).program;
  if (!program) return REFUSED;
  if (options.battle) {
    return (await import("./proving/battle.ts")).runBattles(
      program,
      { ...options, enemies: options.battle },
      options.json,
    );
  }
  const runner = new Runner(program, { ...startOf(options), seed: options.seed, maxSteps: options.maxSteps });
  if (!isMainThread) {
    help(runner, options.runs);
    return DONE;
  }
  const began = performance.now();
  const tally = await playTogether(runner, { ...options, workers: options.workers ?? availableParallelism() });
  const simulation = complete(summarise(runner, tally));
  const seconds = (performance.now() - began) / 1000;
  if (options.json) printJson({ ...simulation, seconds });
  else {
    const played = `${plural(simulation.runs, "run")} and ${plural(simulation.choices, "choice")}`;
    print(safe(`${programWords(program)}: ${played} in ${seconds.toFixed(1)} s.\n`));
    printSimulation(path, simulation, options);
  }
  return DONE;
}
