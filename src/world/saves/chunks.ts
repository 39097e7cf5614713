// A save as many files, each named by the hash of its text. One that is there already need not be written, and the
// list of them is written last, so an interrupted save leaves the one before it whole.
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Sha256 } from "../../kernel/hash.ts";
import type { Write } from "../../kernel/journal.ts";
import { damagedSave, parseSaved } from "../../kernel/saved.ts";
import { byId, type Dict, dict, isObject, valuesOf } from "../../kernel/value.ts";
import type { Job, WorldState } from "../region/records.ts";
import { homeOf } from "../region/scene.ts";

/** A folder of text files. `write` must replace a file whole or not at all. */
export interface Store {
  list(): readonly string[];
  read(name: string): string;
  write(name: string, text: string): void;
  remove(name: string): void;
}

const INDEX_FILE = "world.save.json";
const CHUNK_FILE = /^[0-9a-f]{32}\.chunk$/;
/** Facts are paged by number, so that the pages of the past stay as they are. */
const PAGE = 512;
const TABLES = ["entities", "facts", "situations", "commitments"] as const;

const fileOf = (text: string, sha256: Sha256): string => `${sha256(text).slice(0, 32)}.chunk`;

function chunkOf(record: Job): string {
  if (record.family === "facts") return `facts ${Math.floor(record.id / PAGE)}`;
  return record.family === "situations" || record.family === "commitments" ? "situations" : `place ${homeOf(record)}`;
}

/** A record, and the tables in it that are changed in place. Its lists are replaced whole. */
function partsOf(record: Job): object[] {
  if (record.family === "settlements") return [record, record.stock, record.cohorts];
  if (record.family === "groups") return [record, record.stock, record.crew];
  return "stock" in record ? [record, record.stock] : [record];
}

/** A world's records by chunk. It is told of every write, so that a save need not look at what has not changed. */
export class Chunks {
  private readonly records = new Map<string, Set<Job>>();
  /** The chunk of each object that can be written to. */
  private readonly owners = new Map<unknown, string>();
  /** The file of each chunk that has not changed since it was saved. */
  private readonly files = new Map<string | undefined, string>();
  private readonly tables: ReadonlySet<unknown>;

  constructor(private readonly state: WorldState) {
    this.tables = new Set(TABLES.map((table) => state[table]));
    for (const table of TABLES) for (const record of valuesOf<Job>(state[table])) this.add(record);
  }

  /** Once most chunks have changed, following the writes costs more than it saves. */
  get isMostlyChanged(): boolean {
    return this.files.size * 4 < this.records.size;
  }

  note(writes: readonly Write[]): void {
    for (const { target, key, before } of writes) {
      if (!this.tables.has(target)) {
        this.files.delete(this.owners.get(target));
        continue;
      }
      const now = (target as Dict<Job>)[key];
      if (before) this.remove(before as Job);
      if (now) this.add(now);
    }
  }

  /** Returns the names of the files that it wrote. */
  write(store: Store, sha256: Sha256): string[] {
    const before = new Set(store.list());
    const written: string[] = [];
    const files = [...this.records.keys()].sort().map((name) => {
      const known = this.files.get(name);
      if (known !== undefined && before.delete(known)) return known;
      const text = JSON.stringify([...(this.records.get(name) as Set<Job>)].sort(byId));
      const file = fileOf(text, sha256);
      // A file of the right name may have been damaged since, and would spoil every save that relied on it.
      if (!before.delete(file) || store.read(file) !== text) {
        store.write(file, text);
        written.push(file);
      }
      this.files.set(name, file);
      return file;
    });
    const head = { ...this.state, ...Object.fromEntries(TABLES.map((table) => [table, undefined])) };
    store.write(INDEX_FILE, JSON.stringify({ ...head, chunks: files }));
    for (const file of before) if (CHUNK_FILE.test(file)) store.remove(file);
    return [...written, INDEX_FILE];
  }

  private add(record: Job): void {
    const name = chunkOf(record);
    this.records.set(name, (this.records.get(name) ?? new Set<Job>()).add(record));
    for (const part of partsOf(record)) this.owners.set(part, name);
    this.files.delete(name);
  }

  private remove(record: Job): void {
    const name = chunkOf(record);
    const rest = this.records.get(name);
    if (rest?.delete(record) && rest.size === 0) this.records.delete(name);
    for (const part of partsOf(record)) this.owners.delete(part);
    this.files.delete(name);
  }
}

/** The saved state in one piece, still to be checked. */
export function readChunks(store: Store, sha256: Sha256): unknown {
  const present = new Set(store.list());
  if (!present.has(INDEX_FILE)) throw new Fault("save-missing", `there is no ${INDEX_FILE} in this folder.`);
  const head = parseSaved(store.read(INDEX_FILE));
  if (!isObject(head) || !Array.isArray(head.chunks)) return undefined;
  const tables = { entities: dict(), facts: dict(), situations: dict(), commitments: dict() };
  for (const file of head.chunks.map(String)) {
    const text = present.has(file) ? store.read(file) : "";
    if (fileOf(text, sha256) !== file) throw damagedSave(`the chunk ${quote(file)} is missing or has been changed.`);
    for (const record of parseSaved(text) as Job[]) {
      const table: Dict<unknown> = tables[TABLES.find((name) => name === record.family) ?? "entities"];
      table[record.id] = record;
    }
  }
  return { ...head, ...tables };
}
