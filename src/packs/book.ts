// A gamebook as a mod's content: other mods' passages and patches go in as its files are opened.
import { type Files, joinPath } from "../adventure/files.ts";
import { type Loaded, type ReadOptions, readPath } from "../adventure/load.ts";
import { manifestShape } from "../adventure/manifest.ts";
import { localeFolder } from "../adventure/translations.ts";
import { Spot } from "../kernel/spot.ts";
import { isObject } from "../kernel/value.ts";
import { choiceShape } from "../rules/move.ts";
import { passageShape } from "../story/passage.ts";
import { scenarioShape } from "../story/scenario.ts";
import type { ConflictRecord } from "./content/conflicts.ts";
import { Draft } from "./content/draft.ts";
import { EVERY, wildcardsFirst } from "./content/entities.ts";
import type { Written } from "./content/read.ts";
import type { Mod } from "./discovery/manifest.ts";
import { linksAmong } from "./order.ts";
import type { ModSet } from "./set.ts";
import { asName, field, spelled } from "./spelling.ts";

/** The keys that say what a patch is for. `Scenario` narrows it to one scenario or module of a campaign. */
const ADDRESS = ["id", "scenario"];

interface ModdedBook extends Loaded {
  /** The book's parts as they were patched, by kind and then by id. */
  readonly drafts: ReadonlyMap<string, ReadonlyMap<string, Draft>>;
}

const idOf = (draft: Draft): string => asName(draft.peek("id")?.at.value ?? "");

const isWild = (id: string): boolean => id.split("/").includes(EVERY);

class Amendment {
  readonly drafts = new Map(["book", "scenario", "passage", "choice"].map((kind) => [kind, new Map<string, Draft>()]));
  readonly record: ConflictRecord;
  readonly definitions: readonly Written[];
  readonly patches: readonly Written[];
  readonly used = new Set<Written>();
  private readonly opened = new Map<string, Spot>();
  private readonly scenarios: string[] = [];

  constructor(
    set: ModSet,
    private readonly book: Mod,
  ) {
    const linked = linksAmong(set.mods);
    const others = set.mods.filter((mod) => mod.book !== undefined && mod !== book);
    const applies = ({ mod }: Written): boolean =>
      mod === book || linked(mod, book) || !others.some((other) => other === mod || linked(mod, other));
    const { definitions, patches } = set.contents.merged().forBooks;
    this.record = set.contents.record();
    this.definitions = definitions.filter(applies);
    this.patches = wildcardsFirst(patches.filter(applies), isWild);
  }

  /** A file may be opened twice, and must be patched once. */
  amend(at: Spot): Spot {
    const { file } = at.source;
    let amended = this.opened.get(file);
    if (!amended) {
      const draft = new Draft(at);
      this.search(draft, []);
      amended = this.definitions.length + this.patches.length > 0 ? draft.spot() : at;
      this.opened.set(file, amended);
    }
    return new Spot(amended.source, at.log);
  }

  private search(draft: Draft, outer: readonly string[]): void {
    if (!isObject(draft.at.value)) return;
    const ids = [...outer, idOf(draft)];
    if (draft.at.has("passages")) this.scenario(draft, ids);
    else if (draft.at.has("entry") && outer.length === 0) {
      this.drafts.get("book")?.set(idOf(draft) || this.book.id, draft);
      this.apply("book", (id) => ([EVERY, idOf(draft), this.book.id].includes(id) ? [draft] : []), ids);
    } else {
      const inner = [draft.open("scenario"), draft.open("module"), ...(draft.open("modules")?.items() ?? [])];
      for (const part of inner) if (part) this.search(part, ids);
    }
  }

  private within({ at }: Written, ids: readonly string[]): boolean {
    const named = field(at, "Scenario");
    return !named.given || ids.includes(asName(named.value));
  }

  private apply(kind: keyof typeof SHAPES, targets: (id: string) => Iterable<Draft>, ids: readonly string[]): void {
    for (const patch of this.patches.filter((item) => item.kind === kind && this.within(item, ids))) {
      const keys = spelled(patch.at, SHAPES[kind]);
      for (const target of targets(patch.id)) {
        target.patch(keys, { skipped: ADDRESS, isWild: isWild(patch.id) });
        this.used.add(patch);
      }
    }
  }

  private define(list: Draft[], ids: readonly string[]): void {
    const places = new Map(list.map((passage, index) => [idOf(passage), index]));
    const owners = new Map<string, Mod>();
    for (const written of this.definitions.filter((item) => item.kind === "passage" && this.within(item, ids))) {
      const { id, mod, at } = written;
      const place = places.get(id) ?? list.length;
      const owner = owners.get(id) ?? this.book;
      // Without an address, a new passage of a campaign goes into its first scenario.
      if (place === list.length && this.used.has(written)) continue;
      if (place < list.length && owner !== mod)
        this.record.add({ type: "entity", kind: "passage", key: id }, mod, owner, at);
      const passage = new Draft(spelled(at, passageShape), list[place]);
      passage.drop("Scenario");
      list[place] = passage;
      places.set(id, place);
      owners.set(id, mod);
      this.used.add(written);
    }
  }

  private scenario(draft: Draft, ids: readonly string[]): void {
    const name = ids.find((id) => id !== "") ?? "";
    this.scenarios.push(name);
    this.drafts.get("scenario")?.set(name, draft);
    this.define(draft.open("passages")?.items() ?? [], ids);
    this.apply("scenario", (id) => (id === EVERY || ids.includes(id) ? [draft] : []), ids);
    const list = draft.open("passages")?.items() ?? [];
    const passages = new Map(list.filter(({ at }) => isObject(at.value)).map((passage) => [idOf(passage), passage]));
    const named = (id: string): Draft[] => (id === EVERY ? [...passages.values()] : [passages.get(id) ?? []].flat());
    this.apply("passage", named, ids);
    // Either id may hold a slash, so every split of `passage/choice` is tried.
    const choices = (id: string): Draft[] =>
      Array.from((id === EVERY ? "*/*" : id).matchAll(/\//g)).flatMap(({ index, input }) => {
        const choice = input.slice(index + 1);
        const offered = named(input.slice(0, index)).flatMap((passage) => passage.open("choices")?.items() ?? []);
        return offered.filter((item) => isObject(item.at.value) && (choice === EVERY || idOf(item) === choice));
      });
    this.apply("choice", choices, ids);
    for (const [id, passage] of passages) {
      const key = this.drafts.get("passage")?.has(id) ? `${name}/${id}` : id;
      this.drafts.get("passage")?.set(key, passage);
    }
  }

  /** The choices' addresses, which only explanations and hints need. */
  indexChoices(): void {
    for (const [id, passage] of this.drafts.get("passage") ?? []) {
      for (const choice of passage.peek("choices")?.items() ?? [])
        this.drafts.get("choice")?.set(`${id}/${idOf(choice)}`, choice);
    }
  }

  reportUnused(): void {
    const unused = [...this.definitions, ...this.patches].filter((written) => !this.used.has(written));
    if (unused.length > 0) this.indexChoices();
    for (const written of unused) {
      const { kind, id, at } = written;
      const scenario = field(at, "Scenario");
      if (scenario.given && !this.scenarios.includes(asName(scenario.value))) {
        scenario.unknown("unused-patch", "scenario", asName(scenario.value), this.scenarios);
      } else if (this.definitions.includes(written)) {
        at.report("unused-patch", `a ${kind} cannot be defined by itself. Patch it from "patches/${kind}.json".`);
      } else field(at, "Id").unknown("unused-patch", kind, id, this.drafts.get(kind)?.keys() ?? []);
    }
  }
}

const SHAPES = { book: manifestShape, scenario: scenarioShape, passage: passageShape, choice: choiceShape };

/** The mod whose book is played: the one that the collection's `entry` names, or else the first. */
function bookOf(set: ModSet): Mod | undefined {
  const books = set.mods.filter(({ book }) => book !== undefined);
  const named = field(set.entry, "book");
  if (!named.given) return books.find(({ root }) => root.priority < 0) ?? books[0];
  const mod = set.mod(asName(named.value));
  if (mod?.book !== undefined) return mod;
  return void named.unknown(
    "unknown-mod",
    "loaded book",
    asName(named.value),
    books.map(({ id }) => id),
  );
}

const compiled = new WeakMap<ModSet, ModdedBook>();

/** Compiles a mod's book with every patch in place. Its diagnostics also go to the set's log. */
function compileBook(set: ModSet, mod: Mod, options: Omit<ReadOptions, "files">): ModdedBook {
  const amendment = new Amendment(set, mod);
  const host = set.files();
  const root = mod.folder.locationOf("");
  /** A later mod's picture at the same path takes the place of the book's. */
  const picture = (path: string): string => {
    const found = path.startsWith(root) && !/\.json$/i.test(path) ? set.file(path.slice(root.length)) : undefined;
    return found && set.mods.indexOf(found.mod) > set.mods.indexOf(mod)
      ? found.mod.folder.locationOf(found.path)
      : path;
  };
  const files: Files = {
    ...host,
    stat: (path) => host.stat(path) ?? host.stat(picture(path)),
    amend: (at) => amendment.amend(at),
  };
  const translated = set.mods.map(({ folder }) => folder.location).filter((at) => host.stat(localeFolder(at)));
  const loaded = readPath(joinPath(mod.folder.location, mod.book ?? ""), { ...options, files, translated });
  amendment.reportUnused();
  set.log.push(...loaded.diagnostics);
  const { program } = loaded;
  const manifest = program?.manifest && {
    ...program.manifest,
    cover: program.manifest.cover && picture(program.manifest.cover),
    images: program.manifest.images.map(([slot, path]) => [slot, picture(path)] as const),
  };
  const book = {
    ...loaded,
    ...(program && { program: { ...program, manifest } }),
    get drafts() {
      amendment.indexChoices();
      return amendment.drafts;
    },
  };
  compiled.set(set, book);
  return book;
}

/** A `build` for `loadMods`: the game's book, if it has one. */
export function buildBook(set: ModSet, options: Omit<ReadOptions, "files">): ModdedBook | undefined {
  const mod = bookOf(set);
  return mod && compileBook(set, mod, options);
}

/** The book as the game was built with it, under the systems of that build; or else compiled now. */
export const builtBook = (set: ModSet): Omit<ModdedBook, "program"> | undefined =>
  compiled.get(set) ?? buildBook(set, { readWorld: undefined });
