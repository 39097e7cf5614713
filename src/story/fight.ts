import type { RoundMove } from "../rules/round.ts";
import type { Route } from "../rules/route.ts";
import type { Flow } from "./flow.ts";
import type { Step } from "./step.ts";
import type { Fight, Foe } from "./story.ts";
import { answerDefeat, DEFEAT, disarmMortalTriggers, fireTriggers, WAIT, watch } from "./watch.ts";

/** Among the foe's counters: the health that it began with. */
export const FULL_HEALTH = "_max";

function foeOf(flow: Flow, fight: Fight): Foe {
  return fight.foes[flow.state.fight as number] as Foe;
}

function standing(flow: Flow, fight: Fight): boolean {
  return (flow.state.foe[fight.round.health] ?? 0) > 0;
}

export function beginFight(flow: Flow, fight: Fight, index: number): void {
  const { state } = flow;
  const foe = fight.foes[index] as Foe;
  for (const key in state.foe) if (state.foe[key] !== undefined) flow.set(state.foe, key, undefined);
  flow.set(state, "fight", index);
  const health = Math.max(1, foe.health(flow));
  flow.set(state.foe, fight.round.health, health);
  flow.set(state.foe, FULL_HEALTH, health);
  flow.events.push({ type: "foe", name: foe.name });
}

function finish(flow: Flow, outcome: Step | undefined): Route | undefined {
  flow.set(flow.state, "fight", null);
  return outcome ? flow.take(outcome) : watch(flow, undefined);
}

function lose(flow: Flow, fight: Fight, foe: Foe): Route | undefined {
  flow.set(flow.state, "fight", null);
  if (fight.lose?.route) {
    disarmMortalTriggers(flow);
    answerDefeat(flow);
  }
  return finish(flow, fight.lose) ?? (foe.lost(flow) ? (fireTriggers(flow, "fallen") ?? DEFEAT) : undefined);
}

/** One choice of a round, and the enemy's reply. */
export function fightRound(flow: Flow, fight: Fight, move: RoundMove, step: Step): Route | undefined {
  const foe = foeOf(flow, fight);
  let route = flow.take(step);
  if (!route && foe.reply && standing(flow, fight) && !foe.lost(flow)) route = flow.attempt(foe.reply);
  return route ?? (move.escape && !foe.lost(flow) ? finish(flow, fight.escape) : undefined);
}

/** Sees whether the fight, or this foe's part in it, is over. */
export function settleFight(flow: Flow, fight: Fight): Route | undefined {
  const foe = foeOf(flow, fight);
  if (foe.lost(flow)) fireTriggers(flow, "falling");
  if (foe.lost(flow)) return lose(flow, fight, foe);
  if (standing(flow, fight)) {
    flow.offered();
    return WAIT;
  }
  const next = (flow.state.fight as number) + 1;
  if (next === fight.foes.length) return finish(flow, fight.win);
  beginFight(flow, fight, next);
  return undefined;
}
