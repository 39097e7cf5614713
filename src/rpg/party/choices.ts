// What the party screen does, as choices. Each is offered only while it has a point, to keep the list short.
import type { Reading, SystemChoice } from "../../kernel/system.ts";
import type { Rpg } from "../rpg.ts";
import type { Phrase } from "../words.ts";
import { poolOf, slotsOf } from "./cards.ts";
import { type Member, membersOf, nameOf, statsOf } from "./party.ts";
import { waitFor } from "./view.ts";

/** Why a member cannot use one of their abilities now; nothing if they can. */
export function hindrance(rpg: Rpg, context: Reading, member: Member, card: string): string | undefined {
  const words = rpg.words(context);
  if (!member.active || statsOf(rpg, context, member).health === 0)
    return words.phrase("party/unable", nameOf(rpg, context, member.id));
  const wait = waitFor(context, member, card);
  return wait > 0 ? words.phrase("party/cooling", wait) : undefined;
}

function choicesOf(rpg: Rpg, context: Reading, member: Member, pool: readonly string[]): SystemChoice[] {
  const words = rpg.words(context);
  const { id } = member;
  const name = nameOf(rpg, context, id);
  if (!member.active)
    return [{ id: `enlist:${id}`, text: words.phrase("party/enlist", name), command: "party.enlist", args: { id } }];
  const about = (verb: string, card: string, locked?: string): SystemChoice => ({
    id: `${verb}:${id}:${card}`,
    text: words.phrase(`party/${verb}` as Phrase, name, words.text(rpg.actions.need(card).name)),
    locked,
    command: `party.${verb}`,
    args: { id, card },
  });
  const slots = slotsOf(rpg, member);
  const held = slots.filter((card) => card !== "");
  const wanted = pool.filter((card) => !held.includes(card));
  const full = held.length === slots.length;
  const own = rpg.characters.need(id).actions;
  return [
    ...held
      .filter((card) => rpg.actions.need(card).type === "Active")
      .map((card) => about("ability", card, hindrance(rpg, context, member, card))),
    ...(full ? [] : wanted).map((card) => about("equip", card)),
    ...held.filter((card) => !own.includes(card) || (full && wanted.length > 0)).map((card) => about("unequip", card)),
  ];
}

export function partyChoices(rpg: Rpg, context: Reading): SystemChoice[] {
  const pool = [...new Set(poolOf(rpg, context))];
  return membersOf(rpg, context).flatMap((member) => choicesOf(rpg, context, member, pool));
}
