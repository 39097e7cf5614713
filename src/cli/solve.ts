import type { Program } from "../adventure/program.ts";
import type { Solution } from "../analysis/solver/solve.ts";
import { findingsOf, LIMIT_WORDS, percentRange, programWords } from "../analysis/wording.ts";
import { plural } from "../kernel/words.ts";
import { BUILTIN_RULESETS } from "../rules/builtin.ts";
import { PORTABLE } from "../story/scenario.ts";
import { open, openProgram } from "./open.ts";
import { printTable, trailOptions } from "./proving/figures.ts";
import { playCommand, type SolvingOptions, solveInTime } from "./proving/solving.ts";
import { colours, DONE, print, printError, printJson, REFUSED, safe } from "./terminal.ts";

interface Options extends SolvingOptions {
  readonly strict?: boolean;
}

type Timed = Solution & { readonly seconds: number };

const MOST_LISTED = 20;

function printFindings(solution: Solution): void {
  const findings = findingsOf(solution);
  for (const { words, trail } of findings.slice(0, MOST_LISTED)) {
    print(trail ? `${colours.red(safe(words))}\n  ${trailOptions(trail)}` : colours.yellow(safe(words)));
  }
  if (findings.length > MOST_LISTED) print(`And ${findings.length - MOST_LISTED} more, which --json lists.`);
  if (solution.softLocks.length > 0) return;
  print(solution.complete ? colours.green("No soft locks.") : "No soft locks among the states explored.");
}

/** A portable book may keep an ending for another ruleset, so it is enough that one of them reaches it. */
function isProved(solutions: readonly Solution[]): boolean {
  const endings = solutions.flatMap((solution) => Object.entries(solution.endings));
  const reached = new Set(endings.flatMap(([id, { walkthrough }]) => (walkthrough ? id : [])));
  const sound = solutions.every(
    ({ complete, softLocks, faults }) => complete && softLocks.length + faults.length === 0,
  );
  return sound && endings.every(([id]) => reached.has(id));
}

function printSolution(path: string, program: Program, solution: Timed, options: Options): void {
  const { complete, limits, states, seconds } = solution;
  const endings = Object.entries(solution.endings);
  print(safe(`${programWords(program)}: ${plural(states, "state")} in ${seconds.toFixed(1)} s.`));
  if (!complete) {
    const why = limits.map((limit) => LIMIT_WORDS[limit]).join("; ");
    print(colours.yellow(`Incomplete: ${why}. Each true chance lies within its range.`));
    if (limits.some((limit) => limit === "states" || limit === "stopped"))
      print("Fix the sheet with --sheet, start later with --from, or raise --max-states and --max-seconds.");
  }
  print();
  if (endings.length > 0) {
    const rows = endings.map(([id, { kind, random, randomAtMost, best, bestAtMost }]) => [
      id,
      kind,
      percentRange(random, randomAtMost),
      percentRange(best, bestAtMost),
    ]);
    printTable([["Ending", "Kind", "Random play", "Best play"], ...rows], [0, 1]);
    print();
  }
  printFindings(solution);
  print(`\nTo replay, add the options to: ${playCommand(path, options)}`);
  for (const [id, { walkthrough }] of endings)
    if (walkthrough) print(`${colours.bold(safe(id))}\n  ${trailOptions(walkthrough)}`);
}

function printComparison(solutions: ReadonlyMap<string, Solution>): void {
  const all = [...solutions.values()].map(({ endings }) => new Map(Object.entries(endings)));
  const ids = new Set(all.flatMap((endings) => [...endings.keys()]));
  const rows = [...ids].flatMap((id) =>
    (["random", "best"] as const).map((play) => [
      play === "random" ? id : "",
      play,
      ...all.map((endings) => percentRange(endings.get(id)?.[play] ?? 0, endings.get(id)?.[`${play}AtMost`] ?? 0)),
    ]),
  );
  const tally = (name: string, cell: (solution: Solution) => string): string[] => [
    name,
    "",
    ...[...solutions.values()].map(cell),
  ];
  print();
  printTable(
    [
      ["Ending", "Play", ...solutions.keys()],
      ...rows,
      tally("Soft locks", ({ softLocks }) => String(softLocks.length)),
      tally("Faults", ({ faults }) => String(faults.length)),
      tally("Complete", ({ complete }) => (complete ? "yes" : "no")),
    ],
    [0, 1],
  );
  print("Add --ruleset to see another ruleset's walkthroughs and soft locks.");
}

export async function run(path: string, options: Options): Promise<number> {
  let portable = false;
  const rulesetName = ({ value }: { value: unknown }): void => {
    portable = value === PORTABLE;
  };
  const program = await openProgram(path, { ...options, observer: { rulesetName } });
  if (!program) return REFUSED;
  const programs = [program];
  // A sheet names one ruleset's numbers, so it leaves nothing to compare.
  const others = portable && !options.sheet ? BUILTIN_RULESETS.filter((id) => id !== program.ruleset.id) : [];
  for (const ruleset of others) {
    const other = (await open(path, { ...options, ruleset })).program;
    if (other) programs.push(other);
    else printError(`warning: this book does not play under ${ruleset}. "if-engine check" says why.`);
  }
  const solutions = new Map<string, Timed>();
  let left = options.maxSeconds;
  for (const [index, each] of programs.entries()) {
    const solution = solveInTime(each, { ...options, maxSeconds: Math.max(left, 0) / (programs.length - index) });
    solutions.set(each.ruleset.id, solution);
    left -= solution.seconds;
  }
  const own = solutions.get(program.ruleset.id) as Timed;
  const compared = others.length > 0;
  if (options.json)
    printJson({ ...own, ruleset: program.ruleset.id, ...(compared && { rulesets: Object.fromEntries(solutions) }) });
  else {
    printSolution(path, program, own, options);
    if (compared) printComparison(solutions);
  }
  const proved = programs.length === others.length + 1 && isProved([...solutions.values()]);
  return options.strict && !proved ? REFUSED : DONE;
}
