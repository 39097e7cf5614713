import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import { scalar } from "../../kernel/shape.ts";
import { ITEM_PREFIX } from "../../kernel/state.ts";
import type { Acting } from "../../kernel/system.ts";
import { copyJson, type Json, type JsonObject, own, plain, type Value } from "../../kernel/value.ts";
import { fold } from "../../packs/version.ts";
import { type Level, log } from "../bus.ts";
import type { GameData } from "../data.ts";
import { scalarOf } from "../params.ts";
import type { Registry } from "../registry.ts";
import type { LiveSettings } from "../systems/mods.ts";
import { questState } from "../systems/quests.ts";
import { write } from "../systems/variables.ts";
import type { ModContext, QuestState } from "./api.ts";

/** The game as one mod's code sees it. */
export interface Surroundings {
  readonly mod: string;
  readonly kit: Registry;
  readonly game: GameData;
  readonly setting: LiveSettings;
}

/** A mod's slice of the state. */
export type Slot = { readonly version: number; readonly data: Json };

/** What a function of a mod gave, unless that is a promise. */
export function atOnce<T>(result: T): T {
  if (!(result instanceof Promise)) return result;
  // It goes on after its call is over, where nobody is left to hear it fail.
  result.catch(() => {});
  throw new Error("a mod's function cannot be async");
}

/** JSON would turn these into null or {} without a word, and the save would hold that. */
function storable(key: string, value: unknown): unknown {
  const isLost = typeof value === "number" ? !Number.isFinite(value) : value instanceof Map || value instanceof Set;
  if (!isLost) return value;
  const what = typeof value === "number" ? value : "a Map or a Set";
  throw new TypeError(`${key === "" ? "the data" : quote(key)} is ${what}, which a save cannot hold`);
}

/** Code is not held to its types, so whatever it hands over is checked or copied before it reaches the state. */
class Context implements ModContext {
  constructor(
    private acting: Acting | undefined,
    private readonly around: Surroundings,
    private readonly args: JsonObject,
  ) {}

  /** Lends a context for one call. Without `acting` no game is in play, and it knows only the mods and their settings. */
  static lend<T>(
    acting: Acting | undefined,
    around: Surroundings,
    args: JsonObject,
    call: (context: ModContext) => T,
  ): T {
    const context = new Context(acting, around, args);
    try {
      return atOnce(call(context));
    } finally {
      context.acting = undefined;
    }
  }

  private get open(): Acting {
    if (this.acting) return this.acting;
    throw new Error(
      `${quote(this.around.mod)} used the game outside a command: after its handler had returned, or before play.`,
    );
  }

  variable(name: string): Value | undefined {
    return this.open.state.flags[name];
  }

  variables(): Record<string, Value> {
    return plain(this.open.state.flags);
  }

  setting(key: string, mod = this.around.mod): Value | undefined {
    return this.around.setting(mod, key);
  }

  data(): Json {
    return copyJson((this.open.data as Slot | null)?.data ?? null);
  }

  scene(): string {
    return this.around.kit.scene(this.open.state);
  }

  text(key: string): string {
    return this.around.kit.translate(this.open.language, key) ?? key;
  }

  itemCount(id: string): number {
    return this.open.state.vars[ITEM_PREFIX + id] ?? 0;
  }

  quest(id: string): QuestState | undefined {
    return this.around.game.quests.some((quest) => quest.id === id) ? questState(this.open.state, id) : undefined;
  }

  mods(): string[] {
    return this.around.game.mods.map(({ id }) => id);
  }

  param(name: string): string {
    return String(own(this.args, fold(name)) ?? this.variable(name) ?? "");
  }

  set(name: string, value: Value): void {
    if (!z.safeParse(scalar, value).success)
      throw new TypeError(`a variable holds a number, text, true or false, not ${String(value)}`);
    write(
      this.around.kit,
      this.open,
      { table: "flags", key: name },
      typeof value === "string" ? scalarOf(value) : value,
    );
  }

  store(data: Json): void {
    const slot = this.open.data as Slot | null;
    if (!slot) throw new Error("it keeps data without a save slot. Declare one with mod.slot()");
    JSON.stringify(data, storable);
    this.open.store({ version: slot.version, data: data ?? null });
  }

  run(action: string, args: JsonObject = {}): void {
    this.around.kit.run(this.open, action, copyJson(args));
  }

  give(id: string, count = 1): boolean {
    const held = this.itemCount(id) + count;
    if (!Number.isSafeInteger(held))
      throw new TypeError(
        `a count of items is a whole number, not ${typeof count === "string" ? `the text ${quote(count)}` : count}`,
      );
    if (held >= 0) write(this.around.kit, this.open, { table: "vars", key: ITEM_PREFIX + id }, held);
    return held >= 0;
  }

  switchScene(name: string): void {
    this.around.kit.switchScene(this.open, name);
  }

  publish(event: string, data: JsonObject = {}): void {
    this.around.kit.publish(this.open, String(event), copyJson(data));
  }

  roll(sides: number): number {
    return this.open.roll(sides);
  }

  say(text: string): void {
    this.open.say(String(text));
  }

  cue(id: string, data: Json = null): void {
    this.open.cue(String(id), copyJson(data));
  }

  log(message: string, level: Level = "message", category = this.around.mod): void {
    log(this.open, level, String(category), String(message));
  }

  refuse(message: string): never {
    return this.open.refuse(`${this.around.mod}: ${message}`);
  }
}

export const { lend } = Context;
