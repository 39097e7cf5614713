import { holdsMods } from "../../packs/index.ts";
import { load } from "../../play/content.ts";
import { loadGame } from "../../play/mods.ts";

/** Loads a book or a mod. Mods in the project are the game's own, so their JavaScript runs as it would in play. */
export const loadAny: typeof load = (path, options) =>
  holdsMods(options.files, path) ? loadGame({ ...options, path, trustShipped: true }) : load(path, options);
