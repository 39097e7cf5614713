// The form for a ruleset's attributes.
import { folderOf, joinPath } from "../adventure/files.ts";
import { quote } from "../kernel/diagnostics.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Json } from "../kernel/value.ts";
import { keyPart } from "../kernel/vocabulary/text.ts";
import { builtinDefinition } from "../rules/builtin.ts";
import type { Chapter, Draft } from "./draft.ts";
import { DESCRIPTION, type Entry, type Field, listed, NAME, shown, type Typed, typedNumber } from "./form.ts";
import { editJson } from "./json-edit.ts";
import { type Edit, Objection } from "./plan.ts";

const START: Field = { key: "start", label: "Starting value", hint: "0, or dice such as 1d6+6" };
const BOUNDS: readonly Field[] = [
  { key: "min", label: "Lowest", hint: "No limit" },
  { key: "max", label: "Highest", hint: "No limit" },
];

export class AttributeForm {
  readonly fields = [NAME, DESCRIPTION, START, ...BOUNDS];

  constructor(
    private readonly draft: Draft,
    private readonly chapter: Chapter,
  ) {}

  entries(): Entry[] {
    const { rulesetAt } = this.draft;
    const ruleset = rulesetAt ?? this.chapter.at.holding(builtinDefinition(this.chapter.scope.rulesetId));
    return listed(ruleset.at("attributes")).map((at) => {
      const first = (...keys: string[]): string => keys.map((key) => shown(at.at(key).value)).find(Boolean) ?? "";
      const values = {
        name: first("label", "name"),
        description: first("description"),
        start: first("gen", "default"),
        min: first("min"),
        max: first("max"),
      };
      return { id: first("key"), values };
    });
  }

  write(edit: Edit, id: string, typed: Typed): void {
    const list = this.ruleset.at("attributes");
    const old = this.find(id);
    const index = old?.key ?? listed(list).length;
    const set = (key: string, value: Json | undefined): void => edit.set(list, [index, key], value);
    if (!old) set("key", id);
    if (!old && Array.isArray(this.template.value)) edit.set(this.template, [this.template.value.length], id);
    if (typed.name !== undefined)
      set(old?.has("name") && !old.has("label") ? "name" : "label", typed.name || undefined);
    if (typed.description !== undefined) set("description", typed.description || undefined);
    if (typed.start !== undefined) {
      const rolled = /[^-+−.\d\s]/.test(typed.start);
      set("gen", rolled ? typed.start.trim() : undefined);
      if (!rolled) set("default", typedNumber(typed.start, START));
    }
    for (const field of BOUNDS) {
      const text = typed[field.key];
      if (text !== undefined) set(field.key, typedNumber(text, field));
    }
  }

  /** What refers to an attribute shows as errors when the edit is checked. */
  remove(edit: Edit, id: string): void {
    const inTemplate = listed(this.template).find((at) => at.value === id || at.at("key").value === id);
    edit.set(inTemplate ?? this.template.at(id), [], undefined);
    edit.set(this.find(id) as Spot, [], undefined);
  }

  private get ruleset(): Spot {
    if (this.draft.rulesetAt) return this.draft.rulesetAt;
    throw new Objection(`${quote(this.chapter.scope.rulesetId)} is built in. Give the book its own copy to change it.`);
  }

  private get template(): Spot {
    return this.ruleset.at("sheetTemplate").at("attributes");
  }

  private find(id: string): Spot | undefined {
    return listed(this.ruleset.at("attributes")).find((at) => at.at("key").value === id);
  }
}

/** Puts a copy of a built-in ruleset beside the book. The copy keeps its id, so saved games still load. */
export function copyRuleset(edit: Edit, { at, book, scope }: Chapter): void {
  const { rulesetName = at.at("ruleset"), rulesetAt, shelf } = edit.draft;
  if (rulesetAt || (rulesetName.given && rulesetName.value !== scope.rulesetId))
    throw new Objection("Only a book that names a built-in ruleset can have a copy of it.");
  const name = `rulesets/${keyPart(book.id).replace(/[\\:*?"<>|]/g, "_")}.json`;
  const file = joinPath(folderOf(rulesetName.source.file), name);
  if (shelf.disk.stat(file) !== undefined) throw new Objection(`There is already a file ${quote(file)}.`);
  edit.create(file, editJson("{}\n", [{ path: [], value: builtinDefinition(scope.rulesetId) as Json }]));
  edit.set(rulesetName, [], name);
}
