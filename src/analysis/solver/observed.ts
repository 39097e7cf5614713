import { valueName } from "../../kernel/expression/expr.ts";
import { NUMBER_TABLES, type State, type Table } from "../../kernel/state.ts";
import { entries } from "../../kernel/value.ts";

const TABLES: readonly string[] = [...NUMBER_TABLES, "flags"];
const RECORDS: readonly string[] = ["history", "rolls", "notes", "dice"];

/**
 * Systems are code, so what they depend on can only be watched for. A step in which one touches a value that the
 * search did not keep proves nothing, and the next search keeps that value.
 */
export class Observed {
  readonly pinned = new Map<string, readonly [Table, string]>();
  /** Set when a step touches something that this search does not keep. */
  strayed = false;
  private kept = new Map<Table, Set<string>>();
  private keptWhole = new Set<Table>();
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

  /** Says that a search begins which keeps all that has been pinned so far. */
  settle(): void {
    this.kept = new Map(TABLES.map((table) => [table as Table, new Set()]));
    for (const [table, key] of this.pinned.values()) this.kept.get(table)?.add(key);
    this.keptWhole = new Set(this.listed);
    this.strayed = false;
  }

  private pin(table: Table, key: string | symbol): void {
    if (typeof key !== "string" || this.kept.get(table)?.has(key)) return;
    this.pinned.set(valueName(table, key), [table, key]);
    this.strayed = true;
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
        this.strayed ||= !this.keptWhole.has(table);
        return Reflect.ownKeys(target);
      },
    });
  }
}
