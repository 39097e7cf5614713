import { quote } from "../kernel/diagnostics.ts";
import { nearMiss } from "../kernel/suggest.ts";
import type { Mod } from "../packs/discovery/manifest.ts";
import { isEngineMod } from "../packs/order.ts";
import type { ModSet } from "../packs/set.ts";
import { fold } from "../packs/version.ts";
import { type BookScope, bookScope, type Setting } from "../story/scope.ts";
import type { ModCode } from "./code/sources.ts";
import type { GameData } from "./data.ts";
import { type Workshop, writtenIn } from "./language/context.ts";
import { dialectOf } from "./language/dialect.ts";
import type { Library } from "./library.ts";
import type { Registry } from "./registry.ts";

export interface Materials {
  readonly set: ModSet;
  readonly kit: Registry;
  readonly game: GameData;
  readonly code: readonly ModCode[];
  readonly library: Library;
  readonly setting: Setting;
}

const MOST_SEARCHES = 200;
const ASSET_WORDS = { texture: "picture", audio: "sound", scene: "Godot scene" };

function assetChecker(set: ModSet): Workshop["checkAsset"] {
  const seen = new Map<string | undefined, Set<string>>();
  return (type, folders, name, at) => {
    const names = seen.get(folders[0]) ?? new Set<string>();
    if (names.has(name)) return;
    seen.set(folders[0], names.add(name));
    const paths = folders.map((folder) => (folder === "" ? name : `${folder}/${name}`));
    const find = (path: string) =>
      type === "scene"
        ? (set.file(`${path}.tscn`) ?? set.file(`${path}.scn`))
        : (set.asset(type, path) ?? set.file(`${path}.json`));
    if (!paths.some(find))
      at().report("missing-asset", `no mod has the ${ASSET_WORDS[type]} ${quote(paths[0] ?? "")}.`);
  };
}

export function workshop({ set, kit, game, code, library, setting }: Materials): Workshop {
  const { locale } = set;
  const tables = ["en", ...locale.languages].map((language) => locale.table(language)).filter(({ size }) => size > 0);
  const sourceOf = (key: string): string | undefined => {
    for (const table of tables) if (table.get(key)?.value) return table.get(key)?.value;
    return undefined;
  };
  const codeOf = new Map(code.map((mod) => [fold(mod.data.id), mod]));
  const scopes = new Map<Mod, BookScope>();
  const { wanted, scheme, installed } = set.survey;
  const isLoaded = ({ id }: { readonly id: string }): boolean => isEngineMod(id) || set.mod(id) !== undefined;
  // Broken, or switched off by itself or with an optional part of the game.
  const absent = [...wanted, ...(scheme?.groups.flatMap(({ mods }) => mods) ?? [])].filter((mod) => !isLoaded(mod));
  const mayHaveCode = (mod: Mod | undefined): boolean => !mod || mod.sources.length + mod.gdSources.length > 0;
  const hasUnrunCode =
    code.some((mod) => mod.hasUnrunCode) || absent.some(({ id }) => mayHaveCode(installed.get(fold(id))));
  const lacksOptional = ({ depends }: Mod): boolean => !depends.every(isLoaded);
  let searches = 0;
  const shop: Workshop = {
    set,
    kit,
    written: writtenIn(Array.from(library.used, ({ statements }) => statements)),
    quests: new Set(game.quests.map(({ id }) => id)),
    items: new Set(set.entities("item").map(({ id }) => id)),
    hasCode: code.some(({ registration, hasUnrunCode }) => registration || hasUnrunCode),
    lacksCode: (mod) => hasUnrunCode || lacksOptional(mod),
    lacksMods: (mod) => absent.length > 0 || lacksOptional(mod),
    keyed: new Map(),
    filled: new Set(),
    jumps: new Set(),
    switchedTo: new Set(),
    settingsOf(id) {
      const mod = codeOf.get(fold(id));
      return mod?.hasUnrunCode ? undefined : mod?.data.settings.map(({ key }) => key);
    },
    nearMiss: (name, known) => (searches++ < MOST_SEARCHES ? nearMiss(name, known) : undefined),
    isKey: (key) => sourceOf(key) !== undefined,
    sourceOf,
    checkAsset: assetChecker(set),
    scopeOf(mod) {
      if (!scopes.has(mod)) {
        // A check's or a fight's outcomes name labels, which the language has checked. No other passage can be named.
        const passages = { has: (id: string) => shop.jumps.has(id), keys: () => [] };
        const scope = bookScope(setting, { passages, catalog: undefined, kindsOf: () => [] });
        scopes.set(mod, Object.assign(scope, { dialect: dialectOf(shop, mod, scope.stats) }));
      }
      return scopes.get(mod) as BookScope;
    },
  };
  return shop;
}
