import type { Files } from "../adventure/files.ts";
import type { JsonObject } from "../kernel/value.ts";
import type { GameConfig } from "./config.ts";
import type { Mod } from "./discovery/manifest.ts";
import type { Loader, Scanner } from "./discovery/scan.ts";

export interface ModOptions {
  readonly files: Files;
  /** A game's folder (with `mods/`, `collections/` and `config/`), a folder of mods, or one mod. */
  readonly path: string;
  /** The player's folder: their `mods/` and `collections/`, which win over the game's, and their choices. */
  readonly user?: string;
  /** A gamebook outside the mods, which they may depend on by its id, and patch. */
  readonly book?: string;
  /** The game to load. By default it is the first collection of the kind `Game`; without one, every mod loads. */
  readonly collection?: string;
  /** Loads every mod but fixtures and test suites, whatever the collection lists. */
  readonly all?: boolean;
  /** Mods to load as well: the only way to load a fixture. */
  readonly with?: readonly string[];
  /** Mods to switch off, beside those in `disabled_mods.json`. */
  readonly disabled?: readonly string[];
  /** The manual order, in place of `mod_load_order.json`. */
  readonly order?: readonly string[];
  /** The game's command line, which may activate test suites. */
  readonly args?: readonly string[];
  /** The host's window as it is, which stands wherever no file says otherwise. */
  readonly display?: GameConfig["display"];
  /** Hears which mods the game wants, before any of their content is read. */
  readonly onWanted?: (mods: readonly Mod[]) => void;
  readonly scanners?: readonly Scanner[];
  readonly loaders?: readonly Loader[];
  /** Entities that the engine supplies, by kind, each with an `Id`. Mods patch and replace them freely. */
  readonly builtin?: Readonly<Record<string, readonly JsonObject[]>>;
}
