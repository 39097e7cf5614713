import { version } from "../../package.json";
import type { RollRecord } from "../kernel/state.ts";
import type { StoredMods } from "../packs/cache.ts";
import { Game } from "../play/game.ts";
import { Session } from "../play/session.ts";
import { BUILTIN_RULESETS } from "../rules/builtin.ts";
import { explainRoll } from "../rules/explain.ts";
import { Content, type Origin, type Playable } from "./api/content.ts";
import { attach, type Services } from "./api/host.ts";
import { blankBook, type Opening, open } from "./api/open.ts";
import { Saved } from "./api/saved.ts";
import { flatten } from "./flatten.ts";
import { type ModOpening, Mods } from "./mods/mods.ts";
import type { ModServices } from "./mods/services.ts";
import { Worlds } from "./world/api.ts";

/** What GDScript reaches through `IFHost.engine()`. It is a class instance, so it arrives there as a handle. */
class Engine {
  version(): string {
    return version;
  }

  attach(services: Services): void {
    attach(services);
  }

  builtinRulesets(): readonly string[] {
    return BUILTIN_RULESETS;
  }

  content(origin: Origin): Content {
    return new Content(origin);
  }

  /** Without a book, the game is only a state. */
  open(book: Playable | null, opening: Opening): object {
    return open(book ?? blankBook(), opening);
  }

  readSave(given: string | object): Saved {
    return Saved.read(given);
  }

  mods(opening: ModOpening, services: ModServices, stored: StoredMods | null): Mods {
    return new Mods(opening, services, stored);
  }

  worlds(): Worlds {
    return new Worlds();
  }

  explainRoll(roll: RollRecord): string {
    return explainRoll(roll);
  }
}

for (const stepping of [Session, Game]) flatten(stepping);

export default new Engine();
