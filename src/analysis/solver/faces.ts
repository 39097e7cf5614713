// From a result back to die faces that give it.
import { type Dice, faceValue, keptCount } from "../../kernel/dice.ts";
import { MAX_EXPLOSIONS } from "../../kernel/limits.ts";
import { together, UNSEEN } from "../../rules/odds.ts";
import type { DiceTerm } from "../../rules/roll.ts";

/** Some dice thrown: their sum, the face that those which count for a crit share, and the last one's faces. */
interface Throw {
  readonly sum: number;
  readonly face: number;
  readonly faces: readonly number[];
  readonly before?: Throw;
}

function throwsOfOne({ dice, negative, natural }: DiceTerm): Throw[] {
  const { sides } = dice;
  const explosions = dice.explode ? MAX_EXPLOSIONS : 0;
  const throws: Throw[] = [];
  for (let exploded = 0; exploded <= explosions; exploded++) {
    for (let last = 1; last <= (exploded < explosions ? sides - 1 : sides); last++) {
      const faces = [...Array<number>(exploded).fill(sides), last];
      const sum = faces.reduce((so, face) => so + faceValue(dice, face), 0);
      throws.push({ sum: negative ? 0 - sum : sum, face: natural ? (faces[0] as number) : UNSEEN, faces });
    }
  }
  // Of the many throws that would do, a reader believes middling ones most readily.
  const oddness = ({ faces }: Throw): number => faces.length * sides + Math.abs(2 * (faces[0] as number) - sides - 1);
  return throws.sort((a, b) => oddness(a) - oddness(b));
}

/** Dice that are thrown but not kept show the worst face. */
function dropped(dice: Dice): Throw {
  const faces = Array<number>(dice.count - keptCount(dice)).fill(dice.keepHighest ? 1 : dice.sides);
  return { sum: 0, face: UNSEEN, faces };
}

/** Faces for `terms`, in the order that they are rolled, with a result that `wanted` accepts. There must be one. */
export function facesFor(
  terms: readonly DiceTerm[],
  critFaces: readonly number[],
  wanted: (sum: number, face: number) => boolean,
): number[] {
  const dice = terms.flatMap((term) => [
    ...Array<Throw[]>(keptCount(term.dice)).fill(throwsOfOne(term)),
    [dropped(term.dice)],
  ]);
  let reached: Throw[] = [{ sum: 0, face: UNSEEN, faces: [] }];
  for (const die of dice) {
    const next = new Map<string, Throw>();
    for (const before of reached) {
      for (const one of die) {
        const sum = before.sum + one.sum;
        const shared = together(before.face, one.face);
        const face = shared === UNSEEN || critFaces.includes(shared) ? shared : 0;
        if (!next.has(`${sum} ${face}`)) next.set(`${sum} ${face}`, { sum, face, faces: one.faces, before });
      }
    }
    reached = [...next.values()];
  }
  const faces: number[] = [];
  for (let at = reached.find(({ sum, face }) => wanted(sum, face)); at; at = at.before) faces.unshift(...at.faces);
  return faces;
}
