import type { Files } from "../adventure/files.ts";
import type { Diagnostic } from "../kernel/diagnostics.ts";
import { once } from "../kernel/once.ts";
import { Spot } from "../kernel/spot.ts";
import type { Collection } from "./collections/collection.ts";
import type { Assets, AssetType, ModFile } from "./content/assets.ts";
import type { Conflict, ConflictRecord } from "./content/conflicts.ts";
import { Draft } from "./content/draft.ts";
import type { Entity, Logs, Merged } from "./content/entities.ts";
import { type Expanded, expand } from "./content/include.ts";
import type { Translations } from "./content/locale.ts";
import { type Dependency, implied, type Mod } from "./discovery/manifest.ts";
import { readBytes } from "./discovery/provider.ts";
import { isEngineMod } from "./order.ts";
import { type SettingDefinition, type SettingValues, settingsFile, settingValues } from "./settings.ts";
import type { Survey } from "./survey.ts";
import { fold } from "./version.ts";

/** What the mods add up to. A cache can give each of these when it is first asked for. */
export interface Contents {
  readonly kinds: readonly string[];
  entities(kind: string): ReadonlyMap<string, Entity>;
  assets(): Assets;
  locale(): Translations;
  record(): ConflictRecord;
  merged(): Merged;
}

/** Finds the mod whose folder holds a file, by the file's name in a diagnostic, and the path inside it. */
function ownerAmong(mods: Iterable<Mod>): (file: string) => ModFile | undefined {
  const byLocation = new Map(Array.from(mods, (mod) => [mod.folder.location, mod]));
  return (file) => {
    for (let end = file.length; end > 0; end = file.lastIndexOf("/", end - 1)) {
      const mod = byLocation.get(file.slice(0, end));
      if (mod) return { mod, path: file.slice(end + 1) };
    }
    const mod = /^(\.\.\/|\/|\(|[a-z]+:)/i.test(file) ? undefined : byLocation.get(".");
    return mod && { mod, path: file };
  };
}

/** The mods that are loaded, seen as one game. */
export class ModSet implements Logs {
  /** Where every `Spot` that this hands out reports. */
  readonly log: Diagnostic[];
  readonly flaws: Diagnostic[];
  private readonly byId: ReadonlyMap<string, Mod>;
  /** The loaded mod that holds a file, by the name that diagnostics give it. */
  readonly ownerOf: (file: string) => ModFile | undefined;

  constructor(
    readonly survey: Survey,
    /** In load order. */
    readonly mods: readonly Mod[],
    readonly contents: Contents,
    { log, flaws }: Logs,
  ) {
    this.log = log;
    this.flaws = flaws;
    this.byId = new Map(mods.map((mod) => [fold(mod.id), mod]));
    this.ownerOf = ownerAmong(mods);
  }

  mod(id: string): Mod | undefined {
    return this.byId.get(fold(id));
  }

  /** Whether the game uses a mod: it is loaded, or it is one of the engine's that something asks for. */
  uses(id: string): boolean {
    const asks = (need: Dependency): boolean => !need.optional && fold(need.id) === fold(id);
    const asked = this.survey.scheme?.mods.some(asks) || this.mods.some(({ depends }) => depends.some(asks));
    return this.byId.has(fold(id)) || (isEngineMod(id) && asked && !this.survey.off.has(fold(id)));
  }

  /** A mod's manifest, for keys of a game's own. */
  manifest({ manifest }: Mod): Spot {
    return new Spot(manifest.source, this.log);
  }

  get collection(): Collection | undefined {
    return this.survey.collection;
  }

  get entry(): Spot {
    return this.readEntry();
  }

  /** How a new game starts: each manifest's `entry` in load order and then the collection's, as patches on one another. */
  private readonly readEntry = once((): Spot => {
    const { collection, options } = this.survey;
    const documents = [...this.mods.map(({ manifest }) => manifest), ...(collection ? [collection.at] : [])];
    const entries = documents.map(({ source }) => new Spot(source, this.log).at("entry")).filter(({ given }) => given);
    const [first] = entries;
    if (!first) return implied({}, options.path, this.log).at("entry");
    const draft = new Draft(first.holding({}));
    for (const entry of entries) draft.patch(entry);
    return draft.spot();
  });

  get kinds(): readonly string[] {
    return this.contents.kinds;
  }

  /** In the order of their first definition. */
  entities(kind: string): Entity[] {
    return [...this.contents.entities(fold(kind)).values()];
  }

  entity(kind: string, id: string): Entity | undefined {
    return this.contents.entities(fold(kind)).get(id);
  }

  get conflicts(): readonly Conflict[] {
    return this.contents.record().conflicts;
  }

  get locale(): Translations {
    return this.contents.locale();
  }

  /** Every `.scenario` file that no later mod replaces. */
  get scenarios(): ModFile[] {
    return this.contents.assets().scenarios();
  }

  /** The last mod's file at a path from a mod's root, in any letter case. */
  file(path: string): ModFile | undefined {
    return this.contents.assets().file(path);
  }

  /** `asset("texture", "backgrounds/town/gate")`: the suffix may be left out. */
  asset(type: AssetType, path: string): ModFile | undefined {
    return this.contents.assets().asset(type, path);
  }

  /** A text file with its includes in place. */
  open({ mod, path }: ModFile): Expanded | undefined {
    return expand(mod.folder, path, this.log);
  }

  /** The player's values for a mod's settings: by default those of its manifest. */
  settings(mod: Mod, definitions: readonly SettingDefinition[] = mod.settings): SettingValues {
    const { options, places } = this.survey;
    return settingValues(definitions, options.files, settingsFile(places.state, mod.id), this.log);
  }

  /** The host's files, in which a mod's archive can be entered like a folder. */
  readonly files: () => Files = once(() => {
    const host = this.survey.options.files;
    const inside = (file: string): ModFile | undefined => {
      const found = this.ownerOf(file);
      if (!found) this.survey.onOutside?.(file);
      return found && host.stat(found.mod.folder.location) !== "folder" ? found : undefined;
    };
    const through =
      <T>(own: (provider: Mod["folder"]["provider"], path: string) => T, other: (path: string) => T) =>
      (file: string): T => {
        const found = inside(file);
        return found ? own(found.mod.folder.provider, found.path) : other(file);
      };
    return {
      stat: through(
        (provider, path) => provider.stat(path),
        (path) => host.stat(path),
      ),
      read: through(
        (provider, path) => provider.read(path),
        (path) => host.read(path),
      ),
      list: through(
        (provider, path) => provider.list(path),
        (path) => host.list(path),
      ),
      readBytes: through(
        (provider, path) => provider.readBytes([path])[0] as Uint8Array,
        (path) => readBytes(host, path),
      ),
    };
  });
}
