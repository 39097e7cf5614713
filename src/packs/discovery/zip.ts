import { strFromU8, type UnzipFileInfo, unzipSync } from "fflate";
import { quote } from "../../kernel/diagnostics.ts";
import { MAX_FILE_SIZE, MAX_NESTING, MAX_ZIP_ENTRIES, MAX_ZIP_SIZE } from "../../kernel/limits.ts";
import { once } from "../../kernel/once.ts";
import { innerProvider, type Provider } from "./provider.ts";

/** The files that loading reads. They are unpacked together, and the archive is not kept in memory. */
const TEXT = /\.(json|scenario|properties|txt)$/i;

function unzip(archive: Uint8Array, filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
  // macOS writes names in UTF-8 without saying so.
  return unzipSync(archive, { filter, filenameDecoder: (name) => strFromU8(name) });
}

function pathOf(name: string): string {
  const names = name.split(/[\\/]/);
  if (/^([\\/]|[a-z]:)/i.test(name) || names.includes("..")) throw new Error(`${quote(name)} lies outside the archive`);
  if (names.length > MAX_NESTING) throw new Error(`folders are nested more than ${MAX_NESTING} deep`);
  return names.filter((part) => part !== "" && part !== ".").join("/");
}

function readIndex(archive: Uint8Array): Map<string, UnzipFileInfo> {
  const index = new Map<string, UnzipFileInfo>();
  let [count, size] = [0, 0];
  unzip(archive, (entry) => {
    size += Math.max(entry.originalSize, entry.compression === 0 ? entry.size : 0);
    if (++count > MAX_ZIP_ENTRIES) throw new Error(`it has more than ${MAX_ZIP_ENTRIES} entries`);
    if (size > MAX_ZIP_SIZE) throw new Error(`it unpacks to more than ${MAX_ZIP_SIZE / 2 ** 30} GiB`);
    const path = pathOf(entry.name);
    if (!/[\\/]$/.test(entry.name) && !/^(__MACOSX\/|$)/.test(path)) index.set(path, entry);
    return false;
  });
  return index;
}

function foldersOf(paths: Iterable<string>): Map<string, Set<string>> {
  const folders = new Map([["", new Set<string>()]]);
  for (const path of paths) {
    let folder = "";
    for (const name of path.split("/")) {
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(name));
      folder = folder === "" ? name : `${folder}/${name}`;
    }
  }
  return folders;
}

/** A zip, or the one folder that wraps all that is in it. `load` gives its bytes, and is asked again for art. */
export function zipProvider(load: () => Uint8Array, file: string, stamp?: () => string | undefined): Provider {
  const index = readIndex(load());
  const folders = foldersOf(index.keys());
  const nameOf = (path: string): string => index.get(path)?.name ?? path;
  let damage: unknown;
  const readBytes = (paths: readonly string[]): Uint8Array[] => {
    const wanted = new Set(paths.map(nameOf));
    // A damaged archive is tried once, and not once for each of its files.
    if (damage) throw damage;
    let unpacked: Record<string, Uint8Array>;
    try {
      unpacked = unzip(load(), ({ name }) => wanted.has(name));
    } catch (error) {
      damage = error;
      throw error;
    }
    return paths.map((path) => unpacked[nameOf(path)] as Uint8Array);
  };
  const texts = once(() => {
    const paths = [...index].filter(([path, entry]) => TEXT.test(path) && entry.originalSize <= MAX_FILE_SIZE);
    return new Map(readBytes(paths.map(([path]) => path)).map((bytes, place) => [paths[place]?.[0], bytes]));
  });
  const provider: Provider = {
    list: (folder) => [...(folders.get(folder) ?? [])],
    stat: (path) => index.get(path)?.originalSize ?? (folders.has(path) ? "folder" : undefined),
    // A mod that is switched off, or cached, is asked for nothing but its manifest.
    read: (path) =>
      strFromU8(
        (/manifest\.json$/i.test(path) ? undefined : texts().get(path)) ?? (readBytes([path])[0] as Uint8Array),
      ),
    readBytes,
    storage: (path) => ({ file, entry: nameOf(path) }),
    stamp: stamp && once(stamp),
  };
  const [wrapper, ...others] = provider.list("").filter((name) => !name.startsWith("."));
  return wrapper !== undefined && others.length === 0 && folders.has(wrapper)
    ? innerProvider(provider, wrapper)
    : provider;
}
