import type { Acting, Reading } from "../../kernel/system.ts";
import type { Rpg } from "../rpg.ts";
import { boosted } from "../skills/skills.ts";
import type { Character } from "./character.ts";

/** Only what play has changed is kept, so that a patch to a character reaches games already saved. */
export type Member = {
  readonly id: string;
  /** False while they wait in reserve. */
  active: boolean;
  /** Health lost. */
  wounds: number;
  shield: number;
  exp: number;
  /** Null until the player rearranges them. An empty slot is "". */
  slots: readonly string[] | null;
  cooldowns: readonly { readonly action: string; readonly until: number }[];
};

export type Party = { members: readonly Member[] };

export const partyOf = ({ state }: Reading): Party => state.systems.party as Party;

export function newMember({ id, defence, exp }: Character): Member {
  return { id, active: true, wounds: 0, shield: defence, exp, slots: null, cooldowns: [] };
}

/** Those in reserve too. One whose mod is gone stays in the save, unseen. */
export function membersOf(rpg: Rpg, context: Reading): Member[] {
  return partyOf(context).members.filter(({ id }) => rpg.characters.has(id));
}

export const squadOf = (rpg: Rpg, context: Reading): Member[] => membersOf(rpg, context).filter(({ active }) => active);

export const findMember = (context: Reading, id: unknown): Member | undefined =>
  partyOf(context).members.find((member) => member.id === id);

export function needMember(rpg: Rpg, context: Acting, id: unknown): Member {
  const { name } = rpg.characters.need(id);
  return findMember(context, id) ?? context.refuse(`${rpg.words(context).text(name)} is not in the party.`);
}

export const nameOf = (rpg: Rpg, context: Reading, id: string): string =>
  rpg.words(context).text(rpg.characters.get(id)?.name ?? id);

export type Stats = { health: number; maxHealth: number; attack: number; maxPoints: number };

export function statsOf(rpg: Rpg, context: Reading, { id, wounds }: Member): Stats {
  const { health, attack, points } = rpg.characters.need(id);
  const maxHealth = Math.max(1, boosted(rpg, context, "health", health));
  return {
    health: Math.max(0, maxHealth - wounds),
    maxHealth,
    attack: boosted(rpg, context, "attack", attack),
    maxPoints: Math.max(1, boosted(rpg, context, "point", points)),
  };
}

export function setHealth(rpg: Rpg, context: Acting, member: Member, health: number): void {
  const { maxHealth } = statsOf(rpg, context, member);
  context.set(member, "wounds", maxHealth - Math.max(0, Math.min(maxHealth, health)));
}

/** Gives a character a place in reserve, unless they have one. */
export function enrol(context: Acting, character: Character): Member {
  const known = findMember(context, character.id);
  if (known) return known;
  const member = { ...newMember(character), active: false };
  context.set(partyOf(context), "members", [...partyOf(context).members, member]);
  return member;
}

export function setActive(rpg: Rpg, context: Acting, member: Member, active: boolean): void {
  if (member.active === active) return;
  context.set(member, "active", active);
  rpg.kit.publish(context, "party_changed", { character_id: member.id, joined: active });
}

export function removeMember(rpg: Rpg, context: Acting, member: Member): void {
  const party = partyOf(context);
  context.set(
    party,
    "members",
    party.members.filter((other) => other !== member),
  );
  rpg.kit.publish(context, "party_changed", { character_id: member.id, joined: false });
}

/** Whether the party could still fight without this member. */
export function canSpare(rpg: Rpg, context: Reading, member: Member): boolean {
  return squadOf(rpg, context).some((other) => other !== member && statsOf(rpg, context, other).health > 0);
}

export function bench(rpg: Rpg, context: Acting, member: Member): void {
  if (member.active && !canSpare(rpg, context, member)) context.refuse(rpg.words(context).phrase("party/last"));
  setActive(rpg, context, member, false);
}
