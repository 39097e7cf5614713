import type { EncodedProgram } from "../adventure/encode.ts";
import type { Seed } from "../kernel/random.ts";

export const PAYLOAD_ID = "book";

/** What an exported page hands to its player. */
export interface Payload extends EncodedProgram {
  /** Every new game's seed. Without one, the content's own is used, or else a new one each time. */
  readonly seed?: Seed;
  /** The translation to begin in. */
  readonly language?: string;
  /** The language that the book is written in. */
  readonly ownLanguage: string;
  readonly author: string;
  readonly blurb: string;
  /** `data:` URLs, of which the first is the cover. One that is missing is empty. */
  readonly pictures: readonly string[];
  readonly slots: readonly (readonly [slot: string, picture: number])[];
}
