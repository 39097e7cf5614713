import * as z from "zod/mini";
import { once } from "../kernel/once.ts";
import { maybeText } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { type ModSet, readKnown, spelled } from "../packs/index.ts";
import { amount, readReference } from "./reading.ts";
import type { Status } from "./status/status.ts";

/** The behaviour, of an item or a status effect, that is described by keys beside it. */
export const BASIC_EFFECT = "basic/effect";

/** What an action card or an item does to its target without any code. */
export type Impact = {
  /** Damage as a multiple of the user's Attack. */
  readonly attack?: number;
  readonly damage?: number;
  readonly heal?: number;
  readonly defence?: number;
  readonly status?: string;
  /** Stands in for the duration of `status`. */
  readonly turns?: number;
  readonly cure?: string;
};

export const impactShape = once(() =>
  z.looseObject({
    Damage: z.optional(amount()),
    Heal: z.optional(amount()),
    Defence: z.optional(amount()),
    Turn: z.optional(amount()),
    Status: maybeText,
    Cure: maybeText,
  }),
);

export function readImpact(set: ModSet, written: Spot): Impact {
  const at = spelled(written, impactShape());
  const { Damage, Heal, Defence, Turn, Status, Cure } = readKnown(at, impactShape());
  const status = (key: string, id: string | undefined): string | undefined =>
    id === undefined ? undefined : readReference(set, at.at(key), "status_effect", id);
  return {
    damage: Damage,
    heal: Heal,
    defence: Defence,
    turns: Turn,
    status: status("Status", Status),
    cure: status("Cure", Cure),
  };
}

/** Whether it is meant for the other side. */
export function harms({ attack, damage, status }: Impact, statuses: readonly Status[]): boolean {
  return Boolean(attack || damage) || statuses.some(({ id, type }) => id === status && type !== "Buff");
}

export function isEmpty(impact: Impact): boolean {
  return Object.values(impact).every((value) => value === undefined);
}
