// Godot's text format for scenes and resources. Godot is only ever given what `write` makes of a parsed file, so
// nothing can mean one thing here and another there.
import { type Diagnostic, diagnostic, type Position, quote } from "../../kernel/diagnostics.ts";
import { MAX_NESTING } from "../../kernel/limits.ts";

export type Value =
  | { readonly kind: "text"; readonly text: string; readonly prefix: string }
  | { readonly kind: "word"; readonly text: string }
  /** A list, a dictionary (keys and values in turn), or a constructor such as `Vector2(…)` or `Array[int](…)`. */
  | {
      readonly kind: "group";
      readonly name: string;
      readonly types: readonly Value[];
      readonly items: readonly Value[];
    };

export interface Section {
  readonly tag: string;
  readonly heading: Map<string, Value>;
  readonly body: Map<string, Value>;
  readonly position: Position;
}

const [LIST, DICTIONARY] = ["[", "{"];
const CONSTRUCTOR =
  /^(Vector[234]i?|Rect2i?|Transform[23]D|Plane|Quaternion|AABB|Basis|Projection|Color|NodePath|RID|Callable|Signal|Array|Dictionary|Packed(Byte|Int32|Int64|Float32|Float64|String|Vector[234]|Color)Array|(Ext|Sub)?Resource|Object)$/;
const LITERAL = /^(-?\d+\.?\d*(e[+-]?\d+)?|-?inf|inf_neg|nan|true|false|null)$/i;
const ESCAPES: Record<string, string> = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r" };

const BLANK = /\s*/y;
const COMMENT = /;[^\n]*/y;
const WORD = /[\w.+-]+/y;
const KEY = /[^\s="[\];]+/y;
const PLAIN = /[^"\\]*/y;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|U(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[^uU])/y;

class Mistake extends Error {}

class Reader {
  private at = 0;
  private line = 1;
  private lineStart = 0;
  private counted = 0;

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {}

  get position(): Position {
    for (; this.counted < this.at; this.counted++) {
      if (this.text[this.counted] === "\n") [this.line, this.lineStart] = [this.line + 1, this.counted + 1];
    }
    return { file: this.file, line: this.line, column: this.at - this.lineStart + 1 };
  }

  sections(): Section[] {
    const sections: Section[] = [];
    while (this.peek() !== "" || sections.length === 0) {
      const last = sections[sections.length - 1];
      if (last && this.peek() !== "[") this.assignment(last.body);
      else sections.push(this.section());
    }
    return sections;
  }

  private section(): Section {
    const { position } = this;
    this.expect("[");
    const section = { tag: this.word(), heading: new Map(), body: new Map(), position };
    while (!this.take("]")) this.assignment(section.heading);
    return section;
  }

  private assignment(into: Map<string, Value>): void {
    const key = this.peek() === '"' ? this.string() : (this.match(KEY) ?? this.fail("a name"));
    this.expect("=");
    into.set(key, this.value(0));
  }

  private value(depth: number): Value {
    if (depth > MAX_NESTING) throw new Mistake(`values are nested more than ${MAX_NESTING} deep.`);
    const prefix = ["&", "^"].find((sign) => this.take(sign)) ?? "";
    if (prefix || this.peek() === '"') return { kind: "text", prefix, text: this.string() };
    const items = (close: string, paired: boolean): Value[] => this.items(close, paired, () => this.value(depth + 1));
    if (this.take(LIST)) return { kind: "group", name: LIST, types: [], items: items("]", false) };
    if (this.take(DICTIONARY)) return { kind: "group", name: DICTIONARY, types: [], items: items("}", true) };
    const name = this.word();
    if (LITERAL.test(name)) return { kind: "word", text: name.toLowerCase() };
    if (!CONSTRUCTOR.test(name)) throw new Mistake(`${quote(name)} is not a value. Text goes in quotes.`);
    const types = /^(Array|Dictionary)$/.test(name) && this.take("[") ? this.items("]", false, () => this.type()) : [];
    this.expect("(");
    const owner = name === "Object" ? [this.type()] : [];
    if (owner.length > 0) this.take(",");
    return { kind: "group", name, types, items: [...owner, ...items(")", owner.length > 0)] };
  }

  /** A class by its name, or a script by its resource. */
  private type(): Value {
    const name = this.word();
    if (!/^(Ext|Sub)Resource$/.test(name) || !this.take("(")) return { kind: "word", text: name };
    const reference = call(name, this.string());
    this.expect(")");
    return reference;
  }

  private items(close: string, paired: boolean, read: () => Value): Value[] {
    const items: Value[] = [];
    while (!this.take(close)) {
      items.push(read());
      if (paired) {
        this.expect(":");
        items.push(read());
      }
      if (this.peek() !== close) this.expect(",");
    }
    return items;
  }

  private string(): string {
    this.expect('"');
    let text = this.match(PLAIN) as string;
    while (this.text[this.at] !== '"') {
      const code = (this.match(ESCAPE) ?? this.fail("the end of the text")).slice(1);
      text += code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code);
      text += this.match(PLAIN);
    }
    this.at++;
    return text;
  }

  private word(): string {
    this.peek();
    return this.match(WORD) ?? this.fail("a value");
  }

  private peek(): string {
    do this.match(BLANK);
    while (this.match(COMMENT));
    return this.text[this.at] ?? "";
  }

  private take(sign: string): boolean {
    if (this.peek() !== sign) return false;
    this.at++;
    return true;
  }

  private expect(sign: string): void {
    if (!this.take(sign)) this.fail(quote(sign));
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private fail(wanted: string): never {
    const found = this.text[this.at];
    throw new Mistake(`expected ${wanted}, and found ${found === undefined ? "the end of the file" : quote(found)}.`);
  }
}

/** Nothing, and a located error, if the text is not in Godot's format. */
export function parse(text: string, file: string, log: Diagnostic[]): Section[] | undefined {
  const reader = new Reader(text.replace(/\r\n/g, "\n"), file);
  try {
    return reader.sections();
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    return void log.push(diagnostic("syntax", error.message, reader.position));
  }
}

export const text = (words: string): Value => ({ kind: "text", prefix: "", text: words });
export const list = (items: readonly Value[]): Value => ({ kind: "group", name: LIST, types: [], items });
export const call = (name: string, argument: string): Value => ({
  kind: "group",
  name,
  types: [],
  items: [text(argument)],
});

/** A text, a word, or the one argument of a constructor such as `NodePath("a")`. */
export const textOf = (value: Value | undefined): string =>
  value === undefined ? "" : value.kind === "group" ? textOf(value.items[0]) : value.text;

/** One text, or each of a list's. */
export const textsOf = (value: Value | undefined): string[] =>
  value === undefined ? [] : value.kind === "group" ? value.items.flatMap(textsOf) : [value.text];

/** A value and all that is in it. */
export function partsOf(value: Value, parts: Value[] = []): Value[] {
  parts.push(value);
  if (value.kind === "group") for (const inner of [...value.types, ...value.items]) partsOf(inner, parts);
  return parts;
}

export const isCall = (value: Value, name: string): boolean => value.kind === "group" && value.name === name;

/** A copy, with what `change` gives in place of the parts that it gives anything for. */
export function mapValue(value: Value, change: (part: Value) => Value | undefined): Value {
  const changed = change(value);
  if (changed || value.kind !== "group") return changed ?? value;
  const each = (values: readonly Value[]): Value[] => values.map((inner) => mapValue(inner, change));
  return { ...value, types: each(value.types), items: each(value.items) };
}

export const quoted = (words: string): string => `"${words.replace(/["\\]/g, "\\$&").replace(/\r/g, "\\r")}"`;

function spell(value: Value): string {
  if (value.kind !== "group") return value.kind === "text" ? value.prefix + quoted(value.text) : value.text;
  const { name, types } = value;
  const firstKey = name === DICTIONARY ? 0 : name === "Object" ? 1 : Number.POSITIVE_INFINITY;
  const before = (at: number): string => (at === 0 ? "" : at > firstKey && (at - firstKey) % 2 === 1 ? ": " : ", ");
  const items = value.items.map((item, at) => before(at) + spell(item)).join("");
  if (name === LIST || name === DICTIONARY) return name + items + (name === LIST ? "]" : "}");
  return `${name}${types.length > 0 ? `[${types.map(spell).join(", ")}]` : ""}(${items})`;
}

export function write(sections: readonly Section[]): string {
  const pairs = (table: Map<string, Value>, sign: string): string[] =>
    Array.from(table, ([key, value]) => (/^[\w/:.-]+$/.test(key) ? key : quoted(key)) + sign + spell(value));
  const lines = ({ tag, heading, body }: Section): string[] => [
    `[${[tag, ...pairs(heading, "=")].join(" ")}]`,
    ...pairs(body, " = "),
  ];
  return `${sections.flatMap(lines).join("\n")}\n`;
}
