import { type Diagnostic, diagnostic, hasErrors, listed, quote } from "../kernel/diagnostics.ts";
import { hint } from "../kernel/suggest.ts";
import { cachedCatalog } from "./catalog/catalog.ts";
import type { Collection } from "./collections/collection.ts";
import { type Scheme, schemeOf } from "./collections/scheme.ts";
import { type Collections, findCollections } from "./collections/store.ts";
import { type Config, readConfig } from "./config.ts";
import { discover, suitesOf } from "./discovery/discover.ts";
import type { Mod } from "./discovery/manifest.ts";
import { type Places, placesOf } from "./discovery/places.ts";
import { atFile } from "./discovery/scan.ts";
import type { ModOptions } from "./options.ts";
import { ENGINE_MODS, isEngineMod, withDependencies } from "./order.ts";
import { byText, fold, requirementText, satisfies } from "./version.ts";

/** What is installed, and which of it the game wants: all that can be known from manifests alone. */
export interface Survey {
  readonly options: ModOptions;
  readonly places: Places;
  readonly config: Config;
  /** One copy of each installed mod, by folded id. */
  readonly installed: ReadonlyMap<string, Mod>;
  readonly shadowed: readonly Mod[];
  readonly collections: Collections;
  /** The game that is loaded, if there is one, and its expansion. */
  readonly collection: Collection | undefined;
  readonly scheme: Scheme | undefined;
  readonly wanted: readonly Mod[];
  /** The folded ids of the mods that are switched off. */
  readonly off: ReadonlySet<string>;
  readonly diagnostics: readonly Diagnostic[];
  /** False when something that was asked for by name is not there, or the game's collection cannot be read. */
  readonly found: boolean;
  /** Hears of each path outside the loaded mods that their content leads to, such as a ruleset's. */
  readonly onOutside?: (path: string) => void;
}

function chooseCollection(
  { collection: name, path }: ModOptions,
  all: Collections,
  log: Diagnostic[],
): Collection | undefined {
  const ids = Array.from(all.values(), ({ id }) => id);
  if (name !== undefined) {
    if (!all.has(fold(name))) log.push(atFile("unknown-mod", `no collection ${quote(name)}.${hint(name, ids)}`, path));
    return all.get(fold(name));
  }
  const games = [...all.values()].filter(({ kind, origin }) => kind === "Game" && origin !== "catalog");
  const [first, ...others] = games.sort((a, b) => byText(fold(a.id), fold(b.id)));
  if (first && others.length > 0) {
    const message = `no game was named, so ${quote(first.id)} is loaded and not ${listed(others.map(({ id }) => id))}.`;
    log.push(diagnostic("several-games", message, first.at.position));
  }
  return first;
}

function checkScheme({ mods, problems }: Scheme, installed: ReadonlyMap<string, Mod>): Diagnostic[] {
  const lacking = mods.flatMap((need) => {
    const mod = installed.get(fold(need.id));
    if (isEngineMod(need.id) || (mod && satisfies(mod.version, need))) return [];
    const wants = `the game lists ${quote(requirementText(need))}`;
    const near = mod ? "" : hint(need.id, [...Array.from(installed.values(), ({ id }) => id), ...ENGINE_MODS]);
    return mod
      ? diagnostic("version-mismatch", `${wants}, and version ${mod.version || "0"} is installed.`, need.at.position)
      : diagnostic("missing-dependency", `${wants}, which is not installed.${near}`, need.at.position);
  });
  return [...problems.map(({ kind: _, ...problem }) => problem), ...lacking];
}

export function survey(options: ModOptions): Survey {
  const { files, path, user, args = [], with: extra = [], disabled = [] } = options;
  const log: Diagnostic[] = [];
  const places = placesOf(files, path, user);
  const absent = files.stat(path) === undefined;
  if (absent) log.push(atFile("missing-file", `there is no folder ${quote(path)}.`, path));
  const config = readConfig(files, places, log, options.display);
  const { mods, shadowed, named } = discover(options, places, log);
  const published = cachedCatalog(files, places.state, log, "collections").collections;
  const before = log.length;
  const collections = findCollections(options, places, published, log);
  // A game whose collection cannot be read must not start with every mod instead.
  const mustHaveGame = options.collection !== undefined || (!options.all && hasErrors(log.slice(before)));
  const collection = chooseCollection(options, collections, log);
  const scheme = collection && schemeOf(collection, collections);
  if (scheme) log.push(...checkScheme(scheme, mods));

  const unknown = extra.filter((id) => !mods.has(fold(id)) && !isEngineMod(id));
  for (const id of unknown) log.push(atFile("unknown-mod", `no mod ${quote(id)}.${hint(id, mods.keys())}`, path));
  const everything = options.all || (!scheme && places.single === undefined);
  const listedIds = everything ? [...mods.keys()] : (scheme?.mods.map(({ id }) => fold(id)) ?? []);
  const ids = [...listedIds.filter((id) => !mods.get(id)?.fixture), ...extra, ...named.map(({ id }) => id)];
  const suites = withDependencies(ids, mods).flatMap((host) => suitesOf(host, args, log));
  const installed = new Map([...mods, ...suites.map((suite) => [fold(suite.id), suite] as const)]);
  const wanted = withDependencies([...ids, ...suites.map(({ id }) => id)], installed);
  options.onWanted?.(wanted);
  return {
    options,
    places,
    config,
    installed,
    shadowed,
    collections,
    collection,
    scheme,
    wanted,
    off: new Set([...config.disabled, ...disabled].map(fold)),
    diagnostics: log,
    found:
      !absent &&
      unknown.length === 0 &&
      (!mustHaveGame || collection !== undefined) &&
      (options.book === undefined || named.some(({ book }) => book !== undefined)),
  };
}
