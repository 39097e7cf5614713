import * as z from "zod/mini";
import { type Files, joinPath } from "../../adventure/files.ts";
import { openContent } from "../../adventure/rulesets.ts";
import { type Diagnostic, hasErrors } from "../../kernel/diagnostics.ts";
import { once } from "../../kernel/once.ts";
import { count, id, listOf, maybeBoolean, maybeText, part } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { isObject } from "../../kernel/value.ts";
import { type Collection, readCollection, readWorded, type Worded, wordedFields } from "../collections/collection.ts";
import { readCategories, readVersion, texts, version } from "../discovery/manifest.ts";
import { readPlayerFile } from "../settings.ts";
import { asName, field, readKnown, readTexts, spelled } from "../spelling.ts";
import { compareVersions, fold, readRequirements } from "../version.ts";

const FORMAT = 1;
export const CATALOG_CACHE = "catalog_cache.json";

// These keep the file's own spelling, so that an entry is written back as it stands.
export interface Download {
  readonly version: string;
  /** Mirrors, tried in order. */
  readonly urls: readonly string[];
  readonly size_bytes?: number;
  readonly archive_sha256?: string;
  readonly install_sha256?: string;
  readonly changelog?: string;
}

export interface CatalogEntry extends Worded {
  readonly author: string;
  readonly version: string;
  readonly category: string;
  readonly tags: readonly string[];
  readonly icon_url?: string;
  readonly depends: readonly string[];
  readonly conflicts_with: readonly string[];
  /** Newest first. */
  readonly downloads: readonly Download[];
  readonly status: string;
  readonly min_game_version?: string;
  readonly max_game_version?: string;
  readonly source_urls?: readonly string[];
  /** Another catalog has different content under the same id and version. */
  readonly variant_conflict?: boolean;
}

export interface Catalog {
  readonly mods: readonly CatalogEntry[];
  readonly collections: readonly Collection[];
}

const checksum = () => z.optional(z.string().check(z.regex(/^([\da-f]{64})?$/i, "a SHA-256 of 64 hexadecimal digits")));
const downloadShape = once(() =>
  z.looseObject({
    version: version(),
    urls: texts(),
    size_bytes: z.optional(count),
    archive_sha256: checksum(),
    install_sha256: checksum(),
    changelog: maybeText,
  }),
);
const entryShape = once(() =>
  z.looseObject({
    id,
    ...wordedFields(),
    author: maybeText,
    version: version(),
    category: part(() => z.string()),
    tags: texts(),
    icon_url: maybeText,
    depends: texts(),
    conflicts_with: texts(),
    downloads: listOf(downloadShape),
    status: z.optional(z.enum(["stable", "beta", "deprecated", "archived"])),
    min_game_version: maybeText,
    max_game_version: maybeText,
    source_urls: texts(),
    variant_conflict: maybeBoolean,
  }),
);

const newestFirst = (downloads: readonly Download[]): Download[] =>
  [...downloads].sort((a, b) => compareVersions(b.version, a.version));

function readDownload(at: Spot, latest: string): Download {
  const { size_bytes, archive_sha256, install_sha256, changelog } = readKnown(at, downloadShape());
  return {
    version: readVersion(at.at("version")) || latest,
    urls: readTexts(at.at("urls")),
    size_bytes: size_bytes || undefined,
    archive_sha256: archive_sha256?.toLowerCase() || undefined,
    install_sha256: install_sha256?.toLowerCase() || undefined,
    changelog,
  };
}

function readEntry(written: Spot, url: string | undefined): CatalogEntry {
  const at = spelled(written, entryShape());
  const fields = readKnown(at, entryShape());
  const latest = readVersion(at.at("version"));
  const requirements = (key: string): string[] => readRequirements(at.at(key)).map((need) => String(need.at.value));
  const downloads = at.at("downloads").items();
  return {
    ...readWorded(at, fields.id ?? "", fields),
    author: fields.author ?? "",
    version: latest,
    category: readCategories(at.at("category")).join(", ") || "other",
    tags: readTexts(at.at("tags")),
    icon_url: fields.icon_url,
    depends: requirements("depends"),
    conflicts_with: requirements("conflicts_with"),
    downloads: newestFirst(downloads.map((item) => readDownload(item, latest))),
    status: fields.status ?? "stable",
    min_game_version: fields.min_game_version,
    max_game_version: fields.max_game_version,
    source_urls: url === undefined ? readTexts(at.at("source_urls")) : [url],
    variant_conflict: url === undefined ? fields.variant_conflict : undefined,
  };
}

/** One bad entry is reported and left out, and the rest are kept. */
function soundItems<T>(at: Spot, read: (item: Spot) => T | undefined): T[] {
  return at.items().flatMap((item) => {
    const before = at.log.length;
    const found = read(item);
    return found === undefined || hasErrors(at.log.slice(before)) ? [] : [found];
  });
}

/** A catalog as `url` publishes it or, without `url`, as the cache holds it. */
function readCatalog(at: Spot, url?: string): Catalog | undefined {
  const format = field(field(at, "catalog"), "version");
  if (!isObject(at.value) || !(field(at, "mods").given || field(at, "collections").given)) {
    at.report("wrong-content", 'a catalog is an object with a list of "mods".');
  } else if (Number(asName(format.value)) > FORMAT) {
    format.report("bad-value", `this catalog has format ${format.value}; this engine reads ${FORMAT}.`);
  } else {
    const collections = soundItems(field(at, "collections"), (item) => readCollection(item, "catalog"));
    return {
      mods: soundItems(field(at, "mods"), (item) => readEntry(item, url)),
      collections: collections.map((found) => (url === undefined ? found : { ...found, sourceUrls: [url] })),
    };
  }
  return undefined;
}

/** The text that `url` served; nothing when it is no catalog at all. */
export function parseCatalog(text: string, url: string, log: Diagnostic[]): Catalog | undefined {
  const at = openContent(text, url, log);
  return at && readCatalog(at, url);
}

const union = (a: readonly string[] = [], b: readonly string[] = []): string[] => [...new Set([...a, ...b])];
const sameVersion = (a: Download, b: Download): boolean => compareVersions(a.version, b.version) === 0;

/** The content decides; two archives of the same files may differ. */
function differ(a: Download, b: Download): boolean {
  const key = a.install_sha256 && b.install_sha256 ? "install_sha256" : "archive_sha256";
  return sameVersion(a, b) && a[key] !== undefined && b[key] !== undefined && a[key] !== b[key];
}

function mergeEntries(first: CatalogEntry, second: CatalogEntry): CatalogEntry {
  const downloads = [...first.downloads];
  for (const download of second.downloads) {
    // A mirror serves one archive: under another checksum it stays a download of its own.
    const index = downloads.findIndex(
      (other) =>
        sameVersion(other, download) &&
        (other.archive_sha256 ?? download.archive_sha256) === (download.archive_sha256 ?? other.archive_sha256),
    );
    const same = downloads[index];
    if (same) downloads[index] = { ...(same.archive_sha256 ? same : download), urls: union(same.urls, download.urls) };
    else downloads.push(download);
  }
  return {
    ...(compareVersions(second.version, first.version) > 0 ? second : first),
    downloads: newestFirst(downloads),
    source_urls: union(first.source_urls, second.source_urls),
    variant_conflict: first.variant_conflict || second.variant_conflict,
  };
}

/** The highest version gives an entry's description; downloads and mirrors are pooled. */
export function mergeCatalogs(catalogs: readonly Catalog[]): Catalog {
  const mods = new Map<string, CatalogEntry[]>();
  for (const entry of catalogs.flatMap((catalog) => catalog.mods)) {
    const variants = mods.get(fold(entry.id)) ?? [];
    const index = variants.findIndex(
      ({ downloads }) => !downloads.some((a) => entry.downloads.some((b) => differ(a, b))),
    );
    if (index < 0) variants.push(entry);
    else variants[index] = mergeEntries(variants[index] as CatalogEntry, entry);
    mods.set(
      fold(entry.id),
      variants.length > 1 ? variants.map((one) => ({ ...one, variant_conflict: true })) : variants,
    );
  }
  const collections = new Map<string, Collection>();
  for (const next of catalogs.flatMap((catalog) => catalog.collections)) {
    const held = collections.get(fold(next.id)) ?? next;
    const newer = compareVersions(next.version, held.version) > 0 ? next : held;
    collections.set(fold(next.id), { ...newer, sourceUrls: union(held.sourceUrls, next.sourceUrls) });
  }
  return { mods: [...mods.values()].flat(), collections: [...collections.values()] };
}

export function catalogText({ mods, collections }: Catalog): string {
  const documents = collections.map(({ at, sourceUrls }) => ({ ...(at.value as object), source_urls: sourceUrls }));
  return `${JSON.stringify({ catalog: { version: FORMAT }, mods, collections: documents }, null, 2)}\n`;
}

/** The catalogs as they were last fetched. */
export function cachedCatalog(files: Files, state: string, log: Diagnostic[], only?: "collections"): Catalog {
  const read = (at: Spot) => readCatalog(only ? at.holding({ [only]: field(at, only).value ?? [] }) : at);
  return readPlayerFile(files, joinPath(state, CATALOG_CACHE), log, read) ?? { mods: [], collections: [] };
}
