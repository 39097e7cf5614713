import { type Files, folderOf, joinPath, openJson } from "../../adventure/files.ts";
import { entryOf } from "../../adventure/load.ts";
import { type Diagnostic, quote } from "../../kernel/diagnostics.ts";
import type { ModOptions } from "../options.ts";
import { compareVersions, fold } from "../version.ts";
import { ModFolder, NO_PROVIDER } from "./folder.ts";
import { bookManifest, MANIFEST, type Mod, openMod, readMod } from "./manifest.ts";
import { GAME_FOLDERS, nameOf, type Places, rootsOf } from "./places.ts";
import { innerProvider } from "./provider.ts";
import { atFile, builtinLoaders, folderScanner, type Loader, openPackage, type Root, scan } from "./scan.ts";

export interface Discovery {
  /** One copy of each mod, by folded id. */
  readonly mods: ReadonlyMap<string, Mod>;
  /** The copies that lost to another. */
  readonly shadowed: readonly Mod[];
  /** The mods that were asked for by their path. */
  readonly named: readonly Mod[];
}

/** What is named by its path wins over every other copy. */
const NAMED: Root = { url: "", priority: -1, shipped: true };

export function loadersOf({ files, loaders = [] }: Pick<ModOptions, "files" | "loaders">): Loader[] {
  return [...builtinLoaders(files), ...loaders];
}

/** The mod at a path. */
export function modAt(
  options: Pick<ModOptions, "files" | "loaders">,
  path: string,
  log: Diagnostic[],
): Mod | undefined {
  const url = joinPath(".", path);
  const found = openPackage({ url, name: nameOf(url) }, NAMED, loadersOf(options));
  if (!found) log.push(atFile("missing-file", `there is no folder or zip ${quote(url)}.`, url));
  return found && openMod(found, log);
}

/** A book outside the mods. What lies beside it may be anything, so none of that is searched. */
function outsideBook(files: Files, path: string, log: Diagnostic[]): Mod | undefined {
  const entry = entryOf(files, joinPath(".", path), log);
  if (entry === undefined) return undefined;
  const location = folderOf(entry);
  const at = bookManifest(openJson(files, entry, []), nameOf(entry), entry, []);
  const found = { location, fallbackId: nameOf(location), root: NAMED, provider: NO_PROVIDER, problems: [] };
  return readMod(at, new ModFolder(location, NO_PROVIDER), found);
}

/** Root priority decides, then the version, then which was found first. */
function beats(mod: Mod, holder: Mod): boolean {
  return (holder.root.priority - mod.root.priority || compareVersions(mod.version, holder.version)) > 0;
}

function deduplicate(found: readonly Mod[], log: Diagnostic[]): Pick<Discovery, "mods" | "shadowed"> {
  const mods = new Map<string, Mod>();
  for (const mod of found) {
    const holder = mods.get(fold(mod.id));
    if (!holder || beats(mod, holder)) mods.set(fold(mod.id), mod);
  }
  const shadowed = found.filter((mod) => mods.get(fold(mod.id)) !== mod);
  for (const { id, folder } of shadowed) {
    const { location } = (mods.get(fold(id)) as Mod).folder;
    log.push(atFile("shadowed-mod", `the copy of ${quote(id)} in ${quote(location)} is used.`, folder.location));
  }
  return { mods, shadowed };
}

/** The host's test suites that `args` activates, each as a mod that depends on the host. */
export function suitesOf(host: Mod, args: readonly string[], log: Diagnostic[]): Mod[] {
  return host.suites.flatMap(({ id, activate, at }) => {
    const wanted = (arg: string): boolean => activate.some((prefix) => arg.startsWith(prefix));
    if (!args.includes("--with-test-suites") && !args.some(wanted)) return [];
    const path = `test_suites/${id}`;
    const [location, provider] = [host.folder.locationOf(path), innerProvider(host.folder.provider, path)];
    const fallbackId = `${host.id}__${id}`;
    const suite =
      provider.stat("") === "folder" && openMod({ location, fallbackId, root: host.root, provider, problems: [] }, []);
    if (suite) return [{ ...suite, id: fallbackId, depends: [{ id: host.id, optional: false, at }, ...suite.depends] }];
    log.push(atFile("not-a-mod", `the test suite ${quote(id)} has no ${quote(MANIFEST)}.`, location));
    return [];
  });
}

export function discover(options: ModOptions, places: Places, log: Diagnostic[]): Discovery {
  const { files, user, book = places.book, scanners = [] } = options;
  const named = [
    places.single === undefined ? undefined : modAt(options, places.single, log),
    book === undefined ? undefined : outsideBook(files, book, log),
  ].filter((mod): mod is Mod => mod !== undefined);
  const seen = new Set(named.map(({ folder }) => folder.location));
  const gameFolders = [...GAME_FOLDERS.map((name) => joinPath(places.game, name)), joinPath(".", places.state)];
  const packages = scan(
    [folderScanner(files, rootsOf(places.mods, user, "mods")), ...scanners],
    loadersOf(options),
    log,
  );
  const found = packages.flatMap((item) => {
    if (seen.size === seen.add(item.location).size) return [];
    return openMod(item, gameFolders.includes(item.location) ? [] : log) ?? [];
  });
  return { ...deduplicate([...named, ...found], log), named };
}
