// An expression while it is being changed, as text or row by row.
import { type Diagnostic, quote } from "../kernel/diagnostics.ts";
import { LOGIC } from "../kernel/expression/expr.ts";
import { type Formula, literal, printFormula, readFormula } from "./formula.ts";

type Op = Formula["op"];

export const OP_LABELS: Readonly<Record<Op, string>> = {
  int: "Number",
  ref: "Value of",
  dice: "Dice",
  bool: "True or false",
  text: "Text",
  add: "Sum",
  sub: "Difference",
  eq: "Equal",
  ne: "Not equal",
  lt: "Less than",
  le: "At most",
  gt: "More than",
  ge: "At least",
  and: "All of",
  or: "Any of",
  not: "Not",
};

/** One node of the tree. `path` holds the index of each argument on the way to it. */
export interface Row {
  readonly path: readonly number[];
  readonly op: Op;
  /** Absent for an operation. */
  readonly value?: string;
  readonly canGrow: boolean;
  readonly canRemove: boolean;
}

export const TWO_D6: Formula = { op: "dice", count: 2, sides: 6 };
const takesMany = (op: Op): boolean => ["add", "sub", "and", "or"].includes(op);
const filler = (op: Op): Formula => literal(LOGIC.some((logic) => logic === op) || 1);

function rowsOf(formula: Formula, path: readonly number[], canRemove: boolean): Row[] {
  const row = { path, op: formula.op, canGrow: takesMany(formula.op), canRemove };
  if ("args" in formula) return [row, ...formula.args.flatMap((arg, n) => rowsOf(arg, [...path, n], row.canGrow))];
  return [
    {
      ...row,
      value: "value" in formula ? String(formula.value) : "ref" in formula ? formula.ref : printFormula(formula),
    },
  ];
}

function changedAt(formula: Formula, [index, ...rest]: readonly number[], change: (node: Formula) => Formula): Formula {
  if (index === undefined || !("args" in formula)) return change(formula);
  return { ...formula, args: formula.args.map((arg, n) => (n === index ? changedAt(arg, rest, change) : arg)) };
}

export class Expression {
  /** What is wrong with the last thing typed, which is therefore not in `formula`. */
  slip: string | undefined;

  /** `typed` is the text as it was written or typed, until a row changes. A new reference begins as `firstReference`. */
  constructor(
    public formula: Formula,
    public typed: string | undefined,
    private readonly firstReference: string,
  ) {}

  text(): string {
    return this.typed ?? printFormula(this.formula);
  }

  rows(): Row[] {
    return rowsOf(this.formula, [], false);
  }

  setText(text: string): void {
    const log: Diagnostic[] = [];
    this.formula = readFormula(text, log) ?? this.formula;
    this.typed = text;
    this.slip = log[0]?.message;
  }

  /** A value that becomes an operation stays on as its first argument, and an operation keeps what it can take. */
  setOp(path: readonly number[], op: Op): void {
    this.change(path, (node) => {
      if (op === node.op) return node;
      if (op === "ref") return { op, ref: this.firstReference };
      if (op === "dice") return TWO_D6;
      if (op === "int" || op === "bool" || op === "text") return literal({ int: 1, bool: true, text: "" }[op]);
      if (op === "not") return { op, args: [node] };
      const isLogic = (other: Op): boolean => other === "and" || other === "or";
      const alike =
        "args" in node && node.op !== "not" && isLogic(op) === isLogic(node.op) && takesMany(op) === takesMany(node.op);
      return { op, args: alike ? node.args : [node, filler(op)] };
    });
  }

  setValue(path: readonly number[], text: string): void {
    let slip: string | undefined;
    this.change(path, (node) => {
      if (node.op === "text") return literal(text);
      if (node.op === "ref") return { op: "ref", ref: text.trim() };
      const read = readFormula(text);
      if (read?.op === node.op) return read;
      slip = `${quote(text)} is not ${{ dice: "dice such as 2d6", bool: "true or false" }[String(node.op)] ?? "a whole number"}.`;
      return node;
    });
    this.slip = slip;
  }

  grow(path: readonly number[]): void {
    this.change(path, (node) =>
      "args" in node && takesMany(node.op) ? { ...node, args: [...node.args, filler(node.op)] } : node,
    );
  }

  /** An operation that is left with one argument gives way to it. */
  remove(path: readonly number[]): void {
    this.change(path.slice(0, -1), (node) => {
      if (!("args" in node) || !takesMany(node.op)) return node;
      const args = node.args.filter((_, index) => index !== path[path.length - 1]);
      return args.length > 1 ? { ...node, args } : (args[0] as Formula);
    });
  }

  private change(path: readonly number[], change: (node: Formula) => Formula): void {
    this.formula = changedAt(this.formula, path, change);
    this.typed = undefined;
    this.slip = undefined;
  }
}
