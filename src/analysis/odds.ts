// Exact distributions of dice, and of a ruleset's rules.
import { type Diagnostic, hasErrors, quote } from "../kernel/diagnostics.ts";
import { addends, type Expr, leaves } from "../kernel/expression/expr.ts";
import { Fault } from "../kernel/fault.ts";
import { Machine } from "../kernel/machine.ts";
import { NO_DICE } from "../kernel/random.ts";
import { type Source, sourceFromValue } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";
import { emptyState } from "../kernel/state.ts";
import { hint } from "../kernel/suggest.ts";
import { own } from "../kernel/value.ts";
import { BUILTIN_RULESETS, builtinRuleset } from "../rules/builtin.ts";
import { readCheck } from "../rules/check.ts";
import { bandChances, distribution } from "../rules/odds.ts";
import { Resolver } from "../rules/resolve.ts";
import type { Roll } from "../rules/roll.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { fillSheet, readSheet, type SheetInput } from "../rules/sheet.ts";
import type { SheetStat } from "../rules/stats.ts";
import { bookScope } from "../story/scope.ts";
import { EveryRoll } from "./solver/every-roll.ts";
import { tidy } from "./wording.ts";

const MOST_SHEETS = 100_000;

export interface DiceOdds {
  readonly dice: string;
  readonly mean: number;
  /** From the lowest total up. */
  readonly totals: readonly { readonly total: number; readonly chance: number; readonly atLeast: number }[];
}

export interface RuleOddsOptions {
  /** The rule's arguments or, for a portable check, its `attribute` and `difficulty`. */
  readonly args?: Readonly<Record<string, string | number>>;
  /** What it leaves out is averaged over every way that it can be rolled. */
  readonly sheet?: SheetInput;
}

export interface RuleOdds extends DiceOdds {
  readonly ruleset: string;
  readonly rule: string;
  readonly label: string;
  /** With the attribute that was assumed, where none was given. */
  readonly args: Readonly<Record<string, string | number>>;
  /** The chance of each band, by id. */
  readonly bands: Readonly<Record<string, number>>;
  /** The chance of any band that counts as success. */
  readonly success: number;
  /** The same for each way that the numbers which the rule reads can be rolled. */
  readonly sheets: readonly {
    readonly stats: Readonly<Record<string, number>>;
    readonly chance: number;
    readonly bands: Readonly<Record<string, number>>;
  }[];
}

const tooMany = (): Fault => new Fault("refused", "there are too many dice here to work through exactly.");

function read<T>(value: object, reader: (at: Spot) => T): T {
  const log: Diagnostic[] = [];
  const result = reader(new Spot(sourceFromValue(value, "", log) as Source, log));
  if (hasErrors(log)) throw new Fault("invalid-content", log.map(({ message }) => message).join(" "));
  return result;
}

function rollOf(check: object, ruleset: Ruleset): Roll {
  const scope = bookScope({ ruleset, systems: [] }, { passages: new Set(), catalog: undefined, kindsOf: () => [] });
  return read(check, (at) => readCheck(at, scope, ""))?.roll as Roll;
}

function totalsOf({ own: { dice: terms } }: Roll, dice: string, shift: number): DiceOdds {
  const chances = distribution(terms);
  if (!chances) throw tooMany();
  let above = 0;
  const totals = [...chances]
    .sort((a, b) => b.sum - a.sum)
    .map(({ sum, chance }) => {
      above += chance;
      return { total: sum + shift, chance: tidy(chance), atLeast: tidy(above) };
    });
  const mean = chances.reduce((so, { sum, chance }) => so + sum * chance, shift);
  return { dice, mean: Number(mean.toFixed(9)), totals: totals.reverse() };
}

const keysIn = (expr: Expr): string[] => leaves(expr).flatMap((leaf) => (leaf.op === "get" ? leaf.key : []));

/** The distribution of dice notation such as `4d6kh3+1`. Throws a `Fault` if it is anything else. */
export function diceOdds(notation: string): DiceOdds {
  const roll = rollOf({ expression: notation, target: 0 }, builtinRuleset(BUILTIN_RULESETS[0] as string) as Ruleset);
  const [name] = roll.own.terms.flatMap(({ value }) => keysIn(value));
  if (name !== undefined) throw new Fault("invalid-content", `${quote(name)} is neither dice nor a number.`);
  const machine = new Machine(emptyState(NO_DICE), new EveryRoll(false));
  return totalsOf(roll, notation, new Resolver(roll, { systems: [] }).lead(machine));
}

/** The check that a book would write for a rule or a semantic. */
function checkOf(
  ruleset: Ruleset,
  id: string,
  given: RuleOddsOptions["args"] = {},
): { check: object; args: RuleOdds["args"] } {
  const rule = ruleset.rules.find((known) => known.id === id);
  const semantics = ruleset.portability?.semantics.map((known) => known.id) ?? [];
  if (rule) {
    const open = rule.operands.filter(
      ({ type, ref, value }) => type === "attributeArg" && (own(given, ref) ?? value) === undefined,
    );
    const args = { ...Object.fromEntries(open.map(({ ref }) => [ref, ruleset.stats[0]?.key ?? ""])), ...given };
    return { check: { rule: id, args }, args };
  }
  if (semantics.includes(id)) {
    const { attribute = "prowess", difficulty = "standard", ...args } = given;
    return { check: { semantic: id, attribute, difficulty, args }, args: { attribute, difficulty, ...args } };
  }
  const known = [...ruleset.rules.map((each) => each.id), ...semantics];
  throw new Fault("invalid-content", `${quote(ruleset.id)} has no rule ${quote(id)}.${hint(id, known)}`);
}

/** Dice that roll each sheet once, as far as the stats in `wanted` tell them apart. */
function sheetDice(stats: readonly SheetStat[], wanted: readonly string[]): EveryRoll {
  const dice = new EveryRoll(false);
  const needed = new Set(wanted);
  for (const { key, start } of [...stats].reverse()) {
    if (needed.has(key)) for (const source of keysIn(start)) needed.add(source);
    else for (const { expr } of addends(start)) if (expr.op === "dice") dice.merge(expr.dice, () => 0);
  }
  return dice;
}

/** The chance of each band of a rule. Throws a `Fault` if the rule, its arguments or the sheet are wrong. */
export function ruleOdds(ruleset: Ruleset, rule: string, options: RuleOddsOptions = {}): RuleOdds {
  const { check, args } = checkOf(ruleset, rule, options.args);
  const roll = rollOf(check, ruleset);
  const sheet = options.sheet && read(options.sheet, (at) => readSheet(at, ruleset.stats, "strict"));
  const keys = [...roll.own.terms, ...(roll.against?.terms ?? [])].flatMap(({ value }) => keysIn(value));
  const stats = ruleset.stats.filter(({ key }) => keys.includes(key));
  const resolver = new Resolver(roll, { systems: [] });
  const dice = sheetDice(ruleset.stats, keys);
  const rows = new Map<string, { values: number[]; chance: number; bands: number[] }>();
  let tried = 0;
  do {
    const machine = new Machine(emptyState(NO_DICE), dice);
    fillSheet(machine, ruleset.stats, [sheet]);
    const chances = bandChances(resolver, machine);
    if (!chances || ++tried > MOST_SHEETS) throw tooMany();
    const values = stats.map(({ table, key }) => machine.state[table][key] as number);
    const chance = dice.chance + (rows.get(String(values))?.chance ?? 0);
    rows.set(String(values), { values, chance, bands: [...chances.values()] });
  } while (dice.next());

  const sheets = [...rows.values()].sort(
    (a, b) => a.values.map((value, index) => value - (b.values[index] as number)).find(Boolean) ?? 0,
  );
  const overall = roll.bands.map((_, band) =>
    sheets.reduce((sum, row) => sum + row.chance * (row.bands[band] as number), 0),
  );
  const named = (chances: readonly number[]): Record<string, number> =>
    Object.fromEntries(roll.bands.map(({ id }, band) => [id, tidy(chances[band] as number)]));
  return {
    ruleset: ruleset.id,
    rule,
    label: roll.label.text,
    args,
    bands: named(overall),
    success: tidy(overall.reduce((sum, chance, band) => sum + (roll.bands[band]?.success ? chance : 0), 0)),
    sheets: sheets.map(({ values, chance, bands }) => ({
      stats: Object.fromEntries(stats.map(({ key }, index) => [key, values[index] as number])),
      chance: tidy(chance),
      bands: named(bands),
    })),
    ...totalsOf(roll, roll.dice, 0),
  };
}
