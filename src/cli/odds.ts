import { findRuleset } from "../adventure/rulesets.ts";
import { type DiceOdds, diceOdds, type RuleOdds, type RuleOddsOptions, ruleOdds } from "../analysis/odds.ts";
import { percent } from "../analysis/wording.ts";
import { type Diagnostic, hasErrors, listed, quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { nodeFiles } from "./files.ts";
import { bar, printTable } from "./proving/figures.ts";
import { DONE, print, printJson, safe } from "./terminal.ts";

interface Options extends RuleOddsOptions {
  readonly json?: boolean;
}

const MOST_ROWS = 40;

function printDice({ dice, mean, totals }: DiceOdds): void {
  const tallest = totals.reduce((most, { chance }) => Math.max(most, chance), 0);
  const likely = totals.filter(({ chance }) => totals.length <= MOST_ROWS || chance >= tallest / 1000);
  const shown = likely.filter((_, index) => index % Math.ceil(likely.length / MOST_ROWS) === 0);
  print(safe(`${dice}: ${totals[0]?.total} to ${totals.at(-1)?.total}, ${Number(mean.toFixed(3))} on average.`));
  const rows = shown.map(({ total, chance, atLeast }) => [
    String(total),
    percent(chance),
    percent(atLeast),
    bar(chance / tallest),
  ]);
  printTable([["Total", "Chance", "At least", ""], ...rows], [3]);
  if (shown.length < totals.length) print(`These are ${shown.length} of ${totals.length} totals; --json has them all.`);
}

function printRule(odds: RuleOdds): void {
  const { label, ruleset, args, bands, sheets } = odds;
  const [first] = sheets;
  const fixed = Object.entries({ ...args, ...(sheets.length === 1 && first?.stats) }).map(
    ([key, value]) => `, ${key} ${value}`,
  );
  print(safe(`${label} (${ruleset}${fixed.join("")})${sheets.length > 1 ? ", over every rolled sheet" : ""}:`));
  const rows = Object.entries(bands).map(([id, chance]) => [id, percent(chance), bar(chance)]);
  printTable([["Band", "Chance", ""], ...rows], [0, 2]);
  print();
  if (first && sheets.length > 1 && sheets.length <= MOST_ROWS) {
    const heading = [...Object.keys(first.stats), "Sheets", ...Object.keys(bands)];
    const bySheet = sheets.map((row) => [
      ...Object.values(row.stats).map(String),
      ...[row.chance, ...Object.values(row.bands)].map(percent),
    ]);
    printTable([heading, ...bySheet], []);
    print();
  }
  printDice(odds);
}

function oddsOf(subject: string, rule: string | undefined, options: Options): DiceOdds | RuleOdds {
  const log: Diagnostic[] = [];
  const ruleset = findRuleset(subject, { file: "", log }, nodeFiles, []);
  if (!ruleset && rule === undefined && nodeFiles.stat(subject) === undefined) return diceOdds(subject);
  if (log[0]?.code === "unknown-ruleset") throw new Fault("invalid-content", log[0].message);
  if (!ruleset || hasErrors(log)) throw Fault.of(log);
  if (rule !== undefined) return ruleOdds(ruleset, rule, options);
  throw new Fault(
    "invalid-content",
    `name one of the rules of ${quote(ruleset.id)}: ${listed(ruleset.rules.map(({ id }) => id))}.`,
  );
}

export async function run(subject: string, rule: string | undefined, options: Options): Promise<number> {
  const odds = oddsOf(subject, rule, options);
  if (options.json) printJson(odds);
  else if ("bands" in odds) printRule(odds);
  else printDice(odds);
  return DONE;
}
