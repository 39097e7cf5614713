import type { Expr } from "../kernel/expression/expr.ts";
import type { Ending } from "../kernel/state.ts";
import type { JsonObject, Value } from "../kernel/value.ts";
import type { Effect } from "../kernel/vocabulary/effects.ts";
import type { Label } from "../kernel/vocabulary/scope.ts";
import type { Text } from "../kernel/vocabulary/text.ts";
import type { Check, Outcome } from "../rules/check.ts";
import type { Move } from "../rules/move.ts";
import type { Route } from "../rules/route.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Aliases } from "./aliases.ts";
import type { Catalog } from "./catalog.ts";

/** What is needed of a map whose values may be decoded only when they are asked for. */
export interface Lookup<T> {
  has(key: string): boolean;
  get(key: string): T | undefined;
  keys(): Iterable<string>;
}

export interface Enemy {
  readonly name: Label;
  readonly figures: readonly (readonly [key: string, value: Expr])[];
  readonly extras?: JsonObject;
}

export interface Encounter {
  readonly enemies: readonly Enemy[];
  readonly win?: Outcome;
  readonly lose?: Outcome;
  /** Absent where there is no escape. */
  readonly escape?: Outcome;
}

/** Its fields stand in the order that they take effect. */
export interface Passage {
  readonly id: string;
  readonly title: Text;
  readonly text: Text;
  readonly onEnter: readonly Effect[];
  readonly ending?: Ending;
  /** The key of the translations of the ending's label. */
  readonly endingKey?: string;
  /** Where a `goto` effect of `onEnter` leads. */
  readonly divert?: string;
  readonly check?: Check;
  readonly encounter?: Encounter;
  readonly call?: string;
  readonly routes: readonly { readonly when?: Expr; readonly goto: string }[];
  readonly choices: readonly Move[];
  /** Its own `goto` or `return`, taken when no choice is open. */
  readonly exit?: Route;
  /** Play passes through it without showing it. */
  readonly silent?: boolean;
  /** Where a system may send play from here. Only maps and checks read this. */
  readonly leads?: readonly string[];
  readonly extras?: JsonObject;
}

export interface Trigger extends Outcome {
  readonly id: string;
  readonly when: Expr;
  readonly once?: boolean;
}

/** A checked story graph, as plain data. */
export interface Book {
  readonly id: string;
  readonly name: string;
  readonly start: string;
  readonly passages: Lookup<Passage>;
  readonly sheet?: Sheet;
  /** Starting values, with items among the variables. */
  readonly vars: readonly (readonly [string, number])[];
  readonly flags: readonly (readonly [string, Value])[];
  readonly catalog?: Catalog;
  readonly actions: readonly Move[];
  readonly triggers: readonly Trigger[];
  readonly aliases: Aliases;
  readonly undo: boolean;
  readonly extras?: JsonObject;
}
