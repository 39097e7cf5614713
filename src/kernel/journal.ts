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
 * changed. Writes are stored flat, as target, key and old value, in one list for each step.
 */
export class Journal {
  /** How many steps can be undone. */
  undoable = 0;
  /** The writes of the step under way. */
  protected log: unknown[] = [];
  /** The logs of the kept steps, in a ring. The next goes to `head`. */
  private kept: (unknown[] | undefined)[] = [];
  private head = 0;
  private undone: Write[][] = [];

  /** Where the next write goes: a mark to hand to `revert`. */
  get top(): number {
    return this.log.length;
  }

  get redoable(): number {
    return this.undone.length;
  }

  set<T extends object, K extends keyof T>(target: T, key: K, value: T[K]): void {
    this.log.push(target, key, target[key]);
    target[key] = value;
  }

  append<T>(ring: Ring<T>, item: T): void {
    const items = ring.items;
    const count = ring.count;
    const at = count % ring.capacity;
    const grows = at === items.length;
    this.log.push(items, at, grows ? undefined : items[at], ring, "count", count);
    ring.count = count + 1;
    if (grows) items.push(item);
    else items[at] = item;
  }

  /** Takes back every write since `mark`. */
  revert(mark: number): void {
    // Popping, because V8 takes longer to set an array's length than the solver takes over a step.
    for (const log = this.log; log.length > mark; ) {
      const before = log.pop();
      const key = log.pop() as string;
      (log.pop() as Slots)[key] = before;
    }
  }

  /** Takes back the step under way, and returns the writes that did it: the latest first, each with the value taken back. */
  rewind(): Write[] {
    const undoing: Write[] = [];
    for (const log = this.log; log.length > 0; this.revert(log.length - 3)) {
      const target = log[log.length - 3] as Slots;
      const key = log[log.length - 2] as string;
      undoing.push({ target, key, before: target[key] });
    }
    return undoing;
  }

  /** Makes what has been written one undoable step. */
  keep(): void {
    const head = this.head;
    this.kept[head] = this.log;
    this.log = [];
    this.head = (head + 1) % KEPT_UNDO_STEPS;
    if (this.undoable < KEPT_UNDO_STEPS) this.undoable++;
    if (this.undone.length > 0) this.undone = [];
  }

  /** Makes all that was written permanent. */
  forget(): void {
    this.log = [];
    if (this.kept.length === 0) return;
    this.undoable = this.head = 0;
    this.kept = [];
    this.undone = [];
  }

  /** Returns the writes that undid the step. */
  undo(): Write[] {
    this.head = (this.head + KEPT_UNDO_STEPS - 1) % KEPT_UNDO_STEPS;
    this.undoable--;
    this.log = this.kept[this.head] as unknown[];
    this.kept[this.head] = undefined;
    const undoing = this.rewind();
    this.undone.push(undoing);
    return undoing;
  }

  /** Returns the writes that made the step again. */
  redo(): Write[] {
    const { undone } = this;
    for (const { target, key, before } of (undone.pop() as Write[]).reverse()) this.set(target as Slots, key, before);
    const writes = this.writes();
    this.keep();
    this.undone = undone;
    return writes;
  }

  /** The writes of the step under way. */
  writes(): Write[] {
    const found: Write[] = [];
    for (let log = this.log, at = 0; at < log.length; at += 3) {
      found.push({ target: log[at] as object, key: log[at + 1] as string, before: log[at + 2] });
    }
    return found;
  }

  /** From now on, undo and redo put what `make` gives at one place, whatever was there. */
  rewrite(target: object, key: string, make: () => unknown): void {
    for (const log of [...this.kept, this.log].filter((step) => step !== undefined))
      for (let at = 0; at < log.length; at += 3) if (log[at] === target && log[at + 1] === key) log[at + 2] = make();
    this.undone = this.undone.map((step) =>
      step.map((write) => (write.target === target && write.key === key ? { target, key, before: make() } : write)),
    );
  }
}
