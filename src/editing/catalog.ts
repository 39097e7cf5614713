// The rules behind the catalog forms. Each function plans one undo step, or says why there is none.
import { quote } from "../kernel/diagnostics.ts";
import { AttributeForm, copyRuleset } from "./attributes.ts";
import type { Chapter, Draft } from "./draft.ts";
import { changedValues, checkNewId, type Entry, type Field, type Typed } from "./form.ts";
import { NameForm } from "./names.ts";
import { Objection, type Plan, planned } from "./plan.ts";

export const ENTRY_KINDS = {
  item: "Items",
  quest: "Quests",
  attribute: "Attributes",
  var: "Variables",
  flag: "Flags",
  codeword: "Codewords",
} as const;
export type EntryKind = keyof typeof ENTRY_KINDS;

export class CatalogEditor {
  private readonly form: AttributeForm | NameForm;

  constructor(
    private readonly draft: Draft,
    private readonly chapter: Chapter,
    kind: EntryKind,
  ) {
    this.form = kind === "attribute" ? new AttributeForm(draft, chapter) : new NameForm(draft, chapter, kind);
  }

  fields(): readonly Field[] {
    return this.form.fields;
  }

  entries(): Entry[] {
    return this.form.entries();
  }

  create(typedId: string, typed: Typed): Plan {
    const id = typedId.trim();
    return planned(this.draft, `Create ${id}`, (edit) => {
      checkNewId(id, this.entries());
      this.form.write(edit, id, changedValues(typed, undefined));
    });
  }

  update(id: string, typed: Typed): Plan {
    return planned(this.draft, `Change ${id}`, (edit) => {
      const changed = changedValues(typed, this.entry(id));
      if (Object.keys(changed).length > 0) this.form.write(edit, id, changed);
    });
  }

  delete(id: string): Plan {
    return planned(this.draft, `Delete ${id}`, (edit) => {
      edit.deleted = this.entry(id).id;
      this.form.remove(edit, id);
    });
  }

  copyRuleset(): Plan {
    return planned(this.draft, "Copy the ruleset", (edit) => copyRuleset(edit, this.chapter));
  }

  private entry(id: string): Entry {
    const entry = this.entries().find((known) => known.id === id);
    if (entry) return entry;
    throw new Objection(`There is no entry ${quote(id)}.`);
  }
}
