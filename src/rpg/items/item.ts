import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import { maybeText, part } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import type { Entity, ModSet } from "../../packs/index.ts";
import { BASIC_EFFECT, type Impact, impactShape, isEmpty, readImpact } from "../impact.ts";
import { amount, checkUnread, NAMED_FIELDS, type Named, open, readBehaviour, readReference } from "../reading.ts";

export const ITEM_BITS = {
  Quest: 0x01,
  Used: 0x02,
  TargetUsed: 0x04,
  Food: 0x08,
  Resource: 0x10,
  Recipe: 0x20,
  CantDrop: 0x80000000,
};

export type ItemType = keyof typeof ITEM_BITS;

export type Item = Named & {
  readonly cost: number;
  readonly types: readonly ItemType[];
  /** Its `ItemAction`; empty if it has none. */
  readonly action: string;
  readonly impact?: Impact;
  /** The recipe that using it teaches. */
  readonly teaches?: string;
};

const itemShape = once(() =>
  z.looseObject({
    ...NAMED_FIELDS,
    Cost: z.optional(amount()),
    Sprite: maybeText,
    ItemType: part(() => z.union([z.string(), z.int(), z.array(z.string())])),
    ItemAction: maybeText,
  }),
);

/** Written as `"Food,Resource"`, as a list, or as the sum of the bits. */
function readTypes(at: Spot): ItemType[] {
  if (!at.given) return [];
  const all = Object.keys(ITEM_BITS) as ItemType[];
  const { value } = at;
  if (Number.isInteger(value)) return all.filter((type) => ((value as number) & ITEM_BITS[type]) !== 0);
  const named = at.oneOrMany().flatMap((part) =>
    (part.as(z.string()) ?? "").split(/[\s,|]+/).flatMap((word) => {
      const type = all.find((known) => known.toLowerCase() === word.toLowerCase());
      if (!type && !/^(none)?$/i.test(word)) part.unknown("ignored-value", "item type", word, all);
      return type ?? [];
    }),
  );
  return all.filter((type) => named.includes(type));
}

export function readItem(set: ModSet, entity: Entity): Item {
  const { at, fields, named } = open(set, entity, itemShape(), "Sprite", ["items", "sprites"]);
  const types = readTypes(at.at("ItemType"));
  const action = readBehaviour(set, at.at("ItemAction"), "item action", [BASIC_EFFECT]);
  if (action === "") checkUnread(set, at, named, impactShape(), "ItemAction");
  const impact = action === BASIC_EFFECT ? readImpact(set, at) : undefined;
  if (impact && isEmpty(impact))
    at.at("ItemAction").report(
      "ignored-value",
      'this needs "Heal", "Damage", "Defence", "Status" or "Cure" beside it.',
    );
  const teaches = types.includes("Recipe") ? readReference(set, at.at("ItemType"), "recipe", entity.id) : undefined;
  return Object.assign(named, { cost: fields.Cost ?? 0, types, action, impact, teaches });
}
