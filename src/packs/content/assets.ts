import type { ModConfig } from "../config.ts";
import { pathKey } from "../discovery/folder.ts";
import type { Mod } from "../discovery/manifest.ts";
import { nameOf } from "../discovery/places.ts";
import { fold } from "../version.ts";
import type { Conflict, ConflictRecord } from "./conflicts.ts";

export interface ModFile {
  readonly mod: Mod;
  /** From the mod's root. */
  readonly path: string;
}

export type AssetType = "texture" | "audio" | "shader";

const extensionOf = (path: string): string => /\.[^./]*$/.exec(path)?.[0] ?? "";
const startOf = ({ mod, path }: ModFile) => ({ position: { file: mod.folder.locationOf(path), line: 1, column: 1 } });

/** The files of all loaded mods, where a later mod's replaces an earlier one's of the same name. */
export class Assets {
  private readonly byPath = new Map<string, ModFile>();
  private readonly byName = new Map<string, ModFile>();
  /** Scenarios go by file name alone, but one mod may use a name in several of its folders. */
  private readonly scenariosByName = new Map<string, ModFile[]>();
  private readonly types = new Map<string, AssetType>();

  constructor(
    private readonly mods: readonly Mod[],
    config: ModConfig,
    record?: ConflictRecord,
  ) {
    for (const type of ["texture", "audio", "shader"] as const) {
      for (const extension of config[`${type}_extensions`]) this.types.set(fold(extension).replace(/^\.?/, "."), type);
    }
    // Definitions are most of the files, and hardly anyone asks for one by its path.
    for (const mod of mods) {
      for (const path of mod.folder.paths()) if (!path.endsWith(".json")) this.add({ mod, path }, record);
    }
  }

  /** The last mod's file at a path. A scenario that was replaced gives its replacement. */
  file(path: string): ModFile | undefined {
    const key = pathKey(path);
    if (key.endsWith(".json")) {
      const mod = [...this.mods].reverse().find(({ folder }) => folder.find(key) !== undefined);
      return mod && { mod, path: mod.folder.find(key) as string };
    }
    const found = this.byPath.get(key);
    const rivals = found && this.scenariosByName.get(nameOf(key));
    return rivals && !rivals.includes(found) ? rivals[rivals.length - 1] : found;
  }

  /** By its path, with or without the suffix: `asset("texture", "backgrounds/town/gate")`. A shader goes by name. */
  asset(type: AssetType, path: string): ModFile | undefined {
    const key = pathKey(path);
    const stem = this.types.get(extensionOf(key)) === type ? key.slice(0, -extensionOf(key).length) : key;
    return this.byName.get(`${type} ${type === "shader" ? nameOf(stem) : stem}`);
  }

  /** Every `.scenario` file that no later mod replaces. */
  scenarios(): ModFile[] {
    return [...this.scenariosByName.values()].flat();
  }

  private add(file: ModFile, record: ConflictRecord | undefined): void {
    const key = pathKey(file.path);
    const extension = extensionOf(key);
    const type = this.types.get(extension);
    const replace = (type: Conflict["type"], name: string, earlier: ModFile | undefined): void => {
      if (earlier && earlier.mod !== file.mod) record?.add({ type, key: name }, file.mod, earlier.mod, startOf(file));
    };
    if (extension === ".scenario") {
      const rivals = this.scenariosByName.get(nameOf(key)) ?? [];
      const others = rivals.filter(({ mod }) => mod !== file.mod);
      const exact = others.filter(({ path }) => pathKey(path) === key);
      const replaced = exact.length > 0 ? exact : others;
      for (const earlier of replaced) replace("scenario", nameOf(file.path), earlier);
      this.scenariosByName.set(nameOf(key), [...rivals.filter((rival) => !replaced.includes(rival)), file]);
    } else if (type) {
      const stem = key.slice(0, -extension.length);
      const name = type === "shader" ? nameOf(stem) : stem;
      // A picture in a mod's root is its own icon or cover.
      if (key.includes("/")) replace(type, name, this.byName.get(`${type} ${name}`));
      this.byName.set(`${type} ${name}`, file);
    } else if (/\.(tscn|tres)$/.test(key) && !key.startsWith("patches/"))
      replace("file", file.path, this.byPath.get(key));
    this.byPath.set(key, file);
  }
}
