import { type Dice, formatDice } from "../../kernel/dice.ts";
import { Fault } from "../../kernel/fault.ts";
import { MAX_DICE, MAX_EXPLOSIONS, MAX_SIDES } from "../../kernel/limits.ts";
import type { Machine } from "../../kernel/machine.ts";
import type { DiceSource } from "../../kernel/random.ts";
import type { RollRecord } from "../../kernel/state.ts";
import { diceMargins, distribution, marginTerms } from "../../rules/odds.ts";
import type { Resolver } from "../../rules/resolve.ts";
import type { DiceTerm } from "../../rules/roll.ts";
import { facesFor } from "./faces.ts";

/** A system that rolls until it likes the result would otherwise never come back. */
const MOST_DRAWS = 200;

/** Adding dice to a modifier beyond this could overflow, which the odds of the bands would not show. */
const SAFE_LEAD = Number.MAX_SAFE_INTEGER - MAX_DICE * MAX_SIDES * (MAX_EXPLOSIONS + 1);

const BLANK_RECORD: RollRecord = {
  rule: "",
  label: "",
  dice: "",
  faces: [],
  sum: 0,
  modifier: 0,
  modifiers: [],
  total: 0,
  target: null,
  targets: [],
  compare: "meet-or-beat",
  success: false,
  crit: "",
  band: "",
  band_label: "",
};

interface Option<T> {
  readonly value: T;
  chance: number;
}

const termOf = (dice: Dice): DiceTerm[] => [{ dice, negative: false, natural: false }];

/** Adds up the chances of the values that have the same class. The first of each stands for the rest. */
function merged<T>(options: readonly Option<T>[], classOf: (value: T) => unknown): Option<T>[] {
  const classes = new Map<unknown, Option<T>>();
  for (const { value, chance } of options) {
    const known = classes.get(classOf(value));
    if (known) known.chance += chance;
    else classes.set(classOf(value), { value, chance });
  }
  return [...classes.values()];
}

/**
 * Dice that give every result in turn. A step is run again and again, each time with the next combination, like an
 * odometer that learns how many wheels it has by being turned.
 */
export class EveryRoll implements DiceSource {
  /** The chance of this run's results. */
  chance = 1;
  /** In how many ways the draws of this run could have gone. */
  spread = 1;
  /** Set when this run needed more dice than can be worked through. */
  overrun = false;
  /** While this is set, faces that give each result are added to it. */
  thrown: { readonly total: number; readonly faces: readonly number[] }[] | undefined = undefined;
  private readonly picks: number[] = [];
  private readonly counts: number[] = [];
  private depth = 0;
  private fixed = 0;
  private readonly totals = new WeakMap<Dice, Option<number>[]>();
  private readonly notations = new Map<string, Option<number>[]>();
  private readonly bands = new Map<Resolver, Map<number, Option<RollRecord>[]>>();
  private readonly records = new Map<string, RollRecord>();

  /** `crits` says whether anything can tell a crit from another roll in the same band. */
  constructor(private readonly crits: boolean) {}

  /** Goes back to the first combination. */
  reset(): void {
    this.fixed = 0;
    this.rewind();
  }

  /** Goes back to the start of the combination just run. */
  rewind(): void {
    this.depth = 0;
    this.chance = this.spread = 1;
    this.overrun = false;
  }

  /** Moves on to the next combination, if there is one. */
  next(): boolean {
    const { picks, counts } = this;
    let { depth } = this;
    while (depth > 0 && ++(picks[depth - 1] as number) === counts[depth - 1]) depth--;
    this.fixed = depth;
    this.rewind();
    return depth > 0;
  }

  /** From now on, the totals of these dice that have the same class are one result. */
  merge(dice: Dice, classOf: (total: number) => unknown): void {
    const options = this.totalsOf(dice);
    if (options) this.totals.set(dice, merged(options, classOf));
  }

  roll(sides: number): number {
    const face = this.pick(sides) + 1;
    this.chance /= sides;
    this.thrown?.push({ total: face, faces: [face] });
    return face;
  }

  total(dice: Dice): number {
    const total = this.draw(this.totals.get(dice) ?? this.totalsOf(dice));
    this.thrown?.push({ total, faces: facesFor(termOf(dice), [], (sum) => sum === total) });
    return total;
  }

  /** Stands in for a check. Its record holds only what conditions can ask about. */
  check(resolver: Resolver, machine: Machine): RollRecord {
    const before = this.thrown?.length;
    const lead = resolver.lead(machine);
    const record = this.draw(this.bands.get(resolver)?.get(lead) ?? this.bandsOf(resolver, lead));
    if (before !== undefined)
      this.throwFor(resolver, machine, before, (sum, face) => this.judge(resolver, sum + lead, face) === record);
    return record;
  }

  /** Lets the real resolver take the faces, because dice among its modifiers come between those of the two sides. */
  private throwFor(
    resolver: Resolver,
    machine: Machine,
    from: number,
    wanted: (sum: number, face: number) => boolean,
  ): void {
    const { thrown = [] } = this;
    const { roll } = resolver;
    const modifiers = thrown.splice(from);
    const faces = facesFor(
      marginTerms(roll),
      roll.crits.map(({ face }) => face),
      wanted,
    );
    const own = faces.map((face) => ({ total: face, faces: [face] }));
    const take = (list: typeof thrown) => (): number => {
      const next = list.shift() as (typeof thrown)[0];
      thrown.push(next);
      return next.total;
    };
    machine.dice = { roll: take(own), total: take(modifiers) };
    resolver.resolve(machine);
    machine.dice = this;
  }

  private pick(count: number): number {
    if (this.depth === MOST_DRAWS) this.giveUp();
    const at = this.depth++;
    if (at >= this.fixed) {
      this.picks[at] = 0;
      this.counts[at] = count;
    }
    this.spread *= count;
    return this.picks[at] as number;
  }

  private draw<T>(options: readonly Option<T>[] | undefined): T {
    if (options === undefined) this.giveUp();
    const option = options[options.length === 1 ? 0 : this.pick(options.length)] as Option<T>;
    this.chance *= option.chance;
    return option.value;
  }

  private giveUp(): never {
    this.overrun = true;
    throw new Fault("refused", "too many dice.");
  }

  private totalsOf(dice: Dice): Option<number>[] | undefined {
    const notation = formatDice(dice);
    const options =
      this.notations.get(notation) ?? distribution(termOf(dice))?.map(({ sum, chance }) => ({ value: sum, chance }));
    if (options) {
      this.notations.set(notation, options);
      this.totals.set(dice, options);
    }
    return options;
  }

  private judge(resolver: Resolver, margin: number, face: number): RollRecord {
    const crit = resolver.crit(face);
    const { id, canonical } = resolver.judge(margin, crit);
    const told = { band: id, canonical_band: canonical, crit: this.crits ? crit : "" } as const;
    const name = JSON.stringify(told);
    if (!this.records.has(name)) this.records.set(name, { ...BLANK_RECORD, ...told });
    return this.records.get(name) as RollRecord;
  }

  private bandsOf(resolver: Resolver, lead: number): Option<RollRecord>[] | undefined {
    const margins = Math.abs(lead) < SAFE_LEAD ? diceMargins(resolver.roll) : undefined;
    if (!margins) return undefined;
    const judged = margins.map(({ sum, face, chance }) => ({ value: this.judge(resolver, sum + lead, face), chance }));
    const options = merged(judged, (record) => record);
    this.bands.set(resolver, (this.bands.get(resolver) ?? new Map()).set(lead, options));
    return options;
  }
}
