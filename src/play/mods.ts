// A folder of mods as an ordinary program.
import { decodeData, encodeProgram } from "../adventure/encode.ts";
import type { Loaded } from "../adventure/load.ts";
import type { Program } from "../adventure/program.ts";
import { type Diagnostic, diagnostic, hasErrors, ordered, quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import type { System } from "../kernel/system.ts";
import { isObject, type JsonObject, own } from "../kernel/value.ts";
import { buildBook } from "../packs/book.ts";
import { type CachedMods, type Codec, loadModsCached, type StoredMods } from "../packs/cache.ts";
import type { Mod } from "../packs/discovery/manifest.ts";
import { type LoadedMods, loadMods } from "../packs/load.ts";
import type { ModOptions } from "../packs/options.ts";
import type { ModSet } from "../packs/set.ts";
import type { SettingValues } from "../packs/settings.ts";
import { field } from "../packs/spelling.ts";
import { RPG } from "../rpg/mechanic.ts";
import { assemble } from "../scenes/assemble.ts";
import { type Calls, type Registration, register } from "../scenes/code/register.ts";
import { type CodeOptions, readCode, recordReplacements } from "../scenes/code/sources.ts";
import { type Audience, announce, announceLoaded, type Failure } from "../scenes/code/tidings.ts";
import { compileScenes, type SceneOptions } from "../scenes/compile.ts";
import type { Mechanic } from "../scenes/contract.ts";
import { type GameData, NO_SCENES } from "../scenes/data.ts";
import type { Registry } from "../scenes/registry.ts";
import type { LiveSettings } from "../scenes/systems/mods.ts";
import type { Observer } from "../story/scope.ts";
import { decodeWorldSystem } from "../world/story/attach.ts";
import { WORLD_MECHANIC, worldHook, worldReaderFor } from "../world/story/mods.ts";

/** Every mechanic that a game of mods can use. */
const MECHANICS: readonly Mechanic<unknown>[] = [RPG, WORLD_MECHANIC];

/** What a host adds to a game, however that was loaded. */
export interface HostOptions extends Pick<CodeOptions, "code"> {
  readonly systems?: readonly System[];
  /** Asked before the values that were read with the game, so that a change of setting counts at once. */
  readonly settings?: LiveSettings;
}

export interface LoadGameOptions extends Omit<ModOptions, "builtin">, CodeOptions, SceneOptions, HostOptions {
  readonly observer?: Observer;
}

interface Built extends Pick<Loaded, "program" | "kind" | "translation"> {
  readonly audience: Audience;
}

/** It has a `program` whenever the game can be played, which it can beside a broken mod. `ok` means no error at all. */
export interface LoadedGame extends Loaded, Pick<LoadedMods, "set" | "statuses"> {
  /** Publishes an event of the host's outside any command, such as `shell_ready`. Each listener that fails gives a warning. */
  announce(event: string, data?: JsonObject): Diagnostic[];
}

export interface CachedGame extends LoadedGame, Pick<CachedMods<unknown>, "fromCache" | "encode"> {}

function build(set: ModSet, options: LoadGameOptions, started: Map<string, Registration>): Built {
  const { systems, settings, ruleset, observer } = options;
  const mods = set.mods.map((mod) => readCode(mod, set, options, started));
  const code = new Map(mods.flatMap(({ data, registration }) => (registration ? [[data.id, registration.calls]] : [])));
  recordReplacements(mods, set);
  const parts = { mechanics: MECHANICS, code, systems, settings };
  const wantsBook = options.book !== undefined || field(set.entry, "book").given;
  const scenes = wantsBook ? undefined : compileScenes(set, mods, parts, options);
  if (scenes) return scenes;

  // A gamebook gets the systems of mods only if one of them has code.
  const game = { ...NO_SCENES, mods: mods.map(({ data }) => data) };
  const kit = code.size > 0 ? assemble(game, parts) : undefined;
  const all = kit?.systems ?? systems;
  const { program, kind, translation } =
    buildBook(set, { ruleset, observer, readWorld: worldReaderFor(set, kit, all), systems: all }) ?? {};
  if (program) kit?.attach(program);
  return {
    program: program && kit ? { ...program, mods: game } : program,
    kind,
    translation,
    audience: kit?.audience ?? [],
  };
}

function revive(head: string, part: (index: number) => string, host: HostOptions): Built {
  const data = decodeData(head, part);
  let kit: Registry | undefined;
  const world = data.world === undefined ? [] : [decodeWorldSystem(data.world, (id) => worldHook(kit, id))];
  const program = { ...data, systems: [...(host.systems ?? []), ...world] };
  const game = program.mods as GameData | undefined;
  const code = new Map<string, Calls>();
  if (!game) return { program, audience: [] };
  for (const mod of game.mods) {
    const hosted = host.code?.get(mod.id);
    const { calls, failure } =
      mod.code.length > 0 || hosted ? register(mod, hosted) : { calls: undefined, failure: undefined };
    if (failure) throw new Fault("invalid-content", `the code of ${quote(mod.id)} failed: ${failure.message}.`);
    if (calls) code.set(mod.id, calls);
  }
  kit = assemble(game, { mechanics: MECHANICS, code, systems: program.systems, settings: host.settings });
  kit.attach(program);
  return { program: { ...program, systems: kit.systems }, audience: kit.audience };
}

/** Rebuilds what `encodeProgram` gave, whether a book or a game of mods. It runs the code that was trusted then. */
export function decodeProgram(head: string, part: (index: number) => string, host: HostOptions = {}): Program {
  const { program, audience } = revive(head, part, host);
  // Whoever loaded the mods has been warned of the listeners that fail.
  announceLoaded(audience);
  return program as Program;
}

function warningsOf(failures: readonly Failure[], set: ModSet): Diagnostic[] {
  return failures.map(({ mod, message }) =>
    diagnostic(
      "unrun-code",
      `a listener of ${quote(mod)} failed: ${message}.`,
      (set.mod(mod) as Mod).manifest.position,
    ),
  );
}

/** Loads again for as long as mods' code brings new scanners and loaders, with which more mods may be found. */
function loadAll<Result extends LoadedMods<Built>>(
  options: LoadGameOptions,
  loadWith: (options: ModOptions) => Result,
): LoadedGame & { readonly last: Result } {
  const builtin = Object.assign({}, ...MECHANICS.map((mechanic) => mechanic.builtin));
  const [scanners, loaders] = [[...(options.scanners ?? [])], [...(options.loaders ?? [])]];
  const heard = new Set<string>();
  for (;;) {
    const last = loadWith({ ...options, builtin, scanners: [...scanners], loaders: [...loaders] });
    const { audience } = last.built;
    const fresh = audience.filter(
      ([{ scanner, loader }, { mod }]) => scanner.length + loader.length > 0 && !heard.has(mod),
    );
    for (const [{ scanner, loader }, { mod }] of fresh) {
      heard.add(mod);
      scanners.push(...scanner.flat());
      loaders.push(...loader.flat());
    }
    if (fresh.length > 0) continue;
    const { set, statuses, built } = last;
    const {
      program,
      kind = "mods",
      translation,
    } = last.ok ? built : { program: undefined, kind: undefined, translation: undefined };
    // Whoever asks for one mod has no use for remarks on what else lies beside it.
    const isAside = ({ code }: Diagnostic): boolean => code === "not-a-mod" && set.survey.places.single !== undefined;
    const failed = warningsOf(announceLoaded(audience), set);
    const diagnostics = ordered([...last.diagnostics.filter((found) => !isAside(found)), ...failed]);
    const tell: LoadedGame["announce"] = (event, data) => warningsOf(announce(audience, event, data), set);
    return {
      ok: !hasErrors(diagnostics),
      diagnostics,
      kind,
      program,
      translation,
      set,
      statuses,
      announce: tell,
      last,
    };
  }
}

/** Checks and compiles a game's mods. No mod's code runs unless `options` trusts it. */
export function loadGame(options: LoadGameOptions): LoadedGame {
  const started = new Map<string, Registration>();
  const { last: _, ...game } = loadAll(options, (given) => loadMods(given, (set) => build(set, options, started)));
  return game;
}

/** What content is checked against: the system's id, and the names of its conditions, effects and the like. */
const outlineOf = (system: System): unknown[] =>
  Object.values(system).map((part) => (isObject(part) ? Object.keys(part) : part));

/** `loadGame`, from `stored` if nothing has changed since `encode` gave it. */
export function loadGameCached(options: LoadGameOptions, stored: StoredMods | undefined): CachedGame {
  const { scene, party, ruleset, trust, trustShipped, code = new Map(), systems = [] } = options;
  const started = new Map<string, Registration>();
  const codec: Codec<Built> = {
    key: JSON.stringify([scene, party, ruleset, trust, trustShipped, [...code.keys()], systems.map(outlineOf)]),
    build: (set) => build(set, options, started),
    encode({ program }) {
      const { head, parts } = program ? encodeProgram(program) : { head: "", parts: [] };
      return [head, ...parts];
    },
    decode(part, set) {
      const head = part(0);
      if (head === "") return { audience: [] };
      // The player's settings are no part of the cache.
      const saved = new Map<string, SettingValues>();
      const settings: LiveSettings = (id, key) => options.settings?.(id, key) ?? own(saved.get(id) ?? {}, key);
      const built = revive(head, (index) => part(index + 1), { ...options, settings });
      for (const mod of (built.program?.mods as GameData | undefined)?.mods ?? []) {
        if (mod.settings.length > 0) saved.set(mod.id, set.settings(set.mod(mod.id) as Mod, mod.settings));
      }
      return built;
    },
  };
  const { last, ...game } = loadAll(options, (given) => loadModsCached(given, stored, codec));
  return { ...game, fromCache: last.fromCache, encode: last.encode };
}
