import * as z from "zod/mini";
import { checkTree } from "../expression/check.ts";
import type { Expr } from "../expression/expr.ts";
import { parseExpression } from "../expression/parse.ts";
import { maybeId, meta, part } from "../shape.ts";
import type { Spot } from "../spot.ts";
import { conditions, readConditions } from "./conditions.ts";
import type { Label, Scope } from "./scope.ts";

/** Words, or a `${reference}` among them. */
export type Part = string | Expr;

export interface Fragment {
  /** The key of its translations. */
  readonly key: string;
  readonly parts: readonly Part[];
  readonly when?: Expr;
}

export type Text = readonly Fragment[];

const fragmentShape = z.strictObject({ id: maybeId, text: z.string(), conditions, meta });

/** The field for text: a string, or a list of strings and conditional fragments. */
export const text = part(() => z.union([z.string(), z.array(z.union([z.string(), fragmentShape]))]));

const REFERENCE = /\$(\$?)\{([^}]*)(\}?)/g;

/** A line break, for the one-line values of a translation file. */
export const LINE_BREAK = "${br}";

/** An id as one segment of a translation key, which cannot hold `=` or spaces. */
export function keyPart(id: string): string {
  return id.replace(/[=/%#\s]/g, encodeURIComponent);
}

/** A note has no id, so its key is made of its words. */
export function noteKey(note: string): string {
  return `notes/${keyPart(note.trim().replace(/\s+/g, "_"))}`;
}

/** `{gold}`, `{{gold}}`, `$(gold)` or `$gold`, as other tools write it. A real `${gold}` matches without a name. */
const FOREIGN_REFERENCE = /\$\{[^}]*|(?:\$\(?|\{ *)([\w.:\u00c0-\u1fff\u3040-\ufaff]+)/g;

function checkForeignReferences(source: string, at: Spot, scope: Scope): void {
  for (const { 1: found = "", index } of source.matchAll(FOREIGN_REFERENCE)) {
    const name = found.replace(/[.:]+$/, "");
    const id = name.slice(name.indexOf(":") + 1);
    if (id !== "" && (scope.stats.some(({ key }) => key === id) || scope.kindsOf(id).length > 0))
      at.pointing(index).report("suspect-value", `this is shown as it stands. Write \${${name}} to show the value.`);
  }
}

export function readParts(source: string, at: Spot, scope: Scope): Part[] {
  if (!source.includes("$") && !source.includes("{")) return [source];
  checkForeignReferences(source, at, scope);
  if (!source.includes("${")) return [source];
  const parts: Part[] = [];
  let done = 0;
  for (const { 0: whole, 1: escaped, 2: inner = "", 3: closed, index } of source.matchAll(REFERENCE)) {
    parts.push(source.slice(done, index));
    done = index + whole.length;
    if (escaped) parts.push(whole.slice(1));
    else if (whole === LINE_BREAK) parts.push("\n");
    else if (!closed)
      at.pointing(index).report("bad-expression", 'this "${" has no closing "}". Write "$${" to show it.');
    else
      parts.push(
        checkTree(parseExpression(inner, at, index + 2, scope.dialect), scope, { type: "any", dice: false }) ?? "",
      );
  }
  return [...parts, source.slice(done)].filter((piece) => piece !== "");
}

function readFragment(source: string, at: Spot, scope: Scope, key: string, when?: Expr): Fragment {
  scope.text(key, source, at);
  return { key, parts: readParts(source, at, scope), when };
}

export function readText(at: Spot, scope: Scope, key: string): Text {
  if (!at.given || at.value === "") return [];
  if (typeof at.value === "string") return [readFragment(at.value, at, scope, key)];
  if (!Array.isArray(at.value)) at.expected("text in quotes, or a list of fragments");
  const names = new Set<string>();
  return (Array.isArray(at.value) ? at.items() : []).map((item, index) => {
    if (typeof item.value === "string") return readFragment(item.value, item, scope, `${key}/${index + 1}`);
    const { id, text = "" } = item.read(fragmentShape);
    if (id !== undefined) item.at("id").claim(names, "a fragment", id);
    const when = readConditions(item.at("conditions"), scope);
    return readFragment(text, item.at("text"), scope, `${key}/${id === undefined ? index + 1 : keyPart(id)}`, when);
  });
}

export function readLabel(text: string, at: Spot, scope: Pick<Scope, "text">, key: string): Label {
  if (text !== "") scope.text(key, text, at);
  if (text.includes("${")) at.report("suspect-value", "a name, description or label shows ${…} as it stands.");
  return { key, text };
}
