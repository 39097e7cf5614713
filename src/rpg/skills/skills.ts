import type { Acting, Reading } from "../../kernel/system.ts";
import type { Rpg } from "../rpg.ts";
import type { Bonus, Skill } from "./skill.ts";

type Skills = { owned: readonly string[] };

const skillsOf = ({ state }: Reading): Skills => state.systems.skills as Skills;

export const hasSkill = (context: Reading, id: string): boolean => skillsOf(context).owned.includes(id);

export const ownedSkills = (rpg: Rpg, context: Reading): Skill[] => rpg.skills.among(skillsOf(context).owned);

export function grantSkill(rpg: Rpg, context: Acting, { id, name }: Skill): void {
  if (hasSkill(context, id)) return;
  const skills = skillsOf(context);
  context.set(skills, "owned", [...skills.owned, id].sort());
  const words = rpg.words(context);
  rpg.kit.notify(context, words.phrase("skill/gained", words.text(name)));
  rpg.kit.publish(context, "skill_added", { skill_id: id });
}

/** The bonuses of all the skills that are owned, summed by key and unit. */
export function totalBonuses(rpg: Rpg, context: Reading): Bonus[] {
  const totals = new Map<string, Bonus>();
  for (const bonus of ownedSkills(rpg, context).flatMap(({ bonuses }) => bonuses)) {
    const key = `${bonus.percent} ${bonus.key}`;
    totals.set(key, { ...bonus, value: bonus.value + (totals.get(key)?.value ?? 0) });
  }
  return [...totals.values()];
}

/** What the engine itself applies: a bonus whose key ends in one of these words. */
export type Boosted = "health" | "attack" | "point" | "exp" | "recruit";

export function bonusesTo(rpg: Rpg, context: Reading, what: Boosted): Bonus[] {
  const found: Bonus[] = [];
  for (const { bonuses } of ownedSkills(rpg, context))
    for (const bonus of bonuses) if (bonus.stat === what) found.push(bonus);
  return found;
}

/** Flat bonuses are added first, and percentages apply to the sum. */
export function boosted(rpg: Rpg, context: Reading, what: Boosted, base: number): number {
  let [value, percent] = [base, 100];
  for (const bonus of bonusesTo(rpg, context, what)) {
    if (bonus.percent) percent += bonus.value;
    else value += bonus.value;
  }
  return Math.round((Math.max(0, value) * Math.max(0, percent)) / 100);
}
