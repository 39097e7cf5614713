// Triggers that are meant for a wound, but also take the place of defeat.

import type { Module } from "../../adventure/module.ts";
import { quote } from "../../kernel/diagnostics.ts";
import { addends, type Expr, leaves } from "../../kernel/expression/expr.ts";
import { clamp } from "../../kernel/value.ts";
import type { Effect } from "../../kernel/vocabulary/effects.ts";
import { tableOf } from "../../kernel/vocabulary/effects.ts";
import { CAP_TABLES, type Stat } from "../../kernel/vocabulary/scope.ts";
import type { Check } from "../../rules/check.ts";
import { signed, sumRanges } from "../../rules/range.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Book, Enemy, Trigger } from "../../story/book.ts";
import { LOSING_KINDS } from "../../story/watch.ts";
import { passagesOf } from "../content.ts";
import type { Spots } from "./spots.ts";
import { type Lookup, mayBe, rangeOf } from "./values.ts";

/** Effects that apply with no look at the triggers between them. In a fight, `enemy` is who is being fought. */
interface Blow {
  readonly effects: readonly Effect[];
  readonly enemy?: Enemy;
}

type Steplike = { readonly effects: readonly Effect[]; readonly check?: Check } | undefined;

function blowsOfStep(step: Steplike): Blow[] {
  if (!step) return [];
  const { effects, check } = step;
  const after = check?.outcomes.map((outcome) => [...check.roll.post, ...(outcome?.effects ?? [])]) ?? [];
  return [effects, ...after].map((some) => ({ effects: some }));
}

/** A fight with a route for losing it gives its own answer to defeat, and is left out. */
function blowsIn(book: Book, { round, defeat }: Ruleset): Blow[] {
  const rounds = round ? [...round.moves, { effects: [], check: round.reply }].flatMap(blowsOfStep) : [];
  const passages = passagesOf(book);
  const fought = passages.flatMap(({ encounter }) => (encounter && !encounter.lose?.route ? encounter.enemies : []));
  const steps = passages.flatMap(({ onEnter, check, choices, encounter }): Steplike[] => [
    { effects: onEnter, check },
    ...choices,
    encounter?.win,
    encounter?.escape,
  ]);
  return [
    ...fought.flatMap((enemy) => rounds.map(({ effects }) => ({ effects, enemy }))),
    // Some rulesets know defeat only in a fight.
    ...(defeat ? [...steps, ...book.actions, ...book.triggers].flatMap(blowsOfStep) : []),
  ];
}

const reads = (expr: Expr, table: string, key: string): boolean =>
  leaves(expr).some((leaf) => leaf.op === "get" && leaf.table === table && leaf.key === key);

/** How far a blow can move a number towards the brink. */
function forceOf(
  { effects, enemy }: Blow,
  { stat, fatal, sign }: Brink,
  lookup: Lookup,
  stats: readonly Stat[],
): number {
  let force = 0;
  for (const effect of effects) {
    if (!("table" in effect) || effect.table !== stat.table || effect.key !== stat.key) continue;
    const ranges = addends(effect.value).map(({ expr, negative }) => {
      // A hero who is alive has a maximum above the brink, so healing to it is no blow.
      if (reads(expr, CAP_TABLES[stat.table], stat.key)) return signed([fatal + 1, Infinity], negative);
      const figure = expr.op === "slot" ? enemy?.figures.find(([key]) => key === expr.name)?.[1] : undefined;
      return signed(rangeOf(figure ?? expr, lookup, stats), negative);
    });
    const [, most] = signed(sumRanges(ranges), sign < 0);
    if (effect.op !== "set") force += Math.max(most, 0);
    // A round that sets the number is going back over its own last blow.
    else if (!enemy && most >= sign * fatal) return Infinity;
  }
  return force;
}

/** The kind of the ending that a trigger leads straight to. */
function endingOf({ route }: Trigger, { passages }: Book): string | undefined {
  return route?.goto === undefined || route.call !== undefined ? undefined : passages.get(route.goto)?.ending?.kind;
}

/** Where a number becomes fatal, and the direction from which it comes there. */
interface Brink {
  readonly stat: Stat;
  readonly fatal: number;
  readonly sign: number;
}

const conjuncts = (test: Expr): readonly Expr[] => (test.op === "and" ? test.args.flatMap(conjuncts) : [test]);

/** Nothing, unless the trigger holds on both sides of the brink, and the hero can go over it before it has fired. */
function brinkOf(
  trigger: Trigger,
  book: Book,
  ruleset: Ruleset,
  stat: Stat,
  lost: Expr,
  lookup: Lookup,
): Brink | undefined {
  const { when, route } = trigger;
  const may = (test: Expr, wanted: boolean, value: number): boolean =>
    mayBe(test, wanted, () => undefined, [{ ...stat, min: value, max: value }, ...ruleset.stats]);
  // Conditions change only around the numbers that are written in them.
  const values = [when, lost]
    .flatMap(leaves)
    .flatMap((leaf) => (leaf.op === "const" && typeof leaf.value === "number" ? [leaf.value] : []))
    .flatMap((value) => [value - 1, value, value + 1])
    .filter((value) => clamp(value, stat) === value);
  const alive = values.filter((value) => !may(lost, true, value));
  const fatal = values.find((value) => may(lost, true, value) && alive.some((near) => Math.abs(near - value) === 1));
  if (fatal === undefined || !may(when, true, fatal) || !alive.some((value) => may(when, true, value)))
    return undefined;
  const earlier = book.triggers.slice(0, book.triggers.indexOf(trigger));
  const revives = (effect: Effect): boolean =>
    "table" in effect && effect.table === stat.table && effect.key === stat.key;
  const answers = (other: Trigger): boolean =>
    endingOf(other, book) !== undefined || (!other.once && other.effects.some(revives));
  if (earlier.some((other) => answers(other) && !may(other.when, false, fatal))) return undefined;

  const brink = { stat, fatal, sign: Math.sign(fatal - (alive[0] as number)) };
  const own = conjuncts(when).filter((part) => reads(part, stat.table, stat.key));
  const armed = alive.filter((value) => own.some((part) => may(part, false, value)));
  const gap = Math.min(...armed.map((value) => Math.abs(value - fatal)));
  const blows = blowsIn(book, ruleset).map((blow) => ({ ...blow, force: forceOf(blow, brink, lookup, ruleset.stats) }));
  const meetsTheRest = (effect: Effect): boolean =>
    "key" in effect && effect.key !== stat.key && reads(when, tableOf(effect), effect.key);
  const sudden = blows.some(({ force, effects }) => force >= gap || (force > 0 && effects.some(meetsTheRest)));
  // A call waits for the player's next turn outside a fight, so blows add up before it.
  const gradual = blows.reduce((sum, { force, enemy }) => sum + (enemy && force > 0 ? Infinity : force), 0) >= gap;
  return sudden || (route?.call !== undefined && gradual) ? brink : undefined;
}

export function checkWounds(module: Module, ruleset: Ruleset, lookup: Lookup, spots: Spots): void {
  const { book } = module;
  const lost = ruleset.defeat ?? ruleset.round?.lost;
  for (const [index, trigger] of book.triggers.entries()) {
    if (!lost || !trigger.route || LOSING_KINDS.includes(endingOf(trigger, book) ?? "")) continue;
    for (const stat of ruleset.stats) {
      const watched = [lost, trigger.when].every((test) => reads(test, stat.table, stat.key));
      const brink = watched && brinkOf(trigger, book, ruleset, stat, lost, lookup);
      if (!brink) continue;
      const { fatal, sign } = brink;
      const living = quote(`${stat.key} ${sign < 0 ? ">" : "<"} ${fatal}`);
      const message =
        `${stat.key} can come to ${fatal} before this trigger has fired, and its route then replaces defeat. ` +
        `Add the condition ${living}, and give ${fatal} a trigger of its own if play should go on.`;
      spots.book(module)?.at("triggers").items()[index]?.at("conditions").report("cheats-defeat", message);
    }
  }
}
