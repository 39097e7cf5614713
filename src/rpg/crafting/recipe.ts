import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import { id, listOf, maybeText } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { type Entity, type ModSet, readKnown } from "../../packs/index.ts";
import { merged, type Stack } from "../items/inventory.ts";
import { amount, isScene, NAMED_FIELDS, type Named, open, readReference } from "../reading.ts";

export type Recipe = Named & {
  readonly workbench: string;
  readonly minutes: number;
  /** The only scene in which it can be made. */
  readonly scene?: string;
  readonly inputs: readonly Stack[];
  readonly outputs: readonly Stack[];
};

export const stackShape = once(() => z.looseObject({ Id: id, Count: z.optional(amount()) }));

const recipeShape = once(() =>
  z.looseObject({
    ...NAMED_FIELDS,
    Type: z.optional(z.union([z.string(), z.int()])),
    Time: z.optional(amount()),
    Scene: maybeText,
    Image: maybeText,
    Input: listOf(stackShape),
    Output: listOf(stackShape),
  }),
);

/** An item that no mod defines is kept: leaving an ingredient out would make the recipe free. */
export function readStack(set: ModSet, at: Spot): Stack[] {
  const { Id, Count = 1 } = readKnown(at, stackShape());
  if (Id !== undefined) readReference(set, at.at("Id"), "item", Id);
  return Id === undefined || Count === 0 ? [] : [{ id: Id, count: Count }];
}

export function readRecipe(set: ModSet, entity: Entity): Recipe {
  const { at, fields, named } = open(set, entity, recipeShape(), "Image", ["items"]);
  const stacks = (key: string): Stack[] =>
    merged(
      at
        .at(key)
        .items()
        .flatMap((item) => readStack(set, item)),
    );
  at.require("Output");
  if (fields.Scene && !isScene(set, fields.Scene)) readReference(set, at.at("Scene"), "scene");
  return Object.assign(named, {
    workbench: typeof fields.Type === "string" ? fields.Type : "Cooking",
    minutes: fields.Time ?? 0,
    scene: fields.Scene || undefined,
    inputs: stacks("Input"),
    outputs: stacks("Output"),
  });
}
