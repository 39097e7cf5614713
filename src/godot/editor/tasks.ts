// The analyses that the dock runs in a second process.
import type { Loaded, LoadOptions } from "../../adventure/load.ts";
import type { Job } from "../../analysis/job.ts";
import { lint } from "../../analysis/lint/lint.ts";
import { diceOdds, ruleOdds } from "../../analysis/odds.ts";
import { simulate } from "../../analysis/simulate.ts";
import { solve } from "../../analysis/solver/solve.ts";
import { typedCount } from "../../editing/form.ts";
import { Objection } from "../../editing/plan.ts";
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { System } from "../../kernel/system.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { host } from "../api/host.ts";
import { loadAny } from "./loading.ts";
import { diceReport, ruleReport, simulationReport, solutionReport } from "./reports.ts";
import { tally } from "./words.ts";

/** The fields are as they were typed. */
export interface Request {
  readonly type: "lint" | "solve" | "simulate" | "odds";
  readonly path: string;
  readonly ruleset?: string;
  readonly runs?: string;
  /** A rule, or dice. */
  readonly rule?: string;
  /** A sheet and a rule's arguments, as in `SKILL=9, dc=15`. */
  readonly values?: string;
}

const DEFAULT_RUNS = 1000;
const STAGES = { exploring: "Exploring states", solving: "Working out endings", playing: "Playing" };

function valuesIn(text: string): [string, string | number][] {
  return text.split(",").flatMap((part) => {
    if (part.trim() === "") return [];
    const [, key, value = ""] = /^\s*([^=\s]+)\s*=\s*([^=]*\S)\s*$/.exec(part) ?? [];
    if (key === undefined)
      throw new Objection(`Write ${quote(part.trim())} as in SKILL=9, with commas between several.`);
    return [[key, Number.isNaN(Number(value)) ? value : Number(value)]];
  });
}

/** The engine reports a value that is not a number. */
const sheetOf = (values: [string, string | number][]) =>
  values.length > 0 ? (Object.fromEntries(values) as Record<string, number>) : undefined;

function oddsReport(ruleset: Ruleset, rule: string, values: [string, string | number][]): object {
  const isRule = ruleset.rules.some(({ id }) => id === rule);
  if (!isRule && /^\d*d[\d%]/i.test(rule)) return diceReport(diceOdds(rule));
  const isStat = ([name]: [string, unknown]): boolean => ruleset.stats.some(({ key }) => key === name);
  const args = Object.fromEntries(values.filter((value) => !isStat(value)));
  return ruleReport(ruleOdds(ruleset, rule, { args, sheet: sheetOf(values.filter(isStat)) }));
}

/** One analysis, a slice at a time. */
export class Task {
  private running: Job<unknown> | undefined;
  private next: () => object | false;

  constructor(request: Request, systems: readonly System[]) {
    const open = (options: Omit<LoadOptions, "files">): Loaded =>
      loadAny(request.path, { files: host.files, systems, ruleset: request.ruleset?.trim() || undefined, ...options });
    this.next = () => this.begin(request, open);
  }

  /** The result; `{failure}` if there can be none; false until then. */
  advance(): object | false {
    try {
      return this.next();
    } catch (error) {
      if (error instanceof Fault || error instanceof Objection) return { failure: error.message };
      throw error;
    }
  }

  progress(): string {
    const progress = this.running?.progress;
    return progress ? `${STAGES[progress.stage]}: ${progress.done} of ${progress.total}…` : "";
  }

  stop(): void {
    this.running?.stop();
  }

  private begin(
    { type, runs = "", rule = "", values = "" }: Request,
    open: (options: Omit<LoadOptions, "files">) => Loaded,
  ): object | false {
    if (type === "lint") {
      const { diagnostics } = lint(open);
      return {
        words: diagnostics.length > 0 ? `${tally(diagnostics)} Click one to go there.` : "No problems.",
        diagnostics,
      };
    }
    const { program, diagnostics } = open({});
    if (!program) throw Fault.of(diagnostics.filter(({ severity }) => severity === "error").slice(0, 1));
    if (type === "odds") return oddsReport(program.ruleset, rule.trim(), valuesIn(values));
    const sheet = sheetOf(valuesIn(values));
    if (type === "solve") return this.follow(solve(program, { sheet }), solutionReport);
    const count = typedCount(runs, { key: "runs", label: "Runs", hint: "" }) || DEFAULT_RUNS;
    return this.follow(simulate(program, { runs: count, sheet }), simulationReport);
  }

  private follow<Result>(running: Job<Result>, report: (result: Result) => object): false {
    this.running = running;
    this.next = () => {
      const result = running.advance();
      return result !== undefined && report(result);
    };
    return false;
  }
}
