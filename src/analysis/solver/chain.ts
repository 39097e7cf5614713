import type { Work } from "../job.ts";

/** What is left of a chance when sweeping stops. It is below what a double can add to 1. */
export const NEGLIGIBLE = 1e-17;
const MOST_SWEEPS = 100_000;
const STEPS_A_SLICE = 50_000;

/** The work that loops may still take, and whether any had to be left unfinished. */
export class Effort {
  cutShort = false;
  private left = 200_000_000;
  private sinceSlice = 0;

  constructor(private readonly control: { readonly stopped: boolean }) {}

  get exhausted(): boolean {
    return this.left < 0;
  }

  /** Counts some steps. Returns true when a slice is full. */
  spend(steps: number): boolean {
    if (this.control.stopped) this.left -= steps;
    this.sinceSlice += steps;
    if (this.sinceSlice < STEPS_A_SLICE) return false;
    this.sinceSlice = 0;
    return true;
  }
}

/** A sparse matrix, built row by row. */
class Rows {
  readonly starts = [0];
  readonly columns: number[] = [];
  readonly weights: number[] = [];

  add(column: number, weight: number): void {
    this.columns.push(column);
    this.weights.push(weight);
  }

  endRow(): void {
    this.starts.push(this.columns.length);
  }

  dot(row: number, vector: readonly number[]): number {
    let sum = 0;
    for (let at = this.starts[row] as number; at < (this.starts[row + 1] as number); at++) {
      sum += (this.weights[at] as number) * (vector[this.columns[at] as number] as number);
    }
    return sum;
  }

  scatter(row: number, amount: number, vector: number[]): void {
    for (let at = this.starts[row] as number; at < (this.starts[row + 1] as number); at++) {
      (vector[this.columns[at] as number] as number) += amount * (this.weights[at] as number);
    }
  }
}

interface Factors {
  readonly lower: Rows;
  readonly upper: Rows;
  readonly pivots: number[];
}

/**
 * States that lead to one another by chance. They are solved by elimination, in the form of Grassmann, Taksar and
 * Heyman, which never subtracts and so loses no digits. Where that would fill the matrix, they are swept until no
 * chance is left among them.
 */
export class Chain {
  private readonly rows = new Rows();
  /** Each state's weight of leaving the chain, and of going anywhere but to itself. */
  private readonly leaks: number[] = [];
  private readonly totals: number[] = [];
  private total = 0;

  constructor(private readonly effort: Effort) {}

  /** Whether there is any way out. */
  get open(): boolean {
    return this.leaks.some((leak) => leak > 0);
  }

  /** Adds a step from the state under way to another one. */
  add(to: number, weight: number): void {
    this.rows.add(to, weight);
    this.total += weight;
  }

  endState(leak: number): void {
    this.rows.endRow();
    // A state that leads nowhere loses what comes to it.
    this.leaks.push(this.total + leak === 0 ? 1 : leak);
    this.totals.push(this.total + leak || 1);
    this.total = 0;
  }

  /** What each state is worth, given the weighted worth of its ways out. Cut short, it errs low. */
  *values(gains: number[]): Work<number[]> {
    const { rows, totals } = this;
    const factors = yield* this.eliminate();
    if (factors) {
      const { lower, upper, pivots } = factors;
      for (let state = 0; state < gains.length; state++) (gains[state] as number) += lower.dot(state, gains);
      for (let state = gains.length - 1; state >= 0; state--) {
        gains[state] = ((gains[state] as number) + upper.dot(state, gains)) / (pivots[state] as number);
      }
      return gains;
    }
    const values = gains.map(() => 0);
    const inside = gains.map(() => 1);
    yield* this.sweep((state) => {
      values[state] = ((gains[state] as number) + rows.dot(state, values)) / (totals[state] as number);
      inside[state] = rows.dot(state, inside) / (totals[state] as number);
      return inside[state];
    }, NEGLIGIBLE * gains.length);
    return values;
  }

  /** The chance that passes through each state for each unit of weight, given what flows in. Cut short, it errs low. */
  *flows(inflow: number[]): Work<number[]> {
    const { rows, totals } = this;
    const factors = yield* this.eliminate();
    if (factors) {
      const { lower, upper, pivots } = factors;
      for (let state = 0; state < inflow.length; state++) {
        (inflow[state] as number) /= pivots[state] as number;
        upper.scatter(state, inflow[state] as number, inflow);
      }
      for (let state = inflow.length - 1; state >= 0; state--) lower.scatter(state, inflow[state] as number, inflow);
      return inflow;
    }
    const flows = inflow.map(() => 0);
    const pass = (turn: number): number => {
      const state = inflow.length - 1 - turn;
      const amount = inflow[state] as number;
      inflow[state] = 0;
      (flows[state] as number) += amount / (totals[state] as number);
      rows.scatter(state, amount / (totals[state] as number), inflow);
      return amount;
    };
    yield* this.sweep(pass, NEGLIGIBLE * inflow.reduce((sum, amount) => sum + amount));
    return flows;
  }

  /** Calls `pass` for each state, over and over, until what it returns for them all comes to no more than `enough`. */
  private *sweep(pass: (state: number) => number, enough: number): Work {
    const { effort, totals } = this;
    for (let sweeps = 0; sweeps < MOST_SWEEPS && (sweeps === 0 || !effort.exhausted); sweeps++) {
      let left = 0;
      for (let state = 0; state < totals.length; state++) {
        left += pass(state);
        if (effort.spend(8)) yield;
      }
      if (left <= enough) return;
    }
    effort.cutShort = true;
  }

  private *eliminate(): Work<Factors | undefined> {
    const { rows, effort } = this;
    const [lower, upper] = [new Rows(), new Rows()];
    const leaks = [...this.leaks];
    const pivots: number[] = [];
    const row = leaks.map(() => -1);
    let allowed = 2_000_000 + 30 * rows.columns.length;
    for (let state = 0; state < leaks.length; state++) {
      /** The earlier states in this row, the earliest last, and the later ones. */
      const earlier: number[] = [];
      const later: number[] = [];
      let steps = 1;
      const addRow = (from: Rows, index: number, factor: number): void => {
        for (let at = from.starts[index] as number; at < (from.starts[index + 1] as number); at++, steps++) {
          const to = from.columns[at] as number;
          if (to === state) continue;
          if (row[to] === -1) {
            row[to] = 0;
            const list = to < state ? earlier : later;
            let place = list.push(to) - 1;
            for (; list === earlier && place > 0 && (list[place - 1] as number) < to; place--, steps++)
              list[place] = list[place - 1] as number;
            list[place] = to;
          }
          (row[to] as number) += factor * (from.weights[at] as number);
        }
      };
      addRow(rows, state, 1);
      for (let through = earlier.pop(); through !== undefined; through = earlier.pop()) {
        const factor = (row[through] as number) / (pivots[through] as number);
        row[through] = -1;
        lower.add(through, factor);
        (leaks[state] as number) += factor * (leaks[through] as number);
        addRow(upper, through, factor);
      }
      let pivot = leaks[state] as number;
      for (const to of later) {
        upper.add(to, row[to] as number);
        pivot += row[to] as number;
        row[to] = -1;
      }
      if (pivot === 0) pivot = leaks[state] = 1;
      pivots.push(pivot);
      lower.endRow();
      upper.endRow();
      allowed -= steps;
      if (allowed < 0) return undefined;
      if (effort.spend(steps)) yield;
    }
    return { lower, upper, pivots };
  }
}
