import { type Code, type Diagnostic, type Position, quote } from "../kernel/diagnostics.ts";
import { lineStarts, type Path, positions } from "../kernel/source.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Json } from "../kernel/value.ts";
import { Draft, isWithin } from "./draft.ts";
import type { Write } from "./json-edit.ts";
import type { JsonFile } from "./json-file.ts";
import { sharedEnds } from "./stretches.ts";

export interface FileChange {
  readonly file: string;
  /** Null for a file that does not exist yet. */
  readonly before: string | null;
  readonly after: string;
}

/** A place that stands in the way of an edit, and what is there. */
interface Obstacle extends Position {
  readonly message: string;
}

/** One undo step and the book as it will then be, or why there is none. Making a plan writes nothing. */
export type Plan =
  | { readonly ok: true; readonly title: string; readonly changes: readonly FileChange[]; readonly draft: Draft }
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

export const distinct = (obstacles: readonly Obstacle[]): Obstacle[] => [
  ...new Map(obstacles.map((obstacle) => [JSON.stringify(obstacle), obstacle])).values(),
];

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
  private readonly writes = new Map<string, { source: JsonFile; writes: Write[] }>();
  private readonly created = new Map<string, string>();

  constructor(readonly draft: Draft) {}

  /** Its path begins at `at`. */
  add(at: Spot, write: Write): void {
    const source = at.source as JsonFile;
    const writes = [...(this.writes.get(source.file)?.writes ?? []), { ...write, path: [...at.path, ...write.path] }];
    this.writes.set(source.file, { source, writes });
  }

  /** Writes below `at`. An index past a list's end appends, and `undefined` removes. */
  set(at: Spot, path: Path, value: Json | undefined): void {
    this.add(at, { path, value });
  }

  create(file: string, text: string): void {
    this.created.set(file, text);
  }

  /** Refuses an edit that would add an error to any book, or change what a bare name means. */
  finish(title: string): Plan {
    const { draft } = this;
    const changes: FileChange[] = [
      ...Array.from(this.created, ([file, after]) => ({ file, before: null, after })),
      ...Array.from(this.writes, ([file, { source, writes }]) => ({
        file,
        before: draft.files.read(file),
        after: source.edited(writes),
      })).filter(({ before, after }) => before !== after),
    ];
    if (changes.length === 0) return { ok: true, title, changes, draft };
    const texts = new Map(changes.map(({ file, after }) => [file, after]));
    const others = draft.shelf
      .sharing([...texts.keys()], draft.path)
      .map((path) => new Draft(path, draft.shelf, draft.files.texts));
    const edited = draft.with(texts);
    const obstacles = distinct([
      ...this.obstacles(draft, edited),
      ...others.flatMap((other) => this.obstacles(other, other.with(texts))),
    ]);
    if (obstacles.length > 0)
      throw new Objection(this.deleted === undefined ? WOULD_BREAK : inUse(this.deleted), obstacles);
    return { ok: true, title, changes, draft: edited };
  }

  private obstacles(before: Draft, after: Draft): Obstacle[] {
    const errors = newErrors(before, after);
    const found = errors.length > 0 ? errors : this.changedMeanings(before, after);
    const files = new Set(found.map(({ file }) => file));
    return [...files].flatMap((file) => {
      const placeOf = placesBefore(file, before.files.texts.get(file) ?? "", after.files.texts.get(file) ?? "");
      return found
        .filter((one) => one.file === file)
        .map((one) => ({ ...placeOf(one), message: (this.deleted !== undefined && one.path) || one.message }));
    });
  }

  private changedMeanings(before: Draft, after: Draft): (Obstacle & { path: string })[] {
    const known = before.names();
    const fresh = [...after.names()].flatMap(([key, name]) => (known.has(key) ? [] : name));
    const written = (at: Spot): boolean =>
      this.writes.get(at.source.file)?.writes.some(({ path }) => isWithin(at, at.source.file, path)) ?? false;
    return after
      .usesOf(fresh)
      .filter(({ at }) => !written(at))
      .map(({ id, at }) => ({
        ...at.position,
        path: at.trail,
        message: `${quote(id)} would come to mean something else here.`,
      }));
  }
}

/** A refused edit is never written, so a place in its text is given as the place in today's. */
function placesBefore(file: string, before: string, after: string): (place: Position) => Position {
  const [head, tail] = sharedEnds(before, after);
  const [starts, position] = [lineStarts(after), positions(file, before)];
  const linesLike = (text: string, line: string): number[] => {
    const found: number[] = [];
    for (let at = text.indexOf(line, head); at >= 0 && at < text.length - tail; at = text.indexOf(line, at + 1))
      found.push(at);
    return found;
  };
  return ({ line, column }) => {
    const start = starts[line - 1] ?? 0;
    const offset = start + column - 1;
    if (offset < head) return position(offset);
    if (offset >= after.length - tail) return position(offset + before.length - after.length);
    // Between two writes, it is on the line that reads the same.
    const words = after.slice(start, starts[line]);
    const twin = linesLike(before, words)[linesLike(after, words).indexOf(start)];
    return position(twin === undefined ? head : twin + column - 1);
  };
}

/** The plan of the edit that `write` makes. */
export function planned(draft: Draft, title: string, write: (edit: Edit) => void): Plan {
  try {
    const edit = new Edit(draft);
    write(edit);
    return edit.finish(title);
  } catch (error) {
    if (error instanceof Objection) return { ok: false, message: error.message, obstacles: error.obstacles };
    throw error;
  }
}
