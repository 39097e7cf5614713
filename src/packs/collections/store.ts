import { joinPath } from "../../adventure/files.ts";
import { type Diagnostic, quote } from "../../kernel/diagnostics.ts";
import { loadersOf } from "../discovery/discover.ts";
import { ModFolder } from "../discovery/folder.ts";
import { type Places, rootsOf } from "../discovery/places.ts";
import { atFile, folderScanner, type Package, scan, unreadable } from "../discovery/scan.ts";
import type { ModOptions } from "../options.ts";
import { fold } from "../version.ts";
import { readChoices, withChoices } from "./choices.ts";
import { type Collection, readCollection } from "./collection.ts";

export const COLLECTION_FILE = "collection.json";

/** By folded id. */
export type Collections = ReadonlyMap<string, Collection>;

function openCollection({ location, provider, problems, root }: Package, log: Diagnostic[]): Collection | undefined {
  log.push(...problems);
  if (!provider) return undefined;
  try {
    const folder = new ModFolder(location, provider);
    const path = folder.topLevel(COLLECTION_FILE);
    if (path === undefined) log.push(atFile("not-a-mod", `there is no ${quote(COLLECTION_FILE)} here.`, location));
    const at = path === undefined ? undefined : folder.json(path, log);
    return at && readCollection(at, root.shipped ? "game" : "user", folder);
  } catch (error) {
    return void log.push(unreadable(error, location));
  }
}

/** The player's collections replace the game's, and both replace those `published` in catalogs. */
export function findCollections(
  options: ModOptions,
  places: Places,
  published: readonly Collection[],
  log: Diagnostic[],
): Collections {
  const roots = rootsOf(joinPath(places.game, "collections"), options.user, "collections").reverse();
  const packages = scan([folderScanner(options.files, roots)], loadersOf(options), log);
  const found = [...published, ...packages.flatMap((item) => openCollection(item, log) ?? [])];
  const choices = options.user === undefined ? undefined : readChoices(options.files, options.user, log);
  return new Map(
    found.map((collection) => {
      const chosen = collection.origin === "game" && choices?.get(fold(collection.id));
      return [fold(collection.id), chosen ? withChoices(collection, chosen) : collection];
    }),
  );
}
