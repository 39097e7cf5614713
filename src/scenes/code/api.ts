// What a mod's JavaScript, and through a host its GDScript, is written against. Types only.
import type { System } from "../../kernel/system.ts";
import type { Json, JsonObject, Value } from "../../kernel/value.ts";
import type { Loader, Scanner } from "../../packs/discovery/scan.ts";
import type { Level } from "../bus.ts";
import type { Param } from "../contract.ts";

/** What a condition may look at. */
export interface ModReading<Data = Json> {
  /** A variable of the scripts; nothing when it was never set. */
  variable(name: string): Value | undefined;
  /** Every variable that is set. */
  variables(): Record<string, Value>;
  /** One of this mod's settings, or another mod's. */
  setting(key: string, mod?: string): Value | undefined;
  /** A copy of what the mod keeps in its save slot. */
  data(): Data;
  scene(): string;
  /** The text of a locale key in the player's language; the key itself if no language has it. */
  text(key: string): string;
  itemCount(id: string): number;
  /** Nothing for a quest that no mod defines. */
  quest(id: string): QuestState | undefined;
  /** The ids of the loaded mods, in load order. */
  mods(): string[];
}

export interface QuestState {
  readonly status: "NotStarted" | "Progress" | "End";
  readonly stage: number;
  readonly tags: readonly string[];
}

/** What a handler may do. It lasts until the handler returns, and all of it is taken back if the command fails. */
export interface ModContext<Data = Json> extends ModReading<Data> {
  /** A parameter as text, or else the variable of that name; empty when there is neither. */
  param(name: string): string;
  set(name: string, value: Value): void;
  /** Replaces what the mod keeps in its save slot. */
  store(data: Data): void;
  /** Runs any action, such as `quest.add_tag`, or a visual or audio command, such as `background`. */
  run(action: string, args?: JsonObject): void;
  /** Gives items, or with a negative count takes them. False, with nothing taken, when too few are held. */
  give(id: string, count?: number): boolean;
  switchScene(name: string): void;
  publish(event: string, data?: JsonObject): void;
  /** One die of the game's own dice, which saves and replays reproduce. */
  roll(sides: number): number;
  say(text: string): void;
  cue(id: string, data?: Json): void;
  log(message: string, level?: Level, category?: string): void;
  /** Takes the whole command back, with this reason. */
  refuse(message: string): never;
}

export type ActionHandler<Data> = (context: ModContext<Data>, args: JsonObject) => void;

export interface ActionOptions {
  /** Checked while scripts are read. Without it, any parameters arrive as text, under lower-case names. */
  readonly params?: Readonly<Record<string, Param>>;
  /** The parameters that may be written without their names. Otherwise those arrive as "0", "1" and so on. */
  readonly positional?: readonly string[];
}

export interface SlotOptions<Data> {
  /** Raise it when the shape of the data changes. By default 1. */
  readonly version?: number;
  readonly initial: Data;
  /** Whether a save is refused without this mod; by default it is. Otherwise its data is kept until it is back. */
  readonly required?: boolean;
  readonly minEngineVersion?: string;
  /** Checks saved data and brings it up to date. Throwing refuses the save. Older data needs it. */
  load?(saved: unknown, version: number): Data;
}

export interface SettingOptions {
  readonly key: string;
  /** A locale key, or the label itself. */
  readonly name?: string;
  readonly type: "Bool" | "Integer" | "Float" | "String" | "Enum" | "Slider";
  readonly defaultValue?: Value;
  readonly options?: Readonly<Record<string, string>>;
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
}

/** Everything is registered while the mod's function runs. `Data` is what it keeps in its save slot. */
export interface ModApi<Data = Json> {
  readonly id: string;
  /** For `action NAME key=value`. */
  action(name: string, run: ActionHandler<Data>, options?: ActionOptions): void;
  /** A new command of the language: `NAME a b key=value`. */
  command(name: string, run: ActionHandler<Data>, options?: ActionOptions): void;
  /** For `NAME` or `NAME("a")` in a condition. A number or text that it gives can be compared. */
  condition(name: string, ask: (context: ModReading<Data>, args: readonly string[]) => Value): void;
  /** Lower priorities run earlier. */
  on(event: string, run: (context: ModContext<Data>, data: JsonObject) => void, priority?: number): void;
  /** Fills an extension point of a mechanic, such as a battle action's executor. */
  hook(point: string, id: string, run: (context: ModContext<Data>, input: JsonObject) => Json | undefined): void;
  system(system: System): void;
  slot(options: SlotOptions<Data>): void;
  settings(definitions: readonly SettingOptions[]): void;
  scanner(scanner: Scanner): void;
  loader(loader: Loader): void;
  /** Called for each loaded mod, this one included, once the game has loaded. */
  onModLoaded(listener: (mod: string) => void): void;
  /** Called once after that. */
  onReady(listener: () => void): void;
}

/** What a mod's file exports by default. */
export type ModSetup<Data = Json> = (mod: ModApi<Data>) => void;
