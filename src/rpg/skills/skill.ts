import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import { id, listOf, maybeBoolean, maybeText, number } from "../../kernel/shape.ts";
import { type Entity, type ModSet, readKnown } from "../../packs/index.ts";
import { NAMED_FIELDS, type Named, open, readReference } from "../reading.ts";

const SKILL_TYPES = ["Active", "Passive", "ForCharacter"] as const;
const RARITIES = ["Common", "Uncommon", "Rare", "Epic", "Legendary"] as const;

/** `stat` is the last word of `key`, in lower case. */
export type Bonus = { readonly key: string; readonly stat: string; readonly value: number; readonly percent: boolean };

export type Skill = Named & {
  readonly type: (typeof SKILL_TYPES)[number];
  readonly rarity: (typeof RARITIES)[number];
  /** The action card that comes with it. */
  readonly grants?: string;
  readonly bonuses: readonly Bonus[];
};

const bonusShape = once(() => z.looseObject({ Key: id, Value: number, Percent: maybeBoolean }));

const skillShape = once(() =>
  z.looseObject({
    ...NAMED_FIELDS,
    Image: maybeText,
    Type: z.optional(z.enum(SKILL_TYPES)),
    Rare: z.optional(z.enum(RARITIES)),
    GrantsAction: maybeText,
    Effects: listOf(bonusShape),
  }),
);

export function readSkill(set: ModSet, entity: Entity): Skill {
  const { at, fields, named } = open(set, entity, skillShape(), "Image", ["characters/skills", "skills", "characters"]);
  const bonuses = at
    .at("Effects")
    .items()
    .map((item) => {
      const { Key = "", Value = 0, Percent = false } = readKnown(item, bonusShape());
      return { key: Key, stat: Key.slice(Key.lastIndexOf("/") + 1).toLowerCase(), value: Value, percent: Percent };
    });
  return Object.assign(named, {
    type: fields.Type ?? (fields.GrantsAction ? "Active" : "Passive"),
    rarity: fields.Rare ?? "Common",
    grants: fields.GrantsAction ? readReference(set, at.at("GrantsAction"), "action") : undefined,
    bonuses,
  });
}
