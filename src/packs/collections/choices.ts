// A player's edits to the collections that ship with a game. They are kept apart from those, and not in a copy,
// so that what an update of the game changes still reaches the player.
import * as z from "zod/mini";
import { type Files, joinPath } from "../../adventure/files.ts";
import type { Diagnostic } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import type { Dependency } from "../discovery/manifest.ts";
import { readPlayerFile } from "../settings.ts";
import { fold, readRequirements } from "../version.ts";
import type { Collection, Mechanic } from "./collection.ts";

export const CHOICES_FILE = "collection_edits.json";

/** The mechanic for the mods that were added to no other. */
export const ADDED = "added";

export interface Choices {
  /** By the id of a mechanic. */
  readonly add: ReadonlyMap<string, readonly Dependency[]>;
  readonly drop: readonly Dependency[];
  /** By the folded id of an optional part. */
  readonly select: ReadonlyMap<string, boolean>;
}

const choicesAt = (at: Spot): Choices => ({
  add: new Map(
    at
      .at("add")
      .entries()
      .map(([id, mods]) => [id, readRequirements(mods)]),
  ),
  drop: readRequirements(at.at("drop")),
  select: new Map(
    at
      .at("select")
      .entries()
      .flatMap(([id, given]) => {
        const on = given.as(z.boolean());
        return on === undefined ? [] : [[fold(id), on] as const];
      }),
  ),
});

/** By the folded id of a collection. */
export function readChoices(files: Files, user: string, log: Diagnostic[]): ReadonlyMap<string, Choices> {
  const read = (root: Spot) => {
    if (!root.given) root.expected("an object");
    return root.entries().map(([id, at]) => [fold(id), choicesAt(at)] as const);
  };
  return new Map(readPlayerFile(files, joinPath(user, CHOICES_FILE), log, read));
}

export const lists = (mods: readonly Dependency[], id: string): boolean =>
  mods.some((mod) => fold(mod.id) === fold(id));

/** An update may have taken away what a choice names, or listed a mod that the player had added. */
export function withChoices(collection: Collection, { add, drop, select }: Choices): Collection {
  const switched = <T extends Pick<Mechanic, "optional" | "selected">>(part: T, id: string): T =>
    part.optional ? { ...part, selected: select.get(fold(id)) ?? part.selected } : part;
  const mechanics = collection.mechanics.map((mechanic) => ({
    ...switched(mechanic, mechanic.id),
    mods: mechanic.mods.filter(({ id }) => !lists(drop, id)),
  }));
  for (const [into, mods] of add) {
    const fresh = mods.filter(({ id }) => !mechanics.some((mechanic) => lists(mechanic.mods, id)));
    const target = mechanics.find(({ id }) => id === into) ?? mechanics.find(({ id }) => id === ADDED);
    if (target) target.mods.push(...fresh);
    else if (fresh.length > 0) {
      const wording = { name: "", description: "", locale: [] };
      mechanics.push({ id: ADDED, ...wording, role: "", optional: false, selected: true, mods: fresh });
    }
  }
  return { ...collection, mechanics, includes: collection.includes.map((block) => switched(block, block.ref.id)) };
}
