import type { ModSet } from "../packs/set.ts";
import { field, readTexts } from "../packs/spelling.ts";
import { fold } from "../packs/version.ts";

/** The tracks for a scene: those of its own playlist, or else the default one's. */
export function playlistOf(set: ModSet, scene: string, isCombat: boolean): string[] {
  const fits = (type: unknown): boolean => /^(combat|1)$/i.test(String(type)) === isCombat;
  for (const name of [scene, "default"]) {
    const found = set.entities("playlist").find(({ id }) => fold(id) === fold(name));
    const lists = found ? field(found.at, "Musics").items() : [];
    const last = lists.filter((list) => fits(field(list, "MusicType").value)).pop();
    if (last) return readTexts(field(last, "MusicNames"));
  }
  return [];
}
