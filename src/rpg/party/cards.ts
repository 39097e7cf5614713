// Cards are never made or lost here: the pool is whatever the party owns and nobody holds.
import { quote } from "../../kernel/diagnostics.ts";
import type { Acting, Reading } from "../../kernel/system.ts";
import type { Rpg } from "../rpg.ts";
import { ownedSkills } from "../skills/skills.ts";
import { findMember, type Member, membersOf, nameOf, removeMember } from "./party.ts";

const SLOTS = 3;

/** An empty slot is "". */
export function slotsOf(rpg: Rpg, { id, slots }: Member): string[] {
  const own = rpg.characters.need(id).actions;
  const held = (slots ?? own).map((card) => (rpg.actions.has(card) ? card : ""));
  return Array.from({ length: Math.max(SLOTS, own.length, held.length) }, (_, slot) => held[slot] ?? "");
}

export function cardsOf(rpg: Rpg, { id, slots }: Member): string[] {
  return (slots ?? rpg.characters.need(id).actions).filter((card) => rpg.actions.has(card));
}

function without(cards: string[], taken: readonly string[]): string[] {
  for (const card of taken) if (cards.includes(card)) cards.splice(cards.indexOf(card), 1);
  return cards;
}

function ownedCards(rpg: Rpg, context: Reading): string[] {
  const brought = membersOf(rpg, context).flatMap(({ id }) => rpg.characters.need(id).actions);
  return [...ownedSkills(rpg, context).flatMap(({ grants }) => grants ?? []), ...brought];
}

export function poolOf(rpg: Rpg, context: Reading): string[] {
  const held = membersOf(rpg, context).flatMap((member) => cardsOf(rpg, member));
  return without(ownedCards(rpg, context), held);
}

function arrange(rpg: Rpg, context: Acting, member: Member, slots: readonly string[]): void {
  const untouched = slotsOf(rpg, { ...member, slots: null }).every((card, slot) => card === slots[slot]);
  context.set(member, "slots", untouched ? null : slots);
}

/** Into the first empty slot by default. A card that was there goes back to the pool. */
export function assign(rpg: Rpg, context: Acting, member: Member, card: string, wanted?: number): void {
  const slots = slotsOf(rpg, member);
  const slot = wanted ?? slots.indexOf("");
  const name = nameOf(rpg, context, member.id);
  if (slots.includes(card)) context.refuse(`${name} already holds ${quote(card)}.`);
  if (!poolOf(rpg, context).includes(card)) context.refuse(`${quote(card)} is not in the pool.`);
  if (slot < 0) context.refuse(`${name} has no empty slot.`);
  if (slot >= slots.length) context.refuse(`${name}'s slots are 0 to ${slots.length - 1}.`);
  slots[slot] = card;
  arrange(rpg, context, member, slots);
}

export function unassign(rpg: Rpg, context: Acting, member: Member, card: string): void {
  const slots = slotsOf(rpg, member);
  if (!slots.includes(card)) context.refuse(`${nameOf(rpg, context, member.id)} does not hold ${quote(card)}.`);
  slots[slots.indexOf(card)] = "";
  arrange(rpg, context, member, slots);
}

/** Everybody gets their own cards back, and those that skills gave return to the pool. */
export function resetCards(rpg: Rpg, context: Acting): void {
  for (const member of membersOf(rpg, context)) context.set(member, "slots", null);
}

/** Takes a character out of the party for good, with the cards that they brought, whoever holds those now. */
export function dismiss(rpg: Rpg, context: Acting, id: unknown): void {
  const leaving = findMember(context, id);
  if (!leaving) return;
  removeMember(rpg, context, leaving);
  const members = membersOf(rpg, context);
  const held = members.flatMap((member) => cardsOf(rpg, member));
  for (const card of without(held, ownedCards(rpg, context))) {
    const borrowed = (member: Member): boolean =>
      cardsOf(rpg, member).includes(card) && !rpg.characters.need(member.id).actions.includes(card);
    const borrower = members.find(borrowed);
    if (borrower) unassign(rpg, context, borrower, card);
  }
}
