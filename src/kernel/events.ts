import type { Ending, RollRecord } from "./state.ts";
import type { Json } from "./value.ts";

/** A passage as the player sees it, with the keys that its author left for the host. */
export interface PassageView {
  readonly id: string;
  readonly title: string;
  readonly text: string;
  /** The name of an image slot. */
  readonly illustration?: string;
  readonly music?: string;
  readonly ending?: Ending;
  readonly [key: string]: Json | undefined;
}

/** What a command shows, in the order that it happened. Presenters see events only once the command has applied. */
export type Event =
  | { readonly type: "passage"; readonly passage: PassageView }
  | { readonly type: "roll"; readonly roll: RollRecord }
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "note"; readonly text: string }
  | { readonly type: "foe"; readonly name: string }
  | { readonly type: "ending"; readonly ending: Ending }
  | { readonly type: "cue"; readonly id: string; readonly data: Json };
