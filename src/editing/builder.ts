// The rules behind the Expressions tab: one condition, effect or check, changed in a form and then planned as an edit.
import type { Diagnostic } from "../kernel/diagnostics.ts";
import { readExpression } from "../kernel/expression/check.ts";
import { dict, isObject, type Json } from "../kernel/value.ts";
import { NAME_KINDS } from "../kernel/vocabulary/references.ts";
import type { NameKind } from "../kernel/vocabulary/scope.ts";
import { PORTABLE } from "../story/scenario.ts";
import { CheckForm } from "./check-form.ts";
import type { Chapter, Draft } from "./draft.ts";
import { EffectForm } from "./effect-form.ts";
import { Expression, TWO_D6 } from "./expression.ts";
import { type Input, listed } from "./form.ts";
import { literal, looseSpot } from "./formula.ts";
import { healthOf, NameForm } from "./names.ts";
import { type Edit, Objection, type Plan, planned } from "./plan.ts";
import type { Site } from "./sites.ts";

/** Everything that an expression can refer to in a chapter. */
function referencesIn(draft: Draft, chapter: Chapter): string[] {
  const names = (Object.keys(NAME_KINDS) as NameKind[]).flatMap((kind) =>
    new NameForm(draft, chapter, kind).ids().map((id) => `${NAME_KINDS[kind].space}:${id}`),
  );
  return [
    ...chapter.scope.stats.map(({ key, table }) => `${table === "attributes" ? "stat" : "resource"}:${key}`),
    ...(healthOf(chapter) === undefined ? [] : ["hp", "maxHp"]),
    ...names,
  ];
}

const contentOf = ({ label, at }: Site): string => JSON.stringify([at.source.file, at.path, label, at.value]);

export class Builder {
  readonly references: readonly string[];
  readonly expression: Expression;
  /** The inputs that have been changed, by key. */
  readonly typed: Record<string, string | undefined>;

  /** What was typed into `earlier` stays, unless this site has itself been changed since. */
  constructor(
    readonly draft: Draft,
    private readonly chapter: Chapter,
    readonly site: Site,
    earlier?: Builder,
  ) {
    const kept = earlier && contentOf(earlier.site) === contentOf(site) ? earlier : undefined;
    const formula = site.formula ?? { condition: literal(true), effect: literal(1), check: TWO_D6 }[site.role];
    const text = typeof this.written === "string" ? this.written : undefined;
    this.references = referencesIn(draft, chapter);
    this.expression = kept?.expression ?? new Expression(formula, text, this.references[0] ?? "variable:name");
    this.typed = kept?.typed ?? dict();
  }

  /** What the site needs beside an expression. */
  inputs(): Input[] {
    return this.form?.inputs() ?? [];
  }

  hasExpression(): boolean {
    const { form } = this;
    return form instanceof CheckForm ? form.roll.key === "expression" : (form?.hasAmount ?? true);
  }

  /** Why the expression cannot stand at its site; empty when it can. */
  problems(): string[] {
    const { slip, formula } = this.expression;
    if (!this.hasExpression()) return [];
    if (slip !== undefined) return [slip];
    const log: Diagnostic[] = [];
    const { role, at } = this.site;
    const type = role === "condition" ? "boolean" : at.at("kind").value === "flag" ? "any" : "number";
    readExpression(looseSpot(formula, log), this.chapter.scope, { type, dice: role !== "condition" });
    return log.map(({ message }) => message);
  }

  plan(): Plan {
    return planned(this.draft, `Edit ${this.site.label}`, (edit) => {
      const [problem] = this.problems();
      if (problem !== undefined) throw new Objection(problem);
      const { form, site, stored } = this;
      const { formula, typed = this.written } = this.expression;
      const same = JSON.stringify(site.formula) === JSON.stringify(formula) && typed === this.written;
      if (form instanceof CheckForm) form.write(edit, same ? undefined : stored);
      else if (site.isNew) this.append(edit, form ? form.effect(formula, stored as string) : stored);
      else if (!same) this.rewrite(edit);
    });
  }

  planRemoval(): Plan {
    const { label, at, isNew } = this.site;
    return planned(this.draft, `Remove ${label}`, (edit) => {
      if (!isNew) edit.set(at, [], undefined);
    });
  }

  private get form(): CheckForm | EffectForm | undefined {
    const { role, at, isNew } = this.site;
    const isPortable = this.draft.rulesetName?.value === PORTABLE;
    if (role === "check") return new CheckForm(at, this.chapter.scope, isPortable, this.typed);
    return role === "effect" && isNew ? new EffectForm(this.references, this.typed) : undefined;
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
    return isObject(this.written) ? (this.expression.formula as unknown as Json) : this.expression.text().trim();
  }

  private append(edit: Edit, value: Json): void {
    const { at } = this.site;
    if (at.filled && !Array.isArray(at.value)) edit.set(at, [], [at.value as Json, value]);
    else edit.set(at, [listed(at).length], value);
  }

  private rewrite(edit: Edit): void {
    const { at, role } = this.site;
    const { formula } = this.expression;
    const keep = (key: string, value: Json, dropped: readonly string[]): void => {
      edit.set(at, [key], value);
      for (const other of dropped) if (other !== key) edit.set(at, [other], undefined);
    };
    if (typeof at.value === "string") edit.set(at, [], this.stored);
    else if (role === "condition") keep("expression", this.stored, ["kind", "key", "op", "cmp", "value", "of"]);
    else if ("value" in formula) keep("value", formula.value, ["expression"]);
    else keep(this.written && !at.has("expression") ? "value" : "expression", this.stored, ["value"]);
  }
}
