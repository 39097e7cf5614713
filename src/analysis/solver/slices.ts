import { canonicalJson } from "../../kernel/hash.ts";
import type { State } from "../../kernel/state.ts";
import type { Json } from "../../kernel/value.ts";
import type { Session } from "../../play/session.ts";
import { fillSystems } from "../../save/fit.ts";
import { Numbering } from "./state-table.ts";

/** The systems' own data, which the solver cannot look into: each distinct slice is kept as text, and numbered. */
export class Slices {
  /** Roughly the bytes that they take. */
  size = 0;
  readonly ids: readonly string[];
  private readonly texts = new Numbering<string>();
  /** The number of the slice that each system holds in the loaded state. */
  private readonly held: number[];
  /** Which system each object of those slices belongs to. */
  private readonly owners: Set<object>[];
  private readonly state: State;

  constructor(private readonly session: Session) {
    const { systems } = session.program;
    this.state = session.state;
    this.ids = systems.flatMap(({ id, cosmetic }) => (cosmetic ? [] : id));
    this.held = this.ids.map(() => -1);
    this.owners = this.ids.map(() => new Set());
    fillSystems(this.state, systems, {});
  }

  /** Puts the number of each slice into `codes`. Only those that the journal shows a write to are written out again. */
  save(codes: Int32Array, at: number): void {
    const { session, texts } = this;
    const { systems } = session.state;
    const writes = session.writes();
    this.ids.forEach((id, index) => {
      const own = this.owners[index] as Set<object>;
      const changed =
        session.state !== this.state ||
        writes.some(({ target, key }) => (target === systems ? key === id : own.has(target)));
      const text = changed ? canonicalJson([systems[id]]) : undefined;
      const known = texts.values.length;
      codes[at + index] = text === undefined ? (this.held[index] as number) : texts.of(text);
      if (texts.values.length > known) this.size += (text as string).length + 64;
    });
  }

  load(index: number, slice: number): void {
    if (slice === this.held[index]) return;
    const [data] = JSON.parse(this.texts.values[slice] as string) as [Json];
    const own = new Set<object>(typeof data === "object" && data !== null ? [data] : []);
    for (const part of own)
      for (const inner of Object.values(part)) if (typeof inner === "object" && inner !== null) own.add(inner);
    this.held[index] = slice;
    this.owners[index] = own;
    this.state.systems[this.ids[index] as string] = data;
  }
}
