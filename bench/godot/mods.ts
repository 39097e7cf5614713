// The work that bench/mods.ts times, in Node and, through mods.gd, in Godot.
import type { Files } from "../../src/adventure/files.ts";
import { loadMods, loadModsCached } from "../../src/packs/index.ts";

/** Loads a game and asks for all of its entities; from the cache if `head` is not empty. */
export function loadAll(files: Files, path: string, head: string, parts: readonly string[]) {
  const options = { files, path };
  const loaded =
    head === "" ? loadMods(options) : loadModsCached(options, { head, part: (index) => parts[index] as string });
  const { set, diagnostics } = loaded;
  if (diagnostics.length > 0 || (head !== "" && !("fromCache" in loaded && loaded.fromCache)))
    throw new Error(`${path} did not load cleanly: ${diagnostics[0]?.message}`);
  if (head === "") for (const file of set.scenarios) set.open(file);
  return {
    entities: set.kinds.reduce((sum, kind) => sum + set.entities(kind).length, 0),
    scenarios: set.scenarios.length,
  };
}

export class InGodot {
  private readonly files: Files;

  constructor({ stat, ...services }: Files) {
    this.files = { ...services, stat: (path) => stat(path) ?? undefined };
  }

  fresh(path: string) {
    return loadModsCached({ files: this.files, path }).encode?.();
  }

  cached(path: string, head: string, parts: readonly string[]): number {
    return loadAll(this.files, path, head, parts).entities;
  }
}
