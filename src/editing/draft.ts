import { type Files, openJson } from "../adventure/files.ts";
import type { Loaded } from "../adventure/load.ts";
import type { Path } from "../kernel/source.ts";
import type { Spot } from "../kernel/spot.ts";
import type { System } from "../kernel/system.ts";
import type { NameKind } from "../kernel/vocabulary/scope.ts";
import { loadBook } from "../play/content.ts";
import { builtinRuleset } from "../rules/builtin.ts";
import { readRuleset } from "../rules/ruleset.ts";
import type { Book } from "../story/book.ts";
import type { BookScope } from "../story/scope.ts";

/** A place where content names an item, a quest, a variable, a flag or a codeword. */
export interface Use {
  readonly kind: NameKind;
  readonly id: string;
  readonly at: Spot;
}

/** One scenario of a book: a campaign has one for each module. */
export interface Chapter {
  readonly at: Spot;
  readonly book: Book;
  readonly scope: BookScope;
}

export function isWithin(at: Spot, file: string, path: Path): boolean {
  const own = at.source.file === file ? at.path : undefined;
  return own !== undefined && path.every((key, index) => own[index] === key);
}

/** Remembers every path that is asked about, and the text of each file that is read. */
export class RecordedFiles implements Files {
  readonly paths = new Set<string>();
  readonly texts = new Map<string, string>();

  readonly readBytes: Files["readBytes"];

  constructor(private readonly files: Files) {
    this.readBytes = files.readBytes;
  }

  stat(path: string): ReturnType<Files["stat"]> {
    this.paths.add(path);
    return this.files.stat(path);
  }

  read(path: string): string {
    const text = this.texts.get(path) ?? this.files.read(path);
    this.texts.set(path, text);
    return text;
  }

  list(folder: string): readonly string[] {
    return this.files.list(folder);
  }
}

/** A book as its files stand, errors and all, with where each thing in it is written. It never changes. */
export class Draft {
  readonly files: RecordedFiles;
  readonly loaded: Loaded;
  readonly chapters: Chapter[] = [];
  readonly uses: Use[] = [];
  /** The text that names the book's ruleset. */
  rulesetName: Spot | undefined;
  /** The ruleset's file; absent when it is built in. */
  readonly rulesetAt: Spot | undefined;

  constructor(
    readonly path: string,
    private readonly disk: Files,
    readonly systems: readonly System[] = [],
    private readonly loader = loadBook,
  ) {
    const use = (kind: NameKind, id: string, at: Spot): void => void this.uses.push({ kind, id, at });
    this.files = new RecordedFiles(disk);
    this.loaded = loader(path, {
      files: this.files,
      systems,
      observer: {
        use,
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
    this.rulesetAt = builtinRuleset(String(this.rulesetName?.value)) ? undefined : this.findRuleset();
    if (this.rulesetAt) readRuleset(this.rulesetAt, systems, use);
  }

  /** The book at `path` as it would be if these files held these texts. */
  with(texts: ReadonlyMap<string, string>, path = this.path): Draft {
    const { disk } = this;
    const files: Files = {
      stat: (file) => texts.get(file)?.length ?? disk.stat(file),
      read: (file) => texts.get(file) ?? disk.read(file),
      list: (folder) => disk.list(folder),
    };
    return new Draft(path, files, this.systems, this.loader);
  }

  private findRuleset(): Spot | undefined {
    const candidates = [...this.files.texts].filter(([, text]) => text.includes('"resolutionRules"'));
    return candidates.map(([file]) => openJson(this.files, file, [])).find((at) => at?.has("resolutionRules"));
  }
}
