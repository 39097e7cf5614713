// Scripts keep everything in the kernel's own tables, so that JSON conditions read the same values.
import { ITEM_PREFIX, QUEST_PREFIX, type State } from "../../kernel/state.ts";
import type { Acting } from "../../kernel/system.ts";
import type { JsonObject, Value } from "../../kernel/value.ts";
import type { Effect } from "../../kernel/vocabulary/effects.ts";
import type { Kit, ModSystem } from "../contract.ts";
import type { Registry } from "../registry.ts";

export type Variable = { readonly table: "flags" | "vars"; readonly key: string };

export const statusKey = (quest: string): string => QUEST_PREFIX + quest;
export const stageKey = (quest: string): string => `stage:${quest}`;
export const tagKey = (quest: string, tag: string): string => `tag:${quest}:${tag}`;

const current = (state: State, { table, key }: Variable): Value | undefined => state[table][key];

function announce(kit: Kit, context: Acting, variable: Variable, before: Value | undefined): void {
  const { table, key } = variable;
  const value = current(context.state, variable);
  if (table === "flags" && value !== before) kit.publish(context, "flag_changed", { key, value });
  const delta = table === "vars" ? Number(value ?? 0) - Number(before ?? 0) : 0;
  if (delta !== 0) {
    kit.publish(context, "inventory_changed", { item_id: key.slice(ITEM_PREFIX.length), delta, new_count: value });
  }
}

/** Sets a variable or an item's count, and publishes the change. */
export function write(kit: Kit, context: Acting, variable: Variable, value: Value): void {
  const before = current(context.state, variable);
  context.set(context.state[variable.table] as State["flags"], variable.key, value);
  announce(kit, context, variable, before);
}

/** A write to a variable or an item's count, between the two effects that publish what it changed. */
export function announced(effect: Effect, given: Variable): Effect[] {
  return [{ op: "system", kind: "variable.before", given }, effect, { op: "system", kind: "variable.after", given }];
}

/** `variables` names the parameters that take the values of variables when it runs. */
export const actionEffect = (name: string, args: JsonObject, variables: readonly string[] = []): Effect => ({
  op: "system",
  kind: "action",
  given: variables.length > 0 ? { name, args, variables } : { name, args },
});

/** The way from the one vocabulary to the actions and questions of every system. */
export function variables(kit: Registry): ModSystem {
  let before: Value | undefined;
  return {
    id: "scripts",
    pure: true,
    conditions: {
      ask: {
        run: ({ name, args }, context) => kit.ask(context as Acting, String(name), [args ?? []].flat() as Value[]),
      },
    },
    effects: {
      action: {
        run({ name, args, variables }, context) {
          let given = (args ?? {}) as JsonObject;
          if (Array.isArray(variables))
            for (const key of variables) given = { ...given, [key]: context.state.flags[key] };
          kit.run(context, String(name), given);
        },
      },
      "variable.before": {
        run(variable, { state }) {
          before = current(state, variable as Variable);
        },
      },
      "variable.after": { run: (variable, context) => announce(kit, context, variable as Variable, before) },
    },
  };
}
