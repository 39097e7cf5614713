import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { once } from "../kernel/once.ts";
import { maybeText, number, part } from "../kernel/shape.ts";
import { Spot } from "../kernel/spot.ts";
import { isObject } from "../kernel/value.ts";
import { implied } from "../packs/discovery/manifest.ts";
import { type Entity, type ModSet, readKnown, spelled } from "../packs/index.ts";
import type { Start } from "../scenes/contract.ts";
import { CARD_CORE, FF_CORE } from "./battle/cores.ts";
import { minuteOfDay } from "./clock/time.ts";
import { type Recipe, readRecipe, readStack, stackShape } from "./crafting/recipe.ts";
import { merged, type Stack } from "./items/inventory.ts";
import { type Item, readItem } from "./items/item.ts";
import { readZone, type Zone } from "./map/zone.ts";
import { type Action, readAction } from "./party/action.ts";
import { type Character, readCharacter } from "./party/character.ts";
import { amount, idsOf, readBehaviour, readPicture, readReference, readReferences } from "./reading.ts";
import { readSkill, type Skill } from "./skills/skill.ts";
import { readStatus, type Status } from "./status/status.ts";

/** What a new game starts with: the collection's `entry`. */
export interface Opening {
  readonly party: readonly string[];
  readonly skills: readonly string[];
  readonly recipes: readonly string[];
  readonly items: readonly Stack[];
  readonly tick: number;
  /** Minutes of the game for each real minute. */
  readonly clockSpeed: number;
  readonly core: string;
  /** The picture behind the zones. */
  readonly map: string;
}

/** All that the systems need of the mods, as plain data. */
export interface Definitions {
  readonly characters: readonly Character[];
  readonly actions: readonly Action[];
  readonly statuses: readonly Status[];
  readonly items: readonly Item[];
  readonly recipes: readonly Recipe[];
  readonly skills: readonly Skill[];
  readonly zones: readonly Zone[];
  /** Only their ids, for `battle.init` to be checked against. */
  readonly quests: readonly string[];
  readonly opening: Opening;
  /** Absent when the game does without recruiting. `skill` is what the player must have first. */
  readonly recruiting?: { readonly skill?: string };
}

const MORNING = 8 * 60;
const RECRUITING_SKILL = "slave_master";

const entryShape = once(() => {
  const ids = part(() => z.array(z.string()));
  return z.looseObject({
    scene: part(() => z.string()),
    book: part(() => z.string()),
    party: ids,
    skills: ids,
    recipes: ids,
    items: part(() => z.array(z.union([z.string(), stackShape()]))),
    clock: z.optional(z.union([z.string(), z.int().check(z.gte(0))])),
    clock_speed: z.optional(number.check(z.gte(0))),
    battle_core: maybeText,
    recruit_skill: maybeText,
    map: maybeText,
  });
});

/** A table of counts, or a list of ids and of `{Id, Count}`. */
function readItems(set: ModSet, at: Spot): Stack[] {
  const stack = (where: Spot, id: string, count: number | undefined): Stack[] =>
    readReference(set, where, "item", id) !== undefined && count ? [{ id, count }] : [];
  if (isObject(at.value))
    return at.entries().flatMap(([id, count]) => stack(count.pointing("key"), id, count.as(amount())));
  return at
    .oneOrMany()
    .flatMap((item) => (typeof item.value === "string" ? stack(item, item.value, 1) : readStack(set, item)));
}

function readClock(at: Spot, clock: string | number = MORNING): number {
  const tick = typeof clock === "string" ? minuteOfDay(clock) : clock;
  if (tick === undefined) at.report("bad-value", `${quote(String(clock))} is not a time of day, such as "18:30".`);
  return tick ?? MORNING;
}

/** Unlike a mod's own references, the party that a game starts with cannot do without a member. */
function readParty(set: ModSet, at: Spot): string[] {
  const known = idsOf(set, "character");
  const ids = at.oneOrMany().flatMap((item) => {
    const id = item.as(z.string());
    if (id !== undefined && !known.includes(id)) item.unknown("unknown-reference", "character", id, known);
    return id ?? [];
  });
  return [...new Set(ids)];
}

export function readDefinitions(set: ModSet, start: Start): Definitions {
  const all = <T>(kind: string, read: (set: ModSet, entity: Entity) => T): T[] =>
    set.entities(kind).map((entity) => read(set, entity));
  // Without a script there is no game to open, most often as a mistake has disabled its mod: that one is the news.
  const log = set.scenarios.length > 0 ? set.log : [];
  const written = set.entry.holding(isObject(set.entry.value) ? set.entry.value : {});
  const at = new Spot(spelled(written, entryShape()).source, log);
  const entry = readKnown(at, entryShape());
  const usual = set.uses(FF_CORE) && !set.uses(CARD_CORE) ? FF_CORE : CARD_CORE;
  const gate = entry.recruit_skill ?? (set.entity("skill", RECRUITING_SKILL) && RECRUITING_SKILL);
  if (entry.recruit_skill) readReference(set, at.at("recruit_skill"), "skill");
  const map = entry.map ? readPicture(set, at.at("map"), ["map", "backgrounds"]) : undefined;
  const statuses = all("status_effect", readStatus);
  return {
    characters: all("character", readCharacter),
    actions: all("action", (_, entity) => readAction(set, entity, statuses)),
    statuses,
    items: all("item", readItem),
    recipes: all("recipe", readRecipe),
    skills: all("skill", readSkill),
    zones: all("zone", readZone),
    quests: idsOf(set, "quest"),
    opening: {
      party: readParty(set, start.party ? implied([...start.party], "--party", log) : at.at("party")),
      skills: [...new Set(readReferences(set, at.at("skills"), "skill"))],
      recipes: [...new Set(readReferences(set, at.at("recipes"), "recipe"))],
      items: merged(readItems(set, at.at("items"))),
      tick: readClock(at.at("clock"), entry.clock),
      clockSpeed: entry.clock_speed ?? 0,
      core: readBehaviour(set, at.at("battle_core"), "battle core", [CARD_CORE, FF_CORE]) || usual,
      map: map ?? (set.asset("texture", "map/map") ? "map/map" : ""),
    },
    recruiting: set.uses("recruiting") ? { skill: gate || undefined } : undefined,
  };
}
