import type { Event } from "../kernel/events.ts";
import { APPLIED, type Refusal, type Result, refusal } from "../kernel/fault.ts";
import type { Command } from "../save/format.ts";
import { changesOf, type StateChange } from "./changes.ts";
import type { Recorder } from "./recorder.ts";
import { BUSY, refuse } from "./refusals.ts";
import type { Session } from "./session.ts";

/** What listeners hear once a command has applied. Undo and redo have no events, and loading has at most cues. */
export interface Update {
  readonly events: readonly Event[];
  readonly changes: readonly StateChange[];
}

/** Makes each command apply whole or not at all, keeps it for undo, and tells listeners of it. */
export class Transactions {
  /** How many times the game has changed: by commands, undo and redo. */
  revision = 0;
  protected recorder: Recorder | undefined = undefined;
  private listeners: readonly ((update: Update) => void)[] = [];
  private held: Update[] | undefined = undefined;

  constructor(protected readonly session: Session) {}

  /** True inside a command or a system's callback. */
  get busy(): boolean {
    return this.session.busy;
  }

  get canUndo(): boolean {
    return this.session.undoable > 0;
  }

  get canRedo(): boolean {
    return this.session.redoable > 0;
  }

  undo(): Result {
    return this.travel("undo");
  }

  redo(): Result {
    return this.travel("redo");
  }

  /** Makes all that has happened final. Inside a command it does nothing. */
  forgetUndo(): void {
    if (!this.session.busy) this.session.forget();
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (update: Update) => void): () => void {
    this.listeners = [...this.listeners, listener];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  protected transact(command: Command, run: () => void, undoable: boolean): Result {
    if (this.session.busy) return BUSY;
    const mark = this.open();
    try {
      run();
      this.recorder?.add(this.session, command, mark);
    } catch (error) {
      return this.rollBack(mark, error);
    }
    return this.commit(mark, undoable);
  }

  protected open(): number {
    const session = this.session;
    const mark = session.top;
    session.busy = true;
    session.set(session, "events", []);
    return mark;
  }

  protected rollBack(mark: number, error: unknown): Refusal {
    const { session } = this;
    session.revert(mark);
    session.busy = false;
    session.refresh();
    return refusal(error);
  }

  protected commit(mark: number, undoable: boolean): Result {
    const session = this.session;
    session.busy = false;
    this.revision += 1;
    const changes = this.listeners.length > 0 ? changesOf(session.writes(mark, session.top), session.state) : undefined;
    if (undoable && session.mayUndo) session.keep(mark);
    else session.forget();
    if (changes !== undefined) this.tell({ events: session.events, changes });
    return APPLIED;
  }

  private travel(way: "undo" | "redo"): Result {
    const { session } = this;
    if (session.busy) return BUSY;
    if (!(way === "undo" ? this.canUndo : this.canRedo)) {
      return session.mayUndo
        ? refuse(`nothing-to-${way}`, `there is nothing to ${way}.`)
        : refuse("undo-off", "this book does not allow undo.");
    }
    const from = session.top;
    session[way]();
    session.refresh();
    this.revision++;
    if (this.listeners.length === 0) return APPLIED;
    // Undoing leaves each write holding what it had written, so the latest comes first.
    const writes = way === "undo" ? session.writes(session.top, from).reverse() : session.writes(from, session.top);
    this.tell({ events: [], changes: changesOf(writes, session.state) });
    return APPLIED;
  }

  protected tell(update: Update): void {
    if (this.held) this.held.push(update);
    else for (const listener of this.listeners) listener(update);
  }

  /** Keeps listeners waiting until `run` is done, so that one which saves the game saves all that it did. */
  protected tellingAfter<T>(run: () => T): T {
    const outer = this.held;
    const held: Update[] = [];
    this.held = held;
    try {
      return run();
    } finally {
      this.held = outer;
      for (const update of held) this.tell(update);
    }
  }
}
