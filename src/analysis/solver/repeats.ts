import type { Move } from "../../rules/move.ts";
import type { Cell } from "./cells.ts";
import type { Stop } from "./places.ts";
import { grown, StateTable } from "./state-table.ts";

/** A move at one place, with the cells that can make a difference to it. */
interface Opening {
  readonly id: number;
  readonly cells: readonly Cell[];
}

/** The foe's counters that a move sets to constants before it reads anything. */
function resetBy({ effects }: Move): string[] {
  const keys: string[] = [];
  for (const effect of effects) {
    if (effect.op !== "set" || effect.table !== "foe" || effect.value.op !== "const") break;
    keys.push(effect.key);
  }
  return keys;
}

/**
 * An attack tends to begin by clearing the notes of the round before. From states that differ only in those notes it
 * then has the same outcomes, which need be worked out only once.
 */
export class Repeats {
  private readonly table = new StateTable();
  /** By the id in the table: the graph's number for the move that was worked out. */
  private firsts = new Int32Array(64);
  private codes = new Int32Array(64);
  /** By the id of a place. */
  private readonly openings: Map<Move, Opening | null>[] = [];
  private count = 0;

  /** The bytes taken so far. */
  get size(): number {
    return this.table.size + this.firsts.byteLength;
  }

  /** The number of the first move that was the same as this one, from the loaded state. That may be its own. */
  first(stop: Stop, move: Move, number: number): number {
    const opening = this.openingOf(stop, move);
    if (opening === null) return number;
    const { id, cells } = opening;
    const { codes, table } = this;
    codes[0] = id;
    for (let index = 0; index < cells.length; index++) codes[index + 1] = (cells[index] as Cell).code;
    const known = table.count;
    const found = table.intern(codes, cells.length + 1);
    if (found === known) {
      if (found === this.firsts.length) this.firsts = grown(this.firsts, found + 1);
      this.firsts[found] = number;
    }
    return this.firsts[found] as number;
  }

  private openingOf(stop: Stop, move: Move): Opening | null {
    this.openings[stop.id] ??= new Map();
    const openings = this.openings[stop.id] as Map<Move, Opening | null>;
    let opening = openings.get(move);
    if (opening === undefined) {
      const reset = resetBy(move);
      const cells = stop.cells.filter(({ table, key }) => table !== "foe" || !reset.includes(key));
      // The last roll is not among the cells. A move that clears one counter mostly needs it set, and so never repeats.
      const worthwhile = !stop.lastRoll && stop.cells.length - cells.length > 1;
      opening = worthwhile ? { id: this.count++, cells } : null;
      this.codes = grown(this.codes, cells.length + 1);
      openings.set(move, opening);
    }
    return opening;
  }
}
