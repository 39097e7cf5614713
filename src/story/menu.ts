import { type Evaluator, type Linker, link } from "../kernel/expression/evaluate.ts";
import { allOf, leaves } from "../kernel/expression/expr.ts";
import { sharing } from "../kernel/expression/share.ts";
import type { Machine } from "../kernel/machine.ts";
import { type Dict, dict, freeze, type Json } from "../kernel/value.ts";
import { linkText, render, type Words } from "../kernel/vocabulary/render.ts";
import type { Move } from "../rules/move.ts";
import { linkStep, type Step } from "./step.ts";

/** A choice or an action as the player sees it, with the keys that its author left for the host. */
export interface ChoiceView {
  readonly id: string;
  readonly text: string;
  readonly available: boolean;
  /** Why it is locked; empty while it is available. */
  readonly reason: string;
  readonly [key: string]: Json | undefined;
}

/** What can be chosen at one moment. Offers are frozen, and shared whenever the same choices come up again. */
export interface Offer {
  readonly open: readonly ChoiceView[];
  /** The open choices and the locked ones, in the author's order. */
  readonly shown: readonly ChoiceView[];
  readonly moves: Readonly<Dict<Move>>;
  readonly steps: Readonly<Dict<Step>>;
  /** The step that is taken by itself, because nothing is open. */
  readonly fallback: Step | undefined;
}

export const NO_OFFER: Offer = freeze({ open: [], shown: [], moves: dict(), steps: dict(), fallback: undefined });

/** Offers are remembered by one bit for each test, up to this many tests and this many offers. */
const MOST_TESTS = 30;
const MOST_OFFERS = 64;

const linkTest = sharing(link);

interface Entry {
  readonly move: Move;
  readonly step: Step;
  readonly text: Words;
  readonly locked: Words | undefined;
  readonly visible: Evaluator | undefined;
  readonly open: Evaluator | undefined;
  /** How it was last shown, which most offers can use again. */
  view: ChoiceView | undefined;
}

/** A list of moves, ready to be offered. */
export class Menu {
  /** True when a system's condition is involved, whose answer may change without any command. */
  readonly volatile: boolean;
  /** How many tests tell its offers apart; -1 if they cannot be remembered. In QuickJS, `length` is a cache miss. */
  private readonly bits: number;
  private readonly tests: readonly Evaluator[];
  private readonly offers: Record<number, Offer | undefined>;
  private readonly entries: readonly Entry[];
  private room = MOST_OFFERS;

  constructor(moves: readonly Move[], linker: Linker) {
    this.entries = moves.map((move) => {
      const [visible, open] = move.locked ? [move.visible, move.when] : [allOf([move.visible, move.when])];
      return {
        move,
        step: linkStep(move, linker),
        text: linkText(move.text, linker),
        locked: move.locked && linkText(move.locked, linker),
        visible: visible && linkTest(visible, linker),
        open: open && linkTest(open, linker),
        view: undefined,
      };
    });
    this.tests = this.entries.flatMap(({ visible, open }) =>
      visible && open ? [visible, (m) => visible(m) && open(m)] : (visible ?? open ?? []),
    );
    // An array is the faster table, while it need not be large.
    this.offers = 2 ** this.tests.length <= MOST_OFFERS ? Array(2 ** this.tests.length).fill(undefined) : {};
    this.volatile = linker.systems.length > 0 && moves.some(asksSystem);
    const fixedText = this.entries.every(
      ({ text, locked }) => typeof text !== "function" && typeof locked !== "function",
    );
    this.bits = fixedText && !this.volatile && this.tests.length <= MOST_TESTS ? this.tests.length : -1;
  }

  offer(machine: Machine): Offer {
    let index = this.bits;
    if (index < 0) return this.build(machine);
    const tests = this.tests;
    let key = 0;
    while (index > 0) if ((tests[--index] as Evaluator)(machine)) key |= 1 << index;
    const known = this.offers[key];
    if (known !== undefined) return known;
    const offer = this.build(machine);
    if (this.room > 0) {
      this.offers[key] = offer;
      this.room--;
    }
    return offer;
  }

  has(id: string): boolean {
    return this.entries.some(({ move }) => move.id === id && !move.fallback);
  }

  private build(machine: Machine): Offer {
    const shown: ChoiceView[] = [];
    const moves = dict<Move>();
    const steps = dict<Step>();
    let fallback: Step | undefined;
    for (let index = 0; index < this.entries.length; index++) {
      const entry = this.entries[index] as Entry;
      const { move, step, visible, open } = entry;
      if (visible && !visible(machine)) continue;
      const available = !open || Boolean(open(machine));
      if (move.fallback) fallback ??= available ? step : undefined;
      if (move.fallback || steps[move.id]) continue;
      moves[move.id] = move;
      if (available) steps[move.id] = step;
      shown.push(viewOf(entry, available, machine));
    }
    const open = shown.filter(({ available }) => available);
    return {
      open: Object.freeze(open),
      shown: open.length === shown.length ? open : Object.freeze(shown),
      moves,
      steps,
      fallback: open.length === 0 ? fallback : undefined,
    };
  }
}

function viewOf(entry: Entry, available: boolean, machine: Machine): ChoiceView {
  const { move, view } = entry;
  const text = render(entry.text, machine);
  const reason = available ? "" : render(entry.locked ?? "", machine);
  if (view?.available === available && view.text === text && view.reason === reason) return view;
  entry.view = Object.freeze({ ...freeze(move.extras), id: move.id, text, available, reason });
  return entry.view;
}

function asksSystem({ when, text, locked = [] }: Move): boolean {
  const tests = [when, ...[...text, ...locked].map((fragment) => fragment.when)];
  return tests.some((test) => test && leaves(test).some(({ op }) => op === "system"));
}
