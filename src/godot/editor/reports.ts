// The results of analyses, as the dock lists them.
import type { DiceOdds, RuleOdds } from "../../analysis/odds.ts";
import type { Trail } from "../../analysis/player.ts";
import type { Simulation } from "../../analysis/simulate.ts";
import type { Whereabouts } from "../../analysis/solver/locks.ts";
import type { Solution } from "../../analysis/solver/solve.ts";
import { barrierWords, LIMIT_WORDS, percent, percentRange, placeWords } from "../../analysis/wording.ts";
import type { Diagnostic } from "../../kernel/diagnostics.ts";
import { plural } from "../../kernel/words.ts";

interface Row {
  readonly cells: readonly string[];
  /** Where a double click leads. */
  readonly passage?: string;
  readonly isProblem?: boolean;
}

const MOST_LISTED = 200;
const MOST_TOTALS = 2000;

export function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  return `${plural(errors, "error")} and ${plural(diagnostics.length - errors, "warning")}.`;
}

const trailWords = ({ choices, rolls }: Trail): string =>
  [choices.join(", "), rolls.length > 0 && `rolling ${rolls.join(" ")}`].filter(Boolean).join("; ");

function problemRow(what: string, found: Whereabouts & Trail & { readonly message: string }, chance = ""): Row {
  const how = `${found.message} After: ${trailWords(found) || "the start"}`;
  return { cells: [what, placeWords(found), chance, "", how], passage: found.passage, isProblem: true };
}

export function solutionReport({ complete, limits, states, endings, softLocks, faults }: Solution): object {
  const why = limits.map((limit) => (limit === "stopped" ? "it was stopped" : LIMIT_WORDS[limit])).join("; ");
  const verdict = complete ? "Complete" : `Incomplete, as ${why}`;
  const rows: Row[] = [
    ...softLocks.slice(0, MOST_LISTED).map((lock) => problemRow("Soft lock", lock)),
    ...faults.slice(0, MOST_LISTED).map((fault) => problemRow("Fault", fault)),
    ...Object.entries(endings).map(([id, { kind, random, randomAtMost, best, bestAtMost, walkthrough, barriers }]) => {
      const missed = complete ? `It cannot be reached.${barrierWords(barriers)}` : "No way was found.";
      const how = walkthrough ? trailWords(walkthrough) : missed;
      const cells = [`Ending: ${kind}`, id, percentRange(random, randomAtMost), percentRange(best, bestAtMost), how];
      return { cells, isProblem: !walkthrough };
    }),
  ];
  return { words: `${verdict}: ${plural(states, "state")}, ${plural(softLocks.length, "soft lock")}.`, rows };
}

export function simulationReport({
  runs,
  endings,
  intervals,
  length,
  coverage,
  deadliest,
  failures,
}: Simulation): object {
  const share = (hits: number): string => percent(hits / (runs || 1));
  const at = (what: string, passage: string, chance: string): Row => ({ cells: [what, passage, chance], passage });
  const rows: Row[] = [
    ...failures
      .slice(0, MOST_LISTED)
      .map((failure) => problemRow(`Run ${failure.kind}`, failure, share(failure.count))),
    ...Object.entries(endings).map(([id, hits]) => {
      const [low, high] = intervals[id] ?? [0, 1];
      return { cells: ["Ending", id, share(hits), "", `95% sure to lie within ${percentRange(low, high)}`] };
    }),
    ...deadliest.slice(0, 5).map(({ passage, deaths }) => at("Deadly", passage, share(deaths))),
    ...coverage.unvisited.slice(0, MOST_LISTED).map((passage) => at("Never seen", passage, share(0))),
  ];
  const seen = `${coverage.visited} of ${plural(coverage.passages, "passage")} seen`;
  return { words: `${plural(runs, "run")}, typically of ${plural(length.median, "choice")}; ${seen}.`, rows };
}

const pairs = (values: Readonly<Record<string, string | number>>): string =>
  Object.entries(values)
    .map(([key, value]) => `${key} ${value}`)
    .join(", ");

export function diceReport({ dice, mean, totals }: DiceOdds): object {
  const rows = totals.slice(0, MOST_TOTALS).map(
    ({ total, chance, atLeast }): Row => ({
      cells: [String(total), percent(chance), `At least this: ${percent(atLeast)}`],
    }),
  );
  return { words: `${dice} comes to ${Number(mean.toFixed(2))} on average.`, rows };
}

export function ruleReport({ rule, dice, args, success, bands, sheets }: RuleOdds): object {
  const percents = (chances: RuleOdds["bands"]): [string, string][] =>
    Object.entries(chances).map(([band, chance]) => [band, percent(chance)]);
  const bySheet = sheets.length > 1 ? sheets.slice(0, MOST_LISTED) : [];
  const rows: Row[] = [
    ...percents(bands).map((cells) => ({ cells })),
    ...bySheet.map((sheet) => ({
      cells: [`With ${pairs(sheet.stats)}`, percent(sheet.chance), pairs(Object.fromEntries(percents(sheet.bands)))],
    })),
  ];
  return { words: `${[rule, dice, pairs(args)].filter(Boolean).join(", ")}: ${percent(success)} to succeed.`, rows };
}
