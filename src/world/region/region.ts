import { Journal } from "../../kernel/journal.ts";
import { SeededDice } from "../../kernel/random.ts";
import { type Dict, dict } from "../../kernel/value.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { Calendar } from "../schedule/calendar.ts";
import type { Entity, Fact, Group, Person, Settlement, Site, Situation, WorldState } from "./records.ts";

/** Who and what is in one settlement, each in the order of their ids. Targets are found only through this. */
export interface Context {
  people: readonly Person[];
  sites: readonly Site[];
  groups: readonly Group[];
  /** The named people who call it home, wherever they are. */
  residents: readonly Person[];
}

/** A set of facts. Keys that are whole numbers are listed in rising order, whenever they were added. */
export type FactSet = Dict<Fact>;

/** Something for a presenter to show, named by the id of a cue. */
export interface Cue {
  readonly id: string;
  readonly place: string;
  readonly actor: string;
  readonly target: string;
}

/**
 * A world's state with its indexes. The indexes follow from the state and are never saved, but they are written
 * through the journal like it, so that a refusal or an undo takes both back.
 */
export class Region extends Journal {
  readonly calendar = new Calendar(this);
  readonly contexts: Dict<Context> = dict();
  readonly members: Dict<readonly Person[]> = dict();
  readonly factsAt: Dict<FactSet> = dict();
  readonly factsOfType: Dict<FactSet> = dict();
  /** The facts that name a person, a site or a group. */
  readonly factsNaming: Dict<FactSet> = dict();
  /** How many records cite each fact. */
  readonly citations: Dict<number> = dict();
  /** The open situation that each fact is the evidence of. */
  readonly evidenceOf: Dict<Situation> = dict();
  /** The places that a presenter is showing. This decides which cues are kept, and nothing else. */
  onScreen: ReadonlySet<string> = new Set();
  cues: Cue[] = [];
  private readonly dice = new SeededDice();

  constructor(
    readonly catalog: Catalog,
    readonly state: WorldState,
  ) {
    super();
  }

  get player(): Person | undefined {
    return this.state.entities[this.catalog.definitions.player] as Person | undefined;
  }

  /** For an id that a record holds. */
  settlement(id: string): Settlement {
    return this.state.entities[id] as Settlement;
  }

  context(place: string): Context {
    return this.contexts[place] as Context;
  }

  roll(sides: number): number {
    return sides < 2 ? 1 : this.dice.roll(sides, this);
  }

  nextSerial(): number {
    this.set(this.state, "serial", this.state.serial + 1);
    return this.state.serial;
  }

  /** Removes the key too, or tables keyed by serial numbers would grow for ever. */
  drop(table: Dict<unknown>, key: string | number): void {
    this.set(table, key as string, undefined);
    delete table[key];
  }

  /** Adds to a count. A count of zero is not stored, so that equal worlds are equal data. */
  add(table: Dict<number>, key: string | number, change: number): void {
    const sum = (table[key] ?? 0) + change;
    if (sum === 0) this.drop(table, key);
    else this.set(table, key as string, sum);
  }

  touch(entity: Entity): void {
    this.set(entity, "revision", entity.revision + 1);
  }

  cue(id: string | undefined, place: string, actor: string, target: string): void {
    if (id !== undefined && this.onScreen.has(place)) this.cues.push({ id, place, actor, target });
  }
}
