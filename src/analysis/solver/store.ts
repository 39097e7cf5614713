import { canonicalJson } from "../../kernel/hash.ts";
import { type RollRecord, ringLast, type State } from "../../kernel/state.ts";
import type { System } from "../../kernel/system.ts";
import type { Dict, Value } from "../../kernel/value.ts";
import type { Session } from "../../play/session.ts";
import { fillSystems } from "../../save/fit.ts";
import type { Cell } from "./cells.ts";
import type { Place, Places, Stop } from "./places.ts";
import { grown, Numbering, StateTable } from "./state-table.ts";

/** Whole numbers from 0 to this are their own code, doubled. All other values are numbered as they turn up. */
const LARGEST_PLAIN = 2 ** 29;

/** Moves states between a session and the table that holds them all. */
export class Store {
  readonly table = new StateTable();
  /** The place of the state that the session holds. */
  current: Stop;
  /** Roughly the bytes that the systems' slices take. */
  sliceSize = 0;
  private codes = new Int32Array(64);
  private readonly values = new Numbering<Value | undefined>();
  private readonly rolls = new Numbering<RollRecord | undefined>();
  private readonly slices = new Numbering<string>();
  private readonly systems: readonly System[];
  /** The number of the slice that each system now holds. */
  private readonly held: number[];
  private readonly state: State;

  constructor(
    private readonly session: Session,
    private readonly places: Places,
  ) {
    this.state = session.state;
    this.current = places.start;
    this.systems = session.program.systems.filter(({ cosmetic }) => !cosmetic);
    this.held = this.systems.map(() => -1);
    fillSystems(this.state, session.program.systems, {});
    for (const value of [undefined, false, true]) this.values.of(value);
  }

  placeOf(id: number): Place {
    return this.places.all[this.table.first(id)] as Place;
  }

  /** The id of a state that is nothing but its place. */
  bare(place: Place): number {
    this.codes[0] = place.id;
    return this.table.intern(this.codes, 1);
  }

  /** The id of the session's state, as far as it matters at `stop`. */
  save(stop: Stop): number {
    const { cells } = stop;
    const { state } = this.session;
    const { systems } = this;
    const most = cells.length + systems.length + 2;
    if (most > this.codes.length) this.codes = grown(this.codes, most);
    const { codes } = this;
    let length = 0;
    codes[length++] = stop.id;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as Cell;
      let value = state[cell.table][cell.key] ?? cell.blank;
      if (typeof value === "number") {
        if (value > cell.ceiling) value = cell.ceiling;
        else if (value < cell.floor) value = cell.floor;
        const plain = value >= 0 && value <= LARGEST_PLAIN && (value | 0) === value;
        codes[length++] = plain ? value * 2 : this.values.of(value) * 2 + 1;
      } else
        codes[length++] =
          value === undefined ? 1 : value === false ? 3 : value === true ? 5 : this.values.of(value) * 2 + 1;
    }
    if (stop.lastRoll) codes[length++] = this.rolls.of(ringLast(state.rolls));
    for (const { id } of systems) {
      const text = canonicalJson([state.systems[id]]);
      const known = this.slices.values.length;
      codes[length++] = this.slices.of(text);
      if (this.slices.values.length > known) this.sliceSize += text.length + 64;
    }
    return this.table.intern(codes, length);
  }

  /** Puts the session into a stored state from which play goes on. */
  load(id: number): Stop {
    const { session, state, table, current } = this;
    const stop = this.placeOf(id) as Stop;
    if (stop !== current) {
      if (stop.cells !== current.cells) for (const cell of current.cells) state[cell.table][cell.key] = undefined;
      state.passage = stop.passage;
      state.fight = stop.fight;
      state.stack = stop.stack;
      session.module = stop.setting.module;
      session.longTerm = stop.setting.longTerm;
      this.current = stop;
    }
    session.refresh();
    if (stop.kind === "start") return stop;
    const { cells } = stop;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as Cell;
      const code = table.next();
      (state[cell.table] as Dict<Value>)[cell.key] = code & 1 ? this.values.values[code >> 1] : code >> 1;
    }
    const roll = stop.lastRoll ? this.rolls.values[table.next()] : undefined;
    state.rolls.count = roll === undefined ? 0 : 1;
    if (roll !== undefined) state.rolls.items[0] = roll;
    for (let index = 0; index < this.systems.length; index++) {
      const slice = table.next();
      if (slice === this.held[index]) continue;
      this.held[index] = slice;
      state.systems[(this.systems[index] as System).id] = JSON.parse(this.slices.values[slice] as string)[0];
    }
    return stop;
  }
}
