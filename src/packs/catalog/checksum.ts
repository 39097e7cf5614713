import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { strToU8 } from "fflate";
import type { Mod } from "../discovery/manifest.ts";
import { type Provider, walk } from "../discovery/provider.ts";
import { globs } from "../glob.ts";
import { byText, compareVersions, fold } from "../version.ts";
import type { CatalogEntry } from "./catalog.ts";

/** The SHA-256 of bytes, as lower-case hex. Under an interpreter the host's own is far faster than the default. */
export type Digest = (bytes: Uint8Array) => string;

export const digestOf: Digest = (bytes) => bytesToHex(sha256(bytes));

/** Written into an installed mod: the checksum of all that was unpacked. */
export const RECEIPT = ".installed";

export type Packed = readonly (readonly [path: string, content: Uint8Array])[];

export function contentOf(provider: Provider, skip: Parameters<typeof walk>[1]): Packed {
  const paths = walk(provider, skip);
  return provider.readBytes(paths).map((content, index) => [paths[index] as string, content]);
}

/** A pattern leaves out a file or folder by its name or by its path. Hidden ones are always left out. */
export function ignoring(patterns: readonly string[]): Parameters<typeof walk>[1] {
  const matches = globs([".*", ...patterns]);
  return (path, name) => matches(name) || matches(path);
}

/** All that a person could have put there. */
export const beyondReceipt: Parameters<typeof walk>[1] = (path, name) => path === RECEIPT || name === ".DS_Store";

/** `install_sha256`: the hash of the hashes of each file's path and content, in order of path without regard to case. */
export function contentChecksum(files: Packed, digest: Digest = digestOf): string {
  const sorted = [...files].sort(([a], [b]) => byText(a.toUpperCase(), b.toUpperCase()) || byText(a, b));
  const hashes = sorted.map(([path, content]) => digest(concatBytes(strToU8(path), content)));
  return digest(hexToBytes(hashes.join("")));
}

function publishedChecksums({ id, version }: Mod, catalog: readonly CatalogEntry[]): string[] {
  const downloads = catalog.flatMap((entry) => (fold(entry.id) === fold(id) ? entry.downloads : []));
  return downloads.flatMap((one) => (compareVersions(one.version, version) === 0 && one.install_sha256) || []);
}

/** Whether a mod holds exactly what was installed or published, so that removing it loses nobody's work. */
export function isPristine(mod: Mod, catalog: readonly CatalogEntry[], digest?: Digest): boolean {
  const { provider } = mod.folder;
  const receipt = typeof provider.stat(RECEIPT) === "number" ? [provider.read(RECEIPT).trim()] : [];
  const checksum = contentChecksum(contentOf(provider, beyondReceipt), digest);
  return [...receipt, ...publishedChecksums(mod, catalog)].includes(checksum);
}

export type CatalogStatus = "installed" | "update-available" | "not-installed" | "modified-locally";

export function catalogStatus(
  entry: CatalogEntry,
  mod: Mod | undefined,
  ignored: readonly string[],
  digest?: Digest,
): CatalogStatus {
  if (!mod) return "not-installed";
  if (compareVersions(entry.version, mod.version) > 0) return "update-available";
  const published = publishedChecksums(mod, [entry]);
  const same = (): boolean =>
    published.includes(contentChecksum(contentOf(mod.folder.provider, ignoring(ignored)), digest));
  return published.length === 0 || same() || isPristine(mod, [], digest) ? "installed" : "modified-locally";
}
