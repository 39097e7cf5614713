import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { id, maybeText, meta, part } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Setting } from "../story/scope.ts";
import { type Character, characterShape, readCharacter } from "./character.ts";
import { type Files, inlineOrFile } from "./files.ts";
import { type Module, moduleShape, readModule } from "./module.ts";

export const adventureFields = {
  id,
  name: maybeText,
  ruleset: maybeText,
  worldRef: maybeText,
  seed: z.optional(z.union([z.number(), z.string()])),
  meta,
};
export const moduleFields = { module: part(() => moduleShape), moduleRef: maybeText };
export const characterFields = { character: part(() => characterShape), characterRef: maybeText };

export const oneOffShape = z.looseObject({
  ...adventureFields,
  type: z.optional(z.literal("oneoff")),
  ...moduleFields,
  ...characterFields,
});

export function openPart(files: Files, at: Spot, key: "module" | "character"): Spot | undefined {
  if (!at.at(`${key}Ref`).value && !at.at(key).filled)
    at.report("missing-key", `${quote(key)} is missing, and so is "${key}Ref".`);
  return inlineOrFile(files, at, key);
}

/** Checks that a module's slots are filled. Its protagonist's slot takes whoever plays; the others go by id. */
export function checkSlots(
  at: Spot,
  module: Module,
  protagonist: Character | undefined,
  roster: ReadonlyMap<string, Character>,
): void {
  for (const slot of module.slots) {
    const character = slot.protagonist ? protagonist : roster.get(slot.id);
    if (!character && slot.required && !slot.protagonist) {
      at.report("bad-slot", `${quote(module.id)} needs a character in the slot ${quote(slot.id)}.`);
    } else if (character && slot.tier !== undefined && slot.tier !== character.tier) {
      at.report(
        "bad-slot",
        `the slot ${quote(slot.id)} of ${quote(module.id)} takes a ${slot.tier} character, and ${quote(character.id)} is not one.`,
      );
    }
  }
}

export function readOneOff(
  at: Spot,
  setting: Setting,
  files: Files,
): { modules: Module[]; character: Character | undefined } {
  at.read(oneOffShape);
  const given = inlineOrFile(files, at, "character");
  if (given) setting.observer?.character?.(given);
  const character = given && readCharacter(given, setting.ruleset, files);
  const content = openPart(files, at, "module");
  const module = content && readModule(content, setting);
  if (module)
    checkSlots(
      at,
      module,
      character,
      new Map(character && module.slots.length === 1 ? module.slots.map((slot) => [slot.id, character]) : []),
    );
  return { modules: module ? [module] : [], character };
}
