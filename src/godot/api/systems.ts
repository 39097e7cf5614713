// A game's own conditions, effects and commands, from GDScript or from a script of its own.
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Acting, Handler, Reading, System, SystemChoice } from "../../kernel/system.ts";
import { isObject, type Json, type JsonObject } from "../../kernel/value.ts";

type Callback = (args: JsonObject, context: Context) => unknown;
type Callbacks = Readonly<Record<string, Callback>>;

/** An `IFSystem`, as its `_describe` gives it. */
export interface Described {
  readonly id: string;
  readonly pure: boolean;
  readonly initial: Json;
  readonly conditions: Callbacks;
  readonly effects: Callbacks;
  readonly commands: Callbacks;
  readonly hooks: Readonly<Partial<Record<"choices" | "holds" | "prompt" | "view", Callback>>>;
  readonly restore?: (saved: Json) => Json;
}

/** Keeps a script's system in JavaScript: as a plain object it would cross to Godot and come back as a copy. */
export interface Scripted {
  readonly system: System;
}

export type OwnSystem = Described | Scripted;

type Method = "store" | "roll" | "cue" | "say" | "goto" | "refuse";

/** What an `IFContext` calls. An exception cannot pass through GDScript, so it waits here until the callback returns. */
class Context {
  failure: unknown = undefined;

  constructor(public live: Reading | undefined) {}

  get(key: "data" | "language"): Json {
    return this.open()[key];
  }

  call(method: Method, ...args: never[]): unknown {
    const context = this.open() as Acting;
    try {
      return (context[method] as (...args: never[]) => unknown)(...args);
    } catch (error) {
      this.failure ??= error;
      return 0;
    }
  }

  private open(): Reading {
    if (this.live) return this.live;
    throw new Error("an IFContext can be used only until its callback returns.");
  }
}

function ask(callback: Callback, args: JsonObject, live: Reading): unknown {
  const context = new Context(live);
  try {
    const result = callback(args, context);
    if (context.failure !== undefined) throw context.failure;
    return result;
  } finally {
    context.live = undefined;
  }
}

/** A GDScript function that fails returns null, so this also keeps a script error from passing as "no". */
function truth(result: unknown): boolean {
  if (typeof result === "boolean") return result;
  throw new TypeError(`it must return true or false, not ${JSON.stringify(result)}`);
}

/** Null is also what a GDScript function returns when it fails, and must not wipe a player's data. */
function restored(saved: Json, result: Json): Json {
  if (result !== null || saved === null) return result;
  throw new TypeError("its restore returned null");
}

function choicesIn(result: unknown): SystemChoice[] {
  const isChoice = (choice: unknown): boolean =>
    isObject(choice) && [choice.id, choice.text, choice.command].every((text) => typeof text === "string");
  if (Array.isArray(result) && result.every(isChoice)) return result;
  throw new TypeError('it must return a list of dictionaries, each with "id", "text" and "command"');
}

function handlers<T>(callbacks: Callbacks, check: (result: unknown) => T): Record<string, Handler<Reading, T>> {
  return Object.fromEntries(
    Object.entries(callbacks).map(([kind, callback]): [string, Handler<Reading, T>] => [
      kind,
      { run: (args, context) => check(ask(callback, args, context)) },
    ]),
  );
}

function fromGodot({ id, pure, initial, conditions, effects, commands, hooks, restore }: Described): System {
  const { choices, holds, prompt, view } = hooks;
  return {
    id,
    pure,
    initial: initial ?? undefined,
    conditions: handlers(conditions, truth),
    effects: handlers(effects, () => {}),
    commands: handlers(commands, () => {}),
    choices: choices && ((context) => choicesIn(ask(choices, {}, context))),
    holds: holds && ((context) => truth(ask(holds, {}, context))),
    prompt: prompt && ((context) => String(ask(prompt, {}, context) ?? "")),
    restore: restore && ((saved) => restored(saved, restore(saved))),
    view: view && ((context) => ask(view, {}, context) as Json),
  };
}

export function systemsOf(own: readonly OwnSystem[]): System[] {
  const systems = own.map((given) => ("system" in given ? given.system : fromGodot(given)));
  const twice = systems.find(({ id }, index) => systems.findIndex((other) => other.id === id) !== index);
  if (twice) throw new Fault("invalid-content", `two systems have the id ${quote(twice.id)}.`);
  return systems;
}
