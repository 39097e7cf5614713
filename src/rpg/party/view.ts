import type { Reading } from "../../kernel/system.ts";
import { tickOf } from "../clock/time.ts";
import type { Rpg } from "../rpg.ts";
import type { Action } from "./action.ts";
import { poolOf, slotsOf } from "./cards.ts";
import { canSpare, type Member, membersOf, statsOf } from "./party.ts";

export function cardView(rpg: Rpg, context: Reading, action: Action) {
  return { ...rpg.shown(context, action), type: action.type, cost: action.cost, values: action.values };
}

/** In minutes; 0 when the ability is ready. */
export function waitFor(context: Reading, { cooldowns }: Member, card: string): number {
  return Math.max(0, (cooldowns.find(({ action }) => action === card)?.until ?? 0) - tickOf(context));
}

export function memberView(rpg: Rpg, context: Reading, member: Member) {
  const character = rpg.characters.need(member.id);
  const slotView = (card: string) =>
    card === "" ? null : { ...cardView(rpg, context, rpg.actions.need(card)), wait: waitFor(context, member, card) };
  return {
    ...rpg.shown(context, character),
    ...statsOf(rpg, context, member),
    active: member.active,
    canBench: member.active && canSpare(rpg, context, member),
    level: character.level,
    exp: member.exp,
    shield: member.shield,
    slots: slotsOf(rpg, member).map(slotView),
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
