import type { Diagnostic, Position } from "../kernel/diagnostics.ts";
import { Offsets } from "../kernel/offsets.ts";
import { once } from "../kernel/once.ts";
import { type Focus, lineStarts, type Path, positions, type Source, sourceFromText } from "../kernel/source.ts";
import { isObject } from "../kernel/value.ts";
import { Folded, type PassageList, type Run, startOf, unchangedRuns } from "./folding.ts";
import { editJson, type Write } from "./json-edit.ts";

export const leadsInto = (path: Path, above: Path): boolean => above.every((key, index) => path[index] === key);

/** Each list of passages in some content, which for a campaign may be several. */
function listsIn(value: unknown, path: Path = []): [Path, unknown[]][] {
  if (Array.isArray(value)) {
    if (path[path.length - 1] === "passages") return [[path, value]];
    return value.flatMap((item, index) => listsIn(item, [...path, index]));
  }
  return isObject(value) ? Object.entries(value).flatMap(([key, inner]) => listsIn(inner, [...path, key])) : [];
}

/** Puts the runs' passages back into the parsed value of a folded text. Nothing, if one is not in its old list. */
function restoreLists(value: unknown, folded: Folded, offsets: () => Offsets): PassageList[] | undefined {
  let restored = 0;
  const lists = listsIn(value).map(([path, items]) => {
    const starts: number[] = [];
    items.splice(0).forEach((item, index) => {
      const run = folded.runOf(item);
      if (!run || JSON.stringify(run.list.path) !== JSON.stringify(path)) {
        items.push(item);
        starts.push(folded.wholeOffset(offsets().of([...path, index], undefined)));
        return;
      }
      restored++;
      const shift = run.start - startOf(run.list, run.from);
      for (let old = run.from; old < run.to; old++) {
        items.push(run.list.items[old]);
        starts.push(startOf(run.list, old) + shift);
      }
    });
    return { path, items, starts };
  });
  return restored === folded.runs.length ? lists.sort((a, b) => (a.starts[0] ?? 0) - (b.starts[0] ?? 0)) : undefined;
}

/** A JSON file that knows where its passages stand, so that parsing, locating and editing cost only what they touch. */
export class JsonFile implements Source {
  private readonly position: (offset: number) => Position;
  private readonly passageOffsets = new Map<number, Offsets>();
  /** All but the passages. */
  private readonly frame = once(() => {
    const folded = this.foldedFor([]);
    return { folded, offsets: new Offsets(folded.text) };
  });

  private constructor(
    readonly file: string,
    private readonly raw: string,
    private readonly text: string,
    readonly value: unknown,
    private readonly lists: readonly PassageList[],
  ) {
    this.position = positions(file, text);
  }

  /** Does what `sourceFromText` does. Passages that are as in `earlier`, which had no mistake, are the same objects. */
  static parse(raw: string, file: string, log: Diagnostic[], earlier?: JsonFile): JsonFile | undefined {
    if (raw === earlier?.raw) return earlier;
    const mark = raw.startsWith("\ufeff") ? "\ufeff" : "";
    const text = raw.slice(mark.length);
    const folded = new Folded(text, earlier ? unchangedRuns(earlier.text, earlier.lists, text) : []);
    const found: Diagnostic[] = [];
    const source = sourceFromText(mark + folded.text, file, found);
    const offsets = once(() => new Offsets(folded.text));
    const lists = source && restoreLists(source.value, folded, offsets);
    if (source ? !lists : !folded.isIntact()) return JsonFile.parse(raw, file, log);
    const [starts, position] = [once(() => lineStarts(folded.text)), positions(file, text)];
    for (const mistake of found) {
      const offset = (starts()[mistake.line - 1] as number) + mistake.column - 1;
      log.push({ ...mistake, ...position(folded.wholeOffset(offset)) });
    }
    return lists && new JsonFile(file, raw, text, source?.value, lists);
  }

  locate(path: Path, focus: Focus): Position {
    const { list, index } = this.passageAt(path) ?? {};
    if (!list || index === undefined || index === list.items.length - 1) {
      const { folded, offsets } = this.frame();
      return this.position(folded.wholeOffset(offsets.of(this.pathIn(folded, path), focus)));
    }
    const start = startOf(list, index);
    const offsets = this.passageOffsets.get(start) ?? new Offsets(this.text.slice(start, startOf(list, index + 1)));
    this.passageOffsets.set(start, offsets);
    return this.position(start + offsets.of(path.slice(list.path.length + 1), focus));
  }

  /** The file's text after some writes, with its byte-order mark. */
  edited(writes: readonly Write[]): string {
    const folded = this.foldedFor(writes.map(({ path }) => path));
    const moved = writes.map((write) => ({ ...write, path: this.pathIn(folded, write.path) }));
    return this.raw.slice(0, this.raw.length - this.text.length) + folded.unfold(editJson(folded.text, moved));
  }

  private passageAt(path: Path): { list: PassageList; index: number } | undefined {
    const list = this.lists.find((known) => leadsInto(path, known.path));
    const index = list && path[list.path.length];
    return list && typeof index === "number" ? { list, index } : undefined;
  }

  /** With every passage folded away that none of `paths` leads into. */
  private foldedFor(paths: readonly Path[]): Folded {
    const passages = paths.flatMap((path) => this.passageAt(path) ?? []);
    const runs = this.lists.flatMap((list) => {
      const open = [...passages.flatMap((at) => (at.list === list ? at.index : [])), list.items.length - 1];
      return open
        .sort((a, b) => a - b)
        .flatMap((to, n): Run[] => {
          const from = (open[n - 1] ?? -1) + 1;
          return from < to ? [{ list, from, to, start: startOf(list, from) }] : [];
        });
    });
    return new Folded(this.text, runs);
  }

  private pathIn({ runs }: Folded, path: Path): Path {
    const at = this.passageAt(path);
    if (!at) return path;
    const before = runs.filter(({ list, to }) => list === at.list && to <= at.index);
    const index = before.reduce((left, { from, to }) => left - (to - from - 1), at.index);
    return path.map((key, depth) => (depth === at.list.path.length ? index : key));
  }
}
