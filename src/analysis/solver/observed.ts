import { NUMBER_TABLES, type State, type Table } from "../../kernel/state.ts";
import { entries } from "../../kernel/value.ts";
import { cellName } from "./cells.ts";

const TABLES: readonly string[] = [...NUMBER_TABLES, "flags"];
const RECORDS: readonly string[] = ["history", "rolls", "notes", "dice"];

/**
 * Systems are code, so what they depend on can only be watched for. A search that has seen them touch a value it
 * did not keep is worthless, and starts again with that value kept.
 */
export class Observed {
  readonly pinned = new Map<string, readonly [Table, string]>();
  /** Set when a system looks at the logs, which stored states do not have. */
  readRecords = false;
  /** The tables that a system has gone through whole. */
  private readonly listed = new Set<Table>();
  private readonly proxies = new WeakMap<State, State>();

  watch(state: State): State {
    let proxy = this.proxies.get(state);
    if (!proxy) {
      const tables = new Map(TABLES.map((table) => [table, this.watchTable(state, table as Table)]));
      proxy = new Proxy(state, {
        get: (_, key: keyof State) => {
          if (RECORDS.includes(key)) this.readRecords = true;
          return tables.get(key) ?? state[key];
        },
      });
      this.proxies.set(state, proxy);
    }
    return proxy;
  }

  /** Pins whatever has appeared in a table that systems go through whole. */
  review(state: State): void {
    for (const table of this.listed) for (const [key] of entries<unknown>(state[table])) this.pin(table, key);
  }

  /** Grows whenever something new is found to matter. */
  get count(): number {
    return this.pinned.size + this.listed.size;
  }

  private pin(table: Table, key: string | symbol): void {
    if (typeof key === "string" && !this.pinned.has(cellName(table, key)))
      this.pinned.set(cellName(table, key), [table, key]);
  }

  private watchTable(state: State, table: Table): object {
    const pinning =
      <T>(trap: (target: object, key: string | symbol) => T) =>
      (target: object, key: string | symbol): T => {
        this.pin(table, key);
        return trap(target, key);
      };
    return new Proxy<object>(state[table], {
      get: pinning(Reflect.get),
      has: pinning(Reflect.has),
      getOwnPropertyDescriptor: pinning(Reflect.getOwnPropertyDescriptor),
      ownKeys: (target) => {
        this.listed.add(table);
        return Reflect.ownKeys(target);
      },
    });
  }
}
