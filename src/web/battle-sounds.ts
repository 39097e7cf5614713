import type { JsonObject } from "../kernel/value.ts";

/** The sounds that a battle makes if a mod has them, as on the Godot stage: a cue, its sound, and when. */
export const BATTLE_SOUNDS: readonly (readonly [cue: string, sound: string, when?: (data: JsonObject) => boolean])[] = [
  ["battle_damage", "battle/hit", ({ amount }) => amount !== 0],
  ["battle_damage", "battle/block", ({ amount }) => amount === 0],
  ["battle_heal", "battle/heal"],
  ["battle_shield", "battle/block"],
  ["battle_skip", "battle/stun"],
  ["battle_fall", "battle/death"],
  ["battle_report", "battle/victory", ({ result }) => result === "victory"],
];

/** The playlist of battles goes by the name of their scene. */
export const BATTLE = "battle";
