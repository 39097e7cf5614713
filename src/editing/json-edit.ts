// jsonc-parser's own `modify` drops the comments around what it removes and reformats the lines that it touches.
import { findNodeAtLocation, getNodeValue, type Node, parseTree, visit } from "jsonc-parser";
import type { Path } from "../kernel/source.ts";
import { isObject, type Json } from "../kernel/value.ts";

/**
 * Writes a value, making the objects above it if need be. An index past a list's end appends, and `undefined` removes.
 * With `key`, the member that is there takes that key instead.
 */
export type Write = { readonly path: Path } & ({ readonly value: Json | undefined } | { readonly key: string });

const JSONC = { allowTrailingComma: true };
const WIDTH = 110;
/** New keys go above this one, where a reader looks for them. */
const LAST_KEY = "passages";
const COMMENT = String.raw`\/\/[^\r\n]*|\/\*[^]*?\*\/`;
const LINE_COMMENTS = new RegExp(String.raw`(?:[ \t]*(?:${COMMENT}))*`, "y");

const isEntryList = (value: Json): boolean =>
  Array.isArray(value) && value.some((item) => isObject(item) && "id" in item);
const endOf = (node: Node): number => node.offset + node.length;

function inline(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  const members = isObject(value) ? membersOf(value).map(([key, inner]) => key + inline(inner)) : [];
  return members.length > 0 ? `{ ${members.join(", ")} }` : JSON.stringify(value);
}

function membersOf(value: Json): [prefix: string, value: Json][] {
  if (Array.isArray(value)) return value.map((item) => ["", item]);
  const given = isObject(value) ? Object.entries(value).filter(([, inner]) => inner !== undefined) : [];
  return given.map(([key, inner]) => [`${JSON.stringify(key)}: `, inner as Json]);
}

class Text {
  private readonly eol: string;
  private readonly unit: string;

  constructor(public text: string) {
    this.eol = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    this.unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  }

  write(path: Path, value: Json | undefined): void {
    const node = this.find(path);
    if (value === undefined) {
      if (node) this.remove(node.parent?.type === "property" ? node.parent : node);
      return;
    }
    const [above, key] = [path.slice(0, -1), path[path.length - 1] as string | number];
    const parent = this.find(above);
    if (node) this.replace(node, value);
    else if (parent?.type === (typeof key === "number" ? "array" : "object")) this.insert(parent, key, value);
    else this.write(above, typeof key === "number" ? [value] : { [key]: value });
  }

  rename(path: Path, key: string): void {
    const name = this.find(path)?.parent?.children?.[0] as Node;
    this.splice(name.offset, endOf(name), JSON.stringify(key));
  }

  private find(path: Path): Node | undefined {
    return findNodeAtLocation(parseTree(this.text, [], JSONC) as Node, [...path]);
  }

  private splice(from: number, to: number, content: string): void {
    this.text = this.text.slice(0, from) + content + this.text.slice(to);
  }

  private after(pattern: RegExp, offset: number): number {
    pattern.lastIndex = offset;
    return offset + (pattern.exec(this.text)?.[0].length ?? 0);
  }

  /** Where the comma that follows a member ends, or where the member does if there is none. */
  private afterComma(member: Node): number {
    const end = endOf(member);
    const next = member.parent?.children?.find(({ offset }) => offset > member.offset)?.offset;
    const gap = this.text.slice(end, next ?? endOf(member.parent as Node));
    return end + 1 + gap.replace(new RegExp(COMMENT, "g"), (comment) => " ".repeat(comment.length)).indexOf(",");
  }

  /** What stands before `offset` on its line. */
  private lead(offset: number): string {
    const start = Math.max(this.text.lastIndexOf("\n", offset - 1), this.text.lastIndexOf("\r", offset - 1)) + 1;
    return this.text.slice(start, offset);
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.lead(offset))?.[0] ?? "";
  }

  private startsLine(node: Node): boolean {
    return /^[ \t]*$/.test(this.lead(node.offset));
  }

  /** On one line if it fits. A list of entries has a line for each, which later entries then follow. */
  private render(value: Json, indent: string): string {
    const members = membersOf(value);
    const flat = inline(value);
    const roomy = [value, ...members.map(([, inner]) => inner)].some(isEntryList);
    if (members.length === 0 || (!roomy && indent.length + flat.length <= WIDTH)) return flat;
    const deeper = indent + this.unit;
    const lines = members.map(([key, inner]) => this.eol + deeper + key + this.render(inner, deeper));
    return `${flat[0]}${lines.join(",")}${this.eol}${indent}${flat.slice(-1)}`;
  }

  /** The comments inside a node, ready to stand before whatever comes in its place. */
  private commentsIn(node: Node): string {
    const old = this.text.slice(node.offset, endOf(node));
    const lineEnd = this.eol + this.indentAt(node.offset);
    let comments = "";
    visit(node.type === "property" ? `{${old}}` : ` ${old}`, {
      onComment: (offset, length) => {
        comments += old.slice(offset - 1, offset - 1 + length) + (old[offset] === "/" ? lineEnd : " ");
      },
    });
    return comments;
  }

  private replace(node: Node, value: Json): void {
    if (JSON.stringify(getNodeValue(node)) === JSON.stringify(value)) return;
    this.splice(node.offset, endOf(node), this.commentsIn(node) + this.render(value, this.indentAt(node.offset)));
  }

  private insert(parent: Node, key: string | number, value: Json): void {
    const prefix = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
    const members = parent.children ?? [];
    const last = members.findIndex((member) => member.type === "property" && member.children?.[0]?.value === LAST_KEY);
    const previous = members[(last > 0 ? last : members.length) - 1];
    if (!previous) {
      const whole = this.render(typeof key === "string" ? { [key]: value } : [value], this.indentAt(parent.offset));
      const blank = this.text.slice(parent.offset + 1, endOf(parent) - 1).trim() === "";
      this.splice(parent.offset, blank ? endOf(parent) - 1 : parent.offset + 1, whole.slice(0, -1));
      return;
    }
    const [end, afterComma] = [endOf(previous), this.afterComma(previous)];
    if (!members.some((member) => this.startsLine(member))) {
      this.splice(end, end, `, ${prefix}${inline(value)}`);
      return;
    }
    const indent = this.indentAt(previous.offset);
    const place = this.after(LINE_COMMENTS, afterComma);
    this.splice(
      place,
      place,
      `${this.eol}${indent}${prefix}${this.render(value, indent)}${afterComma > end ? "," : ""}`,
    );
    if (afterComma === end) this.splice(end, end, ",");
  }

  private remove(member: Node): void {
    const members = member.parent?.children ?? [];
    const previous = members[members.indexOf(member) - 1];
    const [end, afterComma] = [endOf(member), this.afterComma(member)];
    const earlierComma = previous && afterComma === end ? this.afterComma(previous) : undefined;
    if (afterComma > end) this.splice(afterComma - 1, afterComma, "");
    const next = this.after(/[ \t]*/y, end);
    const lineEnd = this.after(/\r\n?|\n/y, next);
    const comments = this.commentsIn(member);
    if (comments !== "") this.splice(member.offset, next, lineEnd > next ? comments.trimEnd() : comments);
    else if (!this.startsLine(member)) {
      const spaces = previous ? this.lead(member.offset).length - this.lead(member.offset).trimEnd().length : 0;
      this.splice(member.offset - spaces, previous ? end : next, "");
    } else if (lineEnd > next) this.splice(member.offset - this.lead(member.offset).length, lineEnd, "");
    else this.splice(member.offset, next, "");
    if (earlierComma !== undefined) this.splice(earlierComma - 1, earlierComma, "");
  }
}

/** Applies writes, in order, to JSON. No comment is lost, and all other characters stay as they are. */
export function editJson(source: string, writes: readonly Write[]): string {
  const text = new Text(source);
  for (const write of writes) {
    if ("key" in write) text.rename(write.path, write.key);
    else text.write(write.path, write.value);
  }
  return text.text;
}
