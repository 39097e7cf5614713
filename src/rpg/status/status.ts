import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import { maybeText } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { type Entity, type ModSet, readKnown, spelled } from "../../packs/index.ts";
import { BASIC_EFFECT } from "../impact.ts";
import { amount, checkUnread, NAMED_FIELDS, type Named, open, readBehaviour, signed } from "../reading.ts";

export const STUN_STATUS = "effect/physics/stun";
const STATUS_TYPES = ["Buff", "Debuff", "Stun"] as const;

/** What `basic/effect` does while it lasts. */
export type Influence = {
  /** At the start of each of the bearer's turns. */
  readonly damage?: number;
  readonly heal?: number;
  /** Added to the bearer's own. */
  readonly attack?: number;
  readonly points?: number;
  /** Percentages of the damage that would otherwise be done. */
  readonly dealt?: number;
  readonly taken?: number;
};

export type Status = Named & {
  readonly type: (typeof STATUS_TYPES)[number];
  /** 0 lasts for the whole battle. */
  readonly duration: number;
  readonly behaviour: string;
  readonly influence: Influence;
};

export const BUILTIN_STATUSES = [
  {
    Id: STUN_STATUS,
    Name: "rpg/status/stun",
    Description: "rpg/status/stun/about",
    Type: "Stun",
    Duration: 3,
    Actions: "basic/stun",
  },
];

const statusShape = once(() =>
  z.looseObject({
    ...NAMED_FIELDS,
    Type: z.optional(z.enum(STATUS_TYPES)),
    Duration: z.optional(signed()),
    Actions: maybeText,
    Icon: maybeText,
  }),
);

const influenceShape = once(() => {
  const [size, change] = [z.optional(amount()), z.optional(signed())];
  return z.looseObject({
    Damage: size,
    Heal: size,
    Attack: change,
    Point: change,
    DamageDealt: size,
    DamageTaken: size,
  });
});

function readInfluence(at: Spot): Influence {
  const given = readKnown(spelled(at, influenceShape()), influenceShape());
  const { Damage: damage, Heal: heal, Attack: attack, Point: points, DamageDealt: dealt, DamageTaken: taken } = given;
  return { damage, heal, attack, points, dealt, taken };
}

export function readStatus(set: ModSet, entity: Entity): Status {
  const { at, fields, named } = open(set, entity, statusShape(), "Icon", ["characters", "characters/effects"]);
  const behaviour = readBehaviour(set, at.at("Actions"), "status behaviour", ["basic/stun", BASIC_EFFECT]);
  if (behaviour === "") checkUnread(set, at, named, influenceShape(), "Actions");
  return Object.assign(named, {
    type: fields.Type ?? (behaviour === "basic/stun" ? "Stun" : "Buff"),
    duration: Math.max(0, fields.Duration ?? 0),
    behaviour,
    influence: behaviour === BASIC_EFFECT ? readInfluence(at) : {},
  });
}
