// A battle as the state keeps it. It has no round number, so that like positions are one state to the solver.
import * as z from "zod/mini";
import { count } from "../../kernel/shape.ts";
import type { Acting, Reading } from "../../kernel/system.ts";
import type { Json } from "../../kernel/value.ts";
import { cardsOf } from "../party/cards.ts";
import type { Character } from "../party/character.ts";
import { findMember, type Stats, setHealth, squadOf, statsOf } from "../party/party.ts";
import type { Rpg } from "../rpg.ts";

export type Side = "party" | "enemies";
export type Outcome = "victory" | "defeat" | "escape";

/** `turns` is 0 for a status that lasts for the whole battle. */
export type Borne = { readonly id: string; readonly turns: number };

export type Fighter = {
  readonly id: string;
  readonly side: Side;
  readonly index: number;
  readonly maxHealth: number;
  readonly attack: number;
  readonly maxPoints: number;
  readonly cards: readonly string[];
  health: number;
  shield: number;
  points: number;
  statuses: readonly Borne[];
  /** Earned in this battle, and paid on victory. */
  exp: number;
};

/** What `battle.init` asks for. */
export type Encounter = {
  readonly enemies: readonly string[];
  /** Where play returns. */
  readonly scene: string;
  readonly quest: string;
  readonly tag: string;
};

export type Fight = Omit<Encounter, "enemies"> & {
  readonly core: string;
  readonly party: readonly Fighter[];
  readonly enemies: readonly Fighter[];
  /** These two are a mod's core's own. */
  offer: readonly { readonly id: string; readonly text: string }[];
  data: Json;
};

export type Battles = {
  /** Null until `battle.set_core` has chosen. */
  core: string | null;
  pending: Encounter | null;
  fight: Fight | null;
};

export const battlesOf = ({ state }: Reading): Battles => state.systems.battle as Battles;

export function battlesSchema(): z.ZodMiniType<Battles> {
  const [text, texts] = [z.string(), z.array(z.string())];
  const stats = { maxHealth: count, attack: count, maxPoints: count, health: count, shield: count, points: count };
  const statuses = z.array(z.object({ id: text, turns: count }));
  const fighters = (side: Side) =>
    z
      .array(z.object({ id: text, side: z.literal(side), index: count, ...stats, cards: texts, statuses, exp: count }))
      .check(z.refine((list) => list.length > 0 && list.every(({ index }, at) => index === at)));
  const stakes = { scene: text, quest: text, tag: text };
  const own = { offer: z.array(z.object({ id: text, text })), data: z.json() };
  return z.object({
    core: z.nullable(text),
    pending: z.nullable(z.object({ ...stakes, enemies: texts })),
    fight: z.nullable(
      z.object({ ...stakes, core: text, party: fighters("party"), enemies: fighters("enemies"), ...own }),
    ),
  });
}

function fighter(
  side: Side,
  index: number,
  id: string,
  stats: Stats,
  shield: number,
  cards: readonly string[],
): Fighter {
  const { maxHealth, attack, maxPoints, health } = stats;
  return { id, side, index, maxHealth, attack, maxPoints, cards, health, shield, points: 0, statuses: [], exp: 0 };
}

function enemy({ id, health, attack, points, actions, defence }: Character, index: number): Fighter {
  return fighter("enemies", index, id, { health, maxHealth: health, attack, maxPoints: points }, defence, actions);
}

export function newFight(rpg: Rpg, context: Reading, core: string, encounter: Encounter): Fight {
  const { scene, quest, tag } = encounter;
  const party = squadOf(rpg, context).map((member, index) =>
    fighter("party", index, member.id, statsOf(rpg, context, member), member.shield, cardsOf(rpg, member)),
  );
  const enemies = rpg.characters.among(encounter.enemies).map(enemy);
  return { scene, quest, tag, core, party, enemies, offer: [], data: null };
}

/** Health and shield outlast a battle. */
export function bringHome(rpg: Rpg, context: Acting, { party }: Fight): void {
  for (const { id, health, shield } of party) {
    const member = findMember(context, id);
    if (!member || !rpg.characters.has(id)) continue;
    setHealth(rpg, context, member, health);
    context.set(member, "shield", shield);
  }
}

export const isAlive = ({ health }: Fighter): boolean => health > 0;
