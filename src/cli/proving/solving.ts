import type { Program } from "../../adventure/program.ts";
import { finish } from "../../analysis/job.ts";
import type { StartOptions } from "../../analysis/player.ts";
import { type Solution, solve } from "../../analysis/solver/solve.ts";
import { plural } from "../../kernel/words.ts";
import { listText } from "../arguments.ts";
import type { OpenOptions } from "../open.ts";
import { safe } from "../terminal.ts";
import { ProgressLine, shellWord } from "./figures.ts";

export interface StartingOptions extends OpenOptions {
  readonly sheet?: Readonly<Record<string, number>>;
  readonly from?: string;
}

export interface SolvingOptions extends StartingOptions {
  readonly maxStates?: number;
  readonly maxSeconds: number;
}

export const startOf = ({ sheet, from }: StartingOptions): StartOptions => ({ sheet, passage: from });

/** The start of the command that replays a trail: it must open the same game, and start it alike. */
export function playCommand(path: string, options: StartingOptions): string {
  const { mods, userDir, game, withMods, allMods, withTestSuites, trust, ruleset, scene, party, sheet, from } = options;
  const numbers = sheet && Object.entries(sheet).map(([key, value]) => `${key}=${value}`);
  const given = {
    mods,
    userDir,
    game,
    withMods,
    allMods,
    withTestSuites,
    trust,
    ruleset,
    scene,
    party,
    sheet: numbers,
    from,
  };
  const words = Object.entries(given).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    if (value === undefined || typeof value === "boolean") return value ? flag : [];
    return [flag, shellWord(typeof value === "string" ? value : listText(value))];
  });
  return safe(["if-engine play", shellWord(path), ...words].join(" "));
}

/** Solves within the time limit, showing how far it has come. */
export function solveInTime(program: Program, options: SolvingOptions): Solution & { readonly seconds: number } {
  const began = performance.now();
  const line = new ProgressLine();
  const solution = finish(solve(program, { ...startOf(options), maxStates: options.maxStates }), (job) => {
    const { stage, done, total } = job.progress;
    if (performance.now() - began > options.maxSeconds * 1000) job.stop();
    line.draw(done / (total || 1), () =>
      stage === "exploring" ? `${plural(total, "state")} found` : "working out chances",
    );
  });
  line.clear();
  return { ...solution, seconds: (performance.now() - began) / 1000 };
}
