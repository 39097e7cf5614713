import { load } from "../../play/load.ts";

/** Mods in the project are the game's own, so their JavaScript runs as it would in play. */
export const loadAny: typeof load = (path, options) => load(path, { ...options, trustShipped: true });
