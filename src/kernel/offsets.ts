// Where a value stands in JSON text that is known to be sound. Only the objects and lists on its path are read: a
// syntax tree of a large book would take longer to build than the book takes to compile.
import { createScanner } from "jsonc-parser";
import type { Focus, Path } from "./source.ts";

/** The offsets of a value and of its key. */
type Member = readonly [value: number, key: number];

/** The index of the last of some rising offsets that is at most `offset`. */
export function lastUpTo(starts: readonly number[], offset: number): number {
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] as number) <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** Where each object and list begins, in order, and the offset after each. */
function brackets(text: string): { starts: number[]; ends: number[] } {
  const starts: number[] = [];
  const ends: number[] = [];
  const open: number[] = [];
  const scanner = createScanner(text, false);
  // Each match runs up to the next bracket, comment or escape, past a bounded number of plain strings.
  const skip = /[^"[\]{}/]*(?:"[^"\\]*"[^"[\]{}/]*){0,64}/y;
  for (let at = 0; at < text.length; ) {
    skip.lastIndex = at;
    skip.test(text);
    at = skip.lastIndex;
    const mark = text[at];
    if (mark === "{" || mark === "[") {
      open.push(ends.push(0) - 1);
      starts.push(at++);
    } else if (mark === "}" || mark === "]") ends[open.pop() as number] = ++at;
    else {
      scanner.setPosition(at);
      scanner.scan();
      at = scanner.getPosition();
    }
  }
  return { starts, ends };
}

export class Offsets {
  private readonly brackets: ReturnType<typeof brackets>;
  private readonly members = new Map<number, Map<string | number, Member>>();

  constructor(private readonly text: string) {
    this.brackets = brackets(text);
  }

  /** A path that leads nowhere gives the last value on it that exists. */
  of(path: Path, focus: Focus): number {
    const { text } = this;
    const scanner = createScanner(text, true);
    scanner.scan();
    let member: Member | undefined = [scanner.getTokenOffset(), scanner.getTokenOffset()];
    for (const key of path) {
      const parent: number = member[0];
      member = this.membersOf(parent).get(key);
      if (!member) return parent;
    }
    if (typeof focus !== "number" || text[member[0]] !== '"') return member[focus === "key" ? 1 : 0];
    scanner.setPosition(member[0]);
    scanner.scan();
    let offset = member[0] + 1;
    if (scanner.getTokenLength() === scanner.getTokenValue().length + 2) return offset + focus;
    for (let left = focus; left > 0; left--) offset += text[offset] !== "\\" ? 1 : text[offset + 1] === "u" ? 6 : 2;
    return offset;
  }

  /** The offset after the object or list that begins at `start`; nothing for any other value. */
  private endOf(start: number): number | undefined {
    const { starts, ends } = this.brackets;
    const index = lastUpTo(starts, start);
    return starts[index] === start ? ends[index] : undefined;
  }

  private membersOf(start: number): ReadonlyMap<string | number, Member> {
    const { text } = this;
    const known = this.members.get(start);
    const members = known ?? new Map<string | number, Member>();
    const end = this.endOf(start);
    if (known || end === undefined) return members;
    this.members.set(start, members);
    const scanner = createScanner(text, true);
    const next = (): number => {
      scanner.scan();
      return scanner.getTokenOffset();
    };
    scanner.setPosition(start + 1);
    for (let at = next(); at < end - 1; at = next()) {
      if (text[at] === ",") continue;
      const isList = text[start] === "[";
      const key = isList ? members.size : scanner.getTokenValue();
      if (!isList) next();
      const value = isList ? at : next();
      members.set(key, [value, at]);
      const after = this.endOf(value);
      if (after !== undefined) scanner.setPosition(after);
    }
    return members;
  }
}
