// A game makes a scene when it is first shown. This makes them all, to find their mistakes beforehand.
import { joinPath, readFile, resolvePath } from "../../adventure/files.ts";
import { type Diagnostic, diagnostic, ordered } from "../../kernel/diagnostics.ts";
import type { Mod } from "../discovery/manifest.ts";
import type { ModSet } from "../set.ts";
import { type Game, Resources } from "./resources.ts";

/** The game's own files are those of the Godot project around it, or else those of its folder. */
function filesOf({ survey: { options, places } }: ModSet): Pick<Game, "locate" | "read"> {
  const { files } = options;
  const project = resolvePath(files, joinPath(places.game, "*"), "res://.");
  return {
    locate(key) {
      const path = joinPath(project.startsWith("res://") ? places.game : project, key);
      return typeof files.stat(path) === "number" ? path : null;
    },
    read: (path) => readFile(files, path, []) ?? "",
  };
}

function missingPanels({ manifest }: Mod, resources: Resources): Diagnostic[] {
  return ["ui", "main_menu"].flatMap((list) =>
    manifest
      .at(list)
      .items()
      .flatMap((panel) => {
        const { written, position, trail } = panel.at("scene_path");
        const path = /\.t?scn$/.test(written) ? written : `${written}.tscn`;
        return resources.has(path) ? [] : diagnostic("missing-asset", resources.lacking(path), position, trail);
      }),
  );
}

/** What is wrong with the mods' Godot scenes, resources, shaders' includes and scene patches. */
export function checkResources(set: ModSet, host: Pick<Game, "addon" | "isTrusted">): Diagnostic[] {
  const game = { ...filesOf(set), ...host };
  // A file that is refused for its code is checked all the same: a player may trust its mod.
  const trusting = new Resources(set, { ...game, isTrusted: () => true });
  const refusals = new Resources(set, game).makeAll().filter(({ code }) => code === "unrun-code");
  return ordered([...trusting.makeAll(), ...refusals, ...set.mods.flatMap((mod) => missingPanels(mod, trusting))]);
}
