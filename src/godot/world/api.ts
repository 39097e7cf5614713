// The JavaScript side of IFWorld and IFWorldPack.
import { formatDiagnostic } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Seed } from "../../kernel/random.ts";
import { Catalog } from "../../world/catalog/catalog.ts";
import { compileWorld, loadWorld } from "../../world/catalog/load.ts";
import { DAY } from "../../world/region/records.ts";
import type { Store } from "../../world/saves/chunks.ts";
import { World } from "../../world/world.ts";
import { type Answer, answering } from "../api/answer.ts";
import { host } from "../api/host.ts";
import { type OwnSystem, systemsOf } from "../api/systems.ts";

/** The Callables of world_store.gd. A write answers with what went wrong, or with nothing. */
interface Folder extends Omit<Store, "write"> {
  write(name: string, text: string): string;
}

function storeOf(folder: Folder): Store {
  const write = (name: string, text: string): void => {
    const problem = folder.write(name, text);
    if (problem !== "") throw new Fault("refused", problem);
  };
  return { ...folder, write };
}

class GodotWorld extends World {
  private told = this.state.serial;

  setLanguage(language: string): void {
    this.language = language;
  }

  clock(): object {
    const { now, horizon } = this.state;
    return { day: this.day, hour: now % DAY, now, horizon, caughtUp: this.caughtUp };
  }

  isCaughtUp(): boolean {
    return this.caughtUp;
  }

  player(): string {
    return this.catalog.definitions.player;
  }

  ask(hours: number): Answer {
    return answering(() => ({ jobs: this.advance(hours, 0) }));
  }

  /** The facts of these places since this was last asked. */
  takeFacts(places: readonly string[]): object[] {
    const after = this.told;
    this.told = this.state.serial;
    return (after === this.told ? [] : places)
      .flatMap((place) => this.facts({ place, after }))
      .sort((a, b) => a.id - b.id);
  }

  saveText(): string {
    return JSON.stringify(this.state);
  }

  saveFolder(folder: Folder): Answer {
    return answering(() => ({ written: this.saveTo(storeOf(folder)) }));
  }

  /** From a save's text or data, or else from a folder. */
  resume(saved: string | object | null, folder: Folder): object {
    const result = saved === null ? this.loadFrom(storeOf(folder)) : this.load(saved);
    if (result.ok) this.told = this.state.serial;
    return result;
  }
}

export class Worlds {
  /** The properties of an `IFWorldPack`, from a path or from a pack's own data. */
  compile(given: string | object): object {
    const sources = new Set<string>();
    const stat = (path: string) => {
      sources.add(path);
      return host.files.stat(path);
    };
    const files = { ...host.files, stat };
    const loaded = typeof given === "string" ? loadWorld(given, { files }) : compileWorld(given, { files });
    const { catalog } = loaded;
    return {
      id: catalog?.definitions.id ?? "",
      title: catalog?.definitions.name ?? "",
      diagnostics: loaded.diagnostics.map((found) => ({ ...found, text: formatDiagnostic(found) })),
      sources: [...sources],
      definitions: catalog?.encode() ?? "",
    };
  }

  /** `system` has the code of the declared handlers. */
  open(definitions: string, seed: Seed, language: string, system: OwnSystem): Answer {
    return answering(() => ({
      world: new GodotWorld(Catalog.decode(definitions), {
        seed,
        language,
        handlers: systemsOf([system])[0]?.handlers,
        sha256: host.sha256,
      }),
    }));
  }
}
