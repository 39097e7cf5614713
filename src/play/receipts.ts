import { KEPT_RECEIPTS } from "../kernel/limits.ts";
import type { Receipt, Save } from "../save/format.ts";

type Saved = NonNullable<Save["receipts"]>;

/** The results of the latest commands that had an id, each with its command as text. */
export class Receipts {
  private readonly kept: Map<string, Saved[number]>;

  constructor(saved: Saved = []) {
    this.kept = new Map(saved.slice(-KEPT_RECEIPTS).map((entry) => [entry[0], entry]));
  }

  find(id: string): { readonly command: string; readonly receipt: Receipt } | undefined {
    const entry = this.kept.get(id);
    return entry && { command: entry[1], receipt: entry[2] };
  }

  add(id: string, command: string, receipt: Receipt): void {
    this.kept.set(id, [id, command, receipt]);
    if (this.kept.size > KEPT_RECEIPTS) this.kept.delete(this.kept.keys().next().value as string);
  }

  get saved(): Saved {
    return [...this.kept.values()];
  }
}
