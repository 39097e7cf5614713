import { type Evaluator, type Linker, linkNumber } from "../kernel/expression/evaluate.ts";
import { type Expr, leaves } from "../kernel/expression/expr.ts";
import type { Machine } from "../kernel/machine.ts";
import type { RollRecord } from "../kernel/state.ts";
import { freeze } from "../kernel/value.ts";
import { Resolver } from "./resolve.ts";
import { type NamedTerm, type Roll, termsOf } from "./roll.ts";

/** A key has one digit for each die and each number that the roll reads, which may be from -32 to 31. */
const SPAN = 64;
const MOST_KEYS = 2 ** 31;
const MOST_RECORDS = 4_096;

/**
 * The same faces and the same numbers give the same record, so each is worked out once. Under an interpreter that
 * is most of what a check costs.
 */
class MemoResolver extends Resolver {
  private readonly amounts: readonly Evaluator<number>[];
  private readonly records: Record<number, RollRecord | undefined> = {};
  private room = MOST_RECORDS;

  constructor(
    roll: Roll,
    linker: Linker,
    private readonly sides: readonly number[],
  ) {
    super(roll, linker);
    this.amounts = varyingTerms(roll).map(({ value }) => linkNumber(value, linker));
  }

  override resolve(machine: Machine): RollRecord {
    const amounts = this.amounts;
    const sides = this.sides;
    let key = 0;
    for (let index = amounts.length; index > 0; ) {
      const amount = (amounts[--index] as Evaluator<number>)(machine);
      const digit = (amount + SPAN / 2) & (SPAN - 1);
      if (digit - SPAN / 2 !== amount) return super.resolve(machine);
      key = key * SPAN + digit;
    }
    for (let index = 0; index < sides.length; index++) {
      const size = sides[index] as number;
      key = key * size + machine.dice.roll(size, machine) - 1;
    }
    return this.records[key] ?? this.workOut(key, machine);
  }

  private workOut(key: number, machine: Machine): RollRecord {
    const faces: number[] = [];
    this.sides.reduceRight((rest, size) => {
      faces.push((rest % size) + 1);
      return Math.floor(rest / size);
    }, key);
    const { dice } = machine;
    machine.dice = { roll: () => faces.pop() as number };
    try {
      const record = super.resolve(machine);
      if (this.room-- > 0) this.records[key] = freeze(record);
      return record;
    } finally {
      machine.dice = dice;
    }
  }
}

function varyingTerms(roll: Roll): NamedTerm[] {
  return termsOf(roll).filter(({ value }) => value.op !== "const");
}

/** An enemy's figure may stand for dice, which must not be rolled twice. */
function onlyReads(expr: Expr, linker: Linker): boolean {
  return leaves(expr).every((leaf) =>
    leaf.op === "slot"
      ? onlyReads(linker.slots?.[leaf.name] as Expr, linker)
      : leaf.op === "get" || leaf.op === "const",
  );
}

export function resolverOf(roll: Roll, linker: Linker): Resolver {
  const terms = [...roll.own.dice, ...(roll.against?.dice ?? [])].map(({ dice }) => dice);
  const sides = terms.flatMap((dice) => Array<number>(dice.count).fill(dice.sides));
  const keys = sides.reduce((product, size) => product * size, SPAN ** varyingTerms(roll).length);
  const fits =
    keys <= MOST_KEYS &&
    !terms.some(({ explode }) => explode) &&
    varyingTerms(roll).every(({ value }) => onlyReads(value, linker));
  return fits ? new MemoResolver(roll, linker, sides) : new Resolver(roll, linker);
}
