// Nearly all of a long book is passages that a change does not touch. Folded away, they cost nothing to parse.
import { createScanner } from "jsonc-parser";
import type { Path } from "../kernel/source.ts";
import { isObject } from "../kernel/value.ts";
import { longest } from "./stretches.ts";

/** A list of passages in a file. A passage's text runs up to the next one's start, so the last is never folded. */
export interface PassageList {
  readonly path: Path;
  readonly items: readonly unknown[];
  readonly starts: readonly number[];
}

/** The passages of a list from `from` up to `to`, and where they stand in the text that is being folded. */
export interface Run {
  readonly list: PassageList;
  readonly from: number;
  readonly to: number;
  readonly start: number;
}

/** Searching for passages that have moved gives up after this many times the file's length. */
const MOST_SEARCHES = 12;

export const startOf = ({ starts }: PassageList, index: number): number => starts[index] as number;

/** The runs of the passages of `old` that stand unchanged in `text`, in order. */
export function unchangedRuns(old: string, lists: readonly PassageList[], text: string): Run[] {
  const runs: Run[] = [];
  let low = 0;
  let allowance = MOST_SEARCHES * text.length;

  function search(list: PassageList, from: number, to: number, high: number): void {
    if (from >= to || allowance < 0) return;
    const oldText = (first: number, end: number): string => old.slice(startOf(list, first), startOf(list, end));
    const stands = (shift: number, first: number, end: number): boolean => {
      const [start, stop] = [startOf(list, first) + shift, startOf(list, end) + shift];
      return start >= low && stop <= high && text.slice(start, stop) === oldText(first, end);
    };
    const middle = (from + to) >> 1;
    const moved = (): number | undefined => {
      allowance -= high - low;
      const found = text.slice(low, high).indexOf(oldText(middle, middle + 1));
      return found < 0 ? undefined : low + found - startOf(list, middle);
    };
    const shift = [0, text.length - old.length].find((usual) => stands(usual, middle, middle + 1)) ?? moved();
    if (shift === undefined) {
      search(list, from, middle, high);
      search(list, middle + 1, to, high);
      return;
    }
    const first = middle - longest(middle - from, (known, count) => stands(shift, middle - count, middle - known));
    const end = middle + longest(to - middle, (known, count) => stands(shift, middle + known, middle + count));
    const start = startOf(list, first) + shift;
    search(list, from, first, start);
    runs.push({ list, from: first, to: end, start });
    low = startOf(list, end) + shift;
    search(list, end, to, high);
  }

  for (const list of lists) search(list, 0, list.items.length - 1, text.length);
  return runs;
}

/** A text in which one short list item stands for each run. */
export class Folded {
  readonly text: string;
  private key = "folded";
  /** For each run: what it hides, and where its stand-in begins and ends. */
  private readonly folds: { hidden: string; start: number; end: number }[] = [];

  constructor(
    whole: string,
    readonly runs: readonly Run[],
  ) {
    const pieces: string[] = [];
    let done = 0;
    const hidden = runs.map(({ list, from, to, start }) => {
      pieces.push(whole.slice(done, start));
      done = start + startOf(list, to) - startOf(list, from);
      // The next passage keeps its indentation.
      while (" \t\r\n".includes(whole[done - 1] as string)) done--;
      return whole.slice(start, done);
    });
    const rest = whole.slice(done);
    while (runs.length > 0 && [...pieces, rest].some((piece) => piece.includes(this.key))) this.key += "_";
    let length = 0;
    const shown = pieces.map((piece, index) => {
      const part = `${piece}{"${this.key}":${index}},`;
      this.folds.push({ hidden: hidden[index] as string, start: length + piece.length, end: length + part.length });
      length += part.length;
      return part;
    });
    this.text = shown.join("") + rest;
  }

  /** The run that a parsed list item stands for, if it does. */
  runOf(item: unknown): Run | undefined {
    return isObject(item) && typeof item[this.key] === "number" ? this.runs[item[this.key] as number] : undefined;
  }

  /** Whether no comment or text that was left open has swallowed a stand-in. */
  isIntact(): boolean {
    const scanner = createScanner(this.text, false);
    return this.folds.every(({ start }) => {
      while (scanner.getPosition() < start) scanner.scan();
      return scanner.getPosition() === start;
    });
  }

  /** An offset here, as an offset in the whole text. */
  wholeOffset(offset: number): number {
    const before = this.folds.filter(({ end }) => end <= offset);
    return before.reduce((sum, { hidden, start, end }) => sum + hidden.length - (end - start), offset);
  }

  /** This text, after an edit, with the runs back in place. */
  unfold(edited: string): string {
    const standIn = new RegExp(`\\{"${this.key}":(\\d+)\\},`, "g");
    return this.runs.length === 0 ? edited : edited.replace(standIn, (_, index) => this.folds[index]?.hidden as string);
  }
}
