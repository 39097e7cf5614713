import type { WorldReader } from "../../adventure/load.ts";
import { quote } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import type { System } from "../../kernel/system.ts";
import { Catalog } from "../catalog/catalog.ts";
import { type LoadedWorld, Shelf } from "../catalog/load.ts";
import { withMechanics } from "../mechanics/mechanics.ts";
import { WORLD } from "./slice.ts";
import { worldSystem } from "./system.ts";

const unchecked = (...kinds: string[]) => Object.fromEntries(kinds.map((kind) => [kind, { run: () => false }]));

/** Stands in for a world that has errors, so that a book's uses of it are not all reported as well. */
const standIn = (): System => ({
  id: WORLD,
  reference: () => ({ kind: "world", given: {} }),
  conditions: unchecked("world", "world.can"),
  effects: unchecked("world.act", "world.advance", "world.talk", "world.journal"),
});

/** `at` is the book's `worldRef`. */
export function forBook({ catalog, texts, localeFiles }: LoadedWorld, at: Spot): ReturnType<WorldReader> {
  for (const { id } of catalog?.definitions.handlers ?? [])
    at.report("missing-handler", `this world declares the handler ${quote(id)}, and "worldRef" brings no code for it.`);
  return { system: catalog ? worldSystem(catalog) : standIn(), encoded: catalog?.encode(), texts, localeFiles };
}

/** Reads the pack at `at`, or the one that its text names. */
export const readWorld: WorldReader = (at, files) => {
  const shelf = new Shelf({ files }, at.log);
  if (at.key !== "") return forBook(shelf.finish(shelf.follow(at)), at);
  const { texts, localeFiles } = shelf.finish(shelf.add(at), true);
  return { system: standIn(), encoded: undefined, texts, localeFiles };
};

export function decodeWorldSystem(encoded: string): System {
  return worldSystem(Catalog.decode(encoded, withMechanics()));
}
