import type { Reading } from "../../kernel/system.ts";
import { freeze, type JsonObject } from "../../kernel/value.ts";
import { tickOf } from "../clock/time.ts";
import type { Rpg } from "../rpg.ts";
import type { Words } from "../words.ts";
import type { Action } from "./action.ts";
import { poolOf, slotsOf } from "./cards.ts";
import { canSpare, type Member, membersOf, statsOf } from "./party.ts";

const cardViews = new WeakMap<Action, { readonly words: Words; readonly view: JsonObject }>();

/** Frozen and kept, so that a host converts it once. */
export function cardView(rpg: Rpg, context: Reading, action: Action): JsonObject {
  const words = rpg.words(context);
  let known = cardViews.get(action);
  if (known?.words !== words) {
    known = {
      words,
      view: freeze({ ...words.shown(action), type: action.type, cost: action.cost, values: action.values }),
    };
    cardViews.set(action, known);
  }
  return known.view;
}

/** In minutes; 0 when the ability is ready. */
export function waitFor(context: Reading, { cooldowns }: Member, card: string): number {
  return Math.max(0, (cooldowns.find(({ action }) => action === card)?.until ?? 0) - tickOf(context));
}

export function memberView(rpg: Rpg, context: Reading, member: Member) {
  const character = rpg.characters.need(member.id);
  const slotView = (card: string) => (card === "" ? null : cardView(rpg, context, rpg.actions.need(card)));
  const waits = member.cooldowns.map(({ action }) => [action, waitFor(context, member, action)]);
  return {
    ...rpg.words(context).shown(character),
    ...statsOf(rpg, context, member),
    active: member.active,
    canBench: member.active && canSpare(rpg, context, member),
    level: character.level,
    exp: member.exp,
    shield: member.shield,
    slots: slotsOf(rpg, member).map(slotView),
    waits: Object.fromEntries(waits),
    properties: character.properties,
  };
}

export function partyView(rpg: Rpg, context: Reading) {
  return {
    free: rpg.isFree(context),
    members: membersOf(rpg, context).map((member) => memberView(rpg, context, member)),
    pool: rpg.actions.among(poolOf(rpg, context)).map((action) => cardView(rpg, context, action)),
  };
}
