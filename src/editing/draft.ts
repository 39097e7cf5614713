import type { Loaded } from "../adventure/load.ts";
import type { Path } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";
import type { NameKind, Scope } from "../kernel/vocabulary/scope.ts";
import { builtinRuleset } from "../rules/builtin.ts";
import { readRuleset } from "../rules/ruleset.ts";
import type { Book } from "../story/book.ts";
import type { BookScope } from "../story/scope.ts";
import { type JsonFile, leadsInto } from "./json-file.ts";
import { nameKey } from "./passages.ts";
import { RecordedFiles } from "./recorded-files.ts";
import type { Shelf } from "./shelf.ts";

/** An item, a quest, a variable, a flag or a codeword. */
export interface Name {
  readonly kind: NameKind;
  readonly id: string;
}

/** A place where content names one. */
export interface Use extends Name {
  readonly at: Spot;
  readonly scope: Scope | undefined;
}

/** One scenario of a book: a campaign has one for each module. */
export interface Chapter {
  readonly at: Spot;
  readonly book: Book;
  readonly scope: BookScope;
}

export const isWithin = (at: Spot, file: string, path: Path): boolean =>
  at.source.file === file && leadsInto(at.path, path);

/** A book as its files stand, errors and all, with where each thing in it is written. It never changes. */
export class Draft {
  readonly files: RecordedFiles;
  readonly loaded: Loaded;
  readonly chapters: Chapter[] = [];
  /** The text that names the book's ruleset. */
  rulesetName: Spot | undefined;
  /** The ruleset's file; absent when it is built in. */
  readonly rulesetAt: Spot | undefined;
  /** By the scope that they are used in. A character and a ruleset have none. */
  private readonly used = new Map<Scope | undefined, Map<string, Name>>();
  /** The uses of the names that are sought. */
  private readonly uses: Use[] = [];

  /** `texts` stand in for files on the disk. */
  constructor(
    readonly path: string,
    readonly shelf: Shelf,
    texts?: ReadonlyMap<string, string>,
    sought: readonly string[] = [],
  ) {
    const sources: JsonFile[] = [];
    this.files = new RecordedFiles(shelf.disk, texts, (text, file, log) => {
      const source = shelf.parse(text, file, log);
      if (source) sources.push(source);
      return source;
    });
    let reading = true;
    const use = (kind: NameKind, id: string, at: Spot, _access?: string, scope?: Scope): void => {
      // The scopes outlive the reading, and a name that a form merely tries out in one is not in use.
      if (!reading) return;
      const key = nameKey(kind, id);
      const names = this.used.get(scope) ?? new Map<string, Name>();
      if (!names.has(key)) this.used.set(scope, names.set(key, { kind, id }));
      if (sought.includes(key)) this.uses.push({ kind, id, at, scope });
    };
    this.loaded = shelf.load(path, {
      files: this.files,
      systems: shelf.systems,
      observer: {
        use,
        memory: shelf.passages.memory(sought),
        scenario: (at, book, scope) => void this.chapters.push({ at, book, scope }),
        rulesetName: (at) => {
          this.rulesetName = at;
        },
        character(at) {
          for (const kind of ["item", "var", "flag"] as const)
            for (const [id, item] of at.at(`${kind}s`).entries()) use(kind, id, item.pointing("key"));
        },
      },
    });
    const own = builtinRuleset(this.rulesetName?.written ?? "") ? [] : sources;
    this.rulesetAt = own.map((source) => new Spot(source, [])).find((at) => at.has("resolutionRules"));
    if (this.rulesetAt) readRuleset(this.rulesetAt, shelf.systems, (kind, id, at) => use(kind, id, at));
    reading = false;
  }

  /** This book as it would be if these files held these texts. */
  with(texts: Iterable<readonly [string, string]>): Draft {
    return new Draft(this.path, this.shelf, new Map([...this.files.texts, ...texts]));
  }

  /** The names in use, by `nameKey`. For a chapter, those of other modules are left out: each has its own catalog. */
  names(chapter?: Chapter): Map<string, Name> {
    return new Map([...this.used].flatMap(([scope, names]) => (this.counts(scope, chapter) ? [...names] : [])));
  }

  /** Each place where one of `names` is used. That takes reading the passages that use them again. */
  usesOf(names: readonly Name[], chapter?: Chapter): Use[] {
    const used = this.names(chapter);
    const sought = names.map(({ kind, id }) => nameKey(kind, id)).filter((key) => used.has(key));
    if (sought.length === 0) return [];
    const again = new Draft(this.path, this.shelf, this.files.texts, sought);
    return again.uses.filter(({ scope }) =>
      again.counts(scope, chapter && again.chapters[this.chapters.indexOf(chapter)]),
    );
  }

  private counts(scope: Scope | undefined, chapter: Chapter | undefined): boolean {
    return !chapter || !this.chapters.some((other) => other !== chapter && other.scope === scope);
  }
}
