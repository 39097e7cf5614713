// The work that bench/mods.ts times, in Node and, through mods.gd, in Godot.
import type { Files } from "../../src/adventure/files.ts";
import { formatDiagnostic } from "../../src/kernel/diagnostics.ts";
import { type LoadedGame, loadGameCached } from "../../src/play/mods.ts";

/** A game that lost a mod on the way would be quicker for it. */
export function whole<Game extends LoadedGame>(game: Game): Game {
  if (game.program && game.diagnostics.length === 0) return game;
  throw new Error(`The mods did not load cleanly: ${game.diagnostics.slice(0, 5).map(formatDiagnostic).join("\n")}`);
}

export class InGodot {
  private readonly files: Files;

  constructor({ stat, ...services }: Files) {
    this.files = { ...services, stat: (path) => stat(path) ?? undefined };
  }

  fresh(path: string) {
    return whole(loadGameCached({ files: this.files, path, scene: "s0" }, undefined)).encode?.();
  }

  cached(path: string, head: string, parts: readonly string[]): boolean {
    const stored = { head, part: (index: number) => parts[index] as string };
    return whole(loadGameCached({ files: this.files, path, scene: "s0" }, stored)).fromCache;
  }
}
