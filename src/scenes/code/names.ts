// Finds the listeners and hooks of a mod's code that nothing will ever call.
import { diagnostic, type Position, quote } from "../../kernel/diagnostics.ts";
import { linesOf } from "../../kernel/source.ts";
import { hint, nearMiss } from "../../kernel/suggest.ts";
import type { Mod } from "../../packs/discovery/manifest.ts";
import type { ModSet } from "../../packs/set.ts";
import type { Mechanic } from "../contract.ts";
import type { ModData } from "../data.ts";
import type { ModCode } from "./sources.ts";

const EVENTS = [
  ...["new_game_started", "scene_exited", "scene_entered", "dialog_started", "dialog_ended", "flag_changed"],
  ...["quest_status_changed", "quest_data_status_changed", "quest_tag_changed", "quest_state_restored"],
  ...["inventory_changed", "interactive_state_changed", "notification_requested"],
  ...["mod_loaded", "mod_resources_ready", "shell_ready"],
];

/** Where the mod's JavaScript first has the name in quotes, or else its manifest. */
function placeOf(name: string, { id, code }: ModData, set: ModSet): Position {
  const mod = set.mod(id) as Mod;
  for (const [path, text] of code) {
    for (const [index, line] of linesOf(text).entries()) {
      const column = line.replace(/['`]/g, '"').indexOf(`"${name}"`) + 1;
      if (column > 0) return { file: mod.folder.locationOf(path), line: index + 1, column };
    }
  }
  return mod.manifest.position;
}

export function checkNames(code: readonly ModCode[], mechanics: readonly Mechanic<unknown>[], set: ModSet): void {
  const events = [...EVENTS, ...mechanics.flatMap((mechanic) => mechanic.events ?? [])];
  const points = mechanics.flatMap((mechanic) => mechanic.points ?? []);
  for (const { data, registration } of code) {
    const warn = (what: string, name: string, known: readonly string[]): void => {
      const message = `the engine has no ${what} ${quote(name)}.${hint(name, known)}`;
      set.log.push(diagnostic("unknown-name", message, placeOf(name, data, set)));
    };
    // Mods publish events of their own, so only a near miss is known to be one.
    for (const [event] of registration?.calls.on ?? [])
      if (!events.includes(event) && nearMiss(event, events)) warn("event", event, events);
    for (const [point] of registration?.calls.hook ?? [])
      if (!points.includes(point)) warn("extension point", point, points);
  }
}
