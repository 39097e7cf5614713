import type { Files } from "../adventure/files.ts";
import type { Diagnostic } from "../kernel/diagnostics.ts";
import type { System } from "../kernel/system.ts";
import { loadBook } from "../play/content.ts";
import type { Memory } from "../story/scope.ts";
import { JsonFile } from "./json-file.ts";
import { Passages } from "./passages.ts";
import { RecordedFiles } from "./recorded-files.ts";

/** Passages refer to no file, so finding a book's files reads none of them. */
const SKIM: Memory = {
  reader: () => () => ({ id: "", title: [], text: [], onEnter: [], routes: [], choices: [] }),
  names: () => [],
};

/** A project's books, and all that one reading of them can save the next. */
export class Shelf {
  readonly passages: Passages;
  /** The project's books, some of which may share a ruleset or a module. */
  books: readonly string[] = [];
  private readonly parsed = new Map<string, JsonFile>();
  private readonly skimmed = new Map<string, RecordedFiles>();

  constructor(
    readonly disk: Files,
    readonly systems: readonly System[] = [],
    readonly load = loadBook,
  ) {
    this.passages = new Passages(systems);
  }

  readonly parse = (text: string, file: string, log: Diagnostic[]): JsonFile | undefined => {
    const logged = log.length;
    const source = JsonFile.parse(text, file, log, this.parsed.get(file));
    if (source && log.length === logged) this.parsed.set(file, source);
    return source;
  };

  /** The books, but for the one at `own`, that read or look for one of these files. */
  sharing(files: readonly string[], own: string): string[] {
    return this.books.filter((book) => book !== own && this.pathsOf(book).some((path) => files.includes(path)));
  }

  private pathsOf(book: string): string[] {
    const known = this.skimmed.get(book);
    if (known?.isCurrent()) return known.paths;
    const files = new RecordedFiles(this.disk, undefined, this.parse);
    this.load(book, { files, systems: this.systems, observer: { memory: SKIM } });
    this.skimmed.set(book, files);
    return files.paths;
  }
}
