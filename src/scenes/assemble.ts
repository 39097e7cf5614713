import type { System } from "../kernel/system.ts";
import type { Calls } from "./code/register.ts";
import { addCode, needsOf } from "./code/system.ts";
import type { Mechanic } from "./contract.ts";
import type { GameData } from "./data.ts";
import { Registry } from "./registry.ts";
import { director } from "./systems/director.ts";
import { interactives } from "./systems/interactives.ts";
import { type LiveSettings, modRecord, settingsOf } from "./systems/mods.ts";
import { quests } from "./systems/quests.ts";
import { stage } from "./systems/stage.ts";
import { variables } from "./systems/variables.ts";

export interface Parts {
  readonly mechanics: readonly Mechanic<unknown>[];
  /** What each mod's code has registered, by the mod's id. */
  readonly code: ReadonlyMap<string, Calls>;
  /** The host's own systems. */
  readonly systems?: readonly System[];
  readonly settings?: LiveSettings;
}

/** Builds a game's systems from its data. Mods' code comes last, so that it can replace what the engine gives. */
export function assemble(game: GameData, { mechanics, code, systems = [], settings }: Parts): Registry {
  const kit = new Registry(game.scenes);
  const setting = settingsOf(game.mods, settings);
  const needs = new Map(Array.from(code, ([id, calls]) => [id, needsOf(calls)]));
  // The record of mods comes first: a save that lacks one should be refused for that, and not for what follows from it.
  const own = [modRecord(game.mods, needs, setting), variables(kit)];
  if (game.scenes.length > 0) {
    own.push(
      director(kit, game.restrictSaves),
      stage(kit),
      interactives(kit, game.interactives),
      quests(kit, game.quests),
    );
  }
  const data = new Map(game.mechanics);
  const added = mechanics.flatMap(({ id, systems }) => (data.has(id) ? systems(data.get(id), kit) : []));
  for (const system of [...own, ...added, ...systems]) kit.add(system);
  for (const [mod, calls] of code) addCode(calls, { mod, kit, game, setting });
  return kit;
}
