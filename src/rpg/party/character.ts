import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import { id, listOf, maybeText, part } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { type Entity, type ModSet, readKnown } from "../../packs/index.ts";
import {
  amount,
  NAMED_FIELDS,
  type Named,
  open,
  percent,
  readBehaviour,
  readChance,
  readReference,
  readReferences,
  signed,
} from "../reading.ts";
import { ATTACK } from "./action.ts";

export type Drop = { readonly item: string; readonly least: number; readonly most: number; readonly chance: number };

export type Character = Named & {
  readonly behaviour: string;
  readonly level: number;
  readonly points: number;
  readonly health: number;
  readonly defence: number;
  readonly attack: number;
  readonly exp: number;
  readonly recruitChance: number;
  readonly actions: readonly string[];
  readonly loot: readonly Drop[];
};

/** The widest range of counts that one die can choose from. */
const MOST_DROPPED = 100_000;

const dropShape = once(() => {
  const count = z.optional(z.int().check(z.gte(0), z.lt(MOST_DROPPED)));
  return z.looseObject({ ItemId: id, MinCount: count, MaxCount: count, Probability: z.optional(percent()) });
});

const characterShape = once(() =>
  z.looseObject({
    ...NAMED_FIELDS,
    Image: maybeText,
    Behaviour: maybeText,
    Level: z.optional(amount()),
    Point: z.optional(signed()),
    Health: z.optional(signed()),
    Defence: z.optional(amount()),
    Attack: z.optional(amount()),
    Exp: z.optional(amount()),
    RecruitmentChance: z.optional(percent()),
    Actions: part(() => z.array(z.string())),
    Loot: listOf(dropShape),
  }),
);

function readDrop(set: ModSet, at: Spot): Drop[] {
  const { ItemId, MinCount, MaxCount, Probability = 100 } = readKnown(at, dropShape());
  const least = MinCount ?? Math.min(1, MaxCount ?? 1);
  const most = MaxCount ?? Math.max(1, least);
  if (most < least) at.at("MaxCount").report("bad-value", `"MaxCount" is less than "MinCount", which is ${least}.`);
  const item = ItemId && readReference(set, at.at("ItemId"), "item", ItemId);
  const chance = readChance(at.at("Probability"), Probability);
  return item ? [{ item, least, most, chance }] : [];
}

export function readCharacter(set: ModSet, entity: Entity): Character {
  const { at, fields, named } = open(set, entity, characterShape(), "Image", ["characters"]);
  return Object.assign(named, {
    behaviour: readBehaviour(set, at.at("Behaviour"), "behaviour", ["base", "boss"]),
    level: fields.Level ?? 1,
    points: Math.max(1, fields.Point ?? 1),
    health: Math.max(1, fields.Health ?? 1),
    defence: fields.Defence ?? 0,
    attack: fields.Attack ?? 0,
    exp: fields.Exp ?? 0,
    recruitChance: readChance(at.at("RecruitmentChance"), fields.RecruitmentChance ?? 0),
    actions: at.has("Actions") ? [...new Set(readReferences(set, at.at("Actions"), "action"))] : [ATTACK],
    loot: at
      .at("Loot")
      .items()
      .flatMap((item) => readDrop(set, item)),
  });
}

/** Stands in, in a saved battle, for a character that no mod defines any longer. */
export function standIn(id: string): Character {
  const stats = { level: 0, points: 3, health: 20, defence: 0, attack: 0, exp: 0, recruitChance: 0 };
  return { id, name: id, description: "", image: "", properties: {}, behaviour: "", ...stats, actions: [], loot: [] };
}
