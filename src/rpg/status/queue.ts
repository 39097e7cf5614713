// The status effects on a fighter, in the order in which they came.
import type { JsonObject } from "../../kernel/value.ts";
import type { Battle } from "../battle/battle.ts";
import type { Fighter } from "../battle/fight.ts";
import { type Answer, askMod, portrayal } from "../battle/hooks.ts";
import type { Rpg } from "../rpg.ts";
import type { Status } from "./status.ts";

type Moment = "apply" | "turn_start" | "turn_end" | "deal_damage" | "take_damage" | "remove" | "final" | "attributes";

/** Nothing, unless a mod's code stands behind the status. */
function hear(battle: Battle, status: Status, bearer: Fighter, moment: Moment, more?: JsonObject): Answer | undefined {
  const hook = battle.rpg.kit.hooks("status").get(status.behaviour);
  if (hook === undefined) return undefined;
  const { id, properties } = status;
  return askMod(battle, hook, { moment, status: { id, properties }, bearer: portrayal(battle, bearer), ...more });
}

function statusesOf(rpg: Rpg, { statuses }: Fighter): Status[] {
  return rpg.statuses.among(statuses.map(({ id }) => id));
}

export function isStunned(rpg: Rpg, { statuses }: Fighter): boolean {
  return statuses.length > 0 && statuses.some(({ id }) => rpg.statuses.get(id)?.type === "Stun");
}

function announce(battle: Battle, bearer: Fighter, status: Status, turns: number | null): void {
  if (battle.quiet || bearer.health === 0) return;
  const name = battle.words.text(status.name);
  battle.tell(turns === null ? "battle/status_over" : "battle/status", bearer, name);
  battle.cue("battle_status", { side: bearer.side, index: bearer.index, status: status.id, turns });
}

/** A status that the fighter already has does not stack: it lasts for the longer of the two times. */
export function addStatus(battle: Battle, bearer: Fighter, id: string, duration = 0): void {
  const status = battle.rpg.statuses.need(id);
  if (bearer.health === 0 || !battle.fighting) return;
  const held = bearer.statuses.find((borne) => borne.id === id);
  const times = [duration > 0 ? duration : status.duration, ...(held ? [held.turns] : [])];
  const borne = { id, turns: times.includes(0) ? 0 : Math.max(...times) };
  const statuses = held ? bearer.statuses.map((old) => (old === held ? borne : old)) : [...bearer.statuses, borne];
  battle.context.set(bearer, "statuses", statuses);
  if (status.type === "Stun") battle.setPoints(bearer, 0);
  announce(battle, bearer, status, borne.turns);
  if (!held) hear(battle, status, bearer, "apply");
}

export function removeStatus(battle: Battle, bearer: Fighter, id: string, moment: "remove" | "final" = "remove"): void {
  const kept = bearer.statuses.filter((borne) => borne.id !== id);
  if (kept.length === bearer.statuses.length) return;
  battle.context.set(bearer, "statuses", kept);
  const status = battle.rpg.statuses.get(id);
  if (!status) return;
  if (battle.outcome === undefined) announce(battle, bearer, status, null);
  hear(battle, status, bearer, moment);
}

/** Each status acts and then counts down, once. One that an earlier one has removed does neither. */
export function startTurn(battle: Battle, bearer: Fighter): void {
  for (const { id } of bearer.statuses) {
    const current = () => bearer.statuses.find((borne) => borne.id === id);
    const status = battle.rpg.statuses.get(id);
    if (status && current()) {
      const { damage, heal } = status.influence;
      if (damage) battle.damage(bearer, damage, undefined, true);
      if (heal && bearer.health > 0) battle.heal(bearer, heal);
      hear(battle, status, bearer, "turn_start");
    }
    const turns = current()?.turns ?? 0;
    if (turns === 1) removeStatus(battle, bearer, id, "final");
    else if (turns > 1) {
      const counted = bearer.statuses.map((borne) => (borne.id === id ? { id, turns: turns - 1 } : borne));
      battle.context.set(bearer, "statuses", counted);
    }
  }
}

export function endTurn(battle: Battle, bearer: Fighter): void {
  if (bearer.statuses.length === 0) return;
  for (const status of statusesOf(battle.rpg, bearer)) hear(battle, status, bearer, "turn_end");
}

/** A fighter's Attack, or points for a turn, under their statuses. */
export function influenced(battle: Battle, bearer: Fighter, what: "attack" | "points"): number {
  let value = what === "attack" ? bearer.attack : bearer.maxPoints;
  if (bearer.statuses.length === 0) return value;
  for (const status of statusesOf(battle.rpg, bearer)) {
    value += status.influence[what] ?? 0;
    value = hear(battle, status, bearer, "attributes", { [what]: value })?.[what] ?? value;
  }
  return Math.max(0, value);
}

/** Damage passes through the statuses of its source, and then through those of its target. */
export function filterDamage(battle: Battle, source: Fighter, target: Fighter, raw: number): number {
  if (source.statuses.length + target.statuses.length === 0) return raw;
  let damage = raw;
  const pass = (bearer: Fighter, other: Fighter, moment: Moment, scale: "dealt" | "taken"): void => {
    for (const status of statusesOf(battle.rpg, bearer)) {
      damage = Math.round((damage * (status.influence[scale] ?? 100)) / 100);
      if (battle.rpg.kit.hooks("status").has(status.behaviour))
        damage = hear(battle, status, bearer, moment, { other: portrayal(battle, other), damage })?.damage ?? damage;
    }
  };
  pass(source, target, "deal_damage", "dealt");
  pass(target, source, "take_damage", "taken");
  return damage;
}
