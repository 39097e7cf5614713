import { type Files, joinPath } from "../../adventure/files.ts";
import { MAX_NESTING, MAX_ZIP_ENTRIES } from "../../kernel/limits.ts";

/** Where a host finds a file's bytes: a file of its own, or an entry in the zip `file`. */
export interface Storage {
  readonly file: string;
  readonly entry?: string;
}

/** Read-only access to one mod's files, by paths from the mod's root. A provider that cannot read throws. */
export interface Provider {
  /** The names in a folder; `""` is the root. */
  list(folder: string): readonly string[];
  stat(path: string): number | "folder" | undefined;
  read(path: string): string;
  /** Several at a time, because an archive is opened once for all of them. */
  readBytes(paths: readonly string[]): Uint8Array[];
  storage?(path: string): Storage;
  /** Changes whenever the file does. Without it, nothing is cached. */
  stamp?(path: string): string | undefined;
}

export function readBytes(files: Files, path: string): Uint8Array {
  if (!files.readBytes) throw new Error("this host reads only text files");
  return files.readBytes(path);
}

export function folderProvider(files: Files, folder: string): Provider {
  const prefix = joinPath(folder, "*").slice(0, -1);
  return {
    list: (path) => files.list(joinPath(folder, path)),
    stat: (path) => files.stat(prefix + path),
    read: (path) => files.read(prefix + path),
    readBytes: (paths) => paths.map((path) => readBytes(files, prefix + path)),
    storage: (path) => ({ file: prefix + path }),
    stamp: (path) => files.stamp?.(prefix + path),
  };
}

/** One folder of another provider. */
export function innerProvider(outer: Provider, folder: string): Provider {
  const { storage, stamp } = outer;
  const inside = (path: string): string => (path === "" ? folder : `${folder}/${path}`);
  return {
    list: (path) => outer.list(inside(path)),
    stat: (path) => outer.stat(inside(path)),
    read: (path) => outer.read(inside(path)),
    readBytes: (paths) => outer.readBytes(paths.map(inside)),
    storage: storage && ((path) => storage.call(outer, inside(path))),
    stamp: (path) => stamp?.call(outer, inside(path)),
  };
}

/**
 * Every file, in order of name, but for those at or under a path that `skip` accepts.
 * A name that matches `files` is taken for a file, which spares the host a question.
 */
export function walk(provider: Provider, skip: (path: string, name: string) => boolean, files?: RegExp): string[] {
  const found: string[] = [];
  let count = 0;
  const visit = (folder: string, depth: number): void => {
    if (depth > MAX_NESTING) throw new Error(`folders are nested more than ${MAX_NESTING} deep`);
    for (const name of [...provider.list(folder)].sort()) {
      // Links that lead back up would otherwise be followed for ever.
      if (++count > MAX_ZIP_ENTRIES) throw new Error(`it has more than ${MAX_ZIP_ENTRIES} files and folders`);
      const path = folder === "" ? name : `${folder}/${name}`;
      const kind = skip(path, name) ? undefined : files?.test(name) ? 0 : provider.stat(path);
      if (kind === "folder") visit(path, depth + 1);
      else if (kind !== undefined) found.push(path);
    }
  };
  visit("", 0);
  return found;
}

export function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}
