// The ids of passages. Saves hold them, so none depends on a position in a file. After a script's id comes
// `:` and a label, `#` and the digest of a line, `>` and a called label, or `+` and a count of hidden steps.

const MARKS = /[:#>+@%]/g;

const escaped = (name: string): string => name.replace(MARKS, encodeURIComponent);

export const scenarioId = escaped;
export const sceneId = (scene: string): string => `@${escaped(scene)}`;
/** Where play rests while no script runs. */
export const idleId = (scene: string): string => `${sceneId(scene)}@idle`;
export const defaultId = (scene: string): string => `${sceneId(scene)}@default`;
export const labelId = (script: string, label: string): string => `${script}:${label}`;

/** Switching to one of these leaves the game. */
export const MENUS: readonly string[] = ["menu", "mainmenu"];

export type Gesture = "click" | "enter" | "leave";
export const gestureId = (gesture: Gesture, interactive: string): string => `${gesture}@${escaped(interactive)}`;

export const scriptOf = (passage: string): string => passage.split(/[:#>+]/, 1)[0] as string;

/** The key in `triggers` of a script that has run in this visit to its scene. */
export const ranKey = (script: string): string => `ran:${script}`;
/** The key in `triggers` of a one-run script that has had its run. */
export const spentKey = (script: string): string => `spent:${script}`;

/** FNV-1a: lines are many and short, and nothing rests on its strength. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
