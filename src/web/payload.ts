import type { EncodedProgram } from "../adventure/encode.ts";
import type { Seed } from "../kernel/random.ts";
import type { Words } from "./words.ts";

export const PAYLOAD_ID = "book";
/** The cover's name among the files, which no slot of a book needs. */
export const COVER = "\n";

/** What an exported page hands to its player. */
export interface Payload extends EncodedProgram {
  /** Every new game's seed. Without one, the content's own is used, or else a new one each time. */
  readonly seed?: Seed;
  /** The language to begin in, whatever the browser's. */
  readonly language?: string;
  /** The language that the book is written in, if it says. */
  readonly ownLanguage?: string;
  /** For each of the book's translations, and under "" for the book as written. */
  readonly words: readonly (readonly [language: string, words: Words])[];
  /** Pictures and sounds as `data:` URLs, each with the names that it goes by. */
  readonly files: readonly (readonly [url: string, names: readonly string[]])[];
  /** The tracks of each scene of a game of mods, and of its battles. */
  readonly playlists: readonly (readonly [scene: string, tracks: readonly string[]])[];
}
