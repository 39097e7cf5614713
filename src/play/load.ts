import type { Loaded, LoadOptions } from "../adventure/load.ts";
import { holdsMods } from "../packs/discovery/places.ts";
import { loadBook } from "./content.ts";
import { type LoadGameOptions, loadGame } from "./mods.ts";

/** Checks and compiles whatever `path` names: a book, a book with mods, a game of mods or one mod. */
export function load(
  path: string,
  options: LoadOptions & Pick<LoadGameOptions, "files" | "trust" | "trustShipped">,
): Loaded {
  return holdsMods(options.files, path) ? loadGame({ ...options, path }) : loadBook(path, options);
}
