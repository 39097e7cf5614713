import type { WorldReader } from "../../adventure/load.ts";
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
  conditions: unchecked("world", "world.can"),
  effects: unchecked("world.act", "world.advance", "world.talk", "world.journal"),
});

export function forBook({ catalog, texts, localeFiles }: LoadedWorld): ReturnType<WorldReader> {
  return { system: catalog ? worldSystem(catalog) : standIn(), encoded: catalog?.encode(), texts, localeFiles };
}

/** Reads the pack at `at`, or the one that its text names. */
export const readWorld: WorldReader = (at, files) => {
  const shelf = new Shelf({ files }, at.log);
  return forBook(shelf.finish(at.key === "" ? shelf.add(at) : shelf.follow(at)));
};

export function decodeWorldSystem(encoded: string): System {
  return worldSystem(Catalog.decode(encoded, withMechanics()));
}
