import { KEPT_PASSAGES, KEPT_ROLLS } from "./limits.ts";
import type { DiceState } from "./random.ts";
import { type Dict, dict, type Json, type Value } from "./value.ts";

export type Compare = "roll-under" | "meet-or-beat" | "threshold-bands";
export type CritResult = "success" | "fail";

export interface Term {
  readonly name: string;
  readonly value: number;
}

export interface RollRecord {
  readonly rule: string;
  readonly label: string;
  readonly dice: string;
  readonly faces: readonly number[];
  /** What the dice came to, after keeping or counting hits. */
  readonly sum: number;
  readonly modifier: number;
  readonly modifiers: readonly Term[];
  readonly total: number;
  readonly target: number | null;
  readonly targets: readonly Term[];
  /** The opponent's dice, in an opposed roll. */
  readonly target_faces?: readonly number[];
  readonly compare: Compare;
  readonly success: boolean;
  readonly crit: CritResult | "";
  readonly band: string;
  readonly band_label: string;
  /** The band in portable terms, for a portable check. */
  readonly canonical_band?: string;
}

export interface Ending {
  readonly id: string;
  readonly kind: string;
  readonly label?: string;
  readonly [key: string]: Json | undefined;
}

/** A subroutine's way back: entering `passage` anew, or returning to its choices. */
export interface Frame {
  readonly passage: string;
  readonly enter: boolean;
}

/** The latest items of a list that would otherwise grow without end. `count` is how many were ever added. */
export interface Ring<T> {
  readonly items: T[];
  readonly capacity: number;
  count: number;
}

function ring<T>(capacity: number, items: readonly T[]): Ring<T> {
  const kept = items.slice(-capacity);
  return { items: kept, capacity, count: kept.length };
}

/** Oldest first. */
export function ringItems<T>({ items, capacity, count }: Ring<T>): T[] {
  if (count <= capacity) return items.slice(0, count);
  return items.slice(count % capacity).concat(items.slice(0, count % capacity));
}

export function ringLast<T>({ items, capacity, count }: Ring<T>): T | undefined {
  return count === 0 ? undefined : items[(count - 1) % capacity];
}

export const NUMBER_TABLES = [
  "attributes",
  "attribute_max",
  "resources",
  "resource_max",
  "vars",
  "visits",
  "taken",
  "triggers",
  "foe",
] as const;

export type NumberTable = (typeof NUMBER_TABLES)[number];
export type Table = NumberTable | "flags";

/** The tables that describe the hero. The others are play's own book-keeping. */
export const HERO_TABLES = ["attributes", "attribute_max", "resources", "resource_max", "vars", "flags"] as const;

export const ITEM_PREFIX = "item.";
export const CODEWORD_PREFIX = "codeword.";
export const QUEST_PREFIX = "quest.";

/** Everything that play can change. Only `Machine.set` writes to it. */
export interface State extends Readonly<Record<NumberTable, Dict<number>>> {
  readonly flags: Dict<Value>;
  /** Each system's own data, by its id. */
  readonly systems: Dict<Json>;
  readonly history: Ring<string>;
  readonly rolls: Ring<RollRecord>;
  /** Empty until the story starts. */
  passage: string;
  stack: readonly Frame[];
  /** Which enemy of the passage's encounter is being fought. */
  fight: number | null;
  notes: readonly string[];
  ending: Ending | null;
  dice: DiceState;
}

export function emptyState(dice: DiceState, history: readonly string[] = [], rolls: readonly RollRecord[] = []): State {
  return {
    attributes: dict(),
    attribute_max: dict(),
    resources: dict(),
    resource_max: dict(),
    vars: dict(),
    visits: dict(),
    taken: dict(),
    triggers: dict(),
    foe: dict(),
    flags: dict(),
    systems: dict(),
    history: ring(KEPT_PASSAGES, history),
    rolls: ring(KEPT_ROLLS, rolls),
    passage: "",
    stack: [],
    fight: null,
    notes: [],
    ending: null,
    dice,
  };
}

/** The key in `taken` of a once-only choice. An action has no passage. */
export function takenKey(passage: string, move: string): string {
  return JSON.stringify([passage, move]);
}
