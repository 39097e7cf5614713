import type { Cell } from "./cells.ts";
import { grown, Numbering } from "./state-table.ts";

/** The numbers of a node: a cell and a rank, and where to go when the cell's own rank is less, equal or greater. */
const [CELL, RANK, LESS, EQUAL, GREATER, NODE] = [0, 1, 2, 3, 4, 5];

/** Codes tend to turn up in order, which would make a list of the tree. */
const rankOf = ({ code }: Cell): number => Math.imul(code, 0x9e3779b1);

/**
 * Trees that lead from the codes of some cells to an answer, and ask for a cell only where it has been said to count.
 * They are ternary search trees in one column, because objects would lie too far apart for the processor's cache.
 */
export class Decisions {
  /** How much of the column is in use. */
  private length = 1;
  /** A link is a node's position, or an answer with its bits inverted, or 0. */
  private column = new Int32Array(64);
  private readonly cells = new Numbering<Cell>();

  /** The bytes taken so far. */
  get size(): number {
    return this.column.byteLength;
  }

  newTree(): number {
    return this.reserve(1);
  }

  /** The answer for the cells as they stand, or -1. */
  find(tree: number): number {
    const { column } = this;
    let link = column[tree] as number;
    while (link > 0) link = column[this.branch(link)] as number;
    return ~link;
  }

  /** Gives the answer for the cells as they stand, where there is none yet. `counting` is used up. */
  add(tree: number, counting: Set<Cell>, answer: number): void {
    let end = tree;
    /** The cell that the tree asks for next, if other codes of it are known. */
    let asked: Cell | undefined;
    for (let link = this.column[end] as number; link > 0; link = this.column[end] as number) {
      const cell = this.cells.values[this.column[link + CELL] as number] as Cell;
      counting.delete(cell);
      end = this.branch(link);
      asked = end === link + EQUAL ? undefined : cell;
    }
    for (const cell of asked ? [asked, ...counting] : counting) {
      const node = this.reserve(NODE);
      this.column[end] = node;
      this.column[node + CELL] = this.cells.of(cell);
      this.column[node + RANK] = rankOf(cell);
      end = node + EQUAL;
    }
    this.column[end] = ~answer;
  }

  private branch(node: number): number {
    const own = rankOf(this.cells.values[this.column[node + CELL] as number] as Cell);
    const rank = this.column[node + RANK] as number;
    return node + (own === rank ? EQUAL : own < rank ? LESS : GREATER);
  }

  private reserve(numbers: number): number {
    this.length += numbers;
    this.column = grown(this.column, this.length);
    return this.length - numbers;
  }
}
