// What any core is built from: an action, the start of a turn, and a whole turn that nobody chooses.
import { ACTION_TYPES, type Action, isPlayable } from "../party/action.ts";
import type { Rpg } from "../rpg.ts";
import { endTurn, influenced, isStunned, startTurn } from "../status/queue.ts";
import { type Battle, characterOf } from "./battle.ts";
import { type Fight, type Fighter, isAlive } from "./fight.ts";
import { askMod, fighterAt, portrayal, sides } from "./hooks.ts";

/** The living and the fallen. */
export function targetsOf(fight: Fight, { type }: Action, user: Fighter): readonly Fighter[] {
  if (type === "ToEnemy") return user.side === "party" ? fight.enemies : fight.party;
  return type === "ToAlias" ? fight[user.side] : [user];
}

export function playableCards(rpg: Rpg, { cards }: Fighter): Action[] {
  return rpg.actions.among(cards).filter(isPlayable);
}

export function announce(battle: Battle, kind: string, id: string, name: string, user: Fighter, target: Fighter): void {
  if (battle.quiet) return;
  battle.tell("battle/uses", user, battle.words.text(name));
  battle.cue("battle_action", {
    side: user.side,
    index: user.index,
    kind,
    id,
    targetSide: target.side,
    target: target.index,
  });
}

/** Runs the core's own executor for the action, or else the general one, or else its values. False if it failed. */
export function perform(battle: Battle, action: Action, user: Fighter, target: Fighter): boolean {
  const { id, name, description, type, values } = action;
  announce(battle, "action", id, name, user, target);
  const executors = battle.rpg.kit.hooks("executor");
  const executor =
    executors.size === 0 ? undefined : (executors.get(`${battle.fight.core}:${id}`) ?? executors.get(id));
  if (executor === undefined) {
    battle.apply(action.impact, user, target);
    return true;
  }
  const answer = askMod(battle, executor, {
    action: { id, name, description, type: ACTION_TYPES.indexOf(type), properties: values },
    user: portrayal(battle, user),
    target: portrayal(battle, target),
    ...sides(battle),
  });
  if (answer === undefined || answer.result === false) return false;
  const { target_damage: damage = 0, target_defence = 0, source_defence = 0 } = answer;
  // An executor is shown the shield and does its own sums, so its damage goes straight to health.
  if (damage > 0) battle.damage(target, damage, user, true);
  else battle.heal(target, -damage);
  battle.shield(target, target_defence);
  battle.shield(user, source_defence);
  return true;
}

/** Statuses tick and points refill. False if the fighter cannot act. */
export function beginTurn(battle: Battle, fighter: Fighter): boolean {
  if (fighter.health === 0 || battle.outcome !== undefined) return false;
  if (fighter.statuses.length > 0) startTurn(battle, fighter);
  if (fighter.health === 0) return false;
  const stunned = isStunned(battle.rpg, fighter);
  battle.setPoints(fighter, stunned ? 0 : influenced(battle, fighter, "points"));
  if (stunned) {
    battle.tell("battle/skips", fighter);
    battle.cue("battle_skip", { side: fighter.side, index: fighter.index });
  }
  return fighter.points > 0;
}

function actAlone(battle: Battle, user: Fighter): void {
  const { rpg, fight } = battle;
  const behaviours = rpg.kit.hooks("behaviour");
  const behaviour = behaviours.size === 0 ? undefined : behaviours.get(characterOf(rpg, user).behaviour);
  const plan = behaviour && askMod(battle, behaviour, { user: portrayal(battle, user), ...sides(battle) });
  if (plan?.orders && plan.action === undefined) return;
  const action = plan?.action === undefined ? battle.pick(playableCards(rpg, user)) : rpg.actions.need(plan.action);
  if (action === undefined || battle.outcome !== undefined) return;
  const target =
    plan?.target === undefined
      ? battle.pick(targetsOf(fight, action, user).filter(isAlive))
      : fighterAt(battle, plan.target);
  if (target) perform(battle, action, user, target);
}

/** One action, by the fighter's `Behaviour` or at random, whatever it costs. */
export function takeTurn(battle: Battle, fighter: Fighter): void {
  if (beginTurn(battle, fighter)) actAlone(battle, fighter);
  battle.setPoints(fighter, 0);
  if (battle.outcome === undefined) endTurn(battle, fighter);
}
