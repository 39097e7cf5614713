// Which pictures and sounds an exported page needs. A mod's other files stay out.
import { type Files, joinPath, resolvePath } from "../adventure/files.ts";
import type { Program } from "../adventure/program.ts";
import { isObject } from "../kernel/value.ts";
import type { ModSet } from "../packs/set.ts";
import type { GameData } from "../scenes/data.ts";
import { playlistOf } from "../scenes/playlist.ts";
import type { Passage } from "../story/book.ts";
import { BATTLE, BATTLE_SOUNDS } from "./battle-sounds.ts";
import { COVER, type Payload } from "./payload.ts";

export interface Media extends Pick<Payload, "playlists"> {
  /** The path of each file, by the name that the player asks for. */
  readonly paths: ReadonlyMap<string, string>;
  /** The `music` of passages that is neither a slot nor a file. */
  readonly unknown: readonly string[];
}

/** For each action that names a file: its parameter, and the folder of a mod that the file is in. */
const NAMING = new Map(
  Object.entries({ background: ["image", "backgrounds"], music: ["track", "music"], sound: ["id", "sounds"] }),
);

type Named = readonly [folder: string, name: unknown];

/** An action may stand wherever an effect can. */
function namedIn(value: unknown): Named[] {
  if (Array.isArray(value)) return value.flatMap(namedIn);
  if (!isObject(value)) return [];
  if (value.op !== "system") return Object.values(value).flatMap(namedIn);
  const { name = "", args } = value.given as { name?: string; args?: Record<string, unknown> };
  const [parameter = "", folder] = NAMING.get(name) ?? [];
  return folder ? [[folder, args?.[parameter]]] : [];
}

function fromMods({ scenes }: GameData, passages: readonly Passage[], set: ModSet) {
  const playlists = [...scenes.map(({ name }) => name), BATTLE].map(
    (scene) => [scene, playlistOf(set, scene, scene === BATTLE)] as const,
  );
  const named: Named[] = [
    ...scenes.flatMap(({ backgrounds, ambient }): Named[] => [
      ["backgrounds", backgrounds[0]],
      ["sounds", ambient],
    ]),
    ...passages.flatMap(({ extras }): Named[] => [
      ["avatars", extras?.first],
      ["avatars", extras?.second],
    ]),
    ...namedIn(passages),
    ...playlists.flatMap(([, tracks]) => tracks.map((track): Named => ["music", track])),
    ...BATTLE_SOUNDS.map(([, sound]): Named => ["sounds", sound]),
  ];
  const paths = named.flatMap(([folder, name]) => {
    const type = folder === "music" || folder === "sounds" ? "audio" : "texture";
    const file = typeof name === "string" && (set.asset(type, `${folder}/${name}`) ?? set.asset(type, name));
    return file ? [[`${folder}/${name}`, file.mod.folder.locationOf(file.path)] as const] : [];
  });
  return { playlists, paths };
}

/** `folder` is the book's own. */
export function mediaOf({ manifest, modules, mods }: Program, files: Files, folder: string, set?: ModSet): Media {
  const passages = modules.flatMap(({ book }) =>
    Array.from(book.passages.keys(), (id) => book.passages.get(id) as Passage),
  );
  const ofMods = mods && set && fromMods(mods as GameData, passages, set);
  const paths = new Map([...(manifest?.images ?? []), ...(ofMods?.paths ?? [])]);
  if (manifest?.cover !== undefined) paths.set(COVER, manifest.cover);
  const unknown: string[] = [];
  for (const music of new Set(passages.map(({ extras }) => extras?.music))) {
    if (typeof music !== "string" || music === "" || paths.has(music)) continue;
    const path = resolvePath(files, joinPath(folder, "*"), music);
    if (typeof files.stat(path) === "number") paths.set(music, path);
    else unknown.push(music);
  }
  return { paths, unknown, playlists: ofMods?.playlists ?? [] };
}
