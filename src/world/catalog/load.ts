import core from "../../../data/worlds/core.json";
import { type Files, folderOf, joinPath, NO_FILES, openJson, resolvePath } from "../../adventure/files.ts";
import { openContent } from "../../adventure/rulesets.ts";
import { type LocaleFile, readLocaleFiles } from "../../adventure/translations.ts";
import { type Code, type Diagnostic, diagnostic, hasErrors, ordered, quote } from "../../kernel/diagnostics.ts";
import { id } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { isObject } from "../../kernel/value.ts";
import type { Mechanics } from "../mechanics/handler.ts";
import { withMechanics } from "../mechanics/mechanics.ts";
import { checkTemplate } from "../prose/template.ts";
import { Catalog } from "./catalog.ts";
import { CORE } from "./families.ts";
import { mergePacks, type Pack } from "./merge.ts";
import { checkRunnable } from "./whole.ts";

export interface WorldLoadOptions {
  readonly files?: Files;
  /** A game's own handlers, beside the engine's. */
  readonly mechanics?: Partial<Mechanics>;
}

/** What mods add to the loading of packs. */
interface ShelfOptions extends WorldLoadOptions {
  /** Whether the pack in one file depends on the pack in another without naming it, as through its mod. */
  readonly depends?: (file: string, other: string) => boolean;
  /** More folders whose `locale` files count. */
  readonly translated?: readonly string[];
}

export interface LoadedWorld {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** Present when there is no error. */
  readonly catalog?: Catalog;
  /** The texts that can be translated, by key, and the files that translate them. */
  readonly texts: ReadonlyMap<string, { readonly source: string; readonly at: Spot }>;
  readonly localeFiles: readonly LocaleFile[];
}

const ENTRY_FILES = ["world.json", "world.ifworld"];

/** What is reported of a pack that could not be read at all. */
const UNREAD: readonly Code[] = ["missing-file", "syntax", "not-utf8", "too-large", "wrong-content"];

/** The file that a path stands for: itself, or a folder's own pack. */
function packFile(files: Files, path: string): string | undefined {
  const candidates = [path, ...ENTRY_FILES.map((name) => joinPath(path, name))];
  return candidates.find((file) => typeof files.stat(file) === "number");
}

/** Collects packs in load order: each after all that it requires, and each file once. */
export class Shelf {
  readonly packs: Pack[] = [];
  /** What is in the log before this is not about the world. */
  private readonly firstReport: number;
  private readonly byFile = new Map<string, Pack | undefined>();

  constructor(
    private readonly options: ShelfOptions,
    private readonly log: Diagnostic[],
  ) {
    this.firstReport = log.length;
    this.add(openContent(core, CORE, log) as Spot);
  }

  private get files(): Files {
    return this.options.files ?? NO_FILES;
  }

  add(at: Spot): Pack {
    const { file } = at.source;
    this.byFile.set(file, undefined);
    const needed = at
      .at("requires")
      .oneOrMany()
      .flatMap((reference) => this.follow(reference) ?? []);
    const granted = this.packs.filter((other) => this.options.depends?.(file, other.at.source.file));
    const requires = new Set([...granted, ...needed].flatMap((pack) => [pack.id, ...pack.requires]));
    const { value: given } = at.at("id");
    const pack = { id: typeof given === "string" ? given : file, at, requires };
    if (this.packs.some((other) => other.id === pack.id))
      at.at("id").report("duplicate-id", `there is already a pack ${quote(pack.id)}.`);
    this.packs.push(pack);
    this.byFile.set(file, pack);
    return pack;
  }

  /** The pack that the text at `at` names: a path, or the id of one that is loaded already. */
  follow(at: Spot): Pack | undefined {
    const reference = at.as(id) ?? "";
    const loaded = this.packs.find((pack) => pack.id === reference);
    if (loaded || reference === "") return loaded;
    const path = resolvePath(this.files, at.source.file, reference);
    const file = packFile(this.files, path);
    if (file === undefined) return void at.report("missing-file", `there is no pack ${quote(path)}.`);
    if (this.byFile.has(file) && !this.byFile.get(file))
      return void at.report("bad-value", `${quote(reference)} requires this pack in turn.`);
    return this.open(file);
  }

  open(file: string): Pack | undefined {
    const opened = this.byFile.has(file) ? undefined : openJson(this.files, file, this.log);
    if (opened?.has("worldRef") || opened?.has("passages"))
      return void opened.report("wrong-content", 'this is a book. Name a world\'s pack, as its "worldRef" does.');
    return opened ? this.add(opened) : this.byFile.get(file);
  }

  /**
   * Checks and merges all that was added, as the world that `root` names. With `mayBeRules`, packs without
   * settlements are no mistake, though they give no catalog.
   */
  finish(root: Pack | undefined, mayBeRules = false): LoadedWorld {
    const { log, packs } = this;
    const texts = new Map<string, { source: string; at: Spot }>();
    // Without one of its packs, every reference into it would be reported as well.
    if (!root || log.slice(this.firstReport).some(({ code }) => UNREAD.includes(code)))
      return { ok: false, diagnostics: ordered(log), texts, localeFiles: [] };
    const mechanics = withMechanics(this.options.mechanics);
    const merged = mergePacks(packs, root, { mechanics, text: (key, source, at) => texts.set(key, { source, at }) });
    const isRules = mayBeRules && merged.settlements.length === 0;
    if (!isRules && isObject(root.at.value)) checkRunnable(merged, root.at);
    const onDisk = packs.slice(1).flatMap(({ at }) => (at.source.file === "" ? [] : folderOf(at.source.file)));
    const localeFiles = readLocaleFiles(this.files, [...onDisk, ...(this.options.translated ?? [])], log);
    const locales = localeFiles.map(({ language, properties }) => {
      const used = properties.filter(({ key, value }) => value !== "" && texts.has(key));
      for (const { value, at } of used) checkTemplate(value, at);
      return [language, used.map(({ key, value }) => [key, value] as const)] as const;
    });
    const ok = !hasErrors(log.slice(this.firstReport));
    const catalog = ok && !isRules ? new Catalog({ ...merged, locales }, mechanics) : undefined;
    return { ok, diagnostics: ordered(log), catalog, texts, localeFiles };
  }
}

/** Checks and merges a pack given as JSON text or as an object, with all that it requires. */
export function compileWorld(
  content: string | object,
  options: WorldLoadOptions & { readonly file?: string } = {},
): LoadedWorld {
  const log: Diagnostic[] = [];
  const shelf = new Shelf(options, log);
  const at = openContent(content, options.file ?? "", log);
  return shelf.finish(at && shelf.add(at));
}

/** Checks and merges a pack's file or folder, with all that it requires. */
export function loadWorld(path: string, options: WorldLoadOptions & { readonly files: Files }): LoadedWorld {
  const log: Diagnostic[] = [];
  const shelf = new Shelf(options, log);
  const file = packFile(options.files, path);
  const message = `there is no world at ${quote(path)}. Name a pack, or a folder that holds a world.json.`;
  if (file === undefined) log.push(diagnostic("missing-file", message, { file: path, line: 1, column: 1 }));
  return shelf.finish(file === undefined ? undefined : shelf.open(joinPath(".", file)));
}
