// The form for a check: how it rolls, with what, and what follows.
import { quote } from "../kernel/diagnostics.ts";
import type { Spot } from "../kernel/spot.ts";
import { isObject, type Json } from "../kernel/value.ts";
import type { RulesScope } from "../rules/scope.ts";
import { type Input, shown, type Typed } from "./form.ts";
import { printFormula, readFormula } from "./formula.ts";
import { editJson, type Write } from "./json-edit.ts";
import { Outcomes } from "./outcomes.ts";
import { type Edit, Objection } from "./plan.ts";
import { type RollChoice, rollChoices, type Setting, writtenRoll } from "./rolls.ts";

/** The keys that say how a check rolls, those that decide it first. */
const ROLL_KEYS = ["expression", "semantic", "rule", "dice", "attribute", "difficulty", "target"];

function textAt({ value }: Spot): string {
  const tree = isObject(value) ? readFormula(value) : undefined;
  return tree ? printFormula(tree) : shown(value);
}

const stored = (text: string): Json | undefined =>
  /^[-+]?\d{1,15}(\.\d+)?$/.test(text) ? Number(text) : text || undefined;

export class CheckForm {
  readonly roll: RollChoice;
  private readonly choices: RollChoice[];
  private readonly old: RollChoice | undefined;
  private readonly outcomes: Outcomes;

  constructor(
    private readonly at: Spot,
    scope: RulesScope,
    isPortable: boolean,
    private readonly typed: Typed,
  ) {
    this.choices = rollChoices(scope);
    this.old = at.filled ? writtenRoll(at, scope) : undefined;
    const usual = this.choices.find(({ key }) => !isPortable || key !== "rule") as RollChoice;
    this.roll = this.choices.find(({ name }) => name === typed.roll) ?? this.old ?? usual;
    this.outcomes = new Outcomes(at.at("outcomes"), this.old?.bands ?? [], this.roll.bands, typed);
  }

  inputs(): Input[] {
    const { name } = this.roll;
    const options = [...new Set([...this.choices.map((choice) => choice.name), name])];
    return [
      { key: "roll", label: "Roll", hint: "", type: "menu", value: name, options },
      ...this.settings().map((setting) => this.input(setting)),
      { key: "label", label: "Caption", hint: "", type: "text", value: this.caption },
      ...this.outcomes.inputs(),
    ];
  }

  /** `expression` is what a check by an expression now rolls, unless that is as it is written. */
  write(edit: Edit, expression: Json | undefined): void {
    const { at, caption } = this;
    const writes: Write[] = [
      ...this.rollWrites(expression),
      ...this.settings().flatMap((setting) => this.settingWrites(setting)),
      ...(caption === textAt(at.at("label")) ? [] : [{ path: ["label"], value: caption || undefined }]),
      ...this.outcomes.writes(),
    ];
    // A new check is written in one piece, so that it is laid out as a whole.
    if (!isObject(at.value) || !at.filled) edit.set(at, [], JSON.parse(editJson("{}", writes)));
    else for (const write of writes) edit.add(at, write);
  }

  private get caption(): string {
    return this.typed.label ?? textAt(this.at.at("label"));
  }

  private settings(): Setting[] {
    return this.roll.settings.filter((setting) => !setting.isDerived || (!this.isChanged && this.spot(setting).given));
  }

  private get isChanged(): boolean {
    return this.roll.name !== this.old?.name;
  }

  private spot({ path }: Setting): Spot {
    return path.reduce((at, key) => at.at(key), this.at);
  }

  private input(setting: Setting): Input {
    const { path, label, usual, options } = setting;
    const key = path.join(" ");
    const written = textAt(this.spot(setting));
    const text = this.typed[key] ?? written;
    if (!options) return { key, label, hint: usual ?? "", type: "text", value: text };
    const offered = [
      ...(usual === undefined ? [] : [""]),
      ...options,
      ...(this.isChanged || !written ? [] : [written]),
    ];
    const value = offered.includes(text) ? text : (offered[0] ?? "");
    return { key, label, hint: usual ?? "", type: "menu", value, options: [...new Set(offered)] };
  }

  private settingWrites(setting: Setting): Write[] {
    const { path, label, usual } = setting;
    const text = this.input(setting).value.trim();
    if (text === "" && usual === undefined) throw new Objection(`Fill in ${quote(label)}.`);
    if (text === textAt(this.spot(setting)).trim()) return [];
    return [{ path, value: setting.options ? text || undefined : stored(text) }];
  }

  /** Names the roll, in the place of the old one, and drops what only that one took. */
  private rollWrites(expression: Json | undefined): Write[] {
    const { at, roll } = this;
    const value = roll.key === "expression" ? expression : this.isChanged ? roll.id : undefined;
    if (value === undefined) return [];
    const kept = this.settings().map(({ path }) => path.join(" "));
    const args = isObject(at.at("args").value) ? Object.keys(at.at("args").value as object) : [];
    const staleArgs = args.filter((name) => name !== "meta" && !kept.includes(`args ${name}`));
    const stale = ROLL_KEYS.filter((key) => at.has(key) && key !== roll.key && !kept.includes(key));
    const renamed = isObject(at.value) && !(roll.key in at.value) ? stale.splice(0, 1) : [];
    const dropped = staleArgs.length === args.length ? [["args"]] : staleArgs.map((name) => ["args", name]);
    return [
      ...renamed.map((key) => ({ path: [key], key: roll.key })),
      { path: [roll.key], value },
      ...[...stale.map((key) => [key]), ...dropped].map((path) => ({ path, value: undefined })),
    ];
  }
}
