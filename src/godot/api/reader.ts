import { heldItems } from "../../adventure/store.ts";
import { type RollRecord, ringItems, ringLast } from "../../kernel/state.ts";
import { plain, type Value } from "../../kernel/value.ts";
import type { Game } from "../../play/game.ts";
import { currentSheet, type Sheet } from "../../rules/sheet.ts";
import { type Answer, answering } from "./answer.ts";

/** What an `IFState` reads of a game. */
export class Reader {
  constructor(readonly game: Game) {}

  /** The undo steps refer back to the game. Without them it is freed with its handle, and not at the next collection. */
  release(): void {
    this.game.forgetUndo();
  }

  value(table: "attributes" | "vars" | "flags", key: string): Value | undefined {
    return this.game.state[table][key];
  }

  /** A resource that shares its key with an attribute lives with that attribute. */
  resource(key: string): number {
    const { state, program } = this.game;
    const stat = program.ruleset.stats.find((known) => known.isResource && known.key === key);
    return (stat && state[stat.table][key]) ?? 0;
  }

  table(name: keyof Sheet | "vars" | "flags"): object {
    const { state, program } = this.game;
    return name === "vars" || name === "flags" ? plain(state[name]) : currentSheet(state, program.ruleset.stats)[name];
  }

  inventory(): object {
    return Object.fromEntries(heldItems(this.game.state));
  }

  passageId(): string {
    return this.game.state.passage;
  }

  history(): string[] {
    return ringItems(this.game.state.history);
  }

  rolls(): RollRecord[] {
    return ringItems(this.game.state.rolls);
  }

  lastRoll(): object {
    return ringLast(this.game.state.rolls) ?? {};
  }

  /** In a campaign this is true between modules too, so that a loop over one module's choices stops. */
  isEnded(): boolean {
    const { game } = this;
    return game.state.ending !== null || (game.state.passage === "" && game.ending !== null);
  }

  ending(): object {
    return this.game.ending ?? {};
  }

  stateData(): object {
    const data = this.game.stateData();
    return { ...data, last_check: data.last_check ?? {}, ending: data.ending ?? {} };
  }

  test(conditions: never): Answer & { holds?: boolean } {
    return answering(() => ({ holds: this.game.test(conditions) }));
  }
}
