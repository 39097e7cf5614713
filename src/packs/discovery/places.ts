import { type Files, folderOf, joinPath } from "../../adventure/files.ts";
import { ENTRY_FILES } from "../../adventure/load.ts";
import { fold } from "../version.ts";
import { MANIFEST } from "./manifest.ts";
import type { Root } from "./scan.ts";

/** Where a game keeps what. */
export interface Places {
  /** The folder that holds `collections/` and `config/`. */
  readonly game: string;
  /** The folder of the game's own mods; absent when there is only `single`. */
  readonly mods?: string;
  /** The one mod that was asked for. */
  readonly single?: string;
  /** The game's folder, when that is a gamebook's. */
  readonly book?: string;
  /** Where the player's choices are kept: their own folder, or else the game's. */
  readonly state: string;
  /** Where mods are installed. */
  readonly installs: string;
}

/** The folders of a game that may lie among its mods. */
export const GAME_FOLDERS = ["collections", "config", "mod_settings"];

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

const isZip = (files: Files, path: string): boolean => /\.zip$/i.test(path) && typeof files.stat(path) === "number";
const namesIn = (files: Files, path: string): readonly string[] =>
  files.stat(path) === "folder" ? files.list(path) : [];

function isMod(files: Files, path: string): boolean {
  return isZip(files, path) || namesIn(files, path).some((name) => fold(name) === MANIFEST);
}

/** Whether `path` is a mod, a folder of mods, or a game's folder that has one, and not a plain book. */
export function holdsMods(files: Files, path: string): boolean {
  const holds = (folder: string): boolean =>
    namesIn(files, folder).some((name) => isMod(files, joinPath(folder, name)));
  // A game whose every mod lacks its manifest should hear that, and not that it is no book.
  const isGame = ["mods", "collections"].every((name) => files.stat(joinPath(path, name)) === "folder");
  return isMod(files, path) || isGame || holds(joinPath(path, "mods")) || holds(path);
}

const hasBook = (files: Files, path: string): boolean =>
  namesIn(files, path).some((name) => ENTRY_FILES.includes(name));

export function placesOf(files: Files, given: string, user?: string): Places {
  const path = joinPath(".", given);
  const single = isMod(files, path) ? path : undefined;
  const inner = joinPath(path, "mods");
  // A book is a game before it has any mod.
  if (!single && /\.json$/i.test(path) && typeof files.stat(path) === "number")
    return { ...placesOf(files, joinPath(folderOf(path), "mods"), user), mods: undefined, book: path };
  const isGame =
    files.stat(inner) === "folder" ? !isMod(files, inner) : hasBook(files, path) && !holdsMods(files, path);
  const folder = single ? folderOf(path) : isGame ? inner : path;
  const named = nameOf(folder) === "mods";
  const game = named ? folderOf(folder) : (single ?? folder);
  // A lone mod's neighbours are looked at only in a folder that is meant for mods.
  const mods = single && !named ? undefined : folder;
  const book = named && hasBook(files, game) ? game : undefined;
  return { game, mods, single, book, state: user ?? game, installs: user ? joinPath(user, "mods") : folder };
}

/** The player's folder of that name, which wins, and the game's. */
export function rootsOf(shipped: string | undefined, user: string | undefined, name: string): Root[] {
  return [
    ...(user === undefined ? [] : [{ url: joinPath(user, name), priority: 0 }]),
    ...(shipped === undefined ? [] : [{ url: shipped, priority: 1, shipped: true }]),
  ];
}
