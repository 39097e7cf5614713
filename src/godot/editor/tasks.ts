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
import { figure } from "../../kernel/words.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { host } from "../api/host.ts";
import { loadAny } from "./loading.ts";
import { diceReport, ruleReport, simulationReport, solutionReport, tally } from "./reports.ts";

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
const SLICE_MS = 200;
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
  private result: object | false = false;
  private next: () => object | false;

  constructor(request: Request, systems: readonly System[]) {
    const open = (options: Omit<LoadOptions, "files">): Loaded =>
      loadAny(request.path, { files: host.files, systems, ruleset: request.ruleset?.trim() || undefined, ...options });
    this.next = () => this.begin(request, open);
  }

  /** Works for a while. Gives the result, `{failure}` if there can be none, or until then `{progress}`. */
  advance(): object {
    const until = Date.now() + SLICE_MS;
    try {
      do this.result ||= this.next();
      while (!this.result && Date.now() < until);
    } catch (error) {
      if (!(error instanceof Fault || error instanceof Objection)) throw error;
      this.result = { failure: error.message };
    }
    if (this.result) return this.result;
    const { stage, done, total } = (this.running as Job<unknown>).progress;
    return { progress: `${STAGES[stage]}: ${figure(done)} of ${figure(total)}…` };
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
    const count = typedCount(runs, { label: "Runs" }) || DEFAULT_RUNS;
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
