import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import { count } from "../../kernel/shape.ts";
import { copyJson, type JsonObject } from "../../kernel/value.ts";
import { log } from "../../scenes/bus.ts";
import { change, listStacks, merged, type Stack, stackView } from "../items/inventory.ts";
import { findMember, nameOf } from "../party/party.ts";
import { boosted } from "../skills/skills.ts";
import { type Battle, characterOf } from "./battle.ts";
import { isAlive } from "./fight.ts";
import { checkedAnswer, portrayal } from "./hooks.ts";

type Spoils = { exp: readonly (readonly [id: string, amount: number])[]; loot: readonly Stack[] };

const spoilsSchema = once(() =>
  z.object({
    exp_gained: z.optional(z.record(z.string(), z.number().check(z.gte(0), z.lte(1e12)))),
    generated_loot: z.optional(z.array(z.object({ id: z.string(), count }))),
  }),
);

export const fallenEnemies = ({ fight }: Battle) => fight.enemies.filter((enemy) => !isAlive(enemy));

/** Shows the spoils to mods' listeners, which may change them in place or return others. One that fails is logged. */
function review(battle: Battle, point: string, spoils: Spoils): void {
  const { rpg, context, fight } = battle;
  for (const hook of rpg.kit.hooks(point).values()) {
    const result = context.attempt(() => {
      const input = copyJson({
        exp_gained: Object.fromEntries(spoils.exp),
        generated_loot: spoils.loot,
        defeated_enemies: fallenEnemies(battle).map((enemy) => portrayal(battle, enemy)),
        battle_data: { core: fight.core, scene: fight.scene, quest_id: fight.quest, new_tag: fight.tag },
      });
      const { exp_gained, generated_loot } = checkedAnswer(spoilsSchema(), hook(input, context) ?? input);
      if (generated_loot) spoils.loot = generated_loot.map((stack) => ({ ...stack, id: rpg.items.need(stack.id).id }));
      if (exp_gained) spoils.exp = Object.entries(exp_gained);
    });
    if (!result.ok) log(context, "error", "BATTLE", result.message);
  }
}

/** No die is rolled for what is certain. */
function rollLoot(battle: Battle): Stack[] {
  const { rpg, context } = battle;
  const drops = fallenEnemies(battle).flatMap((enemy) => characterOf(rpg, enemy).loot);
  return drops.flatMap(({ item, least, most, chance }) => {
    if (chance < 1 || (chance < 100 && !context.chance(chance, 100))) return [];
    return { id: item, count: least + (most > least ? context.roll(most - least + 1) - 1 : 0) };
  });
}

/** Pays out experience and loot, and gives the report for the victory screen. */
export function awardSpoils(battle: Battle): JsonObject {
  const { rpg, context, fight } = battle;
  const words = rpg.words(context);
  const spoils: Spoils = {
    exp: fight.party.map(({ id, exp }) => [id, exp && boosted(rpg, context, "exp", exp)]),
    loot: [],
  };
  review(battle, "winground_before_exp", spoils);
  spoils.loot = merged([...spoils.loot, ...rollLoot(battle)]);
  review(battle, "winground_after_loot", spoils);
  review(battle, "winground_before_show", spoils);
  const exp = spoils.exp.flatMap(([id, earned]) => {
    const [member, gained, name] = [findMember(context, id), Math.floor(earned), nameOf(rpg, context, id)];
    if (!member) return [];
    context.set(member, "exp", Math.min(Number.MAX_SAFE_INTEGER, member.exp + gained));
    if (gained > 0) context.say(words.phrase("battle/exp", name, gained));
    return { id, name, image: rpg.characters.get(id)?.image ?? "", gained, total: member.exp };
  });
  const loot = merged(spoils.loot).filter((stack) => stack.count > 0);
  for (const stack of loot) change(rpg, context, stack.id, stack.count);
  if (loot.length > 0) context.say(words.phrase("battle/loot", listStacks(rpg, context, loot)));
  return { exp, loot: loot.map((stack) => stackView(rpg, context, stack)) };
}
