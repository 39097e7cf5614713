import { type Files, joinPath } from "../../adventure/files.ts";
import { type Code, type Diagnostic, diagnostic } from "../../kernel/diagnostics.ts";
import { folderProvider, type Provider, readBytes, reasonOf } from "./provider.ts";
import { zipProvider } from "./zip.ts";

export interface Root {
  readonly url: string;
  /** Of two copies of a mod, the one with the lower number wins. The player's folder has 0, and the game's 1. */
  readonly priority: number;
  /** True for what came with the game, whose code needs nobody's leave to run. */
  readonly shipped?: boolean;
}

export interface Entry {
  readonly url: string;
  readonly name: string;
}

/** Knows where mods are. */
export interface Scanner {
  readonly name: string;
  roots(): readonly Root[];
  /** False for a root that is not there. */
  accepts(url: string): boolean;
  discover(url: string): readonly Entry[];
}

/** Opens one format of mod. The last one given that accepts an entry opens it. */
export interface Loader {
  readonly name: string;
  accepts(url: string): boolean;
  open(url: string, name: string): Provider;
  /** The id of a mod whose manifest gives none; by default the entry's name. */
  fallbackId?(url: string, name: string): string;
}

/** A folder or archive that may be a mod or a collection. */
export interface Package {
  readonly location: string;
  readonly fallbackId: string;
  readonly root: Root;
  /** Absent when it could not be opened. */
  readonly provider: Provider | undefined;
  readonly problems: readonly Diagnostic[];
}

export function atFile(code: Code, message: string, file: string): Diagnostic {
  return diagnostic(code, message, { file, line: 1, column: 1 });
}

export function unreadable(error: unknown, file: string): Diagnostic {
  return atFile("unreadable-mod", `this cannot be read: ${reasonOf(error)}.`, file);
}

export function folderScanner(files: Files, roots: readonly Root[]): Scanner {
  return {
    name: "Folder",
    roots: () => roots,
    accepts: (url) => files.stat(url) === "folder",
    discover: (url) =>
      [...files.list(url)]
        .sort()
        .filter((name) => !name.startsWith("."))
        .map((name) => ({ url: joinPath(url, name), name })),
  };
}

export function builtinLoaders(files: Files): Loader[] {
  return [
    { name: "Folder", accepts: (url) => files.stat(url) === "folder", open: (url) => folderProvider(files, url) },
    {
      name: "Zip",
      accepts: (url) => /\.zip$/i.test(url) && typeof files.stat(url) === "number",
      open: (url) =>
        zipProvider(
          () => readBytes(files, url),
          url,
          () => files.stamp?.(url),
        ),
      fallbackId: (_, name) => name.slice(0, -".zip".length),
    },
  ];
}

export function openPackage({ url, name }: Entry, root: Root, loaders: readonly Loader[]): Package | undefined {
  let fallbackId = name;
  try {
    const loader = [...loaders].reverse().find((option) => option.accepts(url));
    fallbackId = loader?.fallbackId?.(url, name) ?? name;
    return loader && { location: url, fallbackId, root, provider: loader.open(url, name), problems: [] };
  } catch (error) {
    return { location: url, fallbackId, root, provider: undefined, problems: [unreadable(error, url)] };
  }
}

/** A scanner that throws loses its own mods, and no others. */
export function scan(scanners: readonly Scanner[], loaders: readonly Loader[], log: Diagnostic[]): Package[] {
  return scanners.flatMap((scanner) => {
    try {
      const roots = scanner.roots().filter(({ url }) => scanner.accepts(url));
      return roots.flatMap((root) =>
        scanner.discover(root.url).flatMap((entry) => {
          const found = openPackage(entry, root, loaders);
          if (!found && /\.(7z|rar|tar|t?gz)$/i.test(entry.name)) {
            log.push(atFile("not-a-mod", "only folders and .zip files are read. Unpack this archive.", entry.url));
          }
          return found ?? [];
        }),
      );
    } catch (error) {
      log.push(atFile("not-a-mod", `this scanner failed: ${reasonOf(error)}.`, scanner.name));
      return [];
    }
  });
}
