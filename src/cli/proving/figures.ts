// How chances, tables and progress look in a terminal.

import type { Trail } from "../../analysis/player.ts";
import { listText } from "../arguments.ts";
import { table } from "../layout.ts";
import { colours, print, safe } from "../terminal.ts";

const BAR_WIDTH = 30;
const REDRAW_MS = 100;

export function bar(share: number, width = BAR_WIDTH): string {
  const eighths = Math.round(Math.min(1, share) * width * 8);
  return "█".repeat(eighths >> 3) + (eighths % 8 > 0 ? "▏▎▍▌▋▊▉"[(eighths % 8) - 1] : "");
}

/** The first row is the heading. Columns whose index is in `left` are text; the others are figures. */
export function printTable(rows: readonly (readonly string[])[], left: readonly number[]): void {
  const [heading, ...lines] = table(rows, (column) => !left.includes(column));
  print([colours.bold(heading), ...lines].join("\n"));
}

/** A word as a POSIX shell would need it. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_.,:=/@+-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The options that make `play` follow a trail. */
export function trailOptions({ choices, rolls }: Trail): string {
  return safe(`--choices ${shellWord(listText(choices))}${rolls.length > 0 ? ` --rolls ${rolls.join(",")}` : ""}`);
}

/** One line on standard error that is redrawn in place, if that is a terminal. */
export class ProgressLine {
  private drawn = performance.now();

  draw(share: number, words: () => string): void {
    if (!process.stderr.isTTY || performance.now() - this.drawn < REDRAW_MS) return;
    this.drawn = performance.now();
    process.stderr.write(`\r${bar(share).padEnd(BAR_WIDTH, "·")} ${words()}\x1b[K`);
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }
}
