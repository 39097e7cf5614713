import { resolve } from "node:path";
import { type Files, folderOf, joinPath, memoryFiles } from "../adventure/files.ts";
import { MANIFEST } from "../packs/discovery/manifest.ts";
import { nameOf } from "../packs/discovery/places.ts";
import { loadGame } from "../play/mods.ts";
import { nodeFiles } from "./files.ts";
import { modOptions } from "./mods/options.ts";
import type { Opened, OpenOptions } from "./open.ts";

/** The folder of the mod that a script belongs to. */
function modAround(script: string): string | undefined {
  for (let folder = folderOf(script); ; folder = folderOf(folder)) {
    if (nodeFiles.stat(joinPath(folder, MANIFEST)) !== undefined) return folder;
    if (resolve(folder) === resolve(folder, "..")) return undefined;
  }
}

/** A script outside any mod, seen as a mod of its own: with its translations, and `.txt` files to include. */
function loneScript(script: string): Files {
  const [folder, file] = [folderOf(script), nameOf(script)];
  const name = file.replace(/\.scenario$/i, "");
  const made = new Map([[MANIFEST, JSON.stringify({ id: name })]]);
  const hasScene = /^\W*scene\s*:/im.test(nodeFiles.read(script));
  if (!hasScene) made.set("scenes/start.json", JSON.stringify({ name: "start", defaultScenario: file }));
  const madeUp = memoryFiles(Object.fromEntries(Array.from(made, ([path, text]) => [joinPath(folder, path), text])));
  const owner = (path: string): Files =>
    joinPath(".", path) !== folder && madeUp.stat(path) !== undefined ? madeUp : nodeFiles;
  const belongs = (other: string): boolean => other === file || other === "locale" || /\.txt$/i.test(other);
  return {
    stat: (path) => owner(path).stat(path),
    read: (path) => owner(path).read(path),
    list: (path) =>
      joinPath(".", path) === folder
        ? [...madeUp.list(folder), ...nodeFiles.list(folder).filter(belongs)]
        : owner(path).list(path),
  };
}

/** Checks and compiles a folder of mods, one mod, a book with mods, or one `.scenario` file. */
export function openMods(path: string, options: OpenOptions): Opened {
  const { ruleset, observer, scene, party, trust } = options;
  const isScript = /\.scenario$/i.test(path) && typeof nodeFiles.stat(path) === "number";
  const mod = isScript ? modAround(path) : path;
  const lone = mod === undefined ? { files: loneScript(path) } : {};
  const game = loadGame({
    ...modOptions(mod ?? folderOf(path), options),
    ...lone,
    ruleset,
    observer,
    scene,
    party,
    trust,
  });
  return { ...game, language: game.set.survey.config.game.language || undefined };
}
