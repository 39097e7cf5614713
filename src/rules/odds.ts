import { type Dice, faceValue, keptCount } from "../kernel/dice.ts";
import { MAX_EXPLOSIONS } from "../kernel/limits.ts";
import type { Machine } from "../kernel/machine.ts";
import type { Resolver } from "./resolve.ts";
import type { DiceTerm, Roll, RollBand } from "./roll.ts";

/** Past this many products, exact odds are declined instead of taking seconds. */
const MOST_WORK = 2_000_000;

/** A crit's face before any die that counts has been seen. */
export const UNSEEN = -1;

/** The chance of a sum, together with the face that all the dice that count for a crit show (0 when they differ). */
export interface Chance {
  readonly sum: number;
  readonly face: number;
  chance: number;
}

class TooMuchWork {}

/** Adds chances up by sum and face. Only the faces that can crit are told apart, which keeps the table small. */
class Tally {
  private readonly cells = new Map<string, Chance>();

  constructor(private readonly budget: Budget) {}

  add(sum: number, face: number, chance: number): void {
    if (++this.budget.work > MOST_WORK) throw new TooMuchWork();
    const kept = face === UNSEEN || this.budget.faces.includes(face) ? face : 0;
    const cell = this.cells.get(`${sum} ${kept}`);
    if (cell) cell.chance += chance;
    else this.cells.set(`${sum} ${kept}`, { sum, face: kept, chance });
  }

  get all(): Chance[] {
    return [...this.cells.values()];
  }
}

interface Budget {
  work: number;
  readonly faces: readonly number[];
}

const NOTHING: readonly Chance[] = [{ sum: 0, face: UNSEEN, chance: 1 }];

export const together = (a: number, b: number): number => (a === UNSEEN ? b : b === UNSEEN || a === b ? a : 0);

function combine(left: readonly Chance[], right: readonly Chance[], budget: Budget): Chance[] {
  const tally = new Tally(budget);
  for (const a of left) for (const b of right) tally.add(a.sum + b.sum, together(a.face, b.face), a.chance * b.chance);
  return tally.all;
}

function oneDie(dice: Dice, budget: Budget): Chance[] {
  const { sides } = dice;
  const tally = new Tally(budget);
  const explosions = dice.explode ? MAX_EXPLOSIONS : 0;
  for (let exploded = 0; exploded <= explosions; exploded++) {
    for (let face = 1; face <= (exploded < explosions ? sides - 1 : sides); face++) {
      const sum = exploded * faceValue(dice, sides) + faceValue(dice, face);
      tally.add(sum, exploded > 0 ? sides : face, sides ** -(exploded + 1));
    }
  }
  return tally.all;
}

/** Goes through the faces from best to worst, deciding how many of the remaining dice show each. */
function keptDice(dice: Dice, budget: Budget): Chance[] {
  const keep = keptCount(dice);
  const done = new Tally(budget);
  let placed: (readonly Chance[])[] = [NOTHING];
  for (let left = dice.sides; left >= 1; left--) {
    const face = dice.keepHighest ? left : dice.sides + 1 - left;
    const next = Array.from({ length: keep }, () => new Tally(budget));
    placed.forEach((chances, used) => {
      const free = dice.count - used;
      for (let showing = 0, ways = 1; showing <= free; ways *= (free - showing) / ++showing) {
        const chance = ways * left ** -showing * (1 - 1 / left) ** (free - showing);
        const counted = Math.min(showing, keep - used);
        for (const so of chance > 0 ? chances : []) {
          const seen = counted > 0 ? together(so.face, face) : so.face;
          (next[used + showing] ?? done).add(so.sum + counted * faceValue(dice, face), seen, so.chance * chance);
        }
      }
    });
    placed = next.map((tally) => tally.all);
  }
  return done.all;
}

function termChances({ dice, negative, natural }: DiceTerm, budget: Budget): Chance[] {
  let chances = NOTHING;
  if (keptCount(dice) < dice.count) chances = keptDice(dice, budget);
  else {
    const die = oneDie(dice, budget);
    for (let rolled = 0; rolled < dice.count; rolled++) chances = combine(chances, die, budget);
  }
  return chances.map(({ sum, face, chance }) => ({
    sum: negative ? 0 - sum : sum,
    face: natural ? face : UNSEEN,
    chance,
  }));
}

/** The exact distribution of a sum of dice; nothing when there are too many to work through. */
export function distribution(
  terms: readonly DiceTerm[],
  critFaces: readonly number[] = [],
): readonly Chance[] | undefined {
  const budget = { work: 0, faces: critFaces };
  try {
    return terms.reduce((sum, term) => combine(sum, termChances(term, budget), budget), NOTHING);
  } catch (error) {
    if (error instanceof TooMuchWork) return undefined;
    throw error;
  }
}

const margins = new WeakMap<Roll, readonly Chance[] | undefined>();

/** A roll's own dice and then its opponent's, which count against it. */
export function marginTerms({ own, against }: Roll): DiceTerm[] {
  return [...own.dice, ...(against?.dice ?? []).map((term) => ({ ...term, negative: !term.negative, natural: false }))];
}

/** The distribution of a roll's own dice less its opponent's. */
export function diceMargins(roll: Roll): readonly Chance[] | undefined {
  if (!margins.has(roll)) {
    const critFaces = roll.crits.map(({ face }) => face);
    margins.set(roll, distribution(marginTerms(roll), critFaces));
  }
  return margins.get(roll);
}

/** The exact chance of each band, as the state stands. */
export function bandChances(resolver: Resolver, machine: Machine): Map<RollBand, number> | undefined {
  const dice = diceMargins(resolver.roll);
  if (!dice) return undefined;
  const lead = resolver.lead(machine);
  const chances = new Map(resolver.roll.bands.map((band) => [band, 0]));
  for (const { sum, face, chance } of dice) {
    const band = resolver.judge(sum + lead, resolver.crit(face));
    chances.set(band, (chances.get(band) as number) + chance);
  }
  return chances;
}
