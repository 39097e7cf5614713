import * as z from "zod/mini";
import type { Reading, SystemChoice } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { ModSystem } from "../../scenes/contract.ts";
import { countOf, type Stack, stackView } from "../items/inventory.ts";
import { type Rpg, restoring } from "../rpg.ts";
import { cookbookOf, craft, isHere, knows, learn, obstacle } from "./crafting.ts";
import type { Recipe } from "./recipe.ts";

function choiceFor(rpg: Rpg, context: Reading, recipe: Recipe): SystemChoice {
  const words = rpg.words(context);
  return {
    id: `craft:${recipe.id}`,
    text: words.phrase("craft/make", words.text(recipe.name)),
    locked: obstacle(rpg, context, recipe),
    command: "recipe.craft",
    args: { id: recipe.id },
  };
}

function recipeView(rpg: Rpg, context: Reading, recipe: Recipe): JsonObject {
  const stack = (one: Stack): JsonObject => ({ ...stackView(rpg, context, one), held: countOf(context, one.id) });
  const { id, locked } = choiceFor(rpg, context, recipe);
  const reason = rpg.isFree(context) ? locked : rpg.words(context).phrase("busy");
  return {
    ...rpg.words(context).shown(recipe),
    image: recipe.image || (rpg.items.get(recipe.outputs[0]?.id ?? "")?.image ?? ""),
    workbench: recipe.workbench,
    minutes: recipe.minutes,
    inputs: recipe.inputs.map(stack),
    outputs: recipe.outputs.map(stack),
    choice: id,
    available: reason === undefined,
    reason: reason ?? "",
  };
}

export function craftingSystem(rpg: Rpg): ModSystem {
  const { recipes } = rpg;
  const known = (context: Reading): Recipe[] => recipes.among(cookbookOf(context).known);
  return {
    id: "crafting",
    pure: true,
    initial: { known: [...rpg.definitions.opening.recipes].sort() },
    restore: restoring(() => z.object({ known: z.array(z.string()) })),
    actions: {
      "recipe.learn": {
        params: { id: recipes.param },
        run: ({ id }, context) => learn(rpg, context, recipes.need(id)),
      },
    },
    questions: { "recipe.known": ([id], context) => knows(context, String(id)) },
    commands: {
      "recipe.craft": {
        shape: z.strictObject({ id: z.string() }),
        run({ id }, context) {
          rpg.needFree(context);
          craft(rpg, context, recipes.need(id));
        },
      },
    },
    ...(recipes.size > 0 && {
      choices: (context) =>
        (rpg.isFree(context) ? known(context) : [])
          .filter((recipe) => isHere(rpg, context, recipe))
          .map((recipe) => choiceFor(rpg, context, recipe)),
    }),
    view: (context) => ({ recipes: known(context).map((recipe) => recipeView(rpg, context, recipe)) }),
  };
}
