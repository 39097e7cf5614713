import type { Effect } from "../../kernel/vocabulary/effects.ts";
import type { Passage } from "../../story/book.ts";
import { sceneId } from "../ids.ts";
import { type Billing, DIRECTIONS } from "../systems/director.ts";

type Draft = { -readonly [K in keyof Passage]: Passage[K] } & { onEnter: Effect[] };

/** A route whose end is filled in when the next passage is made. */
export interface Onward {
  goto?: string;
}

const NOTHING: readonly never[] = [];

/** Every passage is made with the same fields, which keeps the code that handles them fast. */
export function passage(id: string, fields: Partial<Passage>): Passage {
  const { text = NOTHING, onEnter = NOTHING, routes = NOTHING, choices = NOTHING } = fields;
  const { ending, endingKey, check, encounter, exit, silent, leads, extras } = fields;
  return {
    id,
    title: NOTHING,
    text,
    onEnter,
    ending,
    endingKey,
    check,
    encounter,
    routes,
    choices,
    exit,
    silent,
    leads,
    extras,
  };
}

/** Lays one script out as passages: one for each line, menu and label, and hidden steps for the commands between. */
export class Layout {
  readonly passages: Passage[] = [];
  /** The hidden step that commands are being added to. */
  private open: Draft | undefined;
  /** The way into whatever comes next; absent after a jump or an end. */
  private onward: Onward | undefined = {};
  /** The scene that the open step certainly switches to. */
  private switched: string | undefined;
  /** Whether a command may have run since the last wait. */
  private unsettled = false;
  private anchor: string;
  private steps = 0;

  /** `homes` are the passages to which its end may return. */
  constructor(
    private readonly billing: Billing,
    private readonly homes: readonly string[],
    speaker: string,
  ) {
    this.anchor = billing.script;
    this.mark(billing.script);
    this.effect(DIRECTIONS.begin(billing, speaker));
  }

  /** Whether play can fall through to this point. */
  get live(): boolean {
    return this.onward !== undefined;
  }

  /** Starts a hidden step that has a lasting id. */
  mark(id: string): void {
    this.anchor = id;
    this.steps = 0;
    this.hidden(id);
  }

  effect(...effects: Effect[]): void {
    this.step().onEnter.push(...effects);
  }

  /** Notes a scene that the open step may lead to, or certainly does. */
  leadsTo(scene: string, certainly: boolean): void {
    const step = this.step();
    if (!step.leads?.includes(sceneId(scene))) step.leads = [...(step.leads ?? []), sceneId(scene)];
    if (certainly) this.switched = scene;
  }

  /** Ends the open step with some fields of its own. */
  close(fields: Partial<Passage> = {}): void {
    Object.assign(this.step(), fields);
    this.open = this.switched = undefined;
  }

  jump(exit: Passage["exit"], fields: Partial<Passage> = {}): void {
    this.close({ ...fields, exit });
    this.onward = undefined;
  }

  call(target: string, back: string): void {
    this.jump({ call: target, goto: back });
    this.mark(back);
  }

  /** A switch of scene that has been asked for takes effect here. */
  settle(): void {
    if (!this.unsettled) return;
    this.effect(DIRECTIONS.settle(this.billing));
    if (this.switched === undefined) this.close();
    else this.jump({ goto: this.billing.sequel ?? sceneId(this.switched) });
    this.unsettled = false;
  }

  /** Adds a passage that the player sees. `fallsThrough` says whether `make` uses the way on. */
  show(id: string, make: (onward: Onward) => Partial<Passage>, fallsThrough = true): void {
    const onward: Onward = {};
    this.add(passage(id, make(onward)), fallsThrough ? onward : undefined);
    this.open = this.switched = undefined;
    this.anchor = id;
    this.steps = 0;
  }

  end(): void {
    this.effect(DIRECTIONS.finish(this.billing));
    const step = this.step();
    const { sequel } = this.billing;
    const certain = sequel ?? (this.switched === undefined ? undefined : sceneId(this.switched));
    const [first, ...others] = certain === undefined ? this.homes : [certain];
    if (others.length > 0) step.leads = [...(step.leads ?? []), ...others];
    this.jump(first === undefined ? undefined : { goto: first });
  }

  private step(): Draft {
    return this.open ?? this.hidden(`${this.anchor}+${++this.steps}`);
  }

  private hidden(id: string): Draft {
    const exit: Onward = {};
    this.open = passage(id, { onEnter: [], silent: true, exit }) as Draft;
    this.add(this.open, exit);
    this.switched = undefined;
    this.unsettled = true;
    return this.open;
  }

  private add(made: Passage, onward: Onward | undefined): void {
    if (this.onward) this.onward.goto = made.id;
    this.onward = onward;
    this.passages.push(made);
  }
}
