// Moves play between scenes. Which script runs next is decided by the story graph itself: see chain.ts.

import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { once } from "../../kernel/once.ts";
import type { Acting } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { SystemCall } from "../../kernel/vocabulary/kinds.ts";
import type { ModSystem } from "../contract.ts";
import { idleId, MENUS, ranKey, sceneId, scriptOf, spentKey } from "../ids.ts";
import { DIRECTOR, NOWHERE, placeOf, type Switch } from "../place.ts";
import type { Registry } from "../registry.ts";
import { successorOf } from "../relocate.ts";
import { SET_SCENE } from "./stage.ts";

export const SWITCH_SCENE = "switch_scene";

const placeSchema = once(() => {
  const next = z.nullable(z.object({ scene: z.string(), speed: z.number(), hidden: z.boolean() }));
  return z.object({ scene: z.string(), next, saveAllowed: z.boolean() });
});

/** What the director must know of a script. */
export type Billing = {
  readonly script: string;
  /** Whether it stands in a scene's chain, and so runs once in a visit. */
  readonly chained?: boolean;
  readonly once?: boolean;
  readonly saveAllowed?: boolean;
  /** The script that follows it, even when a switch of scene has been asked for. */
  readonly sequel?: string;
};

const step = (kind: string, given: JsonObject): SystemCall => ({ op: "system", kind, given });

/** The effects that the compiler puts into the graph. */
export const DIRECTIONS = {
  enter: (scene: string) => step("scene.enter", { scene }),
  begin: (billing: Billing, speaker: string) => step("scene.begin", { ...billing, speaker }),
  /** Before a wait: ends the script here if a switch has been asked for. */
  settle: (billing: Billing) => step("scene.settle", billing),
  finish: (billing: Billing) => step("scene.finish", billing),
};

export function director(kit: Registry, restrictSaves: boolean): ModSystem {
  function leave(context: Acting, scene: string): void {
    if (MENUS.includes(scene)) context.set(placeOf(context.state), "next", null);
    // A menu has a passage only where a script names it.
    if (kit.passages.has(sceneId(scene))) context.goto(sceneId(scene));
    else context.end({ id: scene, kind: "end" });
  }

  function enter(scene: string, context: Acting): void {
    const { state } = context;
    const place = placeOf(state);
    const { scene: left, next } = place;
    const publish = (event: string, name: string): void => kit.publish(context, event, { scene_name: name });
    if (left !== "") publish("scene_exited", left);
    for (const name of [left, scene]) {
      for (const script of kit.scenes.get(name)?.chain ?? []) {
        if (state.triggers[ranKey(script)] !== undefined) context.set(state.triggers, ranKey(script), undefined);
      }
    }
    if (state.stack.length > 0) context.set(state, "stack", []);
    // A listener that has just asked for another scene gets it straight after this one.
    const onward = place.next === next ? null : place.next;
    context.store({ scene, next: onward, saveAllowed: !restrictSaves });
    kit.run(context, SET_SCENE, { ...next, scene });
    if (left === "") kit.publish(context, "new_game_started");
    publish("scene_entered", scene);
    const route = kit.routes.get(scene);
    if (route) context.as(route[0], scene, route[1]);
    const asked = placeOf(state).next;
    if (asked) leave(context, asked.scene);
    // Not left to the passage's exit, which a system that holds the story, such as a battle, would keep play from.
    else context.goto(idleId(scene));
  }

  function finish({ script, chained, once, sequel }: Billing, context: Acting): void {
    const { state } = context;
    if (chained) context.set(state.triggers, once ? spentKey(script) : ranKey(script), 1);
    if (state.stack.length > 0) context.set(state, "stack", []);
    kit.publish(context, "dialog_ended", { dialog_id: script });
    const { scene, next } = placeOf(state);
    if (sequel !== undefined) context.goto(sequel);
    else if (next) leave(context, next.scene);
    else context.goto(idleId(scene));
  }

  return {
    id: DIRECTOR,
    pure: true,
    initial: NOWHERE,
    effects: {
      "scene.enter": { run: ({ scene }, context) => enter(scene as string, context) },
      "scene.begin": {
        run({ script, chained, saveAllowed, speaker }, context) {
          if (restrictSaves && chained) context.set(placeOf(context.state), "saveAllowed", saveAllowed === true);
          kit.publish(context, "dialog_started", { dialog_id: script, speaker });
        },
      },
      "scene.settle": { run: (billing, context) => placeOf(context.state).next && finish(billing as Billing, context) },
      "scene.finish": { run: (billing, context) => finish(billing as Billing, context) },
    },
    actions: {
      [SWITCH_SCENE]: {
        positional: ["scene"],
        params: {
          scene: { type: "scene" },
          speed: { type: "number", default: 4 },
          hidden: { type: "boolean", default: false },
        },
        run(args, context) {
          const scene = kit.target(args.scene as string);
          if (scene === undefined) return context.refuse(`there is no scene ${quote(args.scene as string)}.`);
          const { state } = context;
          const wait = kit.waitAt(state.passage);
          const breaksOff = wait !== undefined && wait !== "idle" && !kit.isSwitching(state);
          context.set(placeOf(state), "next", { ...(args as Switch), scene });
          // The script has not finished, so a one-run script is still to have its run.
          if (breaksOff) kit.publish(context, "dialog_ended", { dialog_id: scriptOf(state.passage) });
          // A listener may have asked for another scene, or for a menu, to which play has then gone already.
          const { next } = placeOf(state);
          if (wait !== undefined && next) leave(context, next.scene);
        },
      },
    },
    view: ({ state }) => ({
      name: placeOf(state).scene,
      waiting: kit.waitAt(state.passage) ?? null,
      saveAllowed: placeOf(state).saveAllowed,
    }),
    restore(saved) {
      const place = z.parse(placeSchema(), saved);
      if (place.scene === "" || kit.target(place.scene) !== undefined) {
        return { ...place, saveAllowed: place.saveAllowed || !restrictSaves };
      }
      throw new Fault("save-place-gone", `the save is in the scene ${quote(place.scene)}, which no loaded mod has.`);
    },
    relocate(passage, state) {
      const { scene } = placeOf(state);
      return scene === "" ? undefined : (successorOf(passage, state, kit) ?? idleId(scene));
    },
  };
}
