// Books, with the living worlds that they name. It imports none of the systems of mods, so that a book starts quickly.
import type { Files } from "../adventure/files.ts";
import { type Loaded, type LoadOptions, readGiven, readPath } from "../adventure/load.ts";
import { diagnostic } from "../kernel/diagnostics.ts";
import { holdsMods } from "../packs/discovery/places.ts";
import { readWorld } from "../world/story/attach.ts";

/** Checks and compiles content given as JSON text or as an object. `file` names it, and anchors its references. */
export function compile(content: string | object, options?: LoadOptions & { readonly file?: string }): Loaded {
  return readGiven(content, { ...options, readWorld });
}

/** Checks and compiles a file, or a book's folder, with all that it refers to. It never leaves mods out unsaid. */
export function loadBook(path: string, options: LoadOptions & { readonly files: Files }): Loaded {
  if (!holdsMods(options.files, path)) return readPath(path, { ...options, readWorld });
  const message = "this holds mods. Open it as a game of mods (in Godot, with IFMods), or name the book's own file.";
  return { ok: false, diagnostics: [diagnostic("wrong-content", message, { file: path, line: 1, column: 1 })] };
}
