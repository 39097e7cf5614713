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
  /** How many steps can be undone. */
  undoable = 0;
  protected log: unknown[] = [];
  /** Where each kept step begins in the log. */
  private starts: number[] = [];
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

  /** The same, and returns the writes that did it: the latest write's first, each with the value that was taken back. */
  rewind(mark: number): Write[] {
    const undoing: Write[] = [];
    for (const log = this.log; log.length > mark; this.revert(log.length - 3)) {
      const target = log[log.length - 3] as Slots;
      const key = log[log.length - 2] as string;
      undoing.push({ target, key, before: target[key] });
    }
    return undoing;
  }

  /** Makes the writes since `mark` one undoable step. */
  keep(mark: number): void {
    if (this.undone.length > 0) this.undone = [];
    if (this.undoable < KEPT_UNDO_STEPS) this.undoable++;
    const starts = this.starts;
    const expired = starts.push(mark) - KEPT_UNDO_STEPS;
    if (expired <= 0) return;
    // Freeing a thousand steps at once would stall a frame in QuickJS, so each is let go as it expires.
    this.log.fill(undefined, starts[expired - 1], starts[expired]);
    if (expired === KEPT_UNDO_STEPS) this.dropOldest();
  }

  /** Makes all that was written permanent. */
  forget(): void {
    this.log = [];
    if (this.starts.length + this.undone.length === 0) return;
    this.undoable = 0;
    this.starts = [];
    this.undone = [];
  }

  /** Returns the writes that undid the step. */
  undo(): Write[] {
    const undoing = this.rewind(this.starts.pop() as number);
    this.undone.push(undoing);
    this.undoable--;
    return undoing;
  }

  /** Returns the writes that made the step again. */
  redo(): Write[] {
    const undoing = this.undone.pop() as Write[];
    const mark = this.top;
    this.starts.push(mark);
    this.undoable++;
    for (const { target, key, before } of undoing.reverse()) this.set(target as Slots, key, before);
    return this.writes(mark);
  }

  /** The writes since `mark`. */
  writes(mark: number): Write[] {
    const found: Write[] = [];
    for (let log = this.log, at = mark; at < log.length; at += 3) {
      found.push({ target: log[at] as object, key: log[at + 1] as string, before: log[at + 2] });
    }
    return found;
  }

  /** From now on, undo and redo put what `make` gives at one place, whatever was there. */
  rewrite(target: object, key: string, make: () => unknown): void {
    for (let log = this.log, at = 0; at < log.length; at += 3)
      if (log[at] === target && log[at + 1] === key) log[at + 2] = make();
    this.undone = this.undone.map((step) =>
      step.map((write) => (write.target === target && write.key === key ? { target, key, before: make() } : write)),
    );
  }

  private dropOldest(): void {
    const cut = this.starts[KEPT_UNDO_STEPS] as number;
    this.log = this.log.slice(cut);
    this.starts = this.starts.slice(KEPT_UNDO_STEPS).map((start) => start - cut);
  }
}
