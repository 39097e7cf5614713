// The rules behind the expression builder: one expression, changed as text or row by row, and then planned as an edit.
import { type Diagnostic, quote } from "../kernel/diagnostics.ts";
import { readExpression, type Wanted } from "../kernel/expression/check.ts";
import { LOGIC } from "../kernel/expression/expr.ts";
import { isObject, type Json } from "../kernel/value.ts";
import { NAME_KINDS } from "../kernel/vocabulary/references.ts";
import type { NameKind } from "../kernel/vocabulary/scope.ts";
import type { Chapter, Draft } from "./draft.ts";
import { shown, type Typed } from "./form.ts";
import { type Formula, literal, looseSpot, printFormula, readFormula, SPACES } from "./formula.ts";
import { listed, NameForm } from "./names.ts";
import { Edit, Objection, type Plan, planned } from "./plan.ts";
import type { Site } from "./sites.ts";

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

/** What a site needs beside its expression: a check's target and destinations, or what a new effect changes. */
export interface Detail {
  readonly key: string;
  readonly label: string;
  readonly value: string;
  readonly options?: readonly string[];
}

const TWO_D6: Formula = { op: "dice", count: 2, sides: 6 };
const BANDS = ["success", "failure"];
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

export class Builder {
  private formula: Formula;
  /** The text as it was written or typed, until a row changes. */
  private typed: string | undefined;
  /** What is wrong with the last thing typed, which is therefore not in `formula`. */
  private slip: string | undefined;

  constructor(
    private readonly draft: Draft,
    private readonly chapter: Chapter,
    private readonly site: Site,
  ) {
    this.formula = site.formula ?? { condition: literal(true), effect: literal(1), check: TWO_D6 }[site.role];
    this.typed = typeof this.written === "string" ? this.written : undefined;
  }

  text(): string {
    return this.typed ?? printFormula(this.formula);
  }

  rows(): Row[] {
    return rowsOf(this.formula, [], false);
  }

  /** Everything that an expression can refer to here. */
  references(): string[] {
    const names = (Object.keys(NAME_KINDS) as NameKind[]).flatMap((kind) =>
      new NameForm(this.draft, this.chapter, kind).entries().map(({ id }) => `${NAME_KINDS[kind].space}:${id}`),
    );
    const { stats } = this.chapter.scope;
    const health = stats.some(({ isResource, tracked }) => isResource && tracked) ? ["hp", "maxHp"] : [];
    return [
      ...stats.map(({ key, table }) => `${table === "attributes" ? "stat" : "resource"}:${key}`),
      ...health,
      ...names,
    ];
  }

  details(): Detail[] {
    const { role, at, formula } = this.site;
    if (role === "effect" && !formula) {
      const options = this.references().filter((ref) => /^(stat|resource|variable|inventory):/.test(ref));
      return [
        { key: "subject", label: "Changes", value: options[0] ?? "", options },
        { key: "op", label: "By", value: "add", options: ["add", "take", "set"] },
      ];
    }
    if (role !== "check") return [];
    const target = readFormula(at.at("target").value);
    const options = [...this.chapter.book.passages.keys()];
    return [
      {
        key: "target",
        label: "Must reach",
        value: target ? printFormula(target) : shown(at.at("target").value),
      },
      ...BANDS.map((key) => ({
        key,
        label: `On ${key}`,
        value: shown(at.at("outcomes").at(key).at("goto").value),
        options,
      })),
    ];
  }

  /** Why the expression cannot stand at its site; empty when it can. */
  problems(): string[] {
    if (this.slip !== undefined) return [this.slip];
    const log: Diagnostic[] = [];
    const { role, at } = this.site;
    const type = role === "condition" ? "boolean" : at.at("kind").value === "flag" ? "any" : "number";
    const wanted: Wanted = { type, dice: role !== "condition" };
    // Merely trying a name out must not count as a use of it.
    const uses = this.draft.uses.length;
    readExpression(looseSpot(this.formula, log), this.chapter.scope, wanted);
    this.draft.uses.length = uses;
    return log.map(({ message }) => message);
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
      if (op === "ref") return { op, ref: this.references()[0] ?? "variable:name" };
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

  plan(details: Typed = {}, others: readonly string[] = []): Plan {
    return planned(() => {
      const [problem] = this.problems();
      if (problem !== undefined) throw new Objection(problem);
      const edit = new Edit(this.draft);
      const { role, formula, label } = this.site;
      const given = { ...Object.fromEntries(this.details().map(({ key, value }) => [key, value])), ...details };
      const same =
        JSON.stringify(formula) === JSON.stringify(this.formula) && (this.typed ?? this.written) === this.written;
      if (role === "check") this.writeCheck(edit, given, same);
      else if (!formula) this.append(edit, role === "effect" ? this.newEffect(given) : this.text());
      else if (!same) this.rewrite(edit);
      return edit.finish(`Edit ${label}`, others);
    });
  }

  /** The expression as the file has it, if the site has one. */
  private get written(): unknown {
    const { at, role, formula } = this.site;
    if (!formula) return undefined;
    if (at.has("expression") || typeof at.value === "string") return at.at("expression").value ?? at.value;
    const amount = role === "effect" && at.at("kind").value !== "flag" ? at.at("value").value : undefined;
    return typeof amount === "number" ? undefined : (amount ?? undefined);
  }

  /** A tree stays a tree. Everything else is written as text. */
  private get stored(): Json {
    return isObject(this.written) ? (this.formula as unknown as Json) : this.text().trim();
  }

  private change(path: readonly number[], change: (node: Formula) => Formula): void {
    this.formula = changedAt(this.formula, path, change);
    this.typed = undefined;
    this.slip = undefined;
  }

  private append(edit: Edit, value: Json): void {
    const { at } = this.site;
    if (at.given && !Array.isArray(at.value)) edit.set(at, [], [at.value as Json, value]);
    else edit.set(at, [listed(at).length], value);
  }

  private rewrite(edit: Edit): void {
    const { at, role } = this.site;
    const { formula } = this;
    const keep = (key: string, value: Json, dropped: readonly string[]): void => {
      edit.set(at, [key], value);
      for (const other of dropped) if (other !== key) edit.set(at, [other], undefined);
    };
    if (typeof at.value === "string") edit.set(at, [], this.stored);
    else if (role === "condition") keep("expression", this.stored, ["kind", "key", "op", "cmp", "value", "of"]);
    else if ("value" in formula) keep("value", formula.value, ["expression"]);
    else keep(this.written && !at.has("expression") ? "value" : "expression", this.stored, ["value"]);
  }

  private newEffect({ subject = "", op }: Typed): Json {
    const [, space, key] = /^(\w+):(.+)$/.exec(subject.trim()) ?? [];
    const kind = ["var", "item", "attr", "resource"].find((known) => SPACES[known] === space);
    if (!kind)
      throw new Objection(`An effect changes a stat:, resource:, variable: or inventory:, not ${quote(subject)}.`);
    if (op !== "add" && op !== "take" && op !== "set") throw new Objection("An effect can add, take or set.");
    const { formula } = this;
    const negated = op === "take" && kind !== "item";
    const effect = { kind, key, op: op === "set" ? op : kind !== "item" ? "add" : op === "add" ? "grant" : "consume" };
    if (formula.op === "int") return { ...effect, value: negated ? 0 - Number(formula.value) : formula.value };
    return { ...effect, expression: negated ? printFormula({ op: "sub", args: [literal(0), formula] }) : this.stored };
  }

  private writeCheck(edit: Edit, given: Typed, same: boolean): void {
    const { at } = this.site;
    if (!same) {
      edit.set(at, ["expression"], this.stored);
      for (const key of ["dice", "attribute"]) edit.set(at, [key], undefined);
    }
    for (const { key, value } of this.details()) {
      const text = given[key]?.trim() ?? "";
      if (key === "target" && text === "") throw new Objection("A check needs a number to reach.");
      if (text === value) continue;
      const target = readFormula(text);
      if (key === "target") edit.set(at, [key], target?.op === "int" ? target.value : text);
      else edit.set(at, ["outcomes", key, "goto"], text || undefined);
    }
  }
}
