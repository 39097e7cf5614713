// The form for a new effect: what it changes, and how.
import { quote } from "../kernel/diagnostics.ts";
import type { Json } from "../kernel/value.ts";
import { QUEST_STATES } from "../kernel/vocabulary/references.ts";
import type { Input, Typed } from "./form.ts";
import { type Formula, literal, printFormula, SPACES } from "./formula.ts";
import { Objection } from "./plan.ts";

const AMOUNT_OPS = ["add", "take", "set"];
/** What the form can do to each kind of thing. */
const OPS: Readonly<Record<string, readonly string[]>> = {
  attr: AMOUNT_OPS,
  resource: AMOUNT_OPS,
  var: AMOUNT_OPS,
  item: AMOUNT_OPS,
  flag: ["set", "clear"],
  codeword: ["set", "clear"],
  quest: QUEST_STATES,
};

export class EffectForm {
  private readonly subject: string;
  private readonly kind: string | undefined;
  private readonly ops: readonly string[];
  private readonly op: string;

  constructor(
    private readonly references: readonly string[],
    typed: Typed,
  ) {
    this.subject = typed.subject ?? references[0] ?? "";
    this.kind = Object.keys(OPS).find((kind) => this.subject.trim().startsWith(`${SPACES[kind]}:`));
    this.ops = OPS[this.kind ?? "var"] as readonly string[];
    this.op = this.ops.find((op) => op === typed.op) ?? (this.ops[0] as string);
  }

  get hasAmount(): boolean {
    return this.ops === AMOUNT_OPS;
  }

  inputs(): Input[] {
    const subjects = this.references.filter((ref) => ref.includes(":"));
    return [
      { key: "subject", label: "Changes", hint: "", type: "text", value: this.subject, options: subjects },
      { key: "op", label: "How", hint: "", type: "menu", value: this.op, options: this.ops },
    ];
  }

  /** `text` is the amount as it was typed. */
  effect(amount: Formula, text: string): Json {
    const { kind, op, subject } = this;
    const key = subject.slice(subject.indexOf(":") + 1).trim();
    if (!kind || key === "")
      throw new Objection(`Write what it changes as in variable:gold or flag:met, not ${quote(subject)}.`);
    if (kind === "flag") return { kind, key, value: op === "set" };
    if (kind === "codeword") return { kind, key, op };
    if (kind === "quest") return { kind, key, value: op };
    const negated = op === "take" && kind !== "item";
    const effect = { kind, key, op: op === "set" ? op : kind !== "item" ? "add" : op === "add" ? "grant" : "consume" };
    if (amount.op === "int") return { ...effect, value: negated ? 0 - Number(amount.value) : amount.value };
    return { ...effect, expression: negated ? printFormula({ op: "sub", args: [literal(0), amount] }) : text };
  }
}
