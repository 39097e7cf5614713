import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import type { Acting, Reading } from "../../kernel/system.ts";
import type { Json } from "../../kernel/value.ts";
import { byText } from "../../packs/version.ts";
import type { ModSystem, Param } from "../contract.ts";
import type { InteractiveData } from "../data.ts";
import { type Gesture, gestureId } from "../ids.ts";
import type { Registry } from "../registry.ts";

export const ADD_INTERACTIVE = "interactive_add";

type Placed = { readonly id: string; readonly enabled: boolean; readonly visible: boolean };

/** The clickable objects of the present scene. */
export function interactives(kit: Registry, list: readonly InteractiveData[]): ModSystem {
  const defined = new Map(list.map((interactive) => [interactive.id, interactive]));
  const id: Param = { names: { what: "interactive", ids: defined } };
  const placed = ({ data }: Reading): readonly Placed[] => data as Placed[];
  const find = (context: Reading, name: Json | undefined): Placed | undefined =>
    placed(context).find((item) => item.id === name);
  const nameOf = (item: Placed, { language }: Reading): string => {
    const { name } = defined.get(item.id) as InteractiveData;
    return kit.translate(language, name) ?? name;
  };
  const answers = (item: Placed | undefined, gesture: Gesture, { state }: Reading): boolean =>
    Boolean(item?.enabled && item.visible) &&
    kit.waitAt(state.passage) === "idle" &&
    kit.passages.has(gestureId(gesture, item?.id ?? ""));

  /** In order of id, so that the same objects are the same state whichever came first. */
  function put(item: Placed, context: Acting): void {
    const others = placed(context).filter((other) => other.id !== item.id);
    context.store([...others, item].sort((a, b) => byText(a.id, b.id)));
    context.cue("interactive", { ...item, present: true });
  }

  function remove(items: readonly Placed[], context: Acting): void {
    if (items.length > 0) context.store(placed(context).filter((item) => !items.includes(item)));
    for (const item of items) {
      context.cue("interactive", { ...item, present: false });
      kit.publish(context, "interactive_state_changed", { id: item.id });
    }
  }

  const optional: Param = { type: "boolean", optional: true };
  return {
    id: "interactives",
    pure: true,
    initial: [],
    actions: {
      [ADD_INTERACTIVE]: {
        positional: ["id"],
        params: { id },
        run(args, context) {
          const { id, enabled, visible } = defined.get(args.id as string) as InteractiveData;
          if (!find(context, id)) put({ id, enabled, visible }, context);
        },
      },
      interactive_set: {
        positional: ["id"],
        params: { id, enabled: optional, visible: optional },
        run(args, context) {
          const item = find(context, args.id);
          if (item) put({ ...item, ...args }, context);
        },
      },
      interactive_remove: {
        positional: ["id"],
        params: { id },
        run: (args, context) =>
          remove(
            placed(context).filter((item) => item.id === args.id),
            context,
          ),
      },
      interactive_clear: { positional: [], params: {}, run: (_, context) => remove(placed(context), context) },
    },
    // Last, so that what another listener adds on the way out does not reach the next scene.
    listeners: [{ event: "scene_exited", priority: Number.MAX_VALUE, run: (_, context) => context.store([]) }],
    commands: {
      "interactive.click": {
        shape: z.strictObject({ id: z.string() }),
        run({ id }, context) {
          if (answers(find(context, id), "click", context)) context.goto(gestureId("click", id as string));
          else context.refuse(`${quote(String(id))} cannot be clicked now.`);
        },
      },
      "interactive.hover": {
        shape: z.strictObject({ id: z.string(), over: z.boolean() }),
        run({ id, over }, context) {
          const gesture = over ? "enter" : "leave";
          if (answers(find(context, id), gesture, context)) context.goto(gestureId(gesture, id as string));
          else context.refuse(`${quote(String(id))} does not answer the pointer now.`);
        },
      },
    },
    choices: (context) =>
      placed(context)
        .filter((item) => answers(item, "click", context))
        .map((item) => ({
          id: `click:${item.id}`,
          text: nameOf(item, context),
          command: "interactive.click",
          args: { id: item.id },
        })),
    view: (context) =>
      placed(context).map((item) => ({ ...defined.get(item.id)?.look, ...item, name: nameOf(item, context) })),
    restore: (saved) =>
      z
        .parse(z.array(z.object({ id: z.string(), enabled: z.boolean(), visible: z.boolean() })), saved)
        .filter((item) => defined.has(item.id)),
  };
}
