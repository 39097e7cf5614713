import { rollDice } from "../kernel/dice.ts";
import { checked, type Evaluator, type Linker, linkNumber } from "../kernel/expression/evaluate.ts";
import type { Machine } from "../kernel/machine.ts";
import type { CritResult, RollRecord, Term } from "../kernel/state.ts";
import { abilityMod, type DiceTerm, type NamedTerm, type Roll, type RollBand } from "./roll.ts";

type TermReader = (machine: Machine) => Term;

function linkTerm({ name, value, negative, abilityMod: isScore }: NamedTerm, linker: Linker): TermReader {
  const read: Evaluator<number> = linkNumber(value, linker);
  return (m) => {
    const amount = isScore ? abilityMod(read(m)) : read(m);
    return { name, value: negative ? 0 - amount : amount };
  };
}

/** Reads each term into `into`, and returns their sum. */
function addUp(readers: readonly TermReader[], machine: Machine, into: Term[]): number {
  let sum = 0;
  for (let index = 0; index < readers.length; index++) {
    const term = (readers[index] as TermReader)(machine);
    into.push(term);
    sum = checked(sum + term.value);
  }
  return sum;
}

function rollAll(terms: readonly DiceTerm[], machine: Machine, faces: number[], natural?: number[]): number {
  let sum = 0;
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index] as DiceTerm;
    const value = rollDice(term.dice, machine, faces, term.natural ? natural : undefined);
    sum += term.negative ? -value : value;
  }
  return sum;
}

/** The face that all the dice show, or 0. */
function commonFace(faces: readonly number[]): number {
  for (let index = 1; index < faces.length; index++) if (faces[index] !== faces[0]) return 0;
  return faces[0] ?? 0;
}

/** The one rule engine: a roll's dice, modifiers and target, judged by one of the three compare modes. */
export class Resolver {
  private readonly modifiers: readonly TermReader[];
  private readonly targets: readonly TermReader[];
  private readonly byWhen: Readonly<Record<CritResult, readonly [plain: RollBand, crit: RollBand]>>;

  constructor(
    readonly roll: Roll,
    linker: Linker,
  ) {
    this.modifiers = roll.own.terms.map((term) => linkTerm(term, linker));
    this.targets = roll.against?.terms.map((term) => linkTerm(term, linker)) ?? [];
    const pair = (plain: string, crit: string, end: number): [RollBand, RollBand] => {
      const find = (wanted: string): RollBand | undefined => roll.bands.find(({ when }) => when === wanted);
      const band = (roll.compare === "threshold-bands" ? roll.bands[end] : find(plain)) as RollBand;
      return [band, (roll.compare !== "threshold-bands" && find(crit)) || band];
    };
    this.byWhen = { success: pair("success", "critSuccess", roll.bands.length - 1), fail: pair("fail", "critFail", 0) };
  }

  /** What is added to the dice, less what is added to the target, as the state stands. */
  lead(machine: Machine): number {
    return addUp(this.modifiers, machine, []) - addUp(this.targets, machine, []);
  }

  /** The crit, if any, when all the dice that count show `face`. */
  crit(face: number): CritResult | "" {
    const { crits } = this.roll;
    for (let index = 0; face !== 0 && index < crits.length; index++) {
      if (crits[index]?.face === face) return crits[index]?.result as CritResult;
    }
    return "";
  }

  /** The band for a total that is `margin` above its target. */
  judge(margin: number, crit: CritResult | ""): RollBand {
    if (crit !== "") return this.byWhen[crit][1];
    const { compare, bands } = this.roll;
    if (compare !== "threshold-bands") {
      return this.byWhen[(compare === "roll-under" ? margin <= 0 : margin >= 0) ? "success" : "fail"][0];
    }
    let index = bands.length - 1;
    while (index > 0 && margin < (bands[index]?.min as number)) index--;
    return bands[index] as RollBand;
  }

  resolve(machine: Machine): RollRecord {
    const { roll } = this;
    const { against } = roll;
    const faces: number[] = [];
    const natural: number[] | undefined = roll.crits.length > 0 ? [] : undefined;
    const modifiers: Term[] = [];
    const targets: Term[] = [];
    const sum = rollAll(roll.own.dice, machine, faces, natural);
    const modifier = addUp(this.modifiers, machine, modifiers);
    const total = checked(sum + modifier);
    const opposing: number[] | undefined = against?.dice.length ? [] : undefined;
    const opposed = against && opposing ? rollAll(against.dice, machine, opposing) : 0;
    const target = against ? checked(opposed + addUp(this.targets, machine, targets)) : null;
    const crit = natural ? this.crit(commonFace(natural)) : "";
    const band = this.judge(total - (target ?? 0), crit);
    const record: { -readonly [K in keyof RollRecord]: RollRecord[K] } = {
      rule: roll.rule,
      label: roll.label.text,
      dice: roll.dice,
      faces,
      sum,
      modifier,
      modifiers,
      total,
      target,
      targets,
      compare: roll.compare,
      success: band.success,
      crit,
      band: band.id,
      band_label: band.label.text,
    };
    if (opposing) record.target_faces = opposing;
    if (band.canonical !== undefined) record.canonical_band = band.canonical;
    return record;
  }
}
