import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout, which is also the Godot project. */
export const root = resolve(fileURLToPath(new URL("..", import.meta.url)));

/** Downloads and intermediate files. Deleting it is always safe. */
export const cache = join(root, ".cache");

/** The addon's built files: the bundle, the GodotJS host and the bridge. */
export const addonBin = join(root, "addons", "nox_if_engine", "bin");
