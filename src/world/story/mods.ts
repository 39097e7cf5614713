// A mod's packs are the JSON files in its `world` folder. They may replace only what its dependencies define.
import type { WorldReader } from "../../adventure/load.ts";
import { type Diagnostic, quote } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import type { Acting, Handler, System } from "../../kernel/system.ts";
import { linksAmong } from "../../packs/order.ts";
import type { ModSet } from "../../packs/set.ts";
import type { Action, Hook, Kit, Mechanic, Param } from "../../scenes/contract.ts";
import { Catalog } from "../catalog/catalog.ts";
import { Shelf } from "../catalog/load.ts";
import type { Pack } from "../catalog/merge.ts";
import { forBook } from "./attach.ts";
import { WORLD } from "./slice.ts";
import { codeAmong, type HookFinder, worldSystem } from "./system.ts";

function shelfFor(set: ModSet, log: Diagnostic[]): Shelf {
  const linked = linksAmong(set.mods);
  const depends = (file: string, other: string): boolean => {
    const [mod, owner] = [set.ownerOf(file)?.mod, set.ownerOf(other)?.mod];
    return mod !== undefined && owner !== undefined && linked(mod, owner);
  };
  return new Shelf({ files: set.files(), depends, translated: set.mods.map(({ folder }) => folder.location) }, log);
}

/** In load order, and each mod's `world.json` before its other files. */
function packFiles(set: ModSet): string[] {
  return set.mods.flatMap(({ folder }) => {
    const paths = folder.paths().filter((path) => /^world\/[^/]+\.json$/i.test(path));
    const main = folder.find("world/world.json");
    return (main ? [main, ...paths] : paths).map((path) => folder.locationOf(path));
  });
}

const openAll = (shelf: Shelf, files: readonly string[]): (Pack | undefined)[] => files.map((file) => shelf.open(file));

/** What mods' code has registered with `mod.hook("world", …)`. */
export function worldHook(kit: Kit | undefined, id: string): Hook | undefined {
  return kit?.hooks(WORLD).get(id);
}

/** For a modded gamebook: the world that it names, with every mod's packs. */
export function worldReaderFor(set: ModSet, kit: Kit | undefined, systems: readonly System[] = []): WorldReader {
  const hookFor: HookFinder = (id) => worldHook(kit, id);
  return (at) => {
    const shelf = shelfFor(set, at.log);
    const root = shelf.follow(at);
    openAll(shelf, packFiles(set));
    const loaded = shelf.finish(root);
    // A handler without code would keep the game from starting. As an error it only leaves out the mod that adds it.
    const modOf = ({ source }: Spot) => set.ownerOf(source.file)?.mod;
    const added = loaded.ok ? shelf.packs.filter((pack) => modOf(pack.at) !== modOf(at)) : [];
    for (const id of added.flatMap((pack) => pack.at.at("handlers").items()).map((handler) => handler.at("id")))
      if (!codeAmong(id.written, systems, hookFor))
        id.report("missing-handler", `no code that is running supplies the handler ${quote(id.written)}.`);
    return forBook(loaded, hookFor);
  };
}

const TEXT: Param = { optional: true };
const WHOLE: Param = { type: "int", optional: true };

const PARAMS: Record<string, Record<string, Param>> = {
  "world.act": { action: {}, actor: TEXT, target: TEXT, site: TEXT, role: TEXT, good: TEXT, amount: WHOLE },
  "world.advance": { days: WHOLE, hours: WHOLE },
  "world.talk": { with: {} },
  "world.journal": {},
};

/** The world in a game of `.scenario` files: the first mod's first pack names it. */
export const WORLD_MECHANIC: Mechanic<string> = {
  points: [WORLD],
  id: WORLD,
  read(set) {
    const files = packFiles(set);
    if (files.length === 0) return undefined;
    const shelf = shelfFor(set, set.log);
    return shelf.finish(openAll(shelf, files)[0]).catalog?.encode();
  },
  systems(encoded, kit) {
    const system = worldSystem(Catalog.decode(encoded), (id) => worldHook(kit, id));
    const actions = Object.entries(PARAMS).map(([name, params]): [string, Action] => [
      name,
      { ...(system.effects?.[name] as Handler<Acting, void>), params },
    ]);
    // Such a game plays on beside a mod whose code is not trusted, so only a command that needs that code is refused.
    return [
      { ...system, checkAmong: undefined, actions: Object.fromEntries(actions), questions: { world: system.measure } },
    ];
  },
};
