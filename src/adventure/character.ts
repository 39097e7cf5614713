import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { count, id, maybeText, meta, number, part } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { copyJson, type Json, type Value } from "../kernel/value.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { overlaid, readSheet, type Sheet, sheetSchema } from "../rules/sheet.ts";
import { initFields, readFlagTable } from "../story/scenario.ts";
import { companionShape, deriveSheet } from "./companion.ts";
import type { Files } from "./files.ts";

export const TIERS = ["sheet", "companion"] as const;
export const CHARACTER_PREFIX = "char.";

/** A character as defined, and as carried from module to module and saved. */
export interface Character {
  readonly id: string;
  readonly name: string;
  readonly tier: (typeof TIERS)[number];
  /** A companion's is derived when it is compiled. */
  readonly sheet: Sheet | null;
  readonly vars: Readonly<Record<string, number>>;
  readonly items: Readonly<Record<string, number>>;
  readonly flags: Readonly<Record<string, Value>>;
  readonly history: readonly Json[];
  readonly companion?: { readonly ref: string };
  /** Whether it has played a module, after which a host's sheet no longer replaces its own. */
  readonly materialized: boolean;
}

export const characterShape = z.looseObject({
  id,
  name: maybeText,
  tier: z.optional(z.enum(TIERS)),
  ruleset: maybeText,
  sheet: part(() => sheetSchema),
  ...initFields,
  history: z.optional(z.array(z.unknown())),
  companion: part(() => companionShape),
  meta,
});

/** Numbers that are carried between modules, which only those under `prefix` are. */
export function readCarriedVars(at: Spot, prefix: string, owner: string): Record<string, number> {
  const pairs = at.entries().map(([key, item]) => {
    if (!key.startsWith(prefix)) {
      item
        .pointing("key")
        .report(
          "wrong-namespace",
          `${owner} variable must begin with "${prefix}". Did you mean ${quote(prefix + key)}?`,
        );
    }
    return [key, item.as(number) ?? 0] as const;
  });
  return Object.fromEntries(pairs);
}

export function readCharacter(at: Spot, ruleset: Ruleset, files: Files): Character {
  const {
    id = "",
    name,
    history = [],
    tier = at.at("companion").filled ? "companion" : "sheet",
  } = at.read(characterShape);
  const given = readSheet(at.at("sheet"), ruleset.stats, "strict");
  const bound = tier === "companion";
  if (bound) at.require("companion");
  const derived = bound && at.has("companion") ? deriveSheet(at.at("companion"), ruleset, files) : undefined;
  const written = given && Object.keys({ ...given.attributes, ...given.resources }).length > 0 ? given : undefined;
  return {
    id,
    name: name || id,
    tier,
    sheet: written && derived ? overlaid(derived, written, ruleset.stats) : (written ?? derived ?? null),
    vars: readCarriedVars(at.at("vars"), CHARACTER_PREFIX, "a character's"),
    items: Object.fromEntries(
      at
        .at("items")
        .entries()
        .map(([key, item]) => [key, item.as(count) ?? 0]),
    ),
    flags: Object.fromEntries(readFlagTable(at.at("flags"))),
    history: copyJson(history) as Json[],
    ...(bound && { companion: { ref: at.at("companion").at("ref").written } }),
    materialized: false,
  };
}
