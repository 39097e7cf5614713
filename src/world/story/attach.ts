import type { WorldReader } from "../../adventure/load.ts";
import type { System } from "../../kernel/system.ts";
import { Catalog } from "../catalog/catalog.ts";
import { type LoadedWorld, Shelf } from "../catalog/load.ts";
import { WORLD } from "./slice.ts";
import { type HookFinder, worldSystem } from "./system.ts";

const unchecked = (...kinds: string[]) => Object.fromEntries(kinds.map((kind) => [kind, { run: () => false }]));

/** Stands in for a world that has errors, so that a book's uses of it are not all reported as well. */
const standIn = (): System => ({
  id: WORLD,
  reference: () => ({ kind: "world", given: {} }),
  conditions: unchecked("world", "world.can"),
  effects: unchecked("world.act", "world.advance", "world.talk", "world.journal"),
});

export function forBook({ catalog, texts, localeFiles }: LoadedWorld, hookFor?: HookFinder): ReturnType<WorldReader> {
  return {
    system: catalog ? worldSystem(catalog, hookFor) : standIn(),
    encoded: catalog?.encode(),
    texts,
    localeFiles,
  };
}

/** Reads the pack at `at`, or the one that its text names. */
export const readWorld: WorldReader = (at, files) => {
  const shelf = new Shelf({ files }, at.log);
  if (at.key !== "") return forBook(shelf.finish(shelf.follow(at)));
  const { texts, localeFiles } = shelf.finish(shelf.add(at), true);
  return { system: standIn(), encoded: undefined, texts, localeFiles };
};

export function decodeWorldSystem(encoded: string, hookFor?: HookFinder): System {
  return worldSystem(Catalog.decode(encoded), hookFor);
}
