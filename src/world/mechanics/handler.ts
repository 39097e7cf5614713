// A new mechanic is one handler in one of four tables. Content then uses it by name, like the engine's own.
import { compares } from "../../kernel/dice.ts";
import type { Spot } from "../../kernel/spot.ts";
import type { Call, Test } from "../catalog/calls.ts";
import type { Fields, Read, Reader } from "../catalog/fields.ts";
import type { Entity, Subject } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import type { Scene } from "../region/scene.ts";

export interface Handler<Answer> {
  /** The keys that content gives it. */
  readonly fields: Fields;
  /** Reports keys that do not fit together. */
  check?(at: Spot, reader: Reader): void;
  run(args: never, scene: Scene, region: Region): Answer;
}

/** Why a command can be refused. Each is the id of a text in the core pack. */
export const DENIALS = [
  "unknown-actor",
  "unknown-action",
  "unknown-target",
  "unknown-option",
  "bad-argument",
  "not-offered",
  "stale-revision",
  "out-of-range",
  "unavailable",
  "reserved",
  "not-permitted",
  "cannot-pay",
  "not-enough",
] as const;

export type Denial = (typeof DENIALS)[number];

/** What a situation still lacks. It is resolved when that is nothing. */
export interface Lack {
  readonly good: string;
  readonly amount: number;
}

/** What `owner` could bring up, the most pressing first. It looks only at the two, never at the whole world. */
export type Topic = (owner: Entity, other: Entity | undefined, region: Region) => readonly Subject[];

export interface Mechanics {
  /** Numbers that tests compare. They change nothing. */
  readonly measures: Readonly<Record<string, Handler<number>>>;
  /** Changes, written through the region. One that answers with a denial refuses the whole command. */
  readonly effects: Readonly<Record<string, Handler<Denial | undefined>>>;
  readonly objectives: Readonly<Record<string, Handler<Lack>>>;
  readonly topics: Readonly<Record<string, Topic>>;
}

export function handler<F extends Fields, Answer>(
  fields: F,
  run: (args: Read<F>, scene: Scene, region: Region) => Answer,
  check?: Handler<Answer>["check"],
): Handler<Answer> {
  return { fields, run, check };
}

export function call<Answer>(
  table: Readonly<Record<string, Handler<Answer>>>,
  { handler: name, args }: Call,
  scene: Scene,
  region: Region,
): Answer {
  return (table[name] as Handler<Answer>).run(args as never, scene, region);
}

export function measure(test: Test, scene: Scene, region: Region): number {
  return call(region.catalog.mechanics.measures, test, scene, region);
}

export function passes(tests: readonly Test[], scene: Scene, region: Region): boolean {
  for (let index = 0; index < tests.length; index++) {
    const test = tests[index] as Test;
    if (!compares(measure(test, scene, region), test.cmp, test.value)) return false;
  }
  return true;
}

/** Applies effects in order, up to the first that is denied. */
export function applyEffects(effects: readonly Call[], scene: Scene, region: Region): Denial | undefined {
  for (let index = 0; index < effects.length; index++) {
    const denial = call(region.catalog.mechanics.effects, effects[index] as Call, scene, region);
    if (denial) return denial;
  }
  return undefined;
}

/** Applies effects that follow from something that has happened. One that is denied is left out, and no more. */
export function applyConsequences(effects: readonly Call[], scene: Scene, region: Region): void {
  for (const effect of effects) {
    const mark = region.top;
    if (call(region.catalog.mechanics.effects, effect, { ...scene }, region)) region.revert(mark);
  }
}
