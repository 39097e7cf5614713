// A game's own conditions, effects and commands, from GDScript or from a script of its own.
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Handler, HandlerCode, Reading, System, SystemChoice } from "../../kernel/system.ts";
import { isObject, type Json, type JsonObject } from "../../kernel/value.ts";
import { callBack, type Lent, type Outcome } from "./callback.ts";

type Callback = (args: JsonObject, context: Lent) => Outcome;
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
  readonly handlers: Readonly<Record<string, (input: JsonObject) => Outcome>>;
  readonly restore?: (saved: Json) => Outcome;
}

/** Keeps a script's system in JavaScript: as a plain object it would cross to Godot and come back as a copy. */
export interface Scripted {
  readonly system: System;
}

export type OwnSystem = Described | Scripted;

const ask = (callback: Callback, args: JsonObject, context: Reading): Json =>
  callBack((lent) => callback(args, lent), context);

/** In a release build a function that stops at an error returns null, which must not pass as "no". */
function truth(result: unknown): boolean {
  if (typeof result === "boolean") return result;
  throw new TypeError(`it must return true or false, not ${JSON.stringify(result)}`);
}

/** Nor must that null wipe a player's data. */
function restored(saved: Json, restore: (saved: Json) => Outcome): Json {
  const result = callBack(() => restore(saved));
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

function worldHandler(id: string, code: Described["handlers"][string]): HandlerCode {
  return (input) => {
    try {
      return callBack(() => code(input));
    } catch (error) {
      throw new Fault("callback-failed", `the handler ${quote(id)} failed: ${(error as Error).message}.`);
    }
  };
}

function fromGodot(described: Described): System {
  const { id, pure, initial, conditions, effects, commands, hooks, restore } = described;
  const { choices, holds, prompt, view } = hooks;
  return {
    id,
    pure,
    initial: initial ?? undefined,
    conditions: handlers(conditions, truth),
    effects: handlers(effects, () => {}),
    commands: handlers(commands, () => {}),
    handlers: Object.fromEntries(
      Object.entries(described.handlers).map(([key, code]) => [key, worldHandler(key, code)]),
    ),
    choices: choices && ((context) => choicesIn(ask(choices, {}, context))),
    holds: holds && ((context) => truth(ask(holds, {}, context))),
    prompt: prompt && ((context) => String(ask(prompt, {}, context) ?? "")),
    restore: restore && ((saved) => restored(saved, restore)),
    view: view && ((context) => ask(view, {}, context)),
  };
}

export function systemsOf(own: readonly OwnSystem[]): System[] {
  const systems = own.map((given) => ("system" in given ? given.system : fromGodot(given)));
  const twice = systems.find(({ id }, index) => systems.findIndex((other) => other.id === id) !== index);
  if (twice) throw new Fault("invalid-content", `two systems have the id ${quote(twice.id)}.`);
  return systems;
}
