import { quote } from "../../kernel/diagnostics.ts";
import { readExpression } from "../../kernel/expression/check.ts";
import type { Expr } from "../../kernel/expression/expr.ts";
import type { Spot } from "../../kernel/spot.ts";
import { keyPart, readParts, type Text } from "../../kernel/vocabulary/text.ts";
import type { Mod } from "../../packs/discovery/manifest.ts";
import type { BookScope } from "../../story/scope.ts";
import { digest, labelId } from "../ids.ts";
import type { Workshop } from "./context.ts";
import type { Layout } from "./layout.ts";
import { lineIds } from "./line-ids.ts";
import type { Statement, Token } from "./statement.ts";

export const readCondition = (at: Spot, scope: BookScope): Expr | undefined =>
  readExpression(at, scope, { type: "boolean", dice: false });

/** One script while it is being compiled: what its commands need, and where they put their passages. */
export class Unit {
  /** The labels that something jumps to. */
  readonly targets = new Set<string>();
  readonly labels = new Map<string, Statement>();
  readonly hasCalls: boolean;
  readonly scope: BookScope;
  /** What the latest `set` so far has given each variable. */
  readonly given = new Map<string, string>();
  private readonly lines: ReadonlyMap<Statement, string>;
  private readonly calls = new Map<string, number>();
  /** The start of the locale keys that are made for it. */
  readonly key: string;
  private readonly digests = new Map<string, string>();
  private index = 0;

  constructor(
    readonly id: string,
    private readonly statements: readonly Statement[],
    readonly layout: Layout,
    readonly shop: Workshop,
    readonly mod: Mod,
  ) {
    this.scope = shop.scopeOf(mod);
    this.key = keyPart(id);
    this.hasCalls = statements.some(({ command }) => command === "call");
    this.lines = lineIds(statements, (text) => this.digestOf(text));
    for (const statement of statements) {
      const name = statement.command === ":" ? statement.positional[0]?.text : undefined;
      if (name === undefined) continue;
      if (!this.labels.has(name)) this.labels.set(name, statement);
      else statement.report("duplicate-id", `there is already a label ${quote(name)}.`);
    }
  }

  /** Takes the next statement; with `command`, only if it is that one. */
  next(command?: string): Statement | undefined {
    const statement = this.statements[this.index];
    if (!statement || (command !== undefined && statement.command !== command)) return undefined;
    this.index++;
    return statement;
  }

  lineId(statement: Statement): string {
    return `${this.id}#${this.lines.get(statement)}`;
  }

  /** The id of the place to which a call returns. */
  returnId(label: string): string {
    const nth = (this.calls.get(label) ?? 0) + 1;
    this.calls.set(label, nth);
    return `${this.id}>${label}~${nth}`;
  }

  /** The label that a token names, with or without its colon. */
  label(statement: Statement, token: Token | undefined): string | undefined {
    if (!token) return statement.report("missing-key", `${quote(statement.command)} needs a label, as in -> :label.`);
    const name = token.text.replace(/^:/, "");
    if (!this.labels.has(name))
      return void statement.at(token).unknown("unknown-label", "label", name, this.labels.keys());
    this.targets.add(name);
    return name;
  }

  target(statement: Statement, token: Token | undefined): string | undefined {
    const name = this.label(statement, token);
    return name === undefined ? undefined : labelId(this.id, name);
  }

  condition(statement: Statement, token: Token | undefined): Expr | undefined {
    return token && readCondition(statement.at(token), this.scope);
  }

  /** The locale key of a text that has none of its own. */
  keyFor(words: string): string {
    return `${this.key}/${this.digestOf(words)}`;
  }

  /** A line's id and its locale key have the same one, which under an interpreter costs more than parsing the line. */
  private digestOf(text: string): string {
    if (!this.digests.has(text)) this.digests.set(text, digest(text));
    return this.digests.get(text) as string;
  }

  /** The locale key of a statement's text: its `key=`, the text itself if that is a key, or else one made for it. */
  keyOf(statement: Statement, token: Token | undefined): string {
    const words = token?.text ?? "";
    return statement.param("key")?.text || (this.shop.isKey(words) ? words : this.keyFor(words));
  }

  /** The words as they were written or, where only a key was, the key's text. */
  wordsOf(statement: Statement, token: Token | undefined, key: string, filled = false): string {
    const { shop, scope } = this;
    const given = statement.param("key");
    const keyAlone = token ? token.text === key || (token.text === "" && given) : given;
    const source = keyAlone ? shop.sourceOf(key) : token?.text;
    if (source === undefined && given) statement.report("unknown-name", `no language has ${quote(key)}.`, given);
    if (source && !keyAlone) {
      shop.texts?.set(key, { source, at: statement.at(token), scope });
      if (given) this.claim(statement, given, source);
      if (!filled && source.includes("${")) {
        const message = `${quote(statement.command)} shows "\${…}" as it is written. Only "ptext", "select" and "option" fill it in.`;
        statement.report("ignored-command", message, token);
      }
    }
    return source ?? (given ? key : "");
  }

  /** A line that was copied along with its key would be translated as the original. */
  private claim(statement: Statement, key: Token, words: string): void {
    const { keyed } = this.shop;
    const name = `${this.mod.id}\n${key.text}`;
    const earlier = keyed.get(name) ?? words;
    keyed.set(name, earlier);
    if (earlier === words) return;
    statement.report("bad-translation", `${quote(key.text)} is already the key of ${quote(earlier)}.`, key);
  }

  /** A second text of a statement, to which its `key=` does not apply. */
  aside(statement: Statement, token: Token, key = this.keyFor(token.text)): Text {
    const { shop, scope } = this;
    const at = statement.at(token);
    shop.texts?.set(key, { source: token.text, at, scope });
    shop.filled.add(key);
    return [{ key, parts: readParts(token.text, at, scope) }];
  }

  text(statement: Statement, token: Token | undefined, filled: boolean): Text {
    const key = this.keyOf(statement, token);
    const words = this.wordsOf(statement, token, key, filled);
    if (filled && this.shop.isKey(key)) this.shop.filled.add(key);
    const parts = filled && words.includes("${") ? readParts(words, statement.at(token), this.scope) : [words];
    return words === "" ? [] : [{ key, parts }];
  }
}

export type Command = (statement: Statement, unit: Unit) => void;
