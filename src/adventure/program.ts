import type { Seed } from "../kernel/random.ts";
import type { System } from "../kernel/system.ts";
import { keyPart } from "../kernel/vocabulary/text.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Lookup } from "../story/book.ts";
import type { Locale } from "../story/locale.ts";
import type { Campaign } from "./campaign.ts";
import type { Character } from "./character.ts";
import type { Manifest } from "./manifest.ts";
import type { Module } from "./module.ts";

/** The key that translates the `name` of the program with this id. */
export const titleKey = (id: string): string => `${keyPart(id)}/title`;
export const blurbKey = (id: string): string => `${keyPart(id)}/blurb`;

/** Anything playable, checked and compiled: a scenario is a one-off of one module with nothing around it. */
export interface Program {
  readonly id: string;
  readonly name: string;
  /** For a cover: from the manifest, or else from the content's `meta`. */
  readonly author?: string;
  readonly blurb?: string;
  readonly ruleset: Ruleset;
  /** The seed that the content asks for, if it does. */
  readonly seed?: Seed;
  readonly modules: readonly Module[];
  /** Who plays a one-off. */
  readonly character?: Character;
  readonly campaign?: Campaign;
  readonly manifest?: Manifest;
  readonly locales: Lookup<Locale>;
  /** For a game made of mods: the data that its systems are built from. */
  readonly mods?: object;
  /** For a book with a living world: the encoded definitions that its system is built from. */
  readonly world?: string;
  /** The only part that is not data. */
  readonly systems: readonly System[];
}
