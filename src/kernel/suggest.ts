import { distance } from "fastest-levenshtein";
import { listed, quote } from "./diagnostics.ts";

const LONGEST_COMPARED = 100;
const MOST_LISTED = 8;

const letters = (word: string): string => [...word].sort().join("");

/** Edits between two words, where letter case is free and swapping two letters is one edit. */
function edits(typed: string, known: string): number {
  const a = typed.normalize("NFKC").toLowerCase();
  const b = known.normalize("NFKC").toLowerCase();
  const count = distance(a, b);
  return count === 2 && letters(a) === letters(b) ? 1 : count;
}

function closest(typed: string, known: Iterable<string>, allowed: (word: string) => number): string | undefined {
  if (typed.length > LONGEST_COMPARED) return undefined;
  let best: string | undefined;
  let fewest = Infinity;
  for (const word of known) {
    const most = Math.min(allowed(word), fewest - 1);
    if (Math.abs(word.length - typed.length) > most) continue;
    const count = edits(typed, word);
    if (count <= most) [best, fewest] = [word, count];
  }
  return best;
}

const abbreviates = (short: string, long: string): boolean => short.length >= 3 && long.startsWith(short);

/** The known key that `typed` is so close to that it cannot be a key of the host's own. */
export function nearMiss(typed: string, known: Iterable<string>): string | undefined {
  return closest(typed, known, ({ length }) => (length < 4 ? 0 : length < 9 ? 1 : 2));
}

/** The sentence that follows "no such thing": the nearest known word or, when they are few, all of them. */
export function hint(typed: string, known: Iterable<string>): string {
  const words = [...known];
  const near = closest(typed, words, ({ length }) => Math.ceil(length / 3));
  if (near !== undefined) return ` Did you mean ${quote(near)}?`;
  if (words.length > 0 && words.length <= MOST_LISTED) return ` Known: ${listed(words)}.`;
  const begun = words.find((word) => abbreviates(word, typed) || abbreviates(typed, word));
  return begun === undefined ? "" : ` Did you mean ${quote(begun)}?`;
}
