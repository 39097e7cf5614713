import { type RollRecord, ringLast, type State } from "../../kernel/state.ts";
import type { Dict, Value } from "../../kernel/value.ts";
import type { Session } from "../../play/session.ts";
import type { Cell, Cells } from "./cells.ts";
import type { Place, Places, Stop } from "./places.ts";
import { Slices } from "./slices.ts";
import { grown, Numbering, StateTable } from "./state-table.ts";

/** Whole numbers from 0 to this are their own code, doubled. All other values are numbered as they turn up. */
const LARGEST_PLAIN = 2 ** 29;

/** Moves states between a session and the table that holds them all. */
export class Store {
  readonly table = new StateTable();
  /** The place of the state that the session holds. */
  current: Stop;
  readonly slices: Slices;
  private codes = new Int32Array(64);
  /** A place, how many numbers follow, and then pairs of a position in `codes` and a code. */
  private change = new Int32Array(64);
  private readonly values = new Numbering<Value | undefined>();
  private readonly rolls = new Numbering<RollRecord | undefined>();
  private readonly state: State;
  /** Counts the states loaded and the steps run. A cell that bears the number of one was kept in it, or written by it. */
  private loaded = 0;
  private step = 0;

  constructor(
    private readonly session: Session,
    private readonly places: Places,
    private readonly cells: Cells,
  ) {
    this.state = session.state;
    this.current = places.start;
    this.slices = new Slices(session);
    // A forgotten stat must still be there, or a campaign's next module would roll it again.
    for (const { table, key } of session.program.ruleset.stats) this.state[table][key] = 0;
  }

  placeOf(id: number): Place {
    return this.places.all[this.table.first(id)] as Place;
  }

  /** Numbers that stand for a state's place, and for each of its values at that place. */
  featuresOf(id: number): number[] {
    const place = this.placeOf(id);
    const cells = "cells" in place ? place.cells : [];
    return [
      place.id,
      ...cells.map((_, index) => (Math.imul(place.id * 4099 + index + 1, 0x9e3779b1) + this.table.next()) >> 0),
    ];
  }

  /** The id of a state that is nothing but its place. */
  bare(place: Place): number {
    this.codes[0] = this.change[0] = place.id;
    this.change[1] = 0;
    return this.table.intern(this.codes, 1);
  }

  /** Says that a step is about to be run from the loaded state. */
  beginStep(): void {
    this.step++;
  }

  /** Whether a cell is part of the loaded state, and the step under way has not written to it. */
  isAsLoaded(cell: Cell): boolean {
    return cell.loaded === this.loaded && cell.written !== this.step;
  }

  /** The id of the session's state, as far as it matters at `stop`. */
  save(stop: Stop): number {
    const { cells } = stop;
    const { state } = this.session;
    const { slices } = this;
    const most = cells.length + slices.ids.length + 2;
    if (most > this.codes.length) this.codes = grown(this.codes, most);
    if (2 * most > this.change.length) this.change = grown(this.change, 2 * most);
    const { codes, change } = this;
    // A new module has a new state altogether.
    const anew = state !== this.state;
    let length = 1;
    let changed = 2;
    for (; length <= cells.length; length++) {
      const cell = cells[length - 1] as Cell;
      if (anew || !this.isAsLoaded(cell)) {
        change[changed++] = length;
        change[changed++] = codes[length] = this.codeOf(cell, state);
      } else codes[length] = cell.code;
    }
    if (stop.lastRoll) {
      change[changed++] = length;
      change[changed++] = codes[length++] = this.rolls.of(ringLast(state.rolls));
    }
    change[0] = codes[0] = stop.id;
    change[1] = changed - 2;
    if (slices.ids.length > 0) slices.save(codes, length);
    return this.table.intern(codes, length + slices.ids.length);
  }

  /** The id in `changes` of what set the state that was last saved apart from the loaded one. Slices are left out. */
  lastChange(changes: StateTable): number {
    return changes.intern(this.change, (this.change[1] as number) + 2);
  }

  /** The id of the state that such a change makes of the loaded one. */
  changedBy(changes: StateTable, id: number): number {
    const place = this.places.all[changes.first(id)] as Place;
    if (!("cells" in place)) return this.bare(place);
    const { codes } = this;
    const { cells } = place;
    codes[0] = place.id;
    for (let index = 0; index < cells.length; index++) codes[index + 1] = (cells[index] as Cell).code;
    for (let left = changes.next(); left > 0; left -= 2) codes[changes.next()] = changes.next();
    return this.table.intern(codes, cells.length + (place.lastRoll ? 2 : 1));
  }

  /** Puts the session into a stored state from which play goes on. */
  load(id: number): Stop {
    const { session, state, table, current } = this;
    const stop = this.placeOf(id) as Stop;
    if (stop !== current) {
      state.passage = stop.passage;
      state.fight = stop.fight;
      state.stack = stop.stack;
      session.module = stop.setting.module;
      session.longTerm = stop.setting.longTerm;
      this.current = stop;
    }
    session.refresh();
    const before = this.loaded++;
    const { cells } = stop;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as Cell;
      const code = table.next();
      const same = cell.loaded === before && cell.code === code;
      cell.loaded = this.loaded;
      cell.code = code;
      if (same) continue;
      (state[cell.table] as Dict<Value>)[cell.key] = code & 1 ? this.values.values[code >> 1] : code >> 1;
    }
    if (stop.cells !== current.cells) {
      for (const cell of current.cells)
        if (cell.loaded === before) (state[cell.table] as Dict<Value>)[cell.key] = cell.blank;
    }
    if (stop.kind === "start") return stop;
    if (stop.lastRoll) this.cells.lastRoll.code = table.next();
    const roll = stop.lastRoll ? this.rolls.values[this.cells.lastRoll.code] : undefined;
    state.rolls.count = roll === undefined ? 0 : 1;
    if (roll !== undefined) state.rolls.items[0] = roll;
    for (let index = 0; index < this.slices.ids.length; index++) this.slices.load(index, table.next());
    return stop;
  }

  /** Hears of each write before the next `save`. */
  noteWrite(target: object, key: unknown): void {
    const { state } = this;
    if (typeof key !== "string" || target === state || target === state.history || target === state.rolls) return;
    // A system writes through a proxy, which does not say whose it is.
    const unsure = this.session.program.systems.length > 0;
    for (let cell = this.cells.byKey.get(key); cell !== undefined; cell = cell.namesake)
      if (unsure || target === state[cell.table]) cell.written = this.step;
  }

  private codeOf(cell: Cell, state: State): number {
    let value = state[cell.table][cell.key] ?? cell.blank;
    if (typeof value === "number") {
      value = Math.max(cell.floor, Math.min(cell.ceiling, value));
      if (value >= 0 && value <= LARGEST_PLAIN && (value | 0) === value) return value * 2;
    }
    return this.values.of(value) * 2 + 1;
  }
}
