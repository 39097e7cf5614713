import { type Code, type Diagnostic, type Position, quote } from "../kernel/diagnostics.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Json } from "../kernel/value.ts";
import { type Draft, isWithin } from "./draft.ts";
import { editJson, type Write } from "./json-edit.ts";

export interface FileChange {
  readonly file: string;
  /** Null for a file that does not exist yet. */
  readonly before: string | null;
  readonly after: string;
}

/** A place that stands in the way of an edit, and what is there. */
export interface Obstacle extends Position {
  readonly message: string;
}

/** One undo step, or why there is none. Making a plan writes nothing. */
export type Plan =
  | { readonly ok: true; readonly title: string; readonly changes: readonly FileChange[] }
  | { readonly ok: false; readonly message: string; readonly obstacles: readonly Obstacle[] };

/** Thrown while planning an edit that is not allowed. */
export class Objection {
  constructor(
    readonly message: string,
    readonly obstacles: readonly Obstacle[] = [],
  ) {}
}

const WOULD_BREAK = "That would leave the book with a mistake, so nothing was changed.";

export const inUse = (id: string): string => `${quote(id)} is still in use. Remove these references first.`;

export function obstacleAt(at: Spot): Obstacle {
  return { ...at.position, message: at.trail };
}

/** Warnings that mean a reference has lost what it referred to. */
const DANGLING: readonly Code[] = ["undeclared-operand", "bad-translation"];

/** The errors of `after` that `before` does not have. Their places move with an edit, so their words tell them apart. */
function newErrors(before: Draft, after: Draft): Diagnostic[] {
  const known = new Map<string, number>();
  for (const { message } of before.loaded.diagnostics) known.set(message, (known.get(message) ?? 0) + 1);
  return after.loaded.diagnostics.filter(({ severity, code, message }) => {
    const left = known.get(message) ?? 0;
    known.set(message, left - 1);
    return (severity === "error" || DANGLING.includes(code)) && left <= 0;
  });
}

/** Collects the writes of one edit. */
export class Edit {
  /** The id that the edit deletes, if it does. Whatever goes wrong is then a reference to it. */
  deleted: string | undefined;
  private readonly writes = new Map<string, Write[]>();
  private readonly created = new Map<string, string>();

  constructor(readonly draft: Draft) {}

  /** Writes below `at`. An index past a list's end appends, and `undefined` removes. */
  set(at: Spot, below: readonly (string | number)[], value: Json | undefined): void {
    const { file } = at.source;
    this.writes.set(file, [...(this.writes.get(file) ?? []), [[...at.path, ...below], value]]);
  }

  create(file: string, text: string): void {
    this.created.set(file, text);
  }

  /** Refuses an edit that would add an error to the book, or to one of `others`, or change what a bare name means. */
  finish(title: string, others: readonly string[]): Plan {
    const { draft } = this;
    const changes: FileChange[] = [
      ...Array.from(this.created, ([file, after]) => ({ file, before: null, after })),
      ...Array.from(this.writes, ([file, writes]) => {
        const before = draft.files.read(file);
        return { file, before, after: editJson(before, writes) };
      }).filter(({ before, after }) => before !== after),
    ];
    const texts = new Map(changes.map(({ file, after }) => [file, after]));
    const books = changes.length === 0 ? [] : [draft, ...others.map((path) => draft.with(new Map(), path))];
    const obstacles = books
      .filter((book) => changes.some(({ file }) => book.files.paths.has(file)))
      .flatMap((book) => this.obstacles(book, book.with(texts)));
    if (obstacles.length > 0)
      throw new Objection(this.deleted === undefined ? WOULD_BREAK : inUse(this.deleted), obstacles);
    return { ok: true, title, changes };
  }

  private obstacles(before: Draft, after: Draft): Obstacle[] {
    const errors = newErrors(before, after);
    const known = new Set(before.uses.map(({ kind, id }) => `${kind} ${id}`));
    const written = (at: Spot): boolean =>
      this.writes.get(at.source.file)?.some(([path]) => isWithin(at, at.source.file, path)) ?? false;
    const changed = after.uses.filter(({ kind, id, at }) => !known.has(`${kind} ${id}`) && !written(at));
    const found =
      errors.length > 0
        ? errors
        : changed.map(({ id, at }) => ({
            ...at.position,
            path: at.trail,
            message: `${quote(id)} would come to mean something else here.`,
          }));
    return found.map(({ file, line, column, path, message }) => ({
      file,
      ...lineBefore(before.files.texts.get(file) ?? "", after.files.texts.get(file) ?? "", line, column),
      message: (this.deleted !== undefined && path) || message,
    }));
  }
}

/** A refused edit is never written, so a place in its text is given as the place in today's. */
function lineBefore(before: string, after: string, line: number, column: number): Omit<Position, "file"> {
  const [old, now] = [before.split(/\r\n?|\n/), after.split(/\r\n?|\n/)];
  const linesLike = (lines: string[]): number[] =>
    lines.flatMap((text, index) => (text === now[line - 1] ? index + 1 : []));
  const twin = linesLike(old)[linesLike(now).indexOf(line)];
  if (twin !== undefined) return { line: twin, column };
  return { line: Math.min(line, old.length), column: 1 };
}

export function planned(make: () => Plan): Plan {
  try {
    return make();
  } catch (error) {
    if (error instanceof Objection) return { ok: false, message: error.message, obstacles: error.obstacles };
    throw error;
  }
}
