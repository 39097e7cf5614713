import type { Dialect } from "../expression/parse.ts";
import type { Spot } from "../spot.ts";
import type { System } from "../system.ts";
import type { Bounds } from "../value.ts";

/** A short text without references, and the key of its translations. */
export interface Label {
  readonly key: string;
  readonly text: string;
}

/** One number on the character sheet. */
export interface Stat extends Bounds {
  readonly key: string;
  readonly label: Label;
  /** Where the number lives. A resource that shares its key with its `from` attribute lives with that attribute. */
  readonly table: "attributes" | "resources";
  readonly isResource: boolean;
  /** Whether it is capped at its starting value. */
  readonly tracked: boolean;
}

export const CAP_TABLES = { attributes: "attribute_max", resources: "resource_max" } as const;

export type NameKind = "var" | "item" | "flag" | "codeword" | "quest";

/** What `foe:` may name while a round of a fight is being compiled. */
export interface FoeScope {
  /** Numbers that change during the fight. */
  readonly counters: readonly string[];
  /** Fixed figures of each enemy; `dice` marks those that may be rolled. */
  readonly figures: readonly { readonly key: string; readonly dice: boolean }[];
}

/** What content may refer to at the place being compiled. */
export interface Scope {
  readonly stats: readonly Stat[];
  /** Portable attribute names, with the attributes that they stand for. */
  readonly statAliases: readonly (readonly [string, string])[];
  readonly bands: readonly string[];
  readonly systems: readonly System[];
  readonly foe?: FoeScope;
  /** What this kind of content adds to the text form of expressions. */
  readonly dialect?: Dialect;
  /** What the content elsewhere uses a bare name for. */
  kindsOf(name: string): readonly NameKind[];
  /** Checks a name against the catalog, if there is one. */
  use(kind: NameKind, id: string, at: Spot, access: "read" | "write"): void;
  /** Checks that a passage exists and may be referred to from here. */
  passage(id: string, at: Spot): void;
  /** Records a text for translation. */
  text(key: string, source: string, at: Spot): void;
}
