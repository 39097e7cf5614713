// Mods' code sees a battle as plain data, and acts on it by returning orders. GDScript can do both.

import * as z from "zod/mini";
import { listed, quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { once } from "../../kernel/once.ts";
import { expectation, type Schema } from "../../kernel/shape.ts";
import { copyJson, isObject, type Json, type JsonObject } from "../../kernel/value.ts";
import type { Hook } from "../../scenes/contract.ts";
import type { Character } from "../party/character.ts";
import { addStatus, endTurn, removeStatus } from "../status/queue.ts";
import { type Battle, characterOf } from "./battle.ts";
import type { Fighter } from "./fight.ts";
import { beginTurn, perform, takeTurn } from "./turns.ts";

const ORDERS = ["damage", "heal", "shield", "points", "status", "cure", "act"] as const;
const FLOW = ["begin_turn", "end_turn", "auto_turn", "say", "end"] as const;

const answerSchema = once(() => {
  const [number, text] = [z.optional(z.number()), z.optional(z.string())];
  const order = z.strictObject({
    do: z.enum([...ORDERS, ...FLOW]),
    target: text,
    source: text,
    id: text,
    text,
    amount: number,
    turns: z.optional(z.int()),
    pierce: z.optional(z.boolean()),
    result: z.optional(z.enum(["victory", "defeat", "escape"])),
  });
  return z.object({
    orders: z.optional(z.array(order)),
    result: z.optional(z.boolean()),
    damage: number,
    attack: number,
    points: number,
    source_defence: number,
    target_damage: number,
    target_defence: number,
    action: text,
    target: text,
    moves: z.optional(z.array(z.object({ id: z.string(), text: z.string() }))),
    data: z.optional(z.json()),
    again: z.optional(z.boolean()),
  });
});

export type Answer = z.output<ReturnType<typeof answerSchema>>;
type Order = NonNullable<Answer["orders"]>[number];

/** What a mod's code gave back, if it has the form that was asked for. */
export function checkedAnswer<S extends Schema>(schema: S, answer: Json | undefined): z.output<S> {
  const { data, error } = z.safeParse(schema, answer);
  const issue = error?.issues[0];
  if (!issue) return data as z.output<S>;
  const fault = issue.code === "unrecognized_keys" ? `has no ${listed(issue.keys)}` : `takes ${expectation(issue)}`;
  throw new Fault("callback-failed", `in the answer of a mod's code, ${quote(issue.path.join("."))} ${fault}.`);
}

export function characterData(character: Character, words: { text(key: string): string }): JsonObject {
  const { id, name, level, exp, recruitChance, health, defence, attack, points, properties } = character;
  const stats = Object.entries({ health, defence, attack, point: points }).flatMap(([stat, value]) => [
    [`${stat}_value`, value],
    [`${stat}_max`, value],
  ]);
  return {
    id,
    name: words.text(name),
    level,
    exp,
    recruitment_chance: recruitChance,
    ...Object.fromEntries(stats),
    properties,
  };
}

/** `ref` names the fighter in orders. The name is in the source language, as state must not depend on the player's. */
export function portrayal({ rpg }: Battle, fighter: Fighter): JsonObject {
  return {
    ...characterData(characterOf(rpg, fighter), rpg.words({ language: "" })),
    ref: `${fighter.side}:${fighter.index}`,
    health_value: fighter.health,
    health_max: fighter.maxHealth,
    defence_value: fighter.shield,
    attack_value: fighter.attack,
    point_value: fighter.points,
    point_max: fighter.maxPoints,
    actions: fighter.cards,
    statuses: fighter.statuses,
  };
}

export function sides(battle: Battle): JsonObject {
  const of = (list: readonly Fighter[]): JsonObject[] => list.map((fighter) => portrayal(battle, fighter));
  return { party: of(battle.fight.party), enemies: of(battle.fight.enemies) };
}

export function fighterAt({ fight }: Battle, ref = ""): Fighter {
  const found = [...fight.party, ...fight.enemies].find(({ side, index }) => `${side}:${index}` === ref);
  if (found) return found;
  throw new Fault("callback-failed", `a mod's code names the fighter ${quote(ref)}: use a fighter's "ref".`);
}

function obey(battle: Battle, order: Order): void {
  const { rpg, context } = battle;
  const { amount = 0, id = "" } = order;
  if (order.do === "say") {
    if (!battle.quiet) context.say(rpg.words(context).text(order.text ?? ""));
    return;
  }
  if (order.do === "end") {
    if (battle.fighting) battle.outcome ??= order.result ?? "escape";
    return;
  }
  const target = fighterAt(battle, order.target);
  const source = (): Fighter => fighterAt(battle, order.source);
  const deeds: Record<typeof order.do, () => unknown> = {
    damage: () => battle.damage(target, amount, order.source === undefined ? undefined : source(), order.pierce),
    heal: () => battle.heal(target, amount),
    shield: () => battle.shield(target, amount),
    points: () => battle.setPoints(target, target.points + amount),
    status: () => addStatus(battle, target, id, order.turns),
    cure: () => removeStatus(battle, target, id),
    act: () => perform(battle, rpg.actions.need(id), source(), target),
    begin_turn: () => beginTurn(battle, target),
    end_turn: () => endTurn(battle, target),
    auto_turn: () => takeTurn(battle, target),
  };
  deeds[order.do]();
}

/**
 * Calls a hook and carries out its orders. `true` and `false` stand for `{result}`, and nothing for no answer.
 * The hook gets a copy, as a write to the state itself would escape the journal.
 */
export function askMod(battle: Battle, hook: Hook, input: JsonObject): Answer | undefined {
  const given = hook(copyJson(input), battle.context);
  if (typeof given === "boolean") return { result: given };
  if (!isObject(given)) return undefined;
  const answer = checkedAnswer(answerSchema(), given);
  if (answer.result !== false) for (const order of answer.orders ?? []) if (!battle.outcome) obey(battle, order);
  return answer;
}
