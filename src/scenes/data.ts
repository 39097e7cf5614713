import type { JsonObject } from "../kernel/value.ts";
import type { SettingDefinition, SettingValues } from "../packs/settings.ts";

export interface SceneData {
  readonly name: string;
  readonly backgrounds: readonly string[];
  readonly ambient: string;
  /** The ids of its scripts, in the order that they run. */
  readonly chain: readonly string[];
}

export interface InteractiveData {
  readonly id: string;
  /** What the choice says: a locale key, or the text itself. */
  readonly name: string;
  readonly enabled: boolean;
  readonly visible: boolean;
  /** How it is drawn and hit, with the defaults filled in. */
  readonly look: JsonObject;
}

export interface QuestData {
  readonly id: string;
  readonly name: string;
  /** In rising order. */
  readonly stages: readonly (readonly [stage: number, description: string])[];
}

export interface ModData {
  readonly id: string;
  readonly name: string;
  readonly version: string;
  readonly settings: readonly SettingDefinition[];
  /** The player's values when the game was loaded. */
  readonly values: SettingValues;
  /** Its JavaScript, if it was trusted, by paths inside the mod: an exported game must not tell where that lay. */
  readonly code: readonly (readonly [path: string, text: string])[];
}

/** All that the systems of a game of mods are built from. Plain JSON, kept in the compiled program. */
export interface GameData {
  readonly mods: readonly ModData[];
  readonly scenes: readonly SceneData[];
  readonly interactives: readonly InteractiveData[];
  readonly quests: readonly QuestData[];
  /** Whether `save_allowed` is honoured. */
  readonly restrictSaves: boolean;
  /** What each mechanic has read, by its id. */
  readonly mechanics: readonly (readonly [string, unknown])[];
}

/** The data of a gamebook whose mods have code. */
export const NO_SCENES: Omit<GameData, "mods"> = {
  scenes: [],
  interactives: [],
  quests: [],
  restrictSaves: false,
  mechanics: [],
};
