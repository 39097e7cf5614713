// Compares long texts. An interpreter is slow to go over them letter by letter, so whole stretches are compared.

/** The greatest count up to `most` that holds. `holds(known, count)` need look only at what lies past `known`. */
export function longest(most: number, holds: (known: number, count: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (holds(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** How many characters two texts share at their start, and then at their end. Neither cuts an emoji in two. */
export function sharedEnds(one: string, other: string): [head: number, tail: number] {
  const shorter = Math.min(one.length, other.length);
  const fromEnd = (text: string, known: number, count: number): string =>
    text.slice(text.length - count, text.length - known);
  const isSecondHalf = (offset: number): number => Number((one.charCodeAt(offset) & 0xfc00) === 0xdc00);
  const head = longest(shorter, (known, count) => one.slice(known, count) === other.slice(known, count));
  const tail = longest(shorter - head, (known, count) => fromEnd(one, known, count) === fromEnd(other, known, count));
  return [head - isSecondHalf(head), tail - isSecondHalf(one.length - tail)];
}
