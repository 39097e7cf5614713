import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import { once } from "../../kernel/once.ts";
import { maybeText, part } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { nearMiss } from "../../kernel/suggest.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { Entity, ModSet } from "../../packs/index.ts";
import { harms, type Impact, isEmpty } from "../impact.ts";
import { hasCode, MOST, NAMED_FIELDS, type Named, open, readReference } from "../reading.ts";
import { STUN_STATUS, type Status } from "../status/status.ts";

export const ATTACK = "physics/attack";
const DEFEND = "physics/defence";
const STUN = "physics/stun";

export const ACTION_TYPES = ["ToSelf", "ToAlias", "ToEnemy", "Passive", "Active"] as const;

/** An action card. */
export type Action = Named & {
  readonly type: (typeof ACTION_TYPES)[number];
  readonly cost: number;
  /** In minutes of the game's clock. */
  readonly cooldown: number;
  readonly ignoresArmor: boolean;
  readonly impact: Impact;
  /** Every `Key=Value`, as written. */
  readonly values: Readonly<Record<string, string>>;
};

const card = (Id: string, word: string, Type: string, ...Values: string[]): JsonObject => ({
  Id,
  Name: `rpg/action/${word}`,
  Description: `rpg/action/${word}/about`,
  Type,
  Values,
});

export const BUILTIN_ACTIONS = [
  card(ATTACK, "attack", "ToEnemy", "RequiredPoint=1", "Attack=1"),
  card(DEFEND, "defence", "ToSelf", "RequiredPoint=1", "Defence=4"),
  card(STUN, "stun", "ToEnemy", "RequiredPoint=2", "Turn=3"),
];

const KEYS = "RequiredPoint ActiveCooldown IgnoreArmor Attack Damage Heal Defence Turn Status Cure".split(" ");

const actionShape = once(() =>
  z.looseObject({
    ...NAMED_FIELDS,
    Type: z.optional(z.enum(ACTION_TYPES)),
    Image: maybeText,
    Values: part(() => z.array(z.string())),
  }),
);

type Line = { readonly key: string; readonly value: string; readonly at: Spot };

/** By key in lower case. A later line wins, so that a patch can add one to change a value. */
function readLines(list: Spot): Map<string, Line> {
  const lines = new Map<string, Line>();
  for (const at of list.oneOrMany()) {
    const text = at.as(z.string());
    if (text === undefined) continue;
    const [, key, value = ""] = /^\s*([^=]*[^=\s])\s*=([\s\S]*)$/.exec(text) ?? [];
    if (key === undefined) at.report("ignored-value", `${quote(text)} is not written as "Key=Value".`);
    else lines.set(key.toLowerCase(), { key, value: value.trim(), at });
  }
  for (const { key, at } of lines.values()) {
    const near = nearMiss(key, KEYS);
    if (near !== undefined && !lines.has(near.toLowerCase()))
      at.report("suspect-key", `the engine does not read ${quote(key)}. Did you mean ${quote(near)}?`);
  }
  return lines;
}

/** A value that is no number is only a warning, as a mod's executor may read it in a way of its own. */
function numberOf(line: Line | undefined, whole = true): number | undefined {
  if (line === undefined) return undefined;
  const value = (whole ? /^\+?\d+(\.0*)?$/ : /^\+?(\d+\.?\d*|\.\d+)$/).test(line.value) ? Number(line.value) : NaN;
  if (value <= MOST) return value;
  const wanted = `${whole ? "a whole number" : "a number, such as 1.5,"} from 0 to ${MOST}`;
  return void line.at.report("ignored-value", `${quote(line.key)} takes ${wanted}, not ${quote(line.value)}.`);
}

function impactOf(set: ModSet, id: string, lines: ReadonlyMap<string, Line>): Impact {
  const status = (line: Line | undefined) => line && readReference(set, line.at, "status_effect", line.value);
  // Mods' own copies of the three stock cards list values that those cards never read.
  const reads = (owner: string): boolean => id === owner || ![ATTACK, DEFEND, STUN].includes(id);
  const turns = numberOf(lines.get("turn")) ?? (id === STUN ? 3 : undefined);
  const stuns = reads(STUN) && turns !== undefined && turns > 0 && !lines.has("status");
  return {
    attack: reads(ATTACK) ? (numberOf(lines.get("attack"), false) ?? (id === ATTACK ? 1 : undefined)) : undefined,
    damage: numberOf(lines.get("damage")),
    heal: numberOf(lines.get("heal")),
    defence: reads(DEFEND) ? (numberOf(lines.get("defence")) ?? (id === DEFEND ? 4 : undefined)) : undefined,
    status: stuns ? STUN_STATUS : status(lines.get("status")),
    turns,
    cure: status(lines.get("cure")),
  };
}

export function readAction(set: ModSet, entity: Entity, statuses: readonly Status[]): Action {
  const { at, fields, named } = open(set, entity, actionShape(), "Image", ["characters"]);
  const lines = readLines(at.at("Values"));
  const impact = impactOf(set, entity.id, lines);
  const type = fields.Type ?? (harms(impact, statuses) ? "ToEnemy" : "ToSelf");
  if (type !== "Passive" && isEmpty(impact) && !hasCode(set)) {
    const advice = 'Give it a value such as "Attack=1", "Heal=5", "Defence=4" or "Status=ID".';
    at.report("unknown-name", `no executor runs ${quote(entity.id)}, so it does nothing. ${advice}`);
  }
  return Object.assign(named, {
    type,
    cost: numberOf(lines.get("requiredpoint")) ?? (entity.id === STUN ? 2 : 1),
    cooldown: Math.ceil((numberOf(lines.get("activecooldown"), false) ?? 0) / 60),
    ignoresArmor: type === "Passive" && lines.get("ignorearmor")?.value.toLowerCase() === "true",
    impact,
    values: Object.fromEntries(Array.from(lines.values(), ({ key, value }) => [key, value])),
  });
}

export function isPlayable({ type }: Action): boolean {
  return type !== "Passive" && type !== "Active";
}
