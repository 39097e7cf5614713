import * as z from "zod/mini";
import { listed, quote } from "./diagnostics.ts";

z.config({ jitless: true });

export type Schema = z.ZodMiniType;
export type Shape = z.ZodMiniObject<z.core.$ZodLooseShape, z.core.$ZodObjectConfig>;

export const number = z.number().check(z.gte(-Number.MAX_SAFE_INTEGER), z.lte(Number.MAX_SAFE_INTEGER));
export const id = z.string().check(z.minLength(1));
export const scalar = z.union([number, z.boolean(), z.string()]);
export const count = z.int().check(z.gte(0));
export const maybeId = z.optional(id);
export const maybeText = z.optional(z.string());
export const maybeNumber = z.optional(number);
export const maybeBoolean = z.optional(z.boolean());

/**
 * A field that has a reader of its own. `Spot.read` does not look inside it, which is how one mistake never hides
 * another, while the schema as a whole still describes the full format.
 */
export function part(schema: () => Schema): z.ZodMiniOptional<z.ZodMiniLazy<z.ZodMiniType<unknown>>> {
  return z.optional(z.lazy(schema));
}

export function listOf(schema: () => Schema): ReturnType<typeof part> {
  return part(() => z.array(schema()));
}

export function tableOf(schema: () => Schema): ReturnType<typeof part> {
  return part(() => z.record(z.string(), schema()));
}

/** Any content object may carry a free `meta`. */
export const meta = z.optional(z.unknown());

export interface Field {
  /** Absent for a `part`. */
  readonly schema: Schema | undefined;
  /** Some values that it has taken as they are. Most recur all through a book, and need only be checked once. */
  readonly taken: Set<unknown>;
}

export interface Layout {
  readonly fields: ReadonlyMap<string, Field>;
  readonly required: readonly string[];
  readonly strict: boolean;
}

const layouts = new WeakMap<Shape, Layout>();

export function layoutOf(shape: Shape): Layout {
  let layout = layouts.get(shape);
  if (!layout) {
    const fields = new Map<string, Field>();
    const required: string[] = [];
    for (const [key, field] of Object.entries<Schema>(shape.shape)) {
      const schema = field instanceof z.ZodMiniOptional ? (field.def.innerType as Schema) : field;
      if (schema === field) required.push(key);
      fields.set(key, { schema: schema instanceof z.ZodMiniLazy ? undefined : schema, taken: new Set() });
    }
    layout = { fields, required, strict: shape.def.catchall instanceof z.ZodMiniNever };
    layouts.set(shape, layout);
  }
  return layout;
}

const TYPE_NAMES: Record<string, string> = {
  string: "text in quotes",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};

/** What a value is, in an author's words. */
export function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (Array.isArray(value)) return "a list";
  if (value === null || value === undefined) return "nothing";
  return typeof value === "object" ? "an object" : String(value);
}

/** What would have been accepted instead, in an author's words. */
export function expectation(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return TYPE_NAMES[issue.expected] ?? issue.expected;
    case "invalid_value":
      return `one of ${listed(issue.values.map(String))}`;
    case "invalid_union":
      return issue.errors.flatMap((issues) => issues.slice(0, 1).map(expectation)).join(" or ");
    case "too_small":
      return issue.origin === "string" ? "text that is not empty" : `at least ${issue.minimum}`;
    case "too_big":
      return `at most ${issue.maximum}`;
    default:
      return issue.message;
  }
}
