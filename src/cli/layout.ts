// Text in a terminal's columns.
import { eastAsianWidth } from "get-east-asian-width";
import { safe } from "./terminal.ts";

const [ESCAPE, NEWLINE, SPACE, FIRST_MARK, JOINER] = [0x1b, 0x0a, 0x20, 0x300, 0x200d];
/** One long cell must not push the other rows' columns off the screen. */
const WIDEST_COLUMN = 40;

const widths = new Map<number, number>();

function columnsOf(code: number): number {
  if (code < FIRST_MARK) return 1;
  let width = widths.get(code);
  if (width === undefined) {
    width = /[\p{Mn}\p{Me}\p{Cf}]/u.test(String.fromCodePoint(code)) ? 0 : eastAsianWidth(code);
    widths.set(code, width);
  }
  return width;
}

const widthOf = (text: string): number =>
  [...text].reduce((sum, one) => sum + columnsOf(one.codePointAt(0) as number), 0);

/**
 * Breaks lines at spaces, before the wide letters of scripts that use no spaces, or else where they are full. It reads
 * the text once, since a passage may be as long as a file. The only escapes in it are colours: see `safe`.
 */
export function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  // Where this line starts and where the next best could, and the columns used since each.
  let [start, cut, sinceStart, sinceCut] = [0, 0, 0, 0];
  for (let at = 0, code = 0; at < text.length; at += code > 0xffff ? 2 : 1) {
    const joined = code === JOINER;
    code = text.codePointAt(at) as number;
    if (code === ESCAPE) {
      at = Math.max(at, text.indexOf("m", at));
      continue;
    }
    const width = code === NEWLINE ? 0 : columnsOf(code);
    if (code === NEWLINE || (code !== SPACE && width > 0 && sinceStart + width > columns)) {
      const here = code === NEWLINE || cut === start || (width > 1 && !joined);
      lines.push(text.slice(start, here ? at : cut).trimEnd());
      start = cut = here ? at + (code === NEWLINE ? 1 : 0) : cut;
      sinceStart = here ? 0 : sinceCut;
    }
    if (code === SPACE || (width > 1 && !joined && sinceStart > 0)) {
      cut = code === SPACE ? at + 1 : at;
      sinceCut = 0;
    }
    sinceStart += width;
    if (code !== SPACE) sinceCut += width;
  }
  lines.push(text.slice(start).trimEnd());
  return lines;
}

/** Rows in aligned columns. A cell is content's text, so it is kept to one harmless line. */
export function table(rows: readonly (readonly string[])[], isFigure = (_column: number) => false): string[] {
  const cells = rows.map((row) => row.map((cell) => safe(cell).replace(/\s/g, " ")));
  const most: number[] = [];
  for (const row of cells)
    for (const [at, cell] of row.entries()) most[at] = Math.max(most[at] ?? 0, Math.min(widthOf(cell), WIDEST_COLUMN));
  const padded = (cell: string, at: number): string => {
    const gap = " ".repeat(Math.max(0, (most[at] as number) - widthOf(cell)));
    return isFigure(at) ? gap + cell : cell + gap;
  };
  return cells.map((row) => row.map(padded).join("  ").trimEnd());
}
