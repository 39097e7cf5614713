import type { Program } from "../adventure/program.ts";
import type { GameData } from "../scenes/data.ts";
import type { Passage } from "../story/book.ts";

function picturesIn({ extras, onEnter }: Passage): string[] {
  const portraits = [extras?.first, extras?.second].flatMap((name) => (name ? `avatars/${name}` : []));
  const backgrounds = onEnter.flatMap((effect) => {
    const call = effect.op === "system" ? (effect.given as { name?: string; args?: { image?: string } }) : undefined;
    return call?.name === "background" && call.args?.image ? `backgrounds/${call.args.image}` : [];
  });
  return [...portraits, ...backgrounds];
}

/** The backgrounds and portraits that scenes and scripts name, by their paths in a mod. A mod's other art stays out. */
export function sceneryOf({ mods, modules }: Program): string[] {
  const scenes = (mods as GameData | undefined)?.scenes ?? [];
  const passages = scenes.length > 0 ? modules[0]?.book.passages : undefined;
  return [
    ...new Set([
      ...scenes.flatMap(({ backgrounds }) => backgrounds.slice(0, 1).map((name) => `backgrounds/${name}`)),
      ...Array.from(passages?.keys() ?? []).flatMap((id) => picturesIn(passages?.get(id) as Passage)),
    ]),
  ];
}
