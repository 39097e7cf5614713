// A game's mods as they were when it was loaded.
import { joinPath } from "../../adventure/files.ts";
import type { Program } from "../../adventure/program.ts";
import { type Diagnostic, ordered } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { System } from "../../kernel/system.ts";
import type { Value } from "../../kernel/value.ts";
import { translatorOf } from "../../packs/content/read.ts";
import { type Mod, type ModOptions, type SettingDefinition, type StoredMods, wordingOf } from "../../packs/index.ts";
import { readPlayerFile } from "../../packs/settings.ts";
import { field, readTexts } from "../../packs/spelling.ts";
import { heldIn, type Recipe, Resources } from "../../packs/tscn/resources.ts";
import { fold } from "../../packs/version.ts";
import { type CachedGame, type LoadGameOptions, loadGameCached } from "../../play/mods.ts";
import type { ModSetup } from "../../scenes/code/api.ts";
import { isTrusted } from "../../scenes/code/sources.ts";
import type { GameData } from "../../scenes/data.ts";
import { playlistOf } from "../../scenes/playlist.ts";
import type { Playable, RulesetChoice } from "../api/content.ts";
import { host } from "../api/host.ts";
import { type OwnSystem, systemsOf } from "../api/systems.ts";
import { gdscriptOf } from "./gdscript.ts";
import { Manager, TRUST_FILE } from "./manager.ts";
import { type ModServices, worded } from "./services.ts";

/** As `IFMods.open` sends them. */
export interface ModOpening
  extends Pick<ModOptions, "path" | "book" | "collection" | "with" | "all" | "args" | "display">,
    Pick<LoadGameOptions, "scene" | "party" | "ruleset" | "trust" | "trustShipped"> {
  readonly user: string;
  readonly cache: string;
  readonly gameVersion?: string;
  readonly systems: readonly OwnSystem[];
}

export class Mods implements Playable {
  readonly game: CachedGame;
  readonly options: LoadGameOptions;
  /** The settings that were changed since loading, by folded mod id and key. */
  readonly changed = new Map<string, Value>();
  private readonly resources: Resources;
  private readonly log: Diagnostic[] = [];

  constructor(
    readonly opening: ModOpening,
    readonly services: ModServices,
    stored: StoredMods | null,
  ) {
    const { files } = host;
    const chosen = readPlayerFile(files, joinPath(opening.user, TRUST_FILE), this.log, readTexts) ?? [];
    const code = new Map<string, ModSetup>();
    this.options = {
      ...opening,
      files,
      trust: [...(opening.trust ?? []), ...chosen],
      systems: systemsOf(opening.systems),
      settings: (mod, key) => this.changed.get(`${fold(mod)} ${key}`),
      code,
    };
    const onWanted = (mods: readonly Mod[]): void => {
      code.clear();
      for (const mod of mods.filter((one) => one.gdSources.length > 0 && this.isTrusted(one)))
        code.set(
          mod.id,
          gdscriptOf(mod, (script) => services.inspect(script, opening.cache)),
        );
    };
    this.game = this.load({ ...this.options, onWanted }, stored ?? undefined);
    this.resources = new Resources(this.game.set, { ...services, isTrusted: (mod) => this.isTrusted(mod) });
  }

  /** Code that fails only now must disable its mod, which takes a full load. */
  private load(options: LoadGameOptions, stored: StoredMods | undefined): CachedGame {
    try {
      return loadGameCached(options, stored);
    } catch (error) {
      if (stored && error instanceof Fault) return loadGameCached(options, undefined);
      throw error;
    }
  }

  isTrusted(mod: Mod): boolean {
    return isTrusted(mod, this.options);
  }

  /** A runner gives the systems of `IFMods` again, with callbacks whose contexts show its own state. */
  program(ruleset: RulesetChoice, systems: readonly System[]): Program {
    const { program, diagnostics } = this.game;
    const given = new Map(systems.map((system) => [system.id, system]));
    if (ruleset !== null || systems.some(({ id }) => !this.options.systems?.some((known) => known.id === id)))
      throw new Fault("refused", "mods are compiled as they are opened, so give IFMods.open the ruleset and systems.");
    if (program && given.size === 0) return program;
    if (program) return { ...program, systems: program.systems.map((system) => given.get(system.id) ?? system) };
    throw diagnostics.some(({ severity }) => severity === "error")
      ? Fault.of(diagnostics)
      : new Fault("invalid-content", `no mod in ${this.opening.path} has a scene or a book to play.`);
  }

  /** What an `IFContent` asks of any book. */
  field(key: "id" | "name" | "ruleset"): string {
    const { program } = this.game;
    return (key === "ruleset" ? program?.ruleset.id : program?.[key]) ?? "";
  }

  data(): object {
    return {};
  }

  sources(): string[] {
    return [];
  }

  fresh(): Mods {
    return new Mods(this.opening, this.services, null);
  }

  diagnostics(): object[] {
    return ordered([...this.game.diagnostics, ...this.log, ...this.resources.log]).map(worded);
  }

  verdict(): object {
    try {
      this.program(null, []);
      return { ok: true, code: "", message: "" };
    } catch (error) {
      return { ok: false, code: "invalid-content", message: (error as Fault).message };
    }
  }

  isFromCache(): boolean {
    return this.game.fromCache;
  }

  /** The head and the parts of a new cache; null if the old one holds. */
  cache(): string[] | null {
    // A script may fail for a passing reason, which a cache would make last.
    const failed = this.game.diagnostics.some(({ code }) => code === "bad-code");
    const encoded = failed ? undefined : this.game.encode?.();
    return encoded ? [encoded.head, ...encoded.parts] : null;
  }

  /** Tells mods' code where the stage's nodes are. */
  shellReady(root: string): void {
    this.log.push(...this.game.announce("shell_ready", { root }));
  }

  manager(): Manager {
    return new Manager(this);
  }

  text(language: string, key: string, absent = key): string {
    const { locale } = this.game.set;
    return [language, "en", ...locale.languages].map((one) => locale.text(one, key)).find(Boolean) ?? absent;
  }

  /** Every key, for the labels of mods' scenes. A text is left out if, as BBCode, it would load a file. */
  texts(language: string): [key: string, text: string][] {
    const { locale } = this.game.set;
    const keys = new Set(locale.languages.flatMap((one) => [...locale.table(one).keys()]));
    const all = Array.from(keys, (key): [string, string] => [key, this.text(language, key)]);
    return all.filter(([, text]) => !/\[(img|dropcap|font(?!_size))/.test(text));
  }

  /** Whether the game says that time matters to it. */
  hasClock(): boolean {
    const { set } = this.game;
    return set.uses("time_base") || ["clock", "clock_speed"].some((key) => field(set.entry, key).given);
  }

  /** The games on offer. The one that is loaded is `current`. */
  games(language: string): object[] {
    const { set, program } = this.game;
    const games = [...set.survey.collections.values()].filter(
      ({ kind, origin }) => kind === "Game" && origin !== "catalog",
    );
    const described = games.map((game) => {
      const { id, author, version, folder, cover } = game;
      const wording = wordingOf(game, language, translatorOf(game, language));
      const picture = folder && cover !== undefined ? heldIn(folder, cover) : null;
      return { id, ...wording, author, version, cover: picture, current: game === set.collection, isCollection: true };
    });
    if (games.includes(set.collection as (typeof games)[number])) return described;
    const { author = "", version = "", description = "" } = set.mods[0] ?? {};
    const bare = { id: program?.id ?? "", name: program?.name ?? "", description, author, version };
    return [{ ...bare, cover: null, current: true, isCollection: false }, ...described];
  }

  config(): object {
    const { game, mods } = this.game.set.survey.config;
    return { ...game, cacheSizes: mods.cache.max_sizes };
  }

  definitionsOf(mod: Mod): readonly SettingDefinition[] {
    const loaded = (this.game.program?.mods as GameData | undefined)?.mods.find(({ id }) => id === mod.id);
    return loaded?.settings ?? mod.settings;
  }

  panels(list: "ui" | "mainMenu"): object[] {
    return this.game.set.mods.flatMap((mod) => mod[list].map((panel) => ({ ...panel, mod: mod.id })));
  }

  playlist(scene: string, isCombat: boolean): string[] {
    return playlistOf(this.game.set, scene, isCombat);
  }

  /** The path of the first of these that a mod has, with its suffix; "" if none has any. */
  find(type: "texture" | "audio" | "shader", paths: readonly string[]): string {
    return paths.map((path) => this.game.set.asset(type, path)).find(Boolean)?.path ?? "";
  }

  /** How to make a resource, and what was found wrong on the way. */
  recipe(path: string): { recipe: Recipe | null; problems: string[] } {
    const { log } = this.resources;
    const before = log.length;
    const recipe = this.resources.recipe(path) ?? null;
    return { recipe, problems: ordered(log.slice(before)).map((found) => worded(found).text) };
  }
}
