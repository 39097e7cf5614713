import * as z from "zod/mini";
import { type Code, type Diagnostic, diagnostic, listed, type Position, quote } from "./diagnostics.ts";
import { describe, expectation, type Field, type Layout, layoutOf, type Schema, type Shape } from "./shape.ts";
import type { Focus, Path, Source } from "./source.ts";
import { hint, nearMiss } from "./suggest.ts";
import { synonymOf } from "./synonyms.ts";
import { copyJson, isObject, type JsonObject, own } from "./value.ts";

/** Searching every known id for each of thousands of mistakes would take minutes. */
const MOST_HINTS = 200;

/** A field remembers this many of the values that it has taken, and only words as short as kinds and ops are. */
const MOST_TAKEN = 100;
const LONGEST_TAKEN = 12;

/** Such as `$schema`, `_comment` and `//`. */
const MARKED_AS_OWN = /^[$_/]/;
/** Nobody expects these to change play. */
const REMARKS = ["version", "author", "description", "comment"];

const OPTION_CODES: Record<string, Code> = { op: "unknown-op", cmp: "unknown-cmp" };

/** A value at its place in a source. Reading through it reports what is wrong there and carries on. */
export class Spot {
  constructor(
    readonly source: Source,
    readonly log: Diagnostic[],
    readonly value: unknown = source.value,
    private readonly parent?: Spot,
    readonly key: string | number = "",
    private readonly focus?: Focus,
  ) {}

  /** A key that is left out and one that is `null` are the same. */
  get given(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** Given, and not the `{}` that editors and the GDScript engine write for "none". */
  get filled(): boolean {
    return this.given && !(isObject(this.value) && Object.keys(this.value).length === 0);
  }

  /** The value as text; empty for an object or a list, on which `String` may throw. */
  get written(): string {
    return this.given && typeof this.value !== "object" ? String(this.value) : "";
  }

  get path(): Path {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  /** The path in words, such as `passages[3].goto`. */
  get trail(): string {
    const steps = this.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`));
    return steps.join("").replace(/^\./, "");
  }

  get position(): Position {
    return this.source.locate(this.path, this.focus);
  }

  at(key: string): Spot {
    return new Spot(this.source, this.log, (isObject(this.value) ? own(this.value, key) : null) ?? null, this, key);
  }

  has(key: string): boolean {
    return isObject(this.value) && (own(this.value, key) ?? null) !== null;
  }

  /** The same value, with reports pointing at its key or into its text. */
  pointing(focus: Focus): Spot {
    return new Spot(this.source, this.log, this.value, this.parent, this.key, focus);
  }

  /** The same place, read as if it held another value. */
  holding(value: unknown): Spot {
    return new Spot(this.source, this.log, value, this.parent, this.key, this.focus);
  }

  items(): Spot[] {
    if (Array.isArray(this.value)) {
      // Spreading fills the holes of a host's sparse list, and is much quicker than `Array.from` with a function.
      return [...this.value].map((item, index) => new Spot(this.source, this.log, item ?? null, this, index));
    }
    if (this.given) this.expected("a list");
    return [];
  }

  /** The items of a list, where a lone item may stand without its brackets. */
  oneOrMany(): Spot[] {
    return this.given && !Array.isArray(this.value) ? [this] : this.items();
  }

  entries(): [string, Spot][] {
    if (isObject(this.value)) return Object.keys(this.value).map((key) => [key, this.at(key)]);
    if (this.given) this.expected("an object");
    return [];
  }

  as<S extends Schema>(schema: S): z.output<S> | undefined {
    const result = z.safeParse(schema, this.value);
    if (result.success) return result.data;
    const issue = result.error.issues[0] as z.core.$ZodIssue;
    if (issue.code === "invalid_value" && typeof this.value === "string") {
      const code = own(OPTION_CODES, String(this.key)) ?? "bad-value";
      const options = issue.values.map(String);
      // Signs are all one edit apart, so the nearest is no guide to what was meant.
      if (code === "unknown-cmp") this.report(code, `no cmp ${quote(this.value)}. Known: ${listed(options)}.`);
      else this.unknown(code, typeof this.key === "string" ? this.key : "such value as", this.value, options);
    } else {
      this.expected(expectation(issue), issue.code.startsWith("too_") ? "bad-value" : "wrong-type");
    }
    return undefined;
  }

  /**
   * The fields of an object that fit its shape. The others, and the missing ones, are reported and left out.
   * Forms write `""` for what was left blank, so that is no stray key, and leaves an option at its default.
   * `explain` may speak for a stray key that is no typo, and returns whether nothing more need be said of it.
   */
  read<S extends Shape>(shape: S, explain?: (stray: Spot) => boolean): Partial<z.output<S>> {
    const found: Record<string, unknown> = {};
    const { value } = this;
    if (!isObject(value)) {
      this.expected("an object");
      return found as Partial<z.output<S>>;
    }
    const layout = layoutOf(shape);
    const { fields, required } = layout;
    let misspelt: string | undefined;
    for (const key of Object.keys(value)) {
      const field = fields.get(key);
      const given = value[key];
      if (given === null || given === undefined) continue;
      if (given === "" && (!field || (isOption(key, field) && !required.includes(key)))) continue;
      if (!field) misspelt = this.checkStrayKey(key, layout, explain) ?? misspelt;
      else found[key] = !field.schema || field.taken.has(given) ? given : this.at(key).fit(field.schema, field.taken);
    }
    for (const key of required) if (key !== misspelt) this.require(key);
    return found as Partial<z.output<S>>;
  }

  /** The keys that `shape` does not know, and `meta`: they are the host's. */
  extras(shape: Shape, ...also: string[]): JsonObject | undefined {
    if (!isObject(this.value)) return undefined;
    const { value } = this;
    const { fields } = layoutOf(shape);
    const keys = Object.keys(value).filter((key) => key === "meta" || !fields.has(key) || also.includes(key));
    return keys.length > 0
      ? (copyJson(Object.fromEntries(keys.map((key) => [key, value[key]]))) as JsonObject)
      : undefined;
  }

  require(key: string, why = ""): void {
    if (!this.has(key)) this.report("missing-key", `${quote(key)} is missing${why}.`);
  }

  report(code: Code, message: string): void {
    this.log.push(diagnostic(code, message, this.position, this.trail));
  }

  expected(what: string, code: Code = "wrong-type"): void {
    const subject = typeof this.key === "string" && this.parent ? `${quote(this.key)} takes` : "expected";
    this.report(code, `${subject} ${what}, not ${describe(this.value)}.`);
  }

  unknown(code: Code, what: string, name: string, known: Iterable<string>): void {
    this.report(code, `no ${what} ${quote(name)}.${this.log.length < MOST_HINTS ? hint(name, known) : ""}`);
  }

  /** Adds `id` to `seen`, and says whether it was new there. */
  claim(seen: Set<string>, what: string, id: string): boolean {
    if (seen.size < seen.add(id).size) return true;
    this.report("duplicate-id", `there is already ${what} ${quote(id)}.`);
    return false;
  }

  private fit(schema: Schema, taken: Set<unknown>): unknown {
    const { value } = this;
    const fitted = this.as(schema);
    const small = typeof value === "string" ? value.length <= LONGEST_TAKEN : typeof value !== "object";
    if (fitted === value && small && taken.size < MOST_TAKEN) taken.add(value);
    return fitted;
  }

  /** Returns the known key that a stray one was meant to be, if that has been reported as an error. */
  private checkStrayKey(key: string, { fields, strict }: Layout, explain?: (stray: Spot) => boolean) {
    if (key === "meta") return undefined;
    const stray = this.at(key).pointing("key");
    const near = nearMiss(key, fields.keys());
    // Beside a real "text", a key such as "next" is not that one misspelt, but "texts" is.
    if (near !== undefined && (!this.has(near) || sameWord(key, near))) {
      stray.unknown("unknown-key", "key", key, [near]);
      return near;
    }
    // Content that has no `meta`, as in mods, has nowhere else to put the host's data.
    if (!strict && (!fields.has("meta") || MARKED_AS_OWN.test(key) || explain?.(stray))) return undefined;
    const meant = synonymOf(key, (path) => fields.has(path.split(".")[0] as string) && !this.has(path));
    if (meant !== undefined && strict)
      stray.report("unknown-key", `no key ${quote(key)}. Did you mean ${quote(meant)}?`);
    else if (strict) stray.unknown("unknown-key", "key", key, fields.keys());
    else if (meant !== undefined || !REMARKS.includes(key)) {
      const advice = meant === undefined ? 'Data of your own goes in "meta".' : `Did you mean ${quote(meant)}?`;
      stray.report("suspect-key", `${quote(key)} does nothing here. ${advice}`);
    }
    return strict ? meant : undefined;
  }
}

/** A blank `op` or `cmp` is not among them: its default would change a number or a gate unseen. */
function isOption(key: string, { schema }: Field): boolean {
  return schema?.def.type === "enum" && own(OPTION_CODES, key) === undefined;
}

function sameWord(a: string, b: string): boolean {
  const stem = (word: string): string => word.toLowerCase().replace(/s$|_/g, "");
  return stem(a) === stem(b);
}
