import type { Hook } from "../../scenes/contract.ts";
import { type Battle, wouldAffect } from "../battle/battle.ts";
import { type Fight, type Fighter, isAlive } from "../battle/fight.ts";
import { askMod, portrayal } from "../battle/hooks.ts";
import { harms } from "../impact.ts";
import type { Rpg } from "../rpg.ts";
import { change } from "./inventory.ts";
import { ITEM_BITS, type Item } from "./item.ts";

const hookOf = (rpg: Rpg, { action }: Item): Hook | undefined => rpg.kit.hooks("item_action").get(action);

export const hasEffect = (rpg: Rpg, item: Item): boolean =>
  item.impact !== undefined || hookOf(rpg, item) !== undefined;

/** Whether the player says on whom it is used. */
export const isAimed = (item: Item): boolean => item.impact !== undefined || item.types.includes("TargetUsed");

/** Those on whom an item could be used now, by `user` if that is known. In a battle the fallen are beyond help. */
export function aims(rpg: Rpg, fight: Fight, { impact, types }: Item, user?: Fighter): Fighter[] {
  const fighting = fight.enemies.length > 0;
  const allies = user && types.includes("Used") && !types.includes("TargetUsed") ? [user] : fight.party;
  const able = (target: Fighter): boolean => !fighting || isAlive(target);
  if (!impact) return (types.includes("TargetUsed") ? [...allies, ...fight.enemies] : user ? [user] : []).filter(able);
  const side = harms(impact, rpg.statuses.among([impact.status ?? ""])) ? fight.enemies : allies;
  return side.filter((target) => able(target) && wouldAffect(impact, target, fighting));
}

/** Uses one up, unless a mod's code declines. Then it stays, and this gives false. */
export function useItem(battle: Battle, item: Item, user?: Fighter, target?: Fighter): boolean {
  const { rpg, context } = battle;
  const { id, name, description, cost, types, impact, properties } = item;
  const hook = hookOf(rpg, item);
  if (hook) {
    const source = rpg.words({ language: "" });
    const bits = types.reduce((sum, type) => sum + ITEM_BITS[type], 0);
    const answer = askMod(battle, hook, {
      item: {
        Id: id,
        Name: source.text(name),
        Description: source.text(description),
        Cost: cost,
        ItemType: bits,
        properties,
      },
      user: user ? portrayal(battle, user) : null,
      target: target ? portrayal(battle, target) : null,
    });
    if (answer?.result === false) {
      const words = rpg.words(context);
      context.say(words.phrase("item/no_effect", words.text(name)));
      context.cue("item_failed", { id });
      return false;
    }
  } else if (impact && target) battle.apply(impact, user ?? target, target);
  change(rpg, context, id, -1);
  rpg.kit.publish(context, "item_used", { item_id: id, character_id: target?.id ?? "" });
  return true;
}
