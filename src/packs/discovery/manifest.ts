import * as z from "zod/mini";
import { ENTRY_FILES } from "../../adventure/load.ts";
import { type Diagnostic, quote } from "../../kernel/diagnostics.ts";
import { once } from "../../kernel/once.ts";
import { id, listOf, maybeBoolean, maybeText, part } from "../../kernel/shape.ts";
import { Spot } from "../../kernel/spot.ts";
import { readSettings, type SettingDefinition, settingShape } from "../settings.ts";
import { readKnown, readTexts, spelled } from "../spelling.ts";
import { type Requirement, readRequirements } from "../version.ts";
import { ModFolder, NO_PROVIDER } from "./folder.ts";
import { type Panel, panelShape, readPanels } from "./panels.ts";
import { atFile, type Package, type Root, unreadable } from "./scan.ts";

export const MANIFEST = "manifest.json";

export interface Dependency extends Requirement {
  readonly at: Spot;
}

export interface Mod {
  readonly id: string;
  readonly name: string;
  /** Empty when the manifest gives none, which compares as 0. */
  readonly version: string;
  readonly author: string;
  readonly description: string;
  readonly categories: readonly string[];
  readonly depends: readonly Dependency[];
  readonly conflictsWith: readonly Dependency[];
  /** The patterns of `sources` and `gd_sources`, for `folder.matching`. */
  readonly sources: readonly string[];
  readonly gdSources: readonly string[];
  readonly settings: readonly SettingDefinition[];
  readonly ui: readonly Panel[];
  readonly mainMenu: readonly Panel[];
  /** The path of the gamebook that this mod is, if it is one. */
  readonly book?: string;
  /** Loaded only when it is named. */
  readonly fixture: boolean;
  readonly suites: readonly { readonly id: string; readonly activate: readonly string[]; readonly at: Spot }[];
  /** The whole manifest, for a game's own keys. */
  readonly manifest: Spot;
  readonly folder: ModFolder;
  readonly root: Root;
  /** What was wrong with the manifest. An error keeps the mod from loading. */
  readonly problems: readonly Diagnostic[];
}

export const texts = () => listOf(() => z.string());
const suiteShape = once(() => z.looseObject({ id, activate: texts() }));
export const version = once(() => z.optional(z.union([z.string(), z.number()])));

export const modManifestShape = once(() =>
  z.looseObject({
    id: maybeText,
    name: maybeText,
    version: version(),
    author: maybeText,
    description: maybeText,
    category: part(() => z.union([z.string(), z.array(z.string())])),
    depends: texts(),
    conflicts_with: texts(),
    sources: texts(),
    gd_sources: texts(),
    depends_native: texts(),
    ui: listOf(panelShape),
    main_menu: listOf(panelShape),
    settings: listOf(settingShape),
    book: maybeText,
    entry: part(() => z.looseObject({ scene: maybeText, book: maybeText })),
    fixture: maybeBoolean,
    test_suites: listOf(suiteShape),
  }),
);

/** The text of a `version`. As a number, 1.10 would read as 1.1, so only whole ones may go without quotes. */
export function readVersion(at: Spot): string {
  if (typeof at.value === "number" && !Number.isInteger(at.value)) at.expected('text in quotes, such as "1.10"');
  return typeof at.value === "string" || typeof at.value === "number" ? String(at.value).trim() : "";
}

export function readCategories(at: Spot): string[] {
  return readTexts(at).flatMap((text) => text.split(",").flatMap((slug) => slug.trim() || []));
}

/** Content that no file holds, located at the start of `file`. */
export function implied(value: unknown, file: string, log: Diagnostic[]): Spot {
  return new Spot({ file, value, locate: () => ({ file, line: 1, column: 1 }) }, log);
}

/** A gamebook needs no manifest: it is a mod that holds that book. */
export function bookManifest(book: Spot | undefined, path: string, file: string, log: Diagnostic[]): Spot {
  const [id, title, name, author, version, description] = ["id", "title", "name", "author", "version", "blurb"]
    .map((key) => book?.at(key).value)
    .map((value) => (typeof value === "string" ? value : undefined));
  return implied({ id, name: title ?? name, author, version, description, book: path }, file, log);
}

export function readMod(written: Spot, folder: ModFolder, { fallbackId, root }: Package): Mod {
  const at = spelled(written, modManifestShape());
  const fields = readKnown(at, modManifestShape());
  const modId = fields.id?.trim() || fallbackId;
  const suites = at.at("test_suites").items();
  return {
    id: modId,
    name: fields.name || modId,
    version: readVersion(at.at("version")),
    author: fields.author ?? "",
    description: fields.description ?? "",
    categories: readCategories(at.at("category")),
    depends: readRequirements(at.at("depends")),
    conflictsWith: readRequirements(at.at("conflicts_with")),
    sources: readTexts(at.at("sources")),
    gdSources: readTexts(at.at("gd_sources")),
    settings: readSettings(at.at("settings")),
    ui: readPanels(at.at("ui")),
    mainMenu: readPanels(at.at("main_menu")),
    book: fields.book,
    fixture: fields.fixture ?? false,
    suites: suites.flatMap((item) => {
      const { id: suite } = readKnown(item, suiteShape());
      return suite === undefined ? [] : [{ id: suite, activate: readTexts(item.at("activate")), at: item.at("id") }];
    }),
    manifest: at,
    folder,
    root,
    problems: at.log,
  };
}

function openManifest(folder: ModFolder, problems: Diagnostic[]): Spot | undefined {
  const path = folder.topLevel(MANIFEST);
  if (path !== undefined) return folder.json(path, problems) ?? implied({}, folder.locationOf(path), problems);
  const book = ENTRY_FILES.find((name) => folder.topLevel(name) === name);
  return book === undefined ? undefined : bookManifest(folder.json(book, []), book, folder.locationOf(book), problems);
}

/** A package as a mod, which may have problems; nothing, and a warning in `log`, when it has no manifest. */
export function openMod(found: Package, log: Diagnostic[]): Mod | undefined {
  const folder = new ModFolder(found.location, found.provider ?? NO_PROVIDER);
  const problems = [...found.problems];
  let at: Spot | undefined;
  try {
    at = openManifest(folder, problems);
  } catch (error) {
    problems.push(unreadable(error, found.location));
  }
  if (at || problems.length > 0) return readMod(at ?? implied({}, found.location, problems), folder, found);
  log.push(atFile("not-a-mod", `there is no ${quote(MANIFEST)} here, so this is not loaded.`, found.location));
  return undefined;
}
