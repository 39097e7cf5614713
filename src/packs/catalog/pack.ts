import { Zip, ZipDeflate } from "fflate";
import { Fault } from "../../kernel/fault.ts";
import { MAX_ZIP_SIZE } from "../../kernel/limits.ts";
import type { Mod } from "../discovery/manifest.ts";
import { requirementText } from "../version.ts";
import type { CatalogEntry } from "./catalog.ts";
import { contentChecksum, contentOf, type Digest, digestOf, ignoring, type Packed } from "./checksum.ts";

export interface PackOptions {
  /** `catalog_ignore_patterns`. */
  readonly ignored: readonly string[];
  /** Where the archive will be served. */
  readonly urls?: readonly string[];
  readonly category?: string;
  readonly tags?: readonly string[];
  readonly changelog?: string;
  readonly digest?: Digest;
}

/** Every entry has the same date, so the same files always give the same archive. */
function zipOf(files: Packed): Uint8Array {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [path, content] of files) {
    const entry = new ZipDeflate(path);
    entry.mtime = new Date(2000, 0, 1, 12);
    zip.add(entry);
    entry.push(content, true);
  }
  zip.end();
  const archive = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  chunks.reduce((offset, chunk) => {
    archive.set(chunk, offset);
    return offset + chunk.length;
  }, 0);
  return archive;
}

/** A name that every file system takes. */
export const fileNameOf = (id: string): string => id.replace(/^\.|[^\p{L}\p{N}_.+-]|\.$/gu, "_");

/** A mod as a zip, with the entry that publishes it in a catalog. */
export function packMod(
  mod: Mod,
  { ignored, urls = [], category, tags = [], changelog, digest = digestOf }: PackOptions,
): { readonly name: string; readonly archive: Uint8Array; readonly entry: CatalogEntry } {
  const { id, name, author, version, description } = mod;
  const files = contentOf(mod.folder.provider, ignoring([...ignored, "node_modules"]));
  if (files.reduce((size, [, { length }]) => size + length, 0) > MAX_ZIP_SIZE) {
    throw new Fault("refused", `a zip holds at most ${MAX_ZIP_SIZE / 2 ** 30} GiB.`);
  }
  const archive = zipOf(files);
  const checksums = { archive_sha256: digest(archive), install_sha256: contentChecksum(files, digest) };
  const entry: CatalogEntry = {
    id,
    name,
    author,
    version,
    description,
    locale: [],
    category: category ?? (mod.categories.join(", ") || "other"),
    tags,
    depends: mod.depends.map((need) => requirementText(need) + (need.optional ? "?" : "")),
    conflicts_with: mod.conflictsWith.map(requirementText),
    downloads: [{ version, urls, size_bytes: archive.length, ...checksums, changelog }],
    status: "stable",
  };
  return { name: `${fileNameOf(version === "" ? id : `${id}-${version}`)}.zip`, archive, entry };
}
