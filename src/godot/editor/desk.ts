// What the dock asks about the book that it has open. It runs in a second process, so every answer is plain data.
import type { Loaded } from "../../adventure/load.ts";
import { linksOf, plainText, waysOf } from "../../analysis/links.ts";
import { programWords } from "../../analysis/wording.ts";
import { Builder } from "../../editing/builder.ts";
import { CatalogEditor, type EntryKind } from "../../editing/catalog.ts";
import { type Chapter, Draft } from "../../editing/draft.ts";
import type { Typed } from "../../editing/form.ts";
import { type Graph, layOut } from "../../editing/layout.ts";
import type { Plan } from "../../editing/plan.ts";
import { Shelf } from "../../editing/shelf.ts";
import { findPassage, sitesOf } from "../../editing/sites.ts";
import { Trial, type TrialOptions, type TrialView } from "../../editing/trial.ts";
import type { Position } from "../../kernel/diagnostics.ts";
import type { System } from "../../kernel/system.ts";
import { plural } from "../../kernel/words.ts";
import { holdsMods } from "../../packs/discovery/places.ts";
import type { Book } from "../../story/book.ts";
import { host } from "../api/host.ts";
import { loadAny } from "./loading.ts";
import { type Measures, patchesOf } from "./patches.ts";
import { tally } from "./reports.ts";

type Reshaping = "setText" | "setOp" | "setValue" | "grow" | "remove";

export class Desk {
  private readonly shelf: Shelf;
  private draft: Draft | undefined;
  /** The book as the last plan leaves it, which saves reading it again if that plan is carried out. */
  private planned: Draft | undefined;
  /** Which of a campaign's modules is shown, from 0. */
  private shown = 0;
  private builder: Builder | undefined;
  private trial: Trial | undefined;

  constructor(
    private readonly path: string,
    systems: readonly System[],
    private readonly measures: Measures,
  ) {
    this.shelf = new Shelf(host.files, systems, loadAny);
  }

  /** Reads the book, and sums it up; nothing if it is as it was. It comes before any other question. */
  read(): object | undefined {
    const known = [this.planned, this.draft].find((draft) => draft?.files.isCurrent());
    this.planned = undefined;
    if (known && known === this.draft) return undefined;
    this.draft = known ?? new Draft(this.path, this.shelf);
    const { loaded, files, rulesetAt } = this.draft;
    const { program, ok, diagnostics } = loaded;
    const { books } = this;
    this.shown = Math.max(0, Math.min(this.shown, books.length - 1));
    const passages = books.reduce((sum, book) => sum + [...book.passages.keys()].length, 0);
    const about = program ? `${programWords(program)}: ${plural(passages, "passage")}. ` : "";
    return {
      ok,
      words: about + (ok ? "" : tally(diagnostics)),
      diagnostics,
      chapters: books.map(({ id }) => id),
      chapter: this.shown,
      sources: files.paths,
      texts: [...files.texts.keys()],
      rules: [...(program?.ruleset.rules ?? []), ...(program?.ruleset.portability?.semantics ?? [])].map(
        ({ id }) => id,
      ),
      builtinRuleset: !rulesetAt,
    };
  }

  /** The project's books, which no edit may break. */
  shelve(books: readonly string[]): void {
    this.shelf.books = books;
  }

  showChapter(index: number): void {
    this.shown = index;
  }

  graph(): Graph {
    return this.book ? layOut(this.book, linksOf(this.book)) : { nodes: [], columns: [] };
  }

  passageIds(): string[] {
    return [...(this.book?.passages.keys() ?? [])];
  }

  passage(id: string): object | undefined {
    const { book } = this;
    const passage = book?.passages.get(id);
    if (!book || !passage) return undefined;
    const targets = waysOf(passage, book).flatMap((way) => way.targets);
    const links = targets.map(({ to, kind, label }) => ({ to, label: label || kind }));
    return { title: plainText(passage.title) || id, text: plainText(passage.text), links };
  }

  /** The passage with this id, or else the next one after `current` that has these words. */
  find(words: string, current: string): string | undefined {
    const { book } = this;
    const ids = this.passageIds();
    if (words !== current && ids.includes(words)) return words;
    const after = ids.indexOf(current) + 1;
    return [...ids.slice(after), ...ids.slice(0, after)].find((id) => {
      const { title = [], text = [] } = book?.passages.get(id) ?? {};
      return `${id} ${plainText(title)} ${plainText(text)}`.toLowerCase().includes(words.toLowerCase());
    });
  }

  /** Where a passage is written: in this module, or failing that in another. */
  locate(id: string): Position | undefined {
    const { chapters } = this.current;
    const places = [...chapters.slice(this.shown, this.shown + 1), ...chapters].map((one) => findPassage(one, id));
    return places.find(Boolean)?.at("id").position;
  }

  /** A form's fields and entries, or why there is none. */
  catalog(kind: EntryKind): object {
    const form = this.catalogForm(kind);
    if (form) return { fields: form.fields(), entries: form.entries(), refusal: "" };
    return { fields: [], entries: [], refusal: this.refusal };
  }

  planEntry(kind: EntryKind, action: "create" | "update" | "delete" | "copyRuleset", id: string, typed: Typed): object {
    return this.patches(this.catalogForm(kind)?.[action](id, typed));
  }

  /** Lists a passage's sites, and opens the first of `wanted` that it has, or else its first. */
  openSite(passage: string, wanted: readonly string[]): object {
    const { chapter, builder: earlier } = this;
    const sites = chapter ? sitesOf(chapter, passage) : [];
    const site = wanted.flatMap((name) => sites.filter(({ label }) => label === name))[0] ?? sites[0];
    this.builder = chapter && site && new Builder(this.current, chapter, site, earlier);
    return {
      labels: sites.map(({ label }) => label),
      label: site?.label ?? "",
      note: chapter ? "Type a passage's id, or pick it in the Graph tab." : this.refusal,
      isNew: site?.isNew,
      isKept: this.builder?.typed === earlier?.typed,
      references: this.builder?.references,
      form: this.form(),
    };
  }

  reshape(method: Reshaping, args: never[]): object {
    const expression = this.builder?.expression;
    if (expression) Reflect.apply(expression[method], expression, args);
    return this.form();
  }

  fill(key: string, text: string): object {
    if (this.builder) this.builder.typed[key] = text;
    return this.form();
  }

  planSite(action: "plan" | "planRemoval"): object {
    return this.patches(this.builder?.[action](), this.builder?.draft);
  }

  startTrial(options: TrialOptions): TrialView {
    this.trial = new Trial(this.under(options.ruleset), this.shown, options);
    return this.trial.view();
  }

  reloadTrial(): TrialView | undefined {
    this.trial?.reload(this.under(this.trial.options.ruleset));
    return this.trial?.view();
  }

  move(...move: Parameters<Trial["move"]>): TrialView | undefined {
    this.trial?.move(...move);
    return this.trial?.view();
  }

  private get current(): Draft {
    return this.draft as Draft;
  }

  private get hasMods(): boolean {
    return holdsMods(host.files, this.path);
  }

  private get books(): Book[] {
    const { loaded, chapters } = this.current;
    return (loaded.program?.modules ?? chapters).map(({ book }) => book);
  }

  private get book(): Book | undefined {
    return this.books[this.shown];
  }

  /** The one that the forms edit. A mod has none, as one of its passages may be written in several files. */
  private get chapter(): Chapter | undefined {
    return this.hasMods ? undefined : this.current.chapters[this.shown];
  }

  /** Why there is none. */
  private get refusal(): string {
    return this.hasMods ? "Mods are edited in the Text tab." : "There is no story. See the Problems tab.";
  }

  private catalogForm(kind: EntryKind): CatalogEditor | undefined {
    return this.chapter && new CatalogEditor(this.current, this.chapter, kind);
  }

  private form(): object {
    const { builder } = this;
    if (!builder) return { inputs: [], problems: [] };
    const expression = builder.hasExpression() ? builder.expression : undefined;
    return {
      text: expression?.text(),
      rows: expression?.rows(),
      inputs: builder.inputs(),
      problems: builder.problems(),
    };
  }

  /** There is no plan if the form has gone since it was shown. */
  private patches(plan: Plan | undefined, from = this.current): object {
    this.planned = plan?.ok ? plan.draft : undefined;
    return patchesOf(plan, from, this.measures);
  }

  private under(ruleset: string): Loaded {
    const { loaded } = this.current;
    const { disk: files, systems } = this.shelf;
    return ruleset.trim() === "" ? loaded : loadAny(this.path, { files, systems, ruleset: ruleset.trim() });
  }
}
