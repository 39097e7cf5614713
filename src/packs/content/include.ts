import { folderOf, joinPath } from "../../adventure/files.ts";
import { type Diagnostic, diagnostic, type Position, quote } from "../../kernel/diagnostics.ts";
import { MAX_FILE_SIZE, MAX_NESTING } from "../../kernel/limits.ts";
import { lastUpTo } from "../../kernel/offsets.ts";
import { once } from "../../kernel/once.ts";
import { lineStarts, positions, readText } from "../../kernel/source.ts";
import type { ModFolder } from "../discovery/folder.ts";

/** A text file with its `${path}` includes put in place, and without a byte-order mark. */
export interface Expanded {
  readonly file: string;
  readonly text: string;
  /** The paths in the mod of the files that it includes, at any depth. */
  readonly included: ReadonlySet<string>;
  /** Where a line and column of `text`, both counted from 1, were written. */
  place(line: number, column: number): Position;
}

interface Piece {
  /** Where it starts in the expanded text. */
  readonly start: number;
  position(offset: number): Position;
}

interface Unfolded {
  readonly text: string;
  position(offset: number): Position;
}

/** A line that is a comment, a quotation mark, or a `${…}`. */
const TOKENS = /^[ \t]*(?:#|\/\/).*|\\.|"|[\r\n]|\$\{([^{}\r\n]{1,500})\}/gm;

class Expansion {
  readonly done = new Map<string, Unfolded | undefined>();
  private readonly open: string[] = [];

  constructor(
    private readonly folder: ModFolder,
    private readonly log: Diagnostic[],
  ) {}

  /** In quotes `${hero}` is far more likely a variable than hero.json, so there the suffix must be written. */
  private target(name: string, from: string, quoted: boolean): string | undefined {
    const paths = [joinPath(folderOf(from), name), name];
    for (const path of quoted ? paths : [...paths, ...paths.map((bare) => `${bare}.json`)]) {
      const found = this.folder.find(path);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  unfold(path: string): Unfolded | undefined {
    if (!this.done.has(path)) {
      this.open.push(path);
      this.done.set(path, this.read(path));
      this.open.pop();
    }
    return this.done.get(path);
  }

  private read(path: string): Unfolded | undefined {
    const file = this.folder.locationOf(path);
    const raw = this.folder.read(path, this.log);
    const own = raw === undefined ? undefined : readText(raw, file, this.log);
    if (own === undefined) return undefined;
    const written = positions(file, own);
    if (!own.includes("${")) return { text: own, position: written };
    const refuse = (message: string, offset: number): undefined =>
      void this.log.push(diagnostic("bad-include", message, written(offset)));
    const pieces: Piece[] = [{ start: 0, position: written }];
    let [text, taken, quoted] = ["", 0, false];
    for (const { 0: token, 1: name, index } of own.matchAll(TOKENS)) {
      if (token.length === 1) quoted = token === '"' && !quoted;
      if (name === undefined) continue;
      const target = this.target(name.trim(), path, quoted);
      if (target === undefined) {
        const isPath = /\/|\.(json|txt|scenario)\s*$/i.test(name) && !name.includes(":");
        if (!quoted && isPath) return refuse(`there is no file ${quote(name.trim())} to include.`, index);
        continue;
      }
      if (this.open.includes(target))
        return refuse(`the includes go round: ${[...this.open, target].join(" → ")}.`, index);
      if (this.open.length > MAX_NESTING) return refuse(`includes are nested more than ${MAX_NESTING} deep.`, index);
      const inner = this.unfold(target);
      if (!inner) return undefined;
      text += own.slice(taken, index);
      pieces.push({ start: text.length, position: inner.position });
      text += inner.text;
      if (text.length > MAX_FILE_SIZE)
        return refuse(`with its includes this is over ${MAX_FILE_SIZE >> 20} MiB.`, index);
      const resumed = index + token.length;
      pieces.push({ start: text.length, position: (offset) => written(resumed + offset) });
      taken = resumed;
    }
    const starts = pieces.map(({ start }) => start);
    const position = (offset: number): Position => {
      const piece = pieces[lastUpTo(starts, offset)] as Piece;
      return piece.position(offset - piece.start);
    };
    return { text: text + own.slice(taken), position };
  }
}

/** Reads a file of a mod. A `${name}` that names no file is left in the text, as a variable. */
export function expand(folder: ModFolder, path: string, log: Diagnostic[]): Expanded | undefined {
  const expansion = new Expansion(folder, log);
  const whole = expansion.unfold(path);
  if (!whole) return undefined;
  expansion.done.delete(path);
  const [file, included] = [folder.locationOf(path), new Set(expansion.done.keys())];
  const starts = once(() => lineStarts(whole.text));
  const place = (line: number, column: number): Position =>
    included.size === 0 ? { file, line, column } : whole.position((starts()[line - 1] ?? 0) + column - 1);
  return { file, text: whole.text, included, place };
}
