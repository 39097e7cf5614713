// Calls to the GDScript of a game or a mod. addons/nox_if_engine/if_callback.gd is the other side.
import type { Json } from "../../kernel/value.ts";

export interface Outcome {
  readonly value?: Json;
  readonly error?: string;
}

/** A context in GDScript's hands. An exception cannot pass through GDScript, so it waits here for the call to end. */
export class Lent {
  failure: unknown = undefined;

  constructor(public context: object | undefined) {}

  get(key: string): unknown {
    return this.open()[key];
  }

  call(method: string, args: readonly unknown[]): unknown {
    const context = this.open();
    try {
      return (context[method] as (...args: readonly unknown[]) => unknown)(...args);
    } catch (error) {
      this.failure ??= error;
      return null;
    }
  }

  private open(): Record<string, unknown> {
    if (this.context) return this.context as Record<string, unknown>;
    throw new Error("a context can be used only until its callback returns.");
  }
}

/** What a call gave. It throws if the call failed, or anything that it did through `context`. */
export function callBack(call: (lent: Lent) => Outcome, context?: object): Json {
  const lent = new Lent(context);
  try {
    const { value = null, error } = call(lent);
    if (lent.failure !== undefined) throw lent.failure;
    if (error !== undefined) throw new Error(error);
    return value;
  } finally {
    lent.context = undefined;
  }
}
