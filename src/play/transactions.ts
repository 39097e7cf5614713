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

type Listener = (update: Update) => void;

const NO_CHANGES: Update["changes"] = Object.freeze([]);

/** Makes each command apply whole or not at all, keeps it for undo, and tells listeners of it. */
export class Transactions {
  /** How many times the game has changed: by commands, undo and redo. */
  revision = 0;
  protected recorder: Recorder | undefined = undefined;
  private listeners: readonly Listener[] = [];
  private wantingChanges = 0;
  private isHolding = false;
  private held: Update[] = [];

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

  /**
   * Returns the function that ends the subscription. Working out `changes` costs more than most commands do, and they
   * are left empty while every listener has declined them.
   */
  subscribe(listener: Listener, options?: { readonly changes?: boolean }): () => void {
    let weight = options?.changes === false ? 0 : 1;
    this.listeners = this.listeners.concat(listener);
    this.wantingChanges += weight;
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
      this.wantingChanges -= weight;
      weight = 0;
    };
  }

  protected transact(command: Command, run: () => void, undoable: boolean): Result {
    if (this.session.busy) return BUSY;
    this.session.open();
    try {
      run();
      this.recorder?.add(this.session, command);
    } catch (error) {
      return this.rollBack(error);
    }
    return this.commit(undoable);
  }

  protected rollBack(error: unknown): Refusal {
    const { session } = this;
    session.revert(0);
    session.busy = false;
    session.refresh();
    return refusal(error);
  }

  protected commit(undoable: boolean): Result {
    const session = this.session;
    session.busy = false;
    this.revision += 1;
    const changes = this.wantingChanges > 0 ? changesOf(session.writes(), session.state) : NO_CHANGES;
    if (undoable && session.mayUndo) session.keep();
    else session.forget();
    if (this.listeners.length > 0) this.tell({ events: session.events, changes });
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
    const writes = session[way]();
    session.refresh();
    this.revision++;
    this.tell({ events: [], changes: this.wantingChanges > 0 ? changesOf(writes, session.state) : NO_CHANGES });
    return APPLIED;
  }

  /** A listener's own command waits its turn, so that every listener hears things in the order that they happened. */
  protected tell(update: Update): void {
    if (this.isHolding) {
      this.held.push(update);
      return;
    }
    this.isHolding = true;
    try {
      for (let next: Update | undefined = update; next; next = this.held.length > 0 ? this.held.shift() : undefined)
        for (let all = this.listeners, index = 0; index < all.length; index++) (all[index] as Listener)(next);
    } catch (error) {
      this.held = [];
      throw error;
    } finally {
      this.isHolding = false;
    }
  }

  /** Keeps listeners waiting until `run` is done, so that one which saves the game saves all that it did. */
  protected tellingAfter<T>(run: () => T): T {
    if (this.isHolding) return run();
    this.isHolding = true;
    try {
      return run();
    } finally {
      this.isHolding = false;
      const first = this.held.shift();
      if (first) this.tell(first);
    }
  }
}
