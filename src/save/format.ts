import * as z from "zod/mini";
import { TIERS } from "../adventure/character.ts";
import type { LongTerm } from "../adventure/store.ts";
import { canonicalJson, type Sha256, sha256 } from "../kernel/hash.ts";
import type { Seed } from "../kernel/random.ts";
import { count } from "../kernel/shape.ts";
import type { Ending, Frame, RollRecord } from "../kernel/state.ts";
import { isObject, type Json, type JsonObject, type Value } from "../kernel/value.ts";
import type { Sheet, SheetInput } from "../rules/sheet.ts";

export const SAVE_VERSION = 2;

type Table<T> = Readonly<Record<string, T>>;

/** A session's state as it is saved. */
export interface StateData extends Sheet {
  readonly vars: Table<number>;
  readonly flags: Table<Value>;
  readonly current_passage: string;
  readonly passage_history: readonly string[];
  readonly roll_log: readonly RollRecord[];
  readonly last_check: RollRecord | null;
  readonly ended: boolean;
  readonly ending: Ending | null;
  readonly visits: Table<number>;
  /** The once-only choices that have been used. An action has no passage. */
  readonly taken: readonly (readonly [passage: string, id: string])[];
  readonly triggers: Table<number>;
  readonly stack: readonly Frame[];
  readonly fight: { readonly enemy: number; readonly counters: Table<number> } | null;
  readonly notes: readonly string[];
  readonly systems: Table<Json>;
}

/** The module in play. */
export interface ShortTerm {
  /** Empty where the save does not say. */
  readonly moduleId: string;
  readonly seed: Seed;
  /** The generator's position, as 32 hexadecimal digits. */
  readonly dice_state: string;
  readonly state: StateData;
}

/** What a list of slots shows of a save, in the language that it was made in. */
export interface Preview {
  readonly book: string;
  readonly title: string;
  readonly text: string;
  readonly illustration?: string;
  readonly status: string;
}

/** A command that moves a game on, as data. */
export type Command =
  | { readonly type: "start" }
  | { readonly type: "choose" | "act"; readonly id: string }
  | { readonly type: "apply"; readonly effects: readonly Json[] }
  | { readonly type: "system"; readonly name: string; readonly args?: JsonObject };

/** What a submitted command did. */
export interface Receipt {
  readonly ok: true;
  readonly revision: number;
  readonly passage: string;
  readonly rolls: readonly RollRecord[];
}

export interface ReplayStep {
  readonly command: Command;
  /** The faces that the host's dice showed. */
  readonly faces?: readonly number[];
  /** Where the command left play, and a digest of what it changed. */
  readonly passage: string;
  readonly digest: string;
}

/** A playthrough, as its beginning and its commands. */
export interface Replay {
  readonly seed: Seed;
  readonly sheet?: SheetInput;
  readonly passage?: string;
  /** Whether the host supplied the dice. */
  readonly supplied?: boolean;
  /** The save that the recording began from, if it did not begin with the game. */
  readonly from?: SavedPlay;
  readonly steps: readonly ReplayStep[];
}

/** The part of a save that its hash covers. */
export interface SavedPlay {
  readonly saveVersion: number;
  readonly saveKind: "oneoff" | "campaign";
  /** Empty where the save does not say. */
  readonly ruleset: string;
  readonly longTerm: LongTerm | null;
  /** Null between the modules of a campaign. */
  readonly shortTerm: ShortTerm | null;
}

export interface Save extends SavedPlay {
  readonly savedAt?: string;
  readonly preview?: Preview;
  readonly revision?: number;
  readonly receipts?: readonly (readonly [id: string, command: string, receipt: Receipt])[];
  readonly replay?: Replay;
}

export function savedPlay({ saveVersion, saveKind, ruleset, longTerm, shortTerm }: Save): SavedPlay {
  return { saveVersion, saveKind, ruleset, longTerm, shortTerm };
}

export function saveHash(save: Save, hash: Sha256 = sha256): string {
  return hash(canonicalJson(savedPlay(save)));
}

type Test = (value: unknown) => boolean;

// The long lists and tables get plain tests: a schema for each entry would take longer than all the rest of loading.
const listWhere = (test: Test): z.ZodMiniType => z.custom((value) => Array.isArray(value) && value.every(test));
const tableWhere = (test: Test): z.ZodMiniType =>
  z.custom((value) => isObject(value) && Object.values(value).every(test));

const isText: Test = (value) => typeof value === "string";
const isNumber: Test = (value) => typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
const isScalar: Test = (value) => typeof value === "boolean" || isText(value) || isNumber(value);
const isFaces: Test = (value) => Array.isArray(value) && value.every(Number.isInteger);
const isTerm: Test = (term) => isObject(term) && typeof term.name === "string" && typeof term.value === "number";
const isTerms: Test = (value) => Array.isArray(value) && value.every(isTerm);
const isRoll: Test = (roll) =>
  isObject(roll) &&
  typeof roll.band === "string" &&
  typeof roll.total === "number" &&
  isFaces(roll.faces) &&
  isFaces(roll.target_faces ?? []) &&
  isTerms(roll.modifiers) &&
  isTerms(roll.targets);

const text = z.string();
const seed = z.union([z.number(), text]);
const numbers = tableWhere(isNumber);
const flags = tableWhere(isScalar);
const anyTable = z.custom(isObject);
const sheet = { attributes: numbers, resources: numbers, attribute_max: numbers, resource_max: numbers };

const stateSchema = z.object({
  ...sheet,
  vars: numbers,
  flags,
  current_passage: text,
  passage_history: listWhere(isText),
  roll_log: listWhere(isRoll),
  ending: z.nullable(z.object({ id: text, kind: text, label: z.optional(text) })),
  visits: numbers,
  taken: listWhere((pair) => Array.isArray(pair) && pair.length === 2 && pair.every(isText)),
  triggers: numbers,
  stack: z.array(z.object({ passage: text, enter: z.boolean() })),
  fight: z.nullable(z.object({ enemy: count, counters: numbers })),
  notes: listWhere(isText),
  systems: anyTable,
});

const characterSchema = z.object({
  id: text,
  name: text,
  tier: z.enum(TIERS),
  sheet: z.nullable(z.object(sheet)),
  vars: numbers,
  items: numbers,
  flags,
  history: z.array(z.unknown()),
  materialized: z.boolean(),
});

const longTermSchema = z.object({
  campaignId: text,
  masterSeed: seed,
  status: z.enum(["active", "complete", "failed"]),
  progress: z.object({
    currentModule: text,
    completedModules: z.array(text),
    moduleHistory: z.array(z.object({ module: text, ending: text, kind: text })),
  }),
  campaignVars: numbers,
  campaignFlags: flags,
  roster: z.array(z.object({ slot: text, character: characterSchema })),
  systems: z.optional(anyTable),
});

export const commandSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("start") }),
  z.object({ type: z.enum(["choose", "act"]), id: text }),
  z.object({ type: z.literal("apply"), effects: z.array(z.unknown()) }),
  z.object({ type: z.literal("system"), name: text, args: z.optional(anyTable) }),
]);

/** Its commands are checked as they are played, and its `from` as it is loaded. */
export const replaySchema = z.object({
  seed,
  sheet: z.optional(anyTable),
  passage: z.optional(text),
  steps: listWhere((step) => isObject(step) && isText(step.passage) && isFaces(step.faces ?? [])),
});

export const saveSchema = z.object({
  saveKind: z.enum(["oneoff", "campaign"]),
  ruleset: text,
  longTerm: z.nullable(longTermSchema),
  shortTerm: z.nullable(
    z.object({ moduleId: text, seed, dice_state: text.check(z.regex(/^[0-9a-f]{32}$/)), state: stateSchema }),
  ),
  savedAt: z.optional(text),
  preview: z.optional(z.object({ book: text, title: text, text, illustration: z.optional(text), status: text })),
  revision: z.optional(count),
  receipts: z.optional(listWhere((kept) => Array.isArray(kept) && isText(kept[0]) && isObject(kept[2]))),
  replay: z.optional(replaySchema),
});
