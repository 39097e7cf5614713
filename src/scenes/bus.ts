import { quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { MAX_HOPS, MAX_NESTING } from "../kernel/limits.ts";
import type { Acting, System } from "../kernel/system.ts";
import { freeze, type JsonObject } from "../kernel/value.ts";
import type { Listener } from "./contract.ts";

export type Level = "message" | "warning" | "error";

/** A line for the game's log. It is a cue, so that a command that is taken back leaves none. */
export function log(context: Acting, level: Level, category: string, message: string): void {
  context.cue("log", { level, category, message });
}

/** Delivers events inside the command that caused them. */
export class Bus {
  private readonly listeners = new Map<string, readonly (readonly [System, Listener])[]>();
  private depth = 0;
  /** How many events the outermost one has set off. */
  private caused = 0;

  /** Listeners of equal priority run in the order that they were added. */
  add(system: System, listener: Listener): void {
    const all = [...(this.listeners.get(listener.event) ?? []), [system, listener] as const];
    this.listeners.set(
      listener.event,
      all.sort(([, a], [, b]) => (a.priority ?? 0) - (b.priority ?? 0)),
    );
  }

  isHeard(event: string): boolean {
    return this.listeners.has(event);
  }

  /** A listener that fails loses its own changes, and the others still run. */
  publish(context: Acting, event: string, data: JsonObject): void {
    context.cue("event", { name: event, data });
    const listeners = this.listeners.get(event);
    if (!listeners) return;
    this.caused = this.depth === 0 ? 0 : this.caused + 1;
    if (this.depth === MAX_NESTING || this.caused > MAX_HOPS) {
      throw new Fault("endless-loop", `events set one another off without end, ${quote(event)} among them.`);
    }
    freeze(data);
    this.depth++;
    try {
      for (const [system, listener] of listeners) {
        const result = context.attempt(() => context.as(system, event, (own) => listener.run(data, own)));
        if (result.ok) continue;
        if (result.code === "endless-loop") throw new Fault(result.code, result.message);
        log(context, "error", "EVENT_BUS", result.message);
      }
    } finally {
      this.depth--;
    }
  }
}
