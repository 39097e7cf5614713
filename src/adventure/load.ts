import { type Code, type Diagnostic, diagnostic, hasErrors, listed, ordered, quote } from "../kernel/diagnostics.ts";
import type { Seed } from "../kernel/random.ts";
import type { Spot } from "../kernel/spot.ts";
import type { System } from "../kernel/system.ts";
import { isObject } from "../kernel/value.ts";
import { BUILTIN_RULESETS, builtinRuleset } from "../rules/builtin.ts";
import { type Ruleset, readRuleset } from "../rules/ruleset.ts";
import { PORTABLE, readScenario } from "../story/scenario.ts";
import { type Observer, type Setting, type SourceText, SourceTexts } from "../story/scope.ts";
import { readCampaign } from "./campaign.ts";
import { type Character, readCharacter } from "./character.ts";
import { type Files, folderOf, follow, inlineOrFile, joinPath, NO_FILES, openJson } from "./files.ts";
import { readManifest } from "./manifest.ts";
import { bareModule, readModule } from "./module.ts";
import { readOneOff } from "./oneoff.ts";
import { blurbKey, type Program, titleKey } from "./program.ts";
import { findRuleset, openContent } from "./rulesets.ts";
import { compileLocales, type LocaleFile, looseScope, readLocaleFiles } from "./translations.ts";

export type ContentKind =
  "scenario" | "module" | "oneoff" | "campaign" | "book" | "character" | "ruleset" | "world" | "mods";

type Texts = ReadonlyMap<string, Pick<SourceText, "source" | "at">>;

/** Reads a living world, which is a later layer's work: from a whole pack, or from the text of a `worldRef`. */
export type WorldReader = (
  at: Spot,
  files: Files,
) => { system: System; encoded: string | undefined; texts: Texts; localeFiles: readonly LocaleFile[] };

export interface LoadOptions {
  /** Where references, rulesets and translations are looked for. */
  readonly files?: Files;
  /** Plays the content under this ruleset instead of its own: a built-in id, a path, or one already imported. */
  readonly ruleset?: string | Ruleset;
  readonly systems?: readonly System[];
  /** More folders whose `locale` files count, after the content's own. */
  readonly translated?: readonly string[];
  /** What the content must be; by default its keys decide. */
  readonly kind?: ContentKind;
  readonly observer?: Observer;
}

/** Hosts call `play/`, which knows the later layers. Here, leaving a book's world out has to be said. */
export interface ReadOptions extends LoadOptions {
  readonly readWorld: WorldReader | undefined;
}

export interface Loaded {
  /** True when there is no error. */
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
  readonly kind?: ContentKind;
  /** Present when the content is playable and has no error. */
  readonly program?: Program;
  /** Present when the content is a character and has no error. */
  readonly character?: Character;
  /** What tools for translators need: the content's texts, and the files that translate them. */
  readonly translation?: {
    readonly folder: string;
    readonly texts: Texts;
    readonly files: readonly LocaleFile[];
  };
}

type Reading = Omit<Loaded, "ok" | "diagnostics">;

const MOST_REPEATS = 5;

export const ENTRY_FILES = ["book.json", "campaign.json", "adventure.json", "module.json", "scenario.json"];

/** What cannot be judged while the ruleset is unknown: these, and an enemy's figures. */
const RULESET_CODES: readonly Code[] = [
  "unknown-rule",
  "unknown-attribute",
  "unknown-resource",
  "unknown-band",
  "unknown-event",
  "not-portable",
  "sheet-adjusted",
  "undeclared-id",
];
const ENEMY = /\.enemies\[/;

function kindOf(at: Spot): ContentKind | undefined {
  const any = (...keys: string[]): boolean => keys.some((key) => at.has(key));
  const { value: type } = at.at("type");
  if (!isObject(at.value)) return void at.report("wrong-content", "expected a book, which is one JSON object.");
  if (any("saveVersion")) return void at.report("wrong-content", "this is a saved game, not a book.");
  if (type === "world") return "world";
  if (any("passages")) return "scenario";
  if (type === "campaign" || any("modules")) return "campaign";
  if (type === "oneoff" || any("module", "moduleRef")) return "oneoff";
  if (at.at("kind").value === "module" || any("scenario")) return "module";
  if (any("entry", "formatVersion")) return "book";
  if (any("resolutionRules", "attributes")) return "ruleset";
  return !any("start") && any("tier", "companion", "sheet") ? "character" : "scenario";
}

/** The first `ruleset` that the content names, looking into its first module and that one's scenario if need be. */
function namedRuleset(at: Spot | undefined, files: Files): Spot | undefined {
  if (!at || at.at("ruleset").value) return at?.at("ruleset");
  const first = Array.isArray(at.at("modules").value) ? at.at("modules").items()[0] : undefined;
  const module = inlineOrFile(files, first ?? at, "module") ?? at;
  return [module, module.at("scenario")].map((part) => part.at("ruleset")).find(({ value }) => value);
}

/** What a cover says. The manifest's words win over the content's own, and are translated like them. */
function readCover(
  at: Spot,
  manifest: Spot | undefined,
  setting: Setting,
): Pick<Program, "id" | "name" | "author" | "blurb"> {
  const id = at.at("id").written;
  const metas = [at, at.at("scenario")].map((part) => part.at("meta"));
  const first = (spots: (Spot | undefined)[], key?: string): string | undefined => {
    const found = spots.find((spot) => typeof spot?.value === "string" && spot.value !== "");
    if (found && key) looseScope(setting).text(key, found.written, found);
    return found?.written;
  };
  return {
    id,
    name: first([manifest?.at("title"), at.at("name")], titleKey(id)) ?? id,
    author: first([manifest, ...metas].map((part) => part?.at("author"))),
    blurb: first([manifest?.at("blurb"), ...metas.map((meta) => meta.at("description"))], blurbKey(id)),
  };
}

function chooseRuleset(
  at: Spot,
  outer: Spot | undefined,
  { ruleset, files = NO_FILES, systems = [], observer }: LoadOptions,
): Ruleset | undefined {
  if (typeof ruleset === "object") return ruleset;
  if (ruleset !== undefined) return findRuleset(ruleset, { file: at.source.file, log: at.log }, files, systems);
  const names = [namedRuleset(at, files), namedRuleset(outer, files)].filter((spot) => spot !== undefined);
  if (names[0]) observer?.rulesetName?.(names[0]);
  const named = names.find(({ value }) => value !== PORTABLE);
  if (typeof named?.value !== "string") return builtinRuleset(BUILTIN_RULESETS[0] as string);
  return findRuleset(named.value, { file: named.source.file, at: named, log: at.log }, files, systems);
}

function readPlayable(
  at: Spot,
  kind: ContentKind,
  setting: Setting,
  files: Files,
): Pick<Program, "modules" | "campaign" | "character"> {
  if (kind === "campaign") return readCampaign(at, setting, files);
  if (kind === "oneoff") return readOneOff(at, setting, files);
  return { modules: [kind === "module" ? readModule(at, setting) : bareModule(readScenario(at, setting).book)] };
}

function readContent(outer: Spot, options: ReadOptions): Reading {
  const { files = NO_FILES } = options;
  const { log } = outer;
  const outerKind = options.kind ?? kindOf(outer);
  if (outerKind === "ruleset") readRuleset(outer, options.systems ?? []);
  if (outerKind === "world") {
    const { texts = new Map(), localeFiles = [] } = options.readWorld?.(outer, files) ?? {};
    return { kind: outerKind, translation: { folder: folderOf(outer.source.file), texts, files: localeFiles } };
  }
  if (outerKind === undefined || outerKind === "ruleset") return { kind: outerKind };
  const { manifest, slots } =
    outerKind === "book" ? readManifest(outer, files) : { manifest: undefined, slots: undefined };
  const at = manifest ? follow(files, outer.at("entry")) : outer;
  const kind = manifest ? at && kindOf(at) : outerKind;
  if (manifest && (kind === "book" || kind === "ruleset" || kind === "character" || kind === "world")) {
    outer.at("entry").report("wrong-content", `"entry" must name something to play, not a ${kind}.`);
  }
  if (!at || kind === undefined || kind === "book" || kind === "ruleset" || kind === "world")
    return { kind: outerKind };

  const reference = [at, outer].find((spot) => spot.has("worldRef"))?.at("worldRef");
  const world = reference && options.readWorld?.(reference, files);
  const systems = [...(options.systems ?? []), ...(world ? [world.system] : [])];
  const chosen = chooseRuleset(at, manifest && outer, { ...options, systems });
  const ruleset = chosen ?? (builtinRuleset(BUILTIN_RULESETS[0] as string) as Ruleset);
  if (kind === "character") return { kind, character: readCharacter(at, ruleset, files) };
  const before = log.length;
  const texts = new SourceTexts();
  const setting = { ruleset, systems, texts, slots, observer: options.observer };
  const content = readPlayable(at, kind, setting, files);
  for (const found of chosen ? [] : log.splice(before))
    if (!RULESET_CODES.includes(found.code) && !ENEMY.test(found.path)) log.push(found);

  const cover = readCover(at, manifest && outer, setting);
  const seed = at.at("seed").value as Seed | null;
  const folder = folderOf(outer.source.file);
  const folders = [...Array.from(texts.files, (file) => folderOf(file)), folder, ...(options.translated ?? [])];
  const localeFiles = outer.source.file === "" ? [] : readLocaleFiles(files, folders, log);
  const program: Program = {
    ...cover,
    ruleset,
    seed: kind === "oneoff" || kind === "campaign" ? (seed ?? undefined) : undefined,
    ...content,
    manifest,
    locales: compileLocales(localeFiles, setting),
    world: world?.encoded,
    systems,
  };
  const translation = {
    folder,
    files: localeFiles,
    get texts() {
      return texts.byKey;
    },
  };
  return { kind: outerKind, program, translation };
}

/** A host may have a key of its own on every passage, which must not bury all other findings. */
function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const counts = new Map<string, number>();
  return diagnostics.flatMap((found) => {
    if (found.code !== "suspect-key") return found;
    const count = (counts.get(found.message) ?? 0) + 1;
    counts.set(found.message, count);
    if (count === MOST_REPEATS) return { ...found, message: `${found.message} Any more like it are not listed.` };
    return count < MOST_REPEATS ? found : [];
  });
}

function finish(at: Spot | undefined, log: Diagnostic[], options: ReadOptions): Loaded {
  const reading = at ? readContent(at, options) : {};
  const diagnostics = withoutRepeats(ordered(log));
  return hasErrors(log) ? { ok: false, diagnostics, kind: reading.kind } : { ok: true, diagnostics, ...reading };
}

export function readGiven(content: string | object, options: ReadOptions & { readonly file?: string }): Loaded {
  const log: Diagnostic[] = [];
  return finish(openContent(content, options.file ?? "", log), log, options);
}

/** Not a save, which `play` leaves in the current folder, nor the `._` twin that macOS gives a file on a foreign disk. */
const mayBeContent = (name: string): boolean => /\.(json|ifworld)$/i.test(name) && !/^\.|\.save\.json$/.test(name);

export function entryOf(files: Files, path: string, log: Diagnostic[]): string | undefined {
  const found = files.stat(path);
  if (typeof found === "number") return path;
  const names = found === "folder" ? files.list(path).filter(mayBeContent) : [];
  const entry =
    [...ENTRY_FILES, "story.json", "world.json", "world.ifworld"].find((name) => names.includes(name)) ??
    (names.length === 1 ? names[0] : undefined);
  if (entry !== undefined) return joinPath(path, entry);
  const message = found
    ? `this folder has ${names.length} JSON files, and none is one of ${listed(ENTRY_FILES)}. Name the file to use.`
    : `there is no file or folder ${quote(path)}.`;
  log.push(diagnostic("missing-file", message, { file: path, line: 1, column: 1 }));
  return undefined;
}

export function readPath(path: string, options: ReadOptions & { readonly files: Files }): Loaded {
  const log: Diagnostic[] = [];
  const entry = entryOf(options.files, path, log);
  return finish(entry === undefined ? undefined : openJson(options.files, entry, log), log, options);
}
