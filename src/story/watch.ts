import type { Ending } from "../kernel/state.ts";
import type { Route } from "../rules/route.ts";
import type { Flow } from "./flow.ts";
import type { Watcher } from "./story.ts";

/** Two routes that lead to no passage, told apart by identity. */
export const WAIT: Route = Object.freeze({});
export const DEFEAT: Route = Object.freeze({});

export const DEFEAT_ENDING: Ending = Object.freeze({ id: "defeat", kind: "death" });

/** Among the triggers that have fired, this says that the book has answered defeat in its own way. */
export const ANSWERED = "_defeat";
export const LOSING_KINDS = ["death", "defeat"];
export const COMPLETING_KINDS = ["victory", "success", "complete", "win", "cleared"];

/**
 * `moving`: on the way somewhere, when a subroutine would have no place to return to.
 * `resting`: about to offer choices.
 * `falling`: losing a fight, when only a trigger without a route may still turn things round.
 * `fallen`: that fight is lost, and only the book's own answer to defeat may fire.
 */
type Moment = "moving" | "resting" | "falling" | "fallen";

function mayFire(flow: Flow, { step: { route }, mortal }: Watcher, moment: Moment): boolean {
  if (moment === "falling") return route === undefined;
  if (moment === "fallen") return mortal;
  // Defeat cannot wait for a rest. A mere wound can, and must: a call would drop the route or the fight under way.
  return route?.call === undefined || moment === "resting" || (mortal && Boolean(flow.story.defeat?.(flow)));
}

/** A trigger fires when its conditions come true, and is armed again when they stop being so. */
export function fireTriggers(flow: Flow, moment: Moment): Route | undefined {
  const triggers = flow.state.triggers;
  const watchers = flow.story.watchers;
  for (let index = 0; index < watchers.length; index++) {
    const watcher = watchers[index] as Watcher;
    if (triggers[watcher.id]) {
      if (!watcher.once && !watcher.when(flow)) flow.set(triggers, watcher.id, undefined);
    } else if (watcher.when(flow) && mayFire(flow, watcher, moment)) {
      const { step } = watcher;
      flow.set(triggers, watcher.id, 1);
      flow.narrate(step);
      if (step.route && watcher.mortal) answerDefeat(flow);
      if (step.route) return step.route;
      flow.hop();
      index = -1;
    }
  }
  return undefined;
}

/** Keeps the present defeat from ending the story, because the book has its own plans for it. */
export function answerDefeat(flow: Flow): void {
  if (flow.story.defeat?.(flow)) flow.set(flow.state.triggers, ANSWERED, 1);
}

/** Keeps the triggers that watch for defeat from firing on the present one. */
export function disarmMortalTriggers(flow: Flow): void {
  for (const { id, mortal, when } of flow.story.watchers) {
    if (mortal && when(flow)) flow.set(flow.state.triggers, id, 1);
  }
}

/** Looks at triggers and defeat after a change. Returns the route, if any, that replaces `pending`. */
export function watch(flow: Flow, pending: Route | undefined): Route | undefined {
  if (!flow.stirred) return undefined;
  const story = flow.story;
  const state = flow.state;
  if (state.fight !== null) {
    const falling = story.defeat?.(flow) || flow.node.fight?.foes[state.fight]?.lost(flow);
    return falling ? undefined : fireTriggers(flow, "moving");
  }
  const route = story.watchers.length > 0 ? fireTriggers(flow, "moving") : undefined;
  if (story.defeat === undefined) return route;
  if (!story.defeat(flow)) {
    if (state.triggers[ANSWERED] !== undefined) flow.set(state.triggers, ANSWERED, undefined);
    return route;
  }
  if (state.triggers[ANSWERED] !== undefined) return route;
  // A blow that leads straight to the book's own death scene keeps that scene.
  const next = route ?? pending;
  const ending = next?.goto !== undefined && next.call === undefined ? story.node(next.goto).ending : undefined;
  return ending && LOSING_KINDS.includes(ending.kind) ? next : DEFEAT;
}
