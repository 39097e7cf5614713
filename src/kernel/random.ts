import tychei from "seedrandom/lib/tychei.js";
import type { Dice } from "./dice.ts";
import { Fault } from "./fault.ts";
import type { Sha256 } from "./hash.ts";
import type { Journal } from "./journal.ts";
import type { Machine } from "./machine.ts";

export type Seed = number | string;

/** The generator's four words. A new object stands for each position, so the journal can put the old one back. */
export interface DiceState {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
}

/** For a state that will not be rolled on. */
export const NO_DICE: DiceState = { a: 0, b: 0, c: 0, d: 0 };

export interface DiceSource {
  roll(sides: number, machine: Machine): number;
  /** Stands in for a whole term, where only what it comes to matters. */
  total?(dice: Dice): number;
}

/** A host's dice: a face from 1 to `sides`, or nothing to let the seed roll this one. */
export type FaceSupplier = (sides: number) => number | undefined;

const WORD = 2 ** 32;

export function diceFromHex(hex: string): DiceState {
  const word = (index: number): number => Number.parseInt(hex.slice(index * 8, index * 8 + 8), 16) | 0;
  return { a: word(0), b: word(1), c: word(2), d: word(3) };
}

export function diceToHex({ a, b, c, d }: DiceState): string {
  return [a, b, c, d].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** Hashing first keeps the dice of neighbouring seeds unrelated. */
export function diceFromSeed(seed: Seed, sha256: Sha256): DiceState {
  return diceFromHex(sha256(String(seed)));
}

export class SeededDice implements DiceSource {
  private generator: ReturnType<typeof tychei> | undefined;
  private position: DiceState | undefined;

  roll(sides: number, machine: Journal & { readonly state: { dice: DiceState } }): number {
    const state = machine.state;
    if (this.generator === undefined || this.position !== state.dice)
      this.generator = tychei("", { state: state.dice });
    const generator = this.generator;
    // Draws from the last, incomplete run of faces are thrown away, or low faces would be likelier.
    const usable = WORD - (WORD % sides);
    let draw = generator.int32() >>> 0;
    while (draw >= usable) draw = generator.int32() >>> 0;
    this.position = generator.state();
    machine.set(state, "dice", this.position);
    return (draw % sides) + 1;
  }
}

interface Drawn {
  readonly sides: number;
  readonly face: number;
  next?: Drawn;
}

/** Dice from the host. Faces drawn by a refused or undone command are used again, so neither is a way to reroll. */
export class SuppliedDice implements DiceSource {
  last: Drawn = { sides: 0, face: 0 };
  private readonly seeded = new SeededDice();

  constructor(private readonly supply: FaceSupplier) {}

  roll(sides: number, machine: Machine): number {
    if (this.last.next?.sides !== sides) {
      const face = this.supply(sides) ?? undefined;
      if (face === undefined) return this.seeded.roll(sides, machine);
      if (!Number.isInteger(face) || face < 1 || face > sides) {
        throw new Fault("bad-die", `a die with ${sides} sides cannot show ${face}.`);
      }
      this.last.next = { sides, face };
    }
    machine.set(this as SuppliedDice, "last", this.last.next);
    return this.last.face;
  }

  /** The faces supplied since `last` was `mark`. */
  since(mark: Drawn): number[] {
    const faces: number[] = [];
    for (let drawn = mark; drawn !== this.last && drawn.next; drawn = drawn.next) faces.push(drawn.next.face);
    return faces;
  }
}
