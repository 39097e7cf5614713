// Which of the state's values can decide anything, and how finely each must be told apart.
import type { Program } from "../../adventure/program.ts";
import { COMPARING, type Expr, get, leaves, valueName } from "../../kernel/expression/expr.ts";
import { ITEM_PREFIX, type Table } from "../../kernel/state.ts";
import type { Value } from "../../kernel/value.ts";
import { tableOf, type Write } from "../../kernel/vocabulary/effects.ts";
import { CAP_TABLES } from "../../kernel/vocabulary/scope.ts";
import { exprRange } from "../../rules/range.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { Access, FlowGraph } from "./flow-graph.ts";
import type { Sizes } from "./sizes.ts";

/** One value of the state. */
export class Cell {
  /** Whether it can decide anything. */
  matters = false;
  /** Read as a number, and not only compared with constants. */
  exact = false;
  /** Read for its ability modifier. */
  scored = false;
  compared = false;
  rises = false;
  falls = false;
  /** No comparison tells apart the values from `high` up, or those from `low` down. */
  high = -Infinity;
  low = Infinity;
  /** What it is kept between in a stored state. */
  floor = -Infinity;
  ceiling = Infinity;
  readonly writes: Write[] = [];
  /** The next cell with the same key, in another table. */
  namesake: Cell | undefined = undefined;
  /** The store's notes: its code in the state that it was last loaded with, and when it was last loaded and written. */
  code = 0;
  loaded = -2;
  written = -2;

  constructor(
    readonly table: Table,
    readonly key: string,
    /** What it reads as when it was never set; nothing where that differs from every value. */
    public blank: Value | undefined,
  ) {}
}

const BLANKS: Partial<Record<Table, Value>> = { attributes: 0, resources: 0, vars: 0, visits: 0, taken: 0, foe: 0 };

function hasFraction(data: unknown): boolean {
  if (typeof data === "number") return !Number.isInteger(data);
  return typeof data === "object" && data !== null && Object.values(data).some(hasFraction);
}

export class Cells {
  /** Stands for the result of the last check. */
  readonly lastRoll = new Cell("flags", "", undefined);
  /** What each access that can decide anything reads. */
  readonly reads = new Map<Access, Cell[]>();
  /** The first cell with each key. */
  readonly byKey = new Map<string, Cell>();
  private readonly known = new Map<string, Cell>();
  private readonly due: Access[] = [];
  private readonly program: Program;
  private readonly fractional: boolean;

  constructor(
    private readonly graph: FlowGraph,
    sheet: Sheet | undefined,
    private readonly sizes: Sizes,
  ) {
    this.program = graph.program;
    const { modules, ruleset, character, campaign } = this.program;
    const accesses = graph.points.flatMap((point) => point.accesses);
    const starts = modules.map(({ book }) => [book.vars, book.flags, book.sheet]);
    this.fractional = hasFraction([accesses, starts, ruleset.stats, character, campaign, sheet]);
    for (const access of accesses) {
      if ("key" in access) this.target(access).writes.push(access);
      const decides =
        access.op === "test" || access.op === "score" || ("key" in access && sizes.mayStoreTooMuch(access));
      if (decides || (access.op !== "rolled" && this.mayFail(access.value, "table" in access))) this.due.push(access);
    }
  }

  get all(): Cell[] {
    return [...this.known.values()];
  }

  get(table: Table, key: string): Cell {
    let cell = this.known.get(valueName(table, key));
    if (!cell) {
      // A carried value that was never set leaves the next module's own starting value standing.
      const carried = (table === "vars" || table === "flags") && this.graph.carries(table, key);
      const item = table === "vars" && key.startsWith(ITEM_PREFIX);
      cell = new Cell(table, key, carried && !item ? undefined : table === "flags" ? false : BLANKS[table]);
      cell.rises = table === "visits" || (carried && item);
      cell.namesake = this.byKey.get(key);
      this.byKey.set(key, cell);
      this.known.set(valueName(table, key), cell);
    }
    return cell;
  }

  target(write: Write): Cell {
    return this.get(tableOf(write), write.key);
  }

  /** Marks a cell that code which cannot be looked into depends on. */
  pin(table: Table, key: string): Cell {
    const cell = this.need(this.get(table, key));
    cell.exact = true;
    cell.blank = undefined;
    return cell;
  }

  /** Follows what matters back to all that it is computed from, and then sets each cell's bounds. */
  settle(): void {
    const { stats } = this.program.ruleset;
    do {
      for (let access = this.due.pop(); access; access = this.due.pop()) this.examine(access);
      for (const { table, key, start } of [...stats].reverse()) {
        if (this.get(table, key).matters || this.get(CAP_TABLES[table], key).matters) this.scan(start, []);
      }
    } while (this.due.length > 0);
    for (const cell of this.known.values()) {
      if (cell.exact || cell.scored || !cell.compared || cell.table === "flags") continue;
      if (!cell.falls) cell.ceiling = cell.high;
      if (!cell.rises) cell.floor = cell.low;
    }
  }

  /** Arithmetic refuses fractions and overflow, so where it could meet either, even text must be worked out. */
  private mayFail(expr: Expr, asNumber: boolean): boolean {
    const arithmetic = expr.op === "add" || expr.op === "sub";
    if (arithmetic && (this.fractional || this.sizes.mayOverflow(expr))) return true;
    if (arithmetic || asNumber) return leaves(expr).some((leaf) => leaf.op === "get" && leaf.table === "flags");
    return "args" in expr && expr.args.some((arg) => this.mayFail(arg, false));
  }

  private need(cell: Cell): Cell {
    if (!cell.matters) for (const write of cell.writes) this.due.push(write);
    cell.matters = true;
    return cell;
  }

  private examine(access: Access): void {
    if (access.op === "rolled" || this.reads.has(access)) return;
    const found: Cell[] = [];
    this.reads.set(access, found);
    const { value } = access;
    if (access.op === "score" && value.op === "get") {
      found.push(this.need(this.get(value.table, value.key)));
      (found[0] as Cell).scored = true;
    } else this.scan(value, found);
    if (!("table" in access)) return;
    const cell = this.target(access);
    if (access.op !== "set" && this.sizes.mayStoreTooMuch(access)) this.scan(get(cell.table, cell.key), found);
    const [least, most] = exprRange(value, this.program.ruleset.stats);
    cell.rises ||= access.op === "grant" || (access.op === "add" && most > 0);
    cell.falls ||= access.op === "consume" || (access.op === "add" && least < 0);
    // A number is never above its maximum, so a loss cannot run into that.
    const loss = access.op === "consume" || (access.op === "add" && most < 0);
    if (access.cap !== undefined && !loss) this.scan(get(access.cap, access.key), found);
  }

  private scan(expr: Expr, found: Cell[]): void {
    if (expr.op === "band") found.push(this.need(this.lastRoll));
    if (expr.op === "get") {
      const cell = this.need(this.get(expr.table, expr.key));
      cell.exact = true;
      if (expr.unset !== undefined) cell.blank = undefined;
      found.push(cell);
    }
    if (!("args" in expr)) return;
    const [left, right] = expr.args;
    const comparing = COMPARING.some((op) => op === expr.op) && left?.op === "get" && left.table !== "flags";
    if (comparing && right?.op === "const" && typeof right.value === "number") {
      const cell = this.need(this.get(left.table, left.key));
      const bound = right.value;
      cell.compared = true;
      cell.high = Math.max(cell.high, expr.op === "ge" || expr.op === "lt" ? bound : Math.floor(bound) + 1);
      cell.low = Math.min(cell.low, expr.op === "le" || expr.op === "gt" ? bound : Math.ceil(bound) - 1);
      found.push(cell);
    } else for (const arg of expr.args) this.scan(arg, found);
  }
}
