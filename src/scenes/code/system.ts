// What a mod's code has registered, as a system of the game.
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Acting } from "../../kernel/system.ts";
import { copyJson, dict, isObject, type Json, type Value } from "../../kernel/value.ts";
import { fold } from "../../packs/version.ts";
import type { Action, ModSystem, Question } from "../contract.ts";
import { lowerKeys } from "../params.ts";
import type { Needs } from "../systems/mods.ts";
import { QUESTS_RESTORED } from "../systems/quests.ts";
import type { SlotOptions } from "./api.ts";
import { lend, type Slot, type Surroundings } from "./context.ts";
import type { Calls } from "./register.ts";

const slotOf = ({ slot }: Calls): SlotOptions<Json> | undefined => slot[slot.length - 1]?.[0];

export function needsOf(calls: Calls): Needs {
  const slot = slotOf(calls);
  const minimum = slot?.minEngineVersion;
  return {
    slot: slot ? (slot.required === false ? "optional" : "required") : "none",
    ...(minimum && { minEngineVersion: String(minimum) }),
  };
}

function restoreSlot(saved: Json, { version = 1, load }: SlotOptions<Json>, mod: string): Slot {
  if (!isObject(saved) || typeof saved.version !== "number") throw new Error("it has no version");
  const { version: was, data } = saved as Slot;
  if (was > version) {
    throw new Fault(
      "save-newer",
      `the save has data of version ${was} for ${quote(mod)}, which reads up to ${version}.`,
    );
  }
  if (was < version && !load)
    throw new Error(`it has version ${was}, and the mod has no load() to bring it up to date`);
  return { version, data: load ? copyJson(load(data, was) ?? null) : data };
}

/** An answer that can stand in a condition, whatever the code gave. */
const answerOf = (given: unknown): Value =>
  typeof given === "string" || Number.isFinite(given) ? (given as Value) : Boolean(given);

/** A loaded game must stay what was saved, or its replay would come to another end. */
function lookingOn(acting: Acting): Acting {
  const refuse = (): never => {
    throw new Error("it may look at the game, but not change it");
  };
  return { ...acting, set: refuse, store: refuse, roll: refuse, as: refuse };
}

/** Adds a mod's code to the game. */
export function addCode(calls: Calls, around: Surroundings): void {
  const { mod, kit } = around;
  const actions = dict<Action>() as Record<string, Action>;
  for (const kind of ["action", "command"] as const) {
    for (const [name, run, { params, positional = kind === "command" ? [] : undefined } = {}] of calls[kind]) {
      actions[name] = {
        params: params && lowerKeys(params),
        positional: positional?.map(fold),
        run(given, acting) {
          const args = lowerKeys(given);
          lend(acting, around, args, (context) => run(context, args));
        },
      };
    }
  }
  const questions = calls.condition.map(([name, ask]): [string, Question] => [
    name,
    (args, reading) => answerOf(lend(reading as Acting, around, {}, (context) => ask(context, args.map(String)))),
  ]);
  const slot = slotOf(calls);
  const system: ModSystem = {
    id: `mod:${mod}`,
    pure: true,
    actions,
    questions: Object.fromEntries(questions),
    listeners: calls.on.map(([event, run, priority]) => ({
      event,
      priority,
      run: (data, acting) =>
        lend(event === QUESTS_RESTORED ? lookingOn(acting) : acting, around, {}, (context) => run(context, data)),
    })),
    ...(slot && {
      initial: { version: slot.version ?? 1, data: slot.initial ?? null },
      restore: (saved) => restoreSlot(saved, slot, mod),
    }),
  };
  kit.add(system);
  kit.audience.push([calls, around]);
  for (const [own] of calls.system) kit.add(own);
  for (const [point, id, run] of calls.hook) {
    kit.addHook(point, id, (input, outer) =>
      outer.as(system, id, (acting) => copyJson(lend(acting, around, {}, (context) => run(context, input)) ?? null)),
    );
  }
}
