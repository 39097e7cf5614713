// The whole state of a world: ids and primitives only. Names, prose and balance stay with the definitions.
import type { DiceState } from "../../kernel/random.ts";
import type { Dict } from "../../kernel/value.ts";

export const WORLD_VERSION = 1;
export const DAY = 24;
export const YEAR_DAYS = 365;

export const dayOf = (hour: number): number => Math.floor(hour / DAY) + 1;

/** Time is counted in hours. Whatever has work ahead holds its one job itself; the calendar only points to it. */
interface Scheduled {
  due: number;
  /** Jobs of one hour run in the order of their tickets. Zero while there is no job. */
  ticket: number;
}

interface Holder extends Scheduled {
  readonly id: string;
  /** The settlement that it is in; empty on the road, and for a polity. */
  at: string;
  /** Rises whenever it is acted on or its stock changes. */
  revision: number;
  readonly stock: Dict<number>;
  hold: { readonly by: string; readonly until: number } | null;
}

export interface Trip {
  readonly from: string;
  readonly to: string;
  readonly departs: number;
  readonly arrives: number;
}

export interface Knowledge {
  readonly fact: number;
  /** Who told it; empty for what was witnessed. */
  readonly from: string;
}

export interface Regard {
  readonly of: string;
  readonly value: number;
  /** The fact that last changed it. */
  readonly fact: number;
}

export interface Person extends Holder {
  readonly family: "people";
  readonly role: string;
  readonly home: string;
  /** For someone who stepped out of a cohort: which one, and which of the `names` they go by. */
  readonly cohort: string;
  readonly name: string;
  readonly group: string;
  pinned: boolean;
  trip: Trip | null;
  /** Oldest first. */
  knows: readonly Knowledge[];
  /** The latest fact forgotten. Hearing of an earlier one again moves nobody a second time. */
  forgot: number;
  regards: readonly Regard[];
  commitments: readonly number[];
  /** What is said only once and has been. */
  said: readonly Said[];
}

export interface Site extends Holder {
  readonly family: "sites";
  readonly type: string;
  health: number;
}

export interface Group extends Holder {
  readonly family: "groups";
  readonly home: string;
  readonly crew: Dict<number>;
  trip: Trip | null;
  /** The stop that it is at or making for. */
  stop: number;
}

export interface Rollup {
  readonly year: number;
  readonly type: string;
  readonly count: number;
  readonly amount: number;
}

export interface Settlement extends Holder {
  readonly family: "settlements";
  rank: string;
  polity: string;
  loyalty: number;
  readonly cohorts: Dict<number>;
  /** How many days running its people have gone short of food. */
  hunger: number;
  /** The open ones. */
  situations: readonly number[];
  history: readonly Rollup[];
}

export interface Polity extends Holder {
  readonly family: "polities";
}

export type Entity = Person | Site | Group | Settlement | Polity;

/** The role of a person, the type of a site or the rank of a settlement. */
export function typeOf(entity: Entity | undefined): string {
  if (entity?.family === "people") return entity.role;
  return entity?.family === "sites" ? entity.type : entity?.family === "settlements" ? entity.rank : "";
}

export interface Fact extends Scheduled {
  readonly family: "facts";
  readonly id: number;
  readonly type: string;
  readonly hour: number;
  readonly place: string;
  readonly actor: string;
  readonly target: string;
  readonly good: string;
  readonly amount: number;
  /** The kind of situation that it concerns, if any. */
  readonly about: string;
  readonly causes: readonly number[];
}

export interface Situation extends Scheduled {
  readonly family: "situations";
  readonly id: number;
  readonly type: string;
  readonly place: string;
  status: "open" | "resolved" | "superseded" | "lapsed";
  readonly evidence: number;
  /** What its opening tests measured. */
  readonly measured: readonly number[];
  /** The fact of its end; zero while it is open. */
  outcome: number;
  commitments: readonly number[];
}

export const OUTCOMES = ["resolved", "superseded", "released", "failed"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Commitment extends Scheduled {
  readonly family: "commitments";
  readonly id: number;
  readonly situation: number;
  readonly by: string;
  readonly to: string;
  status: "active" | Outcome;
  readonly made: number;
  outcome: number;
  /** What was lacking when the promise was made, and how much of it its maker has since made good. */
  readonly owed: number;
  helped: number;
}

export type Job = Entity | Fact | Situation | Commitment;

/** All that the journal holds: the rest is read from the situation. */
export interface JournalEntry {
  readonly situation: number;
  readonly found: number;
  readonly tracked: boolean;
}

/** What is being talked about, by id; zero for none. */
export interface Subject {
  readonly fact: number;
  readonly situation: number;
  readonly commitment: number;
}

export interface Said extends Subject {
  readonly intent: string;
}

export interface Talk {
  readonly with: string;
  /** The last is the line in hand. */
  readonly said: readonly Said[];
}

/** Where goods and people came from and went, so that totals can be accounted for. */
export interface Ledger {
  readonly made: Dict<number>;
  readonly used: Dict<number>;
  /** The people whom the packs brought into the world. */
  founded: number;
  born: number;
  died: number;
}

export interface WorldState {
  readonly version: number;
  readonly world: string;
  now: number;
  /** The hour that time has been asked to reach. It is ahead of `now` only while work is deferred. */
  horizon: number;
  dice: DiceState;
  tickets: number;
  /** The last number given to a fact, a situation, a commitment or an entity that the world made. */
  serial: number;
  readonly entities: Dict<Entity>;
  /** Authored people who have gone back into their cohorts. */
  readonly merged: Dict<true>;
  readonly facts: Dict<Fact>;
  readonly situations: Dict<Situation>;
  readonly commitments: Dict<Commitment>;
  journal: readonly JournalEntry[];
  talk: Talk | null;
  readonly ledger: Ledger;
}
