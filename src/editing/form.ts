import { quote } from "../kernel/diagnostics.ts";
import type { Spot } from "../kernel/spot.ts";
import { Objection } from "./plan.ts";

/** What a person typed in a form, by field. A field that is left out stays as it is. */
export type Typed = Readonly<Record<string, string | undefined>>;

export interface Field {
  readonly key: string;
  readonly label: string;
  /** What an empty field means. */
  readonly hint: string;
}

/** A field with what it holds, in a form whose fields depend on one another. */
export interface Input extends Field {
  readonly value: string;
  /** A `menu` takes only its options, and a `switch` holds "yes" or nothing. The others take any text. */
  readonly type: "text" | "passage" | "menu" | "switch" | "fixed";
  readonly options?: readonly string[];
  /** The row of a table that it stands in; `label` is then its column. */
  readonly row?: string;
}

export interface Entry {
  readonly id: string;
  readonly values: Typed;
}

export const NAME: Field = { key: "name", label: "Name", hint: "" };
export const DESCRIPTION: Field = { key: "description", label: "Description", hint: "" };

/** The items of a list; none, and no complaint, for anything else. */
export const listed = (at: Spot): Spot[] => (Array.isArray(at.value) ? at.items() : []);

/** A value as a form shows it. */
export const shown = (value: unknown): string =>
  typeof value === "string" || typeof value === "number" ? String(value) : "";

/** A field's number; nothing when it is empty. */
export function typedNumber(text: string, { label }: Pick<Field, "label">): number | undefined {
  const plain = text.trim().replace("−", "-");
  if (plain === "") return undefined;
  if (/^[-+]?\d+(\.\d+)?$/.test(plain) && Math.abs(Number(plain)) <= Number.MAX_SAFE_INTEGER) return Number(plain);
  throw new Objection(`${label} takes a number, not ${quote(text)}.`);
}

export function typedCount(text: string, field: Pick<Field, "label">): number {
  const value = typedNumber(text, field) ?? 0;
  if (Number.isInteger(value) && value >= 0) return value;
  throw new Objection(`${field.label} takes a whole number, 0 or more, not ${quote(text)}.`);
}

export function checkNewId(id: string, taken: readonly Entry[]): void {
  if (!/^\S+$/.test(id)) throw new Objection("An id is one word with no spaces, such as iron_key.");
  if (taken.some((entry) => entry.id === id)) throw new Objection(`There is already an entry ${quote(id)}.`);
}

/** The fields that differ from an entry's. The others are not written, so they stay as their author spelt them. */
export function changedValues(typed: Typed, entry: Entry | undefined): Typed {
  if (typed.id !== undefined && entry && typed.id !== entry.id)
    throw new Objection(`The id ${quote(entry.id)} is fixed, because saved games and other files refer to it.`);
  return Object.fromEntries(Object.entries(typed).filter(([key, text]) => text !== (entry?.values[key] ?? "")));
}
