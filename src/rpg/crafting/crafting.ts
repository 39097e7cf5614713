import type { Acting, Reading } from "../../kernel/system.ts";
import { advance } from "../clock/time.ts";
import { change, countOf, listStacks } from "../items/inventory.ts";
import type { Rpg } from "../rpg.ts";
import type { Recipe } from "./recipe.ts";

type Cookbook = { known: readonly string[] };

export const cookbookOf = ({ state }: Reading): Cookbook => state.systems.crafting as Cookbook;

export const knows = (context: Reading, id: string): boolean => cookbookOf(context).known.includes(id);

export function learn(rpg: Rpg, context: Acting, { id, name }: Recipe): void {
  if (knows(context, id)) return;
  const cookbook = cookbookOf(context);
  context.set(cookbook, "known", [...cookbook.known, id].sort());
  const words = rpg.words(context);
  rpg.kit.notify(context, words.phrase("craft/learned", words.text(name)));
  rpg.kit.publish(context, "recipe_learned", { recipe_id: id });
}

export function isHere(rpg: Rpg, { state }: Reading, { scene }: Recipe): boolean {
  return scene === undefined || scene === rpg.kit.scene(state);
}

/** Why a known recipe cannot be made now; nothing if it can. */
export function obstacle(rpg: Rpg, context: Reading, recipe: Recipe): string | undefined {
  const words = rpg.words(context);
  if (!isHere(rpg, context, recipe)) return words.phrase("craft/elsewhere");
  const lacking = recipe.inputs.map(({ id, count }) => ({ id, count: count - countOf(context, id) }));
  const short = lacking.filter(({ count }) => count > 0);
  return short.length > 0 ? words.phrase("craft/needs", listStacks(rpg, context, short)) : undefined;
}

export function craft(rpg: Rpg, context: Acting, recipe: Recipe): void {
  const words = rpg.words(context);
  const why = knows(context, recipe.id) ? obstacle(rpg, context, recipe) : words.phrase("craft/unknown");
  if (why !== undefined) context.refuse(why);
  // A listener may take an ingredient away between two of these.
  for (const { id, count } of recipe.inputs) {
    if (!change(rpg, context, id, -count))
      context.refuse(words.phrase("craft/needs", listStacks(rpg, context, [{ id, count }])));
  }
  for (const { id, count } of recipe.outputs) change(rpg, context, id, count);
  context.say(words.phrase("craft/made", listStacks(rpg, context, recipe.outputs)));
  advance(rpg, context, recipe.minutes);
  rpg.kit.publish(context, "item_crafted", { recipe_id: recipe.id });
}
