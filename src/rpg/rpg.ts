import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import type { Schema } from "../kernel/shape.ts";
import type { Acting, Reading } from "../kernel/system.ts";
import type { Json } from "../kernel/value.ts";
import type { Kit, Param } from "../scenes/contract.ts";
import type { Recipe } from "./crafting/recipe.ts";
import type { Definitions } from "./definitions.ts";
import type { Item } from "./items/item.ts";
import type { Zone } from "./map/zone.ts";
import type { Action } from "./party/action.ts";
import type { Character } from "./party/character.ts";
import type { Skill } from "./skills/skill.ts";
import type { Status } from "./status/status.ts";
import { Words } from "./words.ts";

/** The definitions of one kind, by id. */
export class Table<T extends { readonly id: string }> extends Map<string, T> {
  private ranks: ReadonlyMap<T, number> | undefined;

  constructor(
    readonly what: string,
    readonly all: readonly T[],
  ) {
    super(all.map((definition) => [definition.id, definition]));
  }

  /** Refuses the command if there is none. */
  need(id: unknown): T {
    const found = this.get(id as string);
    if (found) return found;
    throw Fault.unknown(this.what, String(id), this.keys());
  }

  /** Those of `ids` that are defined. A save may name others, from a mod that is gone; they wait for its return. */
  among(ids: readonly string[]): T[] {
    const found: T[] = [];
    for (const id of ids) {
      const definition = this.get(id);
      if (definition !== undefined) found.push(definition);
    }
    return found;
  }

  /** Sorts definitions as the mods list them. */
  inOrder(some: T[]): T[] {
    if (some.length < 2) return some;
    const ranks = this.ranks ?? new Map(this.all.map((definition, rank) => [definition, rank]));
    this.ranks = ranks;
    return some.sort((a, b) => (ranks.get(a) as number) - (ranks.get(b) as number));
  }

  /** A parameter of an action that names one. */
  get param(): Param {
    return { names: { what: this.what, ids: this } };
  }
}

/** What the systems of one game share. It holds no state of play. */
export class Rpg {
  readonly characters: Table<Character>;
  readonly actions: Table<Action>;
  readonly statuses: Table<Status>;
  readonly items: Table<Item>;
  readonly recipes: Table<Recipe>;
  readonly skills: Table<Skill>;
  readonly zones: Table<Zone>;
  private readonly languages = new Map<string, Words>();

  constructor(
    readonly definitions: Definitions,
    readonly kit: Kit,
  ) {
    this.characters = new Table("character", definitions.characters);
    this.actions = new Table("action", definitions.actions);
    this.statuses = new Table("status effect", definitions.statuses);
    this.items = new Table("item", definitions.items);
    this.recipes = new Table("recipe", definitions.recipes);
    this.skills = new Table("skill", definitions.skills);
    this.zones = new Table("zone", definitions.zones);
  }

  words({ language }: Pick<Reading, "language">): Words {
    let words = this.languages.get(language);
    if (words === undefined) {
      words = new Words((key) => this.kit.translate(language, key));
      this.languages.set(language, words);
    }
    return words;
  }

  /** Whether the player may see to their things: not at a line of dialogue, and not in a battle. */
  isFree({ state }: Reading): boolean {
    return this.kit.isFree(state) && !(state.systems.battle as { fight: Json } | undefined)?.fight;
  }

  needFree(context: Acting): void {
    if (!this.isFree(context)) context.refuse(this.words(context).phrase("busy"));
  }
}

/** A system's `restore`, which refuses a slice of any other form. */
export function restoring(schema: () => Schema): (saved: Json) => Json {
  return (saved) => {
    const { data, error } = z.safeParse(schema(), saved);
    if (error) throw new Error(`${quote(error.issues[0]?.path.join(".") ?? "")} is damaged.`);
    return data as Json;
  };
}
