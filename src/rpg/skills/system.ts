import * as z from "zod/mini";
import type { ModSystem } from "../../scenes/contract.ts";
import { cardView } from "../party/view.ts";
import { type Rpg, restoring } from "../rpg.ts";
import type { Bonus } from "./skill.ts";
import { grantSkill, hasSkill, ownedSkills, totalBonuses } from "./skills.ts";

export function skillsSystem(rpg: Rpg): ModSystem {
  return {
    id: "skills",
    pure: true,
    initial: { owned: [...rpg.definitions.opening.skills].sort() },
    restore: restoring(() => z.object({ owned: z.array(z.string()) })),
    actions: {
      "character.add_skill": {
        params: { skill_id: rpg.skills.param },
        run: ({ skill_id }, context) => grantSkill(rpg, context, rpg.skills.need(skill_id)),
      },
    },
    questions: { "skill.has": ([id], context) => hasSkill(context, String(id)) },
    view(context) {
      const bonusView = (bonus: Bonus) => ({
        ...bonus,
        name: rpg.words(context).text(bonus.key),
        text: `${bonus.value < 0 ? "" : "+"}${bonus.value}${bonus.percent ? "%" : ""}`,
      });
      const owned = ownedSkills(rpg, context).map((skill) => ({
        ...rpg.words(context).shown(skill),
        type: skill.type,
        rarity: skill.rarity,
        card: skill.grants === undefined ? null : cardView(rpg, context, rpg.actions.need(skill.grants)),
        effects: skill.bonuses.map(bonusView),
      }));
      return { owned, effects: totalBonuses(rpg, context).map(bonusView) };
    },
  };
}
