import { type GArray, RefCounted, type Sequence } from "godot";
import { Converter } from "./converter.ts";
import { supportFrom } from "./support.ts";

/** "Name: message", then the stack. Some engines start the stack with the message, and some do not. */
function describe(error: unknown): string {
  try {
    const summary = String(error);
    const stack = error instanceof Error ? (error.stack ?? "") : "";
    return (stack.startsWith(summary) ? stack : `${summary}\n${stack}`).trimEnd();
  } catch {
    return "JavaScript threw a value that cannot be shown";
  }
}

/**
 * The script behind `if_godotjs.gd`. A call appends its result to `out` and returns null, or else returns the
 * description of its error.
 */
export default class Host extends RefCounted {
  declare private converter: Converter;

  start(support: RefCounted): void {
    this.converter = new Converter(supportFrom(support));
  }

  evaluate(source: string, name: string, out: GArray): string | null {
    // biome-ignore lint/security/noGlobalEval: running the game's own scripts is this method's job.
    return this.answer(out, () => globalThis.eval(`${source}\n//# sourceURL=${name}`));
  }

  invoke(id: number, method: string, args: GArray, out: GArray): string | null {
    return this.answer(out, () => {
      const target = this.converter.target(id) as Record<string, unknown>;
      const member = target[method];
      if (typeof member !== "function") throw new TypeError(`the object has no method "${method}"`);
      return member.apply(target, this.converter.readAll(args));
    });
  }

  release(ids: Sequence): void {
    for (const id of this.converter.readAll(ids)) this.converter.release(id as number);
  }

  private answer(out: GArray, compute: () => unknown): string | null {
    try {
      this.converter.append(out, compute());
      return null;
    } catch (error) {
      return describe(error).replace(/\0/g, "\ufffd");
    }
  }
}
