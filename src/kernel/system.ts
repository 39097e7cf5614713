import { quote } from "./diagnostics.ts";
import { rollTotal } from "./dice.ts";
import type { Event } from "./events.ts";
import { APPLIED, Fault, type Result, refusal } from "./fault.ts";
import { MAX_SIDES } from "./limits.ts";
import type { Machine } from "./machine.ts";
import type { Shape } from "./shape.ts";
import type { Spot } from "./spot.ts";
import type { Ending, State } from "./state.ts";
import { copyJson, freeze, type Json, type JsonObject, own, type Value } from "./value.ts";

/** What a system may look at. */
export interface Reading {
  readonly state: State;
  /** The system's own slice of the state. */
  readonly data: Json;
  /** The player's language, for text that is shown. State must never depend on it. */
  readonly language: string;
  /** All of the game's, this one among them. */
  readonly systems: readonly System[];
}

/** What a system may do inside a command. All of it is taken back if the command is refused or undone. */
export interface Acting extends Reading {
  /** Replaces the system's slice. */
  store(data: Json): void;
  /** Writes one key of any object or list in the state, such as a record inside a large slice. */
  set<T extends object, K extends keyof T>(target: T, key: K, value: T[K]): void;
  roll(sides: number): number;
  /** Whether one die shows `most` or less. The solver sees two outcomes here, and one for each face in `roll`. */
  chance(most: number, sides: number): boolean;
  cue(id: string, data?: Json): void;
  say(text: string): void;
  /** Sends play to a passage, once the effects under way have applied. */
  goto(passage: string): void;
  /** Ends the story. */
  end(ending: Ending): void;
  refuse(message: string): never;
  /** Calls on another system inside this command. `name` says, should the call fail, what it was. */
  as<T>(system: System, name: string, call: (context: Acting) => T): T;
  /** Runs a part of the command that may be refused by itself: then only that part is taken back. */
  attempt(part: () => void): Result;
}

export interface Handler<Context, Answer> {
  /** The keys that content may give, beside `kind`. Without it, any are accepted. */
  readonly shape?: Shape;
  /** Reports whatever else is wrong with those keys, such as an unknown id, as content is read. */
  check?(at: Spot): void;
  run(args: JsonObject, context: Context): Answer;
}

/** A choice that a system offers. Taking it runs one of that system's commands. */
export interface SystemChoice {
  readonly id: string;
  readonly text: string;
  /** Why it cannot be taken now; absent while it can. */
  readonly locked?: string;
  readonly command: string;
  readonly args?: JsonObject;
}

/** A game's code for a handler that a world declares. It is also asked when a command is only tried, so it only answers. */
export type HandlerCode = (input: JsonObject) => Json | undefined;

/** An addition to the engine. Its conditions and effects are used in content by their `kind`. */
export interface System {
  readonly id: string;
  /** Promises that its handlers touch nothing but their context, so that they may be tried out and taken back. */
  readonly pure?: boolean;
  /** Promises that its slice changes only what is shown, so that an analysis may ignore it. */
  readonly cosmetic?: boolean;
  readonly conditions?: Readonly<Record<string, Handler<Reading, Value>>>;
  readonly effects?: Readonly<Record<string, Handler<Acting, void>>>;
  readonly commands?: Readonly<Record<string, Handler<Acting, void>>>;
  /** By the ids that the book's world declares. */
  readonly handlers?: Readonly<Record<string, HandlerCode>>;
  /** Throws a `Fault`, as a game is made, if that game's systems lack something that this one needs. */
  checkAmong?(systems: readonly System[]): void;
  /** What `ID:name` in an expression stands for: one of its conditions, which must give a whole number. */
  reference?(name: string, at: Spot): { readonly kind: string; readonly given: JsonObject };
  /** Listed after the story's own choices, outside fights. */
  choices?(context: Reading): readonly SystemChoice[];
  /** While this is true the story waits where it is, and only this system's choices are offered. */
  holds?(context: Reading): boolean;
  /** What its choices answer. It is shown whenever the story comes to wait for it, as also after loading. */
  prompt?(context: Reading): string;
  /** What presenters see of the system. */
  view?(context: Reading): Json;
  /** The slice that a new game starts with. */
  readonly initial?: Json;
  /** Checks a saved slice and brings it up to date. Throwing refuses the save. */
  restore?(saved: Json): Json;
  /** Hears that a save has been put in place. Its cues are sent, and its writes are taken back. */
  loaded?(context: Acting): void;
  /** Names the successor of a saved passage that no longer exists. `state` is the rest of the save. */
  relocate?(passage: string, state: State): string | undefined;
  /** What a list of saves calls the place where play is, at a passage without a title. */
  place?(context: Reading): string;
  /** What the sheet calls an item or a quest that the book's catalog does not declare. */
  describe?(kind: string, id: string, context: Reading): { name: string; description: string } | undefined;
}

export type Contribution = "conditions" | "effects" | "commands";

export function contributed(systems: readonly System[], what: Contribution): string[] {
  return systems.flatMap((system) => Object.keys(system[what] ?? {}));
}

export function findHandler(
  systems: readonly System[],
  what: Contribution,
  name: string,
): { system: System; handler: Handler<Acting, unknown> } | undefined {
  for (const system of systems) {
    const handler = own<Handler<Acting, unknown>>(system[what] ?? {}, name);
    if (handler) return { system, handler };
  }
  return undefined;
}

function checkedSides(sides: number): number {
  if (Number.isInteger(sides) && sides >= 2 && sides <= MAX_SIDES) return sides;
  throw new Fault("bad-die", `a die has 2 to ${MAX_SIDES} sides, not ${sides}.`);
}

/** Making a context costs more than most handlers do, so each is kept while its state and language last. */
function context(system: System, machine: Machine): Acting {
  const state = machine.stateFor(system);
  const kept = machine.contexts.get(system);
  if (kept?.state === state && kept.language === machine.language) return kept;
  const made = newContext(system, machine, state);
  machine.contexts.set(system, made);
  return made;
}

function newContext(system: System, machine: Machine, state: State): Acting {
  return {
    state,
    language: machine.language,
    systems: machine.systems,
    get data() {
      return machine.state.systems[system.id] ?? null;
    },
    store: (data) => machine.set(machine.state.systems, system.id, copyJson(data)),
    set: (target, key, value) => machine.set(target, key, value),
    roll: (sides) => machine.dice.roll(checkedSides(sides), machine),
    chance: (value, sides) =>
      rollTotal({ count: 1, sides: checkedSides(sides), hits: { cmp: "<=", value } }, machine) > 0,
    cue: (id, data = null) => void machine.events.push({ type: "cue", id, data }),
    say: (text) => void machine.events.push({ type: "text", text }),
    goto: (passage) => machine.set(machine, "diverted", passage),
    end(ending) {
      machine.set(machine.state, "ending", ending);
      machine.events.push({ type: "ending", ending });
    },
    refuse(message) {
      throw new Fault("refused", message);
    },
    as: (other, name, call) => performing(other, name, machine, call),
    attempt: (part) => attempt(machine, part),
  };
}

function guarded<T>(system: System, name: string, machine: Machine, call: (context: Acting) => T): T {
  const { busy } = machine;
  machine.busy = true;
  try {
    return call(context(system, machine));
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw new Fault("callback-failed", `${quote(name)} of ${quote(system.id)} failed: ${String(error)}`);
  } finally {
    machine.busy = busy;
  }
}

function performing<T>(system: System, name: string, machine: Machine, call: (context: Acting) => T): T {
  if (machine.rehearsing && !system.pure) throw new Fault("refused", `${quote(name)} cannot be tried out.`);
  return guarded(system, name, machine, call);
}

/** Runs a part of the command under way. If it is refused, only that part is taken back. */
export function attempt(machine: Machine, part: () => void): Result {
  const { top, events } = machine;
  const shown = events.length;
  try {
    part();
    return APPLIED;
  } catch (error) {
    machine.revert(top);
    events.length = shown;
    return refusal(error);
  }
}

/** Asks a system something. Whatever it writes or shows meanwhile is taken back. */
export function askSystem<T>(system: System, name: string, machine: Machine, ask: (context: Acting) => T): T {
  const { top, events } = machine;
  const shown = events.length;
  try {
    return guarded(system, name, machine, ask);
  } finally {
    machine.revert(top);
    if (events.length !== shown) events.length = shown;
  }
}

/** Gives the cues that the systems answer a loaded save with. */
export function tellLoaded(systems: readonly System[], machine: Machine): Event[] {
  return systems.flatMap((system) => {
    if (!system.loaded) return [];
    const shown = machine.events.length;
    return askSystem(system, "loaded", machine, (context) => {
      system.loaded?.(context);
      return machine.events.slice(shown).filter(({ type }) => type === "cue");
    });
  });
}

/** Runs a system's condition, effect or command. Its failure refuses the command. */
export function callSystem(
  systems: readonly System[],
  what: Contribution,
  name: string,
  args: JsonObject,
  machine: Machine,
): unknown {
  const found = findHandler(systems, what, name);
  if (!found) throw new Fault("unknown-command", `no system provides ${quote(name)}.`);
  const { system, handler } = found;
  const run = (context: Acting): unknown => handler.run(freeze(args), context);
  return (what === "conditions" ? askSystem : performing)(system, name, machine, run);
}
