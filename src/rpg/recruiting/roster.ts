// A recruit has a place in the party's reserve, which keeps their health; the roster keeps the rest.
import * as z from "zod/mini";
import type { Acting, Reading } from "../../kernel/system.ts";
import { copyJson, type JsonObject } from "../../kernel/value.ts";
import { characterData, checkedAnswer } from "../battle/hooks.ts";
import { DAY, tickOf } from "../clock/time.ts";
import { dismiss } from "../party/cards.ts";
import type { Character } from "../party/character.ts";
import { enrol, findMember, nameOf, setHealth, statsOf } from "../party/party.ts";
import type { Rpg } from "../rpg.ts";
import { bonusesTo, hasSkill } from "../skills/skills.ts";

export const FULL_FOR = 4 * DAY;
const FIRST_HEALTH = 10;

export type Recruit = {
  readonly id: string;
  /** The tick at which they last ate. */
  fed: number;
  /** For mods' code. */
  properties: JsonObject;
};

type Roster = { recruits: readonly Recruit[] };

const rosterOf = ({ state }: Reading): Roster => state.systems.recruiting as Roster;

export const recruitsOf = (rpg: Rpg, context: Reading): Recruit[] =>
  rosterOf(context).recruits.filter(({ id }) => rpg.characters.has(id) && findMember(context, id));

function healthOf(rpg: Rpg, context: Reading, { id }: Recruit): number {
  const member = findMember(context, id);
  return member ? statsOf(rpg, context, member).health : 0;
}

function changeHealth(rpg: Rpg, context: Acting, { id }: Recruit, health: number): void {
  const member = findMember(context, id);
  if (member) setHealth(rpg, context, member, health);
}

/** Every behaviour hears of every recruit, and may give back their `properties`. `Health` is one of them. */
function consult(rpg: Rpg, context: Acting, recruit: Recruit, moment: string, minutes = 0): void {
  for (const hook of rpg.kit.hooks("recruit_behaviour").values()) {
    const properties = { ...recruit.properties, Health: healthOf(rpg, context, recruit), FullnessTime: recruit.fed };
    const input = {
      moment,
      recruit: { id: recruit.id, character_id: recruit.id, properties },
      tick: tickOf(context),
      minutes,
    };
    const given = z.catchall(z.object({ Health: z.optional(z.int()), FullnessTime: z.optional(z.int()) }), z.json());
    const answer = checkedAnswer(
      z.nullish(z.object({ properties: z.optional(given) })),
      hook(copyJson(input), context),
    );
    const { Health, FullnessTime, ...own } = answer?.properties ?? {};
    context.set(recruit, "properties", { ...recruit.properties, ...own });
    if (Health !== undefined) changeHealth(rpg, context, recruit, Health);
    if (FullnessTime !== undefined) context.set(recruit, "fed", FullnessTime);
  }
}

function announce(rpg: Rpg, context: Acting, id: string, way: "joined" | "left"): void {
  rpg.kit.notify(context, rpg.words(context).phrase(`recruit/${way}`, nameOf(rpg, context, id)));
  rpg.kit.publish(context, `recruit_${way}`, { recruit_id: id, recruit_name: rpg.characters.need(id).name });
}

function isWilling(rpg: Rpg, context: Acting, character: Character): boolean {
  const skill = rpg.definitions.recruiting?.skill;
  if (character.recruitChance <= 0 || findMember(context, character.id)) return false;
  if (skill !== undefined && !hasSkill(context, skill)) return false;
  for (const allows of rpg.kit.hooks("recruit_condition").values()) {
    if (allows(copyJson({ enemy: characterData(character, rpg.words({ language: "" })) }), context) !== true)
      return false;
  }
  const chance = bonusesTo(rpg, context, "recruit").reduce((sum, { value }) => sum + value, character.recruitChance);
  return chance >= 100 || (chance >= 1 && context.chance(chance, 100));
}

/** Gives a defeated character the chance to join. There is at most one recruit of each kind. */
export function offerPlace(rpg: Rpg, context: Acting, character: Character): void {
  if (!isWilling(rpg, context, character)) return;
  const roster = rosterOf(context);
  const recruit = { id: character.id, fed: tickOf(context), properties: {} };
  context.set(roster, "recruits", [...roster.recruits.filter(({ id }) => id !== recruit.id), recruit]);
  setHealth(rpg, context, enrol(context, character), FIRST_HEALTH);
  consult(rpg, context, recruit, "configure");
  announce(rpg, context, recruit.id, "joined");
}

export function release(rpg: Rpg, context: Acting, id: unknown): void {
  const roster = rosterOf(context);
  const recruit = roster.recruits.find((one) => one.id === id);
  if (!recruit) return;
  context.set(
    roster,
    "recruits",
    roster.recruits.filter((other) => other !== recruit),
  );
  consult(rpg, context, recruit, "remove");
  dismiss(rpg, context, id);
  announce(rpg, context, recruit.id, "left");
}

/** Once a meal has worn off a recruit loses 1 health a minute, and leaves when none is left. */
export function passTime(rpg: Rpg, context: Acting, minutes: number): void {
  for (const recruit of recruitsOf(rpg, context)) {
    consult(rpg, context, recruit, "tick", minutes);
    const starved = Math.min(minutes, tickOf(context) - recruit.fed - FULL_FOR);
    if (starved <= 0) continue;
    changeHealth(rpg, context, recruit, healthOf(rpg, context, recruit) - starved);
    if (healthOf(rpg, context, recruit) === 0) release(rpg, context, recruit.id);
  }
}
