// A save as many files, each named by the hash of its text. One that is there already need not be written, and the
// list of them is written last, so an interrupted save leaves the one before it whole.
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Sha256 } from "../../kernel/hash.ts";
import { type Dict, dict, isObject } from "../../kernel/value.ts";
import { recordsOf } from "../region/indexes.ts";
import type { Job, WorldState } from "../region/records.ts";
import { homeOf } from "../region/scene.ts";

/** A folder of text files. `write` must replace a file whole or not at all. */
export interface Store {
  list(): readonly string[];
  read(name: string): string;
  write(name: string, text: string): void;
  remove(name: string): void;
}

export const INDEX_FILE = "world.save.json";
const CHUNK_FILE = /^[0-9a-f]{32}\.chunk$/;
/** Facts are paged by number, so that the pages of the past stay as they are. */
const PAGE = 512;
const TABLES = ["entities", "facts", "situations", "commitments"] as const;

const fileOf = (text: string, sha256: Sha256): string => `${sha256(text).slice(0, 32)}.chunk`;

function chunkOf(record: Job): string {
  if (record.family === "facts") return `facts ${Math.floor(record.id / PAGE)}`;
  return record.family === "situations" || record.family === "commitments" ? "situations" : `place ${homeOf(record)}`;
}

/** Returns the names of the files that it wrote. */
export function writeChunks(state: WorldState, store: Store, sha256: Sha256): string[] {
  const chunks = new Map<string, Job[]>();
  for (const record of recordsOf(state)) {
    const name = chunkOf(record);
    if (!chunks.get(name)?.push(record)) chunks.set(name, [record]);
  }
  const before = new Set(store.list());
  const written: string[] = [];
  const files = Array.from(chunks.values(), (records) => {
    const text = JSON.stringify(records);
    const file = fileOf(text, sha256);
    if (!before.delete(file)) {
      store.write(file, text);
      written.push(file);
    }
    return file;
  });
  const head = { ...state, ...Object.fromEntries(TABLES.map((table) => [table, undefined])) };
  store.write(INDEX_FILE, JSON.stringify({ ...head, chunks: files }));
  for (const file of before) if (CHUNK_FILE.test(file)) store.remove(file);
  return [...written, INDEX_FILE];
}

export function parseSaved(text: string, what: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    throw new Fault("save-damaged", `${what} is cut short or damaged.`);
  }
}

/** The saved state in one piece, still to be checked. */
export function readChunks(store: Store, sha256: Sha256): unknown {
  const present = new Set(store.list());
  if (!present.has(INDEX_FILE)) throw new Fault("save-missing", `there is no ${INDEX_FILE} in this folder.`);
  const head = parseSaved(store.read(INDEX_FILE), INDEX_FILE);
  if (!isObject(head) || !Array.isArray(head.chunks)) return undefined;
  const tables = { entities: dict(), facts: dict(), situations: dict(), commitments: dict() };
  for (const file of head.chunks.map(String)) {
    const text = present.has(file) ? store.read(file) : "";
    if (fileOf(text, sha256) !== file)
      throw new Fault("save-damaged", `the chunk ${quote(file)} is missing or damaged.`);
    for (const record of parseSaved(text, file) as Job[]) {
      const table: Dict<unknown> = tables[TABLES.find((name) => name === record.family) ?? "entities"];
      table[record.id] = record;
    }
  }
  return { ...head, ...tables };
}
