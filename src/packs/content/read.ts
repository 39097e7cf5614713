// What one mod brings, read without regard to any other.
import type { LocaleFile } from "../../adventure/translations.ts";
import { type Diagnostic, quote } from "../../kernel/diagnostics.ts";
import { id } from "../../kernel/shape.ts";
import { type Source, sourceFromText } from "../../kernel/source.ts";
import { Spot } from "../../kernel/spot.ts";
import { nearMiss } from "../../kernel/suggest.ts";
import { isObject } from "../../kernel/value.ts";
import { languageOfFile, readProperties } from "../../story/locale.ts";
import type { Collection, Translate } from "../collections/collection.ts";
import type { ModFolder } from "../discovery/folder.ts";
import { MANIFEST, type Mod } from "../discovery/manifest.ts";
import { nameOf } from "../discovery/places.ts";
import { atFile, unreadable } from "../discovery/scan.ts";
import { asName, field } from "../spelling.ts";
import { fold } from "../version.ts";
import { type Expanded, expand } from "./include.ts";
import { Translations } from "./locale.ts";
import { foreignCodeKey } from "./sources.ts";

/** A definition or a patch, as its mod wrote it. */
export interface Written {
  readonly kind: string;
  readonly id: string;
  readonly mod: Mod;
  readonly at: Spot;
}

export interface Content {
  readonly definitions: readonly Written[];
  readonly patches: readonly Written[];
  readonly locale: readonly LocaleFile[];
}

/** The kinds that the engine reads wherever they lie. */
export const USUAL_KINDS = ["character", "item", "action", "skill", "quest", "recipe", "status_effect"];

/** The files that have no `Kind`: their folder says what they are. */
const PLACED = [
  { folder: "scenes/", kind: "scene", key: "name" },
  { folder: "interactives/", kind: "interactive", key: "id" },
  { folder: "map/", kind: "zone", key: "ID" },
  { folder: "music/playlists/", kind: "playlist", key: "Scene" },
];

/** Mods also carry JSON for other programs, such as model data, which is none of our business. */
const MAY_DEFINE = /\b(kind|items|id)\b["']?\s*:/i;
const MEANS_TO_DEFINE = /\b(kind|items)\b["']?\s*:/i;

function parse({ text, file, included, place }: Expanded, log: Diagnostic[]): Source | undefined {
  const found: Diagnostic[] = [];
  const source = sourceFromText(text, file, found);
  for (const problem of found) log.push({ ...problem, ...place(problem.line, problem.column) });
  if (!source || included.size === 0) return source;
  const locate: Source["locate"] = (path, focus) => {
    const { line, column } = source.locate(path, focus);
    return place(line, column);
  };
  return { ...source, locate };
}

/** The objects of a file: its `Items`, a bare list, or the one object that it is. */
function itemsOf(root: Spot): Spot[] {
  const flat = (at: Spot): Spot[] => (Array.isArray(at.value) ? at.items().flatMap(flat) : [at]);
  const items = field(root, "Items");
  const isEnvelope = items.given && !field(root, "Id").given;
  return flat(isEnvelope ? items : root);
}

function collect(root: Spot, kind: string, key: string, mod: Mod, into: Written[]): void {
  for (const at of itemsOf(root)) {
    const name = field(at, key);
    if (!isObject(at.value)) at.expected("an object");
    else if (!name.given) at.require(key);
    else if ((typeof name.value === "string" && name.value !== "") || name.as(id) !== undefined) {
      into.push({ kind, id: name.value as string, mod, at });
    }
  }
}

/** A mod may have kinds of its own, such as "faction", so a slip must also begin as the kind that it is taken for. */
function checkKind(at: Spot, kind: string): void {
  const alike = [...USUAL_KINDS, "passage"].filter((known) => known[0] === kind[0]);
  const near = alike.find((known) => known.startsWith(`${kind}_`)) ?? nearMiss(kind, alike);
  if (near !== undefined && near !== kind)
    at.report("suspect-key", `the engine does not read the kind ${quote(kind)}. Did you mean ${quote(near)}?`);
}

/** Files that were plainly meant to be read, and are not. */
function reportStrays(folder: ModFolder, log: Diagnostic[]): void {
  const warn = (path: string, why: string): void =>
    void log.push(atFile("ignored-value", `this file is not loaded: ${why}.`, folder.locationOf(path)));
  for (const path of folder.paths().filter((name) => /\.(txt|properties)$/i.test(name))) {
    if (/\.(scenario|json|properties)\.txt$/i.test(path)) warn(path, 'its name must not end in ".txt"');
    else if (!/(^|\/)locale\/|\.txt$/i.test(path) && languageOfFile(nameOf(path)) !== undefined)
      warn(path, 'texts belong in the folder "locale"');
  }
}

function readJson(root: Spot, path: string, mod: Mod, definitions: Written[], patches: Written[]): void {
  const kind = field(root, "Kind");
  const patched = /^patches\/([^/]+?)(?:\.json$|\/)/.exec(path)?.[1];
  const placed = PLACED.find(({ folder }) => path.startsWith(folder));
  // The files of a gamebook or a world have ids, items and kinds of their own.
  const isEnvelope = kind.given && Array.isArray(field(root, "Items").value);
  const isOthers = !isEnvelope && (mod.book !== undefined || path.startsWith("world/"));
  if (patched !== undefined) collect(root, patched, "Id", mod, patches);
  else if (placed && (!kind.given || fold(asName(kind.value)) === placed.kind || field(root, placed.key).given)) {
    collect(root, placed.kind, placed.key, mod, definitions);
  } else if (isOthers) return;
  else if (kind.given) {
    const name = kind.as(id);
    if (name === undefined) return;
    checkKind(kind, fold(name));
    collect(root, fold(name), "Id", mod, definitions);
  } else if (field(root, "Items").given || field(root, "Id").given) {
    root.report("missing-kind", 'this file has no "Kind", such as "item" or "character", so it is not loaded.');
  }
}

export function readLocale(folder: ModFolder, log: Diagnostic[]): LocaleFile[] {
  return folder.paths().flatMap((path) => {
    if (!/^locale\/.*\.properties$/i.test(path)) return [];
    const [file, name] = [folder.locationOf(path), nameOf(path)];
    const language = languageOfFile(name) ?? languageOfFile(fold(name));
    if (language !== undefined)
      return [{ file, language, properties: readProperties(folder.read(path, log) ?? "", file, log) }];
    log.push(atFile("bad-translation", 'the name must end in a language, as "story_fr.properties" does.', file));
    return [];
  });
}

/** A collection's own texts, in a language or else in English. */
export function translatorOf({ folder }: Collection, language: string): Translate {
  const texts = new Translations(folder ? readLocale(folder, []) : []);
  return (key) => texts.text(language, key) ?? texts.text("en", key);
}

export function readContent(mod: Mod, log: Diagnostic[]): Content {
  const { folder } = mod;
  const [definitions, patches]: [Written[], Written[]] = [[], []];
  try {
    folder.paths();
  } catch (error) {
    log.push(unreadable(error, folder.location));
    return { definitions, patches, locale: [] };
  }
  const paths = folder.paths().filter((path) => /\.json$/i.test(path) && fold(path) !== MANIFEST);
  const files = paths.map((path) => ({ path, expanded: expand(folder, path, log) }));
  // A file that another includes is a part of that one, and need not be whole by itself.
  const parts = new Set(files.flatMap(({ expanded }) => [...(expanded?.included ?? [])]));
  for (const { path, expanded } of files) {
    const folded = fold(path);
    const isOurs = folded.startsWith("patches/") || PLACED.some((placed) => folded.startsWith(placed.folder));
    if (!expanded || parts.has(path)) continue;
    const isMeant = isOurs || MEANS_TO_DEFINE.test(expanded.text);
    const source = (isMeant || MAY_DEFINE.test(expanded.text)) && parse(expanded, isMeant ? log : []);
    if (source) readJson(new Spot(source, log), folded, mod, definitions, patches);
  }
  reportStrays(folder, log);
  const foreign = foreignCodeKey(mod);
  if (foreign !== undefined) {
    const at = new Spot(mod.manifest.source, log).at(foreign);
    at.report("unrun-code", "C# and native code is not run. The mod's data is loaded.");
  }
  return { definitions, patches, locale: readLocale(folder, log) };
}
