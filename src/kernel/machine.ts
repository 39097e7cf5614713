import type { Event } from "./events.ts";
import { Journal } from "./journal.ts";
import type { DiceSource } from "./random.ts";
import type { State } from "./state.ts";
import type { Acting, System } from "./system.ts";

/** What compiled content runs on: the state, the only way to write to it, the dice and the events so far. */
export class Machine extends Journal {
  events: Event[] = [];
  /** True while a command is only being tried out. Such a trial must stop short of a host's effects. */
  rehearsing = false;
  /** True inside a command or a system's callback, where a host's call must join in and not start afresh. */
  busy = false;
  /** The passage that a system has sent play to, until play gets there. */
  diverted: string | undefined = undefined;
  /** False only while it is certain that nothing which a trigger or defeat reads has changed since they were asked. */
  stirred = true;
  /** The player's language; empty for the author's own. */
  language = "";
  systems: readonly System[] = [];
  /** Not a WeakMap: QuickJS lets a key hold its value, so a system would keep every machine that it has served. */
  readonly contexts = new Map<System, Acting>();

  constructor(
    public state: State,
    public dice: DiceSource,
  ) {
    super();
  }

  /** Begins a command, on a fresh page of events. */
  open(): void {
    this.log.push(this, "events", this.events);
    this.events = [];
    this.busy = true;
  }

  /** The state as a system is handed it. The solver watches here for what systems depend on. */
  stateFor(_system: System): State {
    return this.state;
  }
}
