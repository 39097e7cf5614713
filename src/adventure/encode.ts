import { version } from "../../package.json";
import { Fault } from "../kernel/fault.ts";
import type { Lookup } from "../story/book.ts";
import type { Program } from "./program.ts";

/** A program as text: a small head, and one part for each passage and each language. */
export interface EncodedProgram {
  readonly head: string;
  readonly parts: readonly string[];
}

interface Index {
  readonly first: number;
  readonly keys: readonly string[];
}

function mapLookups(program: Program, convert: (lookup: never) => unknown): object {
  const modules = program.modules.map((module) => ({
    ...module,
    book: { ...module.book, passages: convert(module.book.passages as never) },
  }));
  return { ...program, modules, locales: convert(program.locales as never) };
}

export function encodeProgram(program: Program): EncodedProgram {
  const parts: string[] = [];
  const head = mapLookups(program, (lookup: Lookup<unknown>): Index => {
    const index = { first: parts.length, keys: [...lookup.keys()] };
    for (const key of index.keys) parts.push(JSON.stringify(lookup.get(key)));
    return index;
  });
  return { head: JSON.stringify({ ...head, systems: undefined, format: version }), parts };
}

/** A program but for its systems, which later layers rebuild. `part` is asked for a passage when play first reaches it. */
export function decodeData(head: string, part: (index: number) => string): Omit<Program, "systems"> {
  const { format, ...program } = JSON.parse(head) as Program & { format: unknown };
  // Compiled programs are a cache: another version's are compiled again, not migrated.
  if (format !== version) {
    throw new Fault("invalid-content", "this book was compiled by another version of the engine. Import it again.");
  }
  const decoded = mapLookups(program, ({ first, keys }: Index): Lookup<unknown> => {
    const places = new Map<string, number>();
    for (let index = 0; index < keys.length; index++) places.set(keys[index] as string, first + index);
    return {
      has: (key) => places.has(key),
      get: (key) => (places.has(key) ? JSON.parse(part(places.get(key) as number)) : undefined),
      keys: () => keys,
    };
  });
  return decoded as Program;
}
