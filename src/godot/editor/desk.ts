// What the dock asks about the book that it has open. `chapter` counts a campaign's modules from 0.
import type { Loaded } from "../../adventure/load.ts";
import { type Link, linksOf, plainText } from "../../analysis/links.ts";
import { Builder } from "../../editing/builder.ts";
import { CatalogEditor, type EntryKind } from "../../editing/catalog.ts";
import { type Chapter, Draft } from "../../editing/draft.ts";
import { type Graph, layOut } from "../../editing/layout.ts";
import { listed } from "../../editing/names.ts";
import { type Site, sitesOf } from "../../editing/sites.ts";
import { Trial, type TrialOptions } from "../../editing/trial.ts";
import type { Position } from "../../kernel/diagnostics.ts";
import type { System } from "../../kernel/system.ts";
import { holdsMods } from "../../packs/index.ts";
import type { Book } from "../../story/book.ts";
import { host } from "../api/host.ts";
import { loadAny } from "./loading.ts";
import { counted, tally } from "./words.ts";

export class Desk {
  private readonly draft: Draft;
  private readonly books: readonly Book[];
  /** None in a mod, where one passage may be written in several files. */
  private readonly editable: readonly Chapter[];
  private readonly links = new Map<Book, Link[]>();

  constructor(path: string, systems: readonly System[]) {
    this.draft = new Draft(path, host.files, systems, loadAny);
    const { chapters, loaded } = this.draft;
    this.editable = holdsMods(host.files, path) ? [] : chapters;
    this.books = (loaded.program?.modules ?? chapters).map(({ book }) => book);
  }

  summary(): object {
    const { loaded, path, files, rulesetAt } = this.draft;
    const ruleset = loaded.program?.ruleset;
    const passages = this.books.reduce((sum, book) => sum + [...book.passages.keys()].length, 0);
    const about = loaded.program
      ? `${loaded.program.name}: ${counted(passages, "passage")}, ${loaded.program.ruleset.id}. `
      : "";
    return {
      ok: loaded.ok,
      words: about + (loaded.ok ? "" : tally(loaded.diagnostics)),
      diagnostics: loaded.diagnostics,
      chapters: this.books.map(({ id }) => id),
      sources: [...files.paths],
      texts: [...files.texts.keys()],
      rules: [...(ruleset?.rules ?? []), ...(ruleset?.portability?.semantics ?? [])].map(({ id }) => id),
      builtinRuleset: !rulesetAt,
      whyReadOnly: holdsMods(host.files, path)
        ? "Mods are edited in the Text tab."
        : "There is no story to edit. See the Problems tab.",
    };
  }

  graph(chapter: number): Graph {
    const book = this.books[chapter];
    return book ? layOut(book, this.linksOf(book)) : { nodes: [], columns: [] };
  }

  passageIds(chapter: number): string[] {
    return [...(this.books[chapter]?.passages.keys() ?? [])];
  }

  passage(chapter: number, id: string): object | undefined {
    const book = this.books[chapter];
    const passage = book?.passages.get(id);
    if (!book || !passage) return undefined;
    const links = this.linksOf(book).flatMap(({ from, to, kind, label }) =>
      from === id ? { to, label: label || kind } : [],
    );
    return { title: plainText(passage.title) || id, text: plainText(passage.text), links };
  }

  /** The passage with this id, or else the next one after `current` that has these words. */
  find(chapter: number, words: string, current: string): string | undefined {
    const ids = this.passageIds(chapter);
    if (words !== current && ids.includes(words)) return words;
    const after = ids.indexOf(current) + 1;
    return [...ids.slice(after), ...ids.slice(0, after)].find((id) => {
      const { title = [], text = [] } = this.books[chapter]?.passages.get(id) ?? {};
      return `${id} ${plainText(title)} ${plainText(text)}`.toLowerCase().includes(words.toLowerCase());
    });
  }

  /** Where a passage is written: in this module, or failing that in another. */
  locate(chapter: number, id: string): Position | undefined {
    const { chapters } = this.draft;
    return [...chapters.slice(chapter, chapter + 1), ...chapters]
      .flatMap(({ at }) => listed(at.at("passages")))
      .find((passage) => passage.at("id").value === id)
      ?.at("id").position;
  }

  catalog(chapter: number, kind: EntryKind, others: readonly string[]): CatalogEditor | undefined {
    const shown = this.editable[chapter];
    return shown && new CatalogEditor(this.draft, shown, kind, others);
  }

  sites(chapter: number, passage: string): string[] {
    const shown = this.editable[chapter];
    return shown ? sitesOf(shown.at, passage).map(({ label }) => label) : [];
  }

  builder(chapter: number, passage: string, site: number): Builder {
    const shown = this.editable[chapter] as Chapter;
    return new Builder(this.draft, shown, sitesOf(shown.at, passage)[site] as Site);
  }

  trial(chapter: number, options: TrialOptions): Trial {
    return new Trial(this.under(options.ruleset), chapter, options);
  }

  reloadTrial(_chapter: number, trial: Trial): void {
    trial.reload(this.under(trial.options.ruleset));
  }

  private under(ruleset: string): Loaded {
    const { loaded, path, systems } = this.draft;
    return ruleset.trim() === "" ? loaded : loadAny(path, { files: host.files, systems, ruleset: ruleset.trim() });
  }

  private linksOf(book: Book): Link[] {
    const links = this.links.get(book) ?? linksOf(book);
    this.links.set(book, links);
    return links;
  }
}
