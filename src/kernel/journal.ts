import { KEPT_UNDO_STEPS } from "./limits.ts";
import type { Ring } from "./state.ts";

type Slots = Record<string | number, unknown>;

/** One write: where it went, and what was there before. */
export interface Write {
  readonly target: object;
  readonly key: string | number;
  readonly before: unknown;
}

/**
 * Remembers what each write replaced. That one record gives rollback, undo and redo, each at the cost of what
 * changed. Writes are stored flat, as target, key and old value, so that a step allocates nothing.
 */
export class Journal {
  /** Where the next write goes: a mark to hand to `revert`. */
  top = 0;
  /** How many steps can be undone. */
  undoable = 0;
  private log: unknown[] = [];
  /** Where each kept step begins in the log. */
  private starts: number[] = [];
  private readonly undone: unknown[][] = [];

  get redoable(): number {
    return this.undone.length;
  }

  set<T extends object, K extends keyof T>(target: T, key: K, value: T[K]): void {
    // Play only ever adds to the log, and QuickJS pushes in a third of the instructions that three stores take.
    if (this.top === this.log.length) this.top = this.log.push(target, key, target[key]);
    else {
      const { log, top } = this;
      log[top] = target;
      log[top + 1] = key;
      log[top + 2] = target[key];
      this.top = top + 3;
    }
    target[key] = value;
  }

  append<T>(ring: Ring<T>, item: T): void {
    const items = ring.items;
    const count = ring.count;
    if (this.top === this.log.length && count === items.length && count < ring.capacity) {
      this.top = this.log.push(items, count, undefined, ring, "count", count);
      ring.count = items.push(item);
    } else {
      this.set(items, count % ring.capacity, item);
      this.set(ring, "count", count + 1);
    }
  }

  /** Takes back every write since `mark`. */
  revert(mark: number): void {
    const log = this.log;
    for (let at = this.top - 3; at >= mark; at -= 3) (log[at] as Slots)[log[at + 1] as string] = log[at + 2];
    this.top = mark;
  }

  /** The same, but the log is left holding the new values, so that the writes can be made again. */
  rewind(mark: number): void {
    for (let at = this.top - 3; at >= mark; at -= 3) swap(this.log, at);
    this.top = mark;
  }

  /** Makes the writes since `mark` one undoable step. */
  keep(mark: number): void {
    if (this.undone.length > 0) this.undone.length = 0;
    if (this.undoable < KEPT_UNDO_STEPS) this.undoable++;
    const expired = this.starts.push(mark) - KEPT_UNDO_STEPS;
    if (expired <= 0) return;
    // Freeing a thousand steps at once would stall a frame in QuickJS, so each is let go as it expires.
    this.log.fill(undefined, this.starts[expired - 1], this.starts[expired]);
    if (expired === KEPT_UNDO_STEPS) this.dropOldest();
  }

  /** Makes all that was written permanent. */
  forget(): void {
    this.top = this.undoable = this.log.length = this.starts.length = this.undone.length = 0;
  }

  undo(): void {
    const end = this.top;
    this.rewind(this.starts.pop() as number);
    this.undone.push(this.log.slice(this.top, end));
    this.undoable--;
  }

  redo(): void {
    const step = this.undone.pop() as unknown[];
    this.starts.push(this.top);
    this.undoable++;
    for (let at = 0; at < step.length; at += 3) this.set(step[at] as Slots, step[at + 1] as string, step[at + 2]);
  }

  /** The writes between two marks. */
  writes(from: number, to: number): Write[] {
    const found: Write[] = [];
    for (let at = from; at < to; at += 3) {
      found.push({ target: this.log[at] as object, key: this.log[at + 1] as string, before: this.log[at + 2] });
    }
    return found;
  }

  /** Every value that undo or redo could put back at one place. */
  replaced(target: object, key: string): unknown[] {
    const logs = [this.log.slice(0, this.top), ...this.undone];
    return logs.flatMap((log) => log.filter((_, at) => at % 3 === 2 && log[at - 2] === target && log[at - 1] === key));
  }

  private dropOldest(): void {
    const cut = this.starts[KEPT_UNDO_STEPS] as number;
    this.log = this.log.slice(cut, this.top);
    this.top -= cut;
    this.starts = this.starts.slice(KEPT_UNDO_STEPS).map((start) => start - cut);
  }
}

function swap(log: unknown[], at: number): void {
  const target = log[at] as Slots;
  const key = log[at + 1] as string;
  const value = target[key];
  target[key] = log[at + 2];
  log[at + 2] = value;
}
