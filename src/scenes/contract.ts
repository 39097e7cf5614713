// What a mechanic, such as battle or the clock, gives to a game of mods and may ask of it.
import type { Spot } from "../kernel/spot.ts";
import type { State } from "../kernel/state.ts";
import type { Acting, Reading, System } from "../kernel/system.ts";
import type { Json, JsonObject, Value } from "../kernel/value.ts";
import type { ModSet } from "../packs/set.ts";

export type AssetKind = "texture" | "audio" | "scene";

/** One `name=value` of an action. A script writes text; the action receives the type that is named here. */
export interface Param {
  /** Text by default. A list is written `a,b,c`. A scene is one that the action may lead to. */
  readonly type?: "int" | "number" | "boolean" | "list" | "json" | "scene";
  readonly optional?: boolean;
  /** Its value when it is left out, which makes it optional. */
  readonly default?: Json;
  /** Where the file that it names is looked for, so that a missing one can be warned of. */
  readonly asset?: readonly [type: AssetKind, ...folders: string[]];
  /** The words that it may be, in any letter case. It arrives as it is spelt here. */
  readonly oneOf?: readonly string[];
  /** The ids that it, or each item of its list, may be. Another is a warning, and the action then does nothing. */
  readonly names?: { readonly what: string; readonly ids: { has(id: string): boolean; keys(): Iterable<string> } };
}

/** What `action NAME name=value` runs. */
export interface Action {
  /** By name, in lower case. Without it any parameters are accepted, as text. */
  readonly params?: Readonly<Record<string, Param>>;
  /** Makes it a command of the language too, with the parameters that may be written without their names. */
  readonly positional?: readonly string[];
  /** Reports whatever else is wrong, while scripts are read. `at` holds the parameters, already in their types. */
  check?(at: Spot): void;
  run(args: JsonObject, context: Acting): void;
}

/** What a condition calls: `name`, or `name("a", 2)`. A number or text that it gives can be compared. */
export type Question = (args: readonly Value[], context: Reading) => Value;

export interface Listener {
  readonly event: string;
  /** Lower runs earlier; by default 0. */
  readonly priority?: number;
  run(data: JsonObject, context: Acting): void;
}

/** A mod's code at a mechanic's extension point. Data goes in and comes out, so that GDScript can stand behind it. */
export type Hook = (input: JsonObject, context: Acting) => Json | undefined;

/** A system that scripts can reach. Each handler is given the context of its own system. */
export interface ModSystem extends System {
  readonly actions?: Readonly<Record<string, Action>>;
  readonly questions?: Readonly<Record<string, Question>>;
  readonly listeners?: readonly Listener[];
  /** The scenes to which its choices may lead. Only maps and checks read this. */
  readonly destinations?: readonly string[];
  /** Built-in targets of `switch_scene`, in lower case. Each runs as its scene is entered, which has no scripts. */
  readonly routes?: Readonly<Record<string, (context: Acting) => void>>;
}

/** The rest of the game. Keep it for play: while systems are being built it is not yet complete. */
export interface Kit {
  /** Runs any system's action, such as `quest.add_tag`. */
  run(context: Acting, action: string, args?: JsonObject): void;
  /** Delivers an event to its listeners, at once and in order of priority. */
  publish(context: Acting, event: string, data?: JsonObject): void;
  /** Whether an event has a listener, for those who can save work when it has none. */
  isHeard(event: string): boolean;
  /** What mods' code has registered at an extension point, by id. A hook that fails refuses the command. */
  hooks(point: string): ReadonlyMap<string, Hook>;
  /** The scene that play is in; empty before the first. */
  scene(state: State): string;
  hasScene(name: string): boolean;
  /** Inside a script this takes effect at its next wait or end, and otherwise with this command. */
  switchScene(context: Acting, name: string): void;
  /** Whether a switch has been asked for and has not yet taken effect. */
  isSwitching(state: State): boolean;
  /** True at a `select` and when no script is running; false at a line of dialogue. */
  isFree(state: State): boolean;
  /** The text of a locale key: in the language, or failing that in English, or in any that has it. */
  translate(language: string, key: string): string | undefined;
  /** Shows a banner. */
  notify(context: Acting, text: string): void;
}

/** What the host has asked for, in place of the collection's `entry`. */
export interface Start {
  readonly scene?: string;
  readonly party?: readonly string[];
}

export interface Mechanic<Data> {
  readonly id: string;
  /** Entities that it supplies, by kind, for mods to patch or replace. */
  readonly builtin?: Readonly<Record<string, readonly JsonObject[]>>;
  /** The events that it publishes and its extension points, so that a slip in a mod's code can be pointed out. */
  readonly events?: readonly string[];
  readonly points?: readonly string[];
  /**
   * Checks its part of the mods, reporting through their `Spot`s, and gives all that it needs as plain JSON: that is
   * what a compiled game keeps. Nothing means that the game does not use it. It runs again if a mod is disabled.
   */
  read(set: ModSet, start: Start): Data | undefined;
  systems(data: Data, kit: Kit): readonly ModSystem[];
}
