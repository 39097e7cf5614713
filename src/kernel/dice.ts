import { MAX_EXPLOSIONS } from "./limits.ts";
import type { Machine } from "./machine.ts";

export const COMPARISONS = { ">=": "ge", "<=": "le", "==": "eq", "!=": "ne", ">": "gt", "<": "lt" } as const;
export type Cmp = keyof typeof COMPARISONS;
export const CMPS = Object.keys(COMPARISONS) as [Cmp, ...Cmp[]];

export function compares(left: number, cmp: Cmp, right: number): boolean {
  if (left === right) return cmp === ">=" || cmp === "<=" || cmp === "==";
  return cmp === "!=" || cmp[0] === (left > right ? ">" : "<");
}

/** One term of dice notation, such as `4d6kh3`, `3d6!` or `5d6>=5`. */
export interface Dice {
  readonly count: number;
  readonly sides: number;
  readonly keepHighest?: number;
  readonly keepLowest?: number;
  /** A die that shows its highest face brings another, up to `MAX_EXPLOSIONS` times. */
  readonly explode?: boolean;
  /** Counts the dice that compare so, instead of adding them up. */
  readonly hits?: { readonly cmp: Cmp; readonly value: number };
}

export function formatDice({ count, sides, keepHighest, keepLowest, explode, hits }: Dice): string {
  const keep = keepHighest ? `kh${keepHighest}` : keepLowest ? `kl${keepLowest}` : "";
  return `${count}d${sides}${keep}${explode ? "!" : ""}${hits ? `${hits.cmp}${hits.value}` : ""}`;
}

export function keptCount(dice: Dice): number {
  return dice.keepHighest ?? dice.keepLowest ?? dice.count;
}

/** What one kept die adds to the result. */
export function faceValue({ hits }: Dice, face: number): number {
  return hits === undefined ? face : Number(compares(face, hits.cmp, hits.value));
}

/** Rolls a term. Every face is added to `faces`, and those that a crit reads to `natural`. */
export function rollDice(dice: Dice, machine: Machine, faces: number[], natural?: number[]): number {
  const { count, sides, explode, hits } = dice;
  const first = faces.length;
  const keep = dice.keepHighest ?? dice.keepLowest;
  let result = 0;
  for (let die = 0; die < count; die++) {
    let face = machine.dice.roll(sides, machine);
    faces.push(face);
    if (keep !== undefined) continue;
    natural?.push(face);
    result += hits === undefined ? face : faceValue(dice, face);
    for (let extra = 0; explode && face === sides && extra < MAX_EXPLOSIONS; extra++) {
      face = machine.dice.roll(sides, machine);
      faces.push(face);
      result += faceValue(dice, face);
    }
  }
  if (keep === undefined) return result;
  const sorted = faces.slice(first).sort((a, b) => (dice.keepHighest ? b - a : a - b));
  for (const face of sorted.slice(0, keep)) {
    natural?.push(face);
    result += faceValue(dice, face);
  }
  return result;
}

/** Rolls a term whose faces nobody will see. */
export function rollTotal(dice: Dice, machine: Machine): number {
  return machine.dice.total === undefined ? rollDice(dice, machine, []) : machine.dice.total(dice);
}
