// From a script's text to its header and statements.
import { type Diagnostic, quote } from "../../kernel/diagnostics.ts";
import { linesOf, type Source, sourceFromText } from "../../kernel/source.ts";
import { Spot } from "../../kernel/spot.ts";
import { fold } from "../../packs/version.ts";
import { type Header, readHeader } from "./header.ts";
import { type Origin, Statement, type Token } from "./statement.ts";

export interface Script {
  readonly origin: Origin;
  readonly header: Header | undefined;
  readonly statements: readonly Statement[];
}

const COMMAND = /^(\s*)(:|[^\s"[{]+|\S)/;
/** An arrow, or a token's name and then its opening quote or its bare text. */
const TOKEN = /\s*(?:(->)|(?:([A-Za-z_][\w.-]*)=)?(?:(")|(\S*?(?=->|\s|$))))/y;
const SEPARATOR = /^\s*---+\s*$/;
const IS_BLANK = /^\s*(#|$)/;
const OPENS_JSON = /^\s*[[{]/;
const TAKES_JSON = ["light_set", "apply"];

function closingQuote(line: string, from: number): number {
  let escaped = -1;
  for (let at = line.indexOf('"', from); at >= 0; at = line.indexOf('"', at + 1)) {
    if (at === from || line[at - 1] !== "\\") return at;
    escaped = at;
  }
  // A text that ends in a backslash.
  return escaped;
}

function readTokens(statement: Statement, from: number): void {
  const line = statement.raw;
  const positional: Token[] = [];
  const named: Token[] = [];
  let pointed = false;
  for (let at = from; at < line.length; ) {
    TOKEN.lastIndex = at;
    const found = TOKEN.exec(line) as RegExpExecArray;
    at = TOKEN.lastIndex;
    if (found[1]) {
      pointed = true;
      continue;
    }
    const quoted = found[3] !== undefined;
    let text = found[4] ?? "";
    const start = at - text.length;
    if (quoted) {
      const close = closingQuote(line, start);
      if (close < 0)
        statement
          .at()
          .pointing(start - 1 - line.search(/\S/))
          .report("syntax", "this text has no closing quote.");
      text = line.slice(start, close < 0 ? undefined : close);
      if (text.includes("\\")) text = text.replace(/\\"/g, '"');
      at = close < 0 ? line.length : close + 1;
    }
    const token: Token = { name: found[2] && fold(found[2]), text, quoted, start, end: at };
    if (token.name !== undefined) named.push(token);
    else if (pointed && !statement.arrow) statement.arrow = token;
    else positional.push(token);
  }
  // Copies, because a list that has been pushed to keeps room for many more, and a game has statements by the thousand.
  if (positional.length > 0) statement.positional = positional.slice();
  if (named.length > 0) statement.named = named.slice();
  if (pointed && !statement.arrow) statement.report("syntax", 'a label must follow "->".');
}

function openBrackets(line: string): number {
  const bare = line.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, "");
  return bare.replace(/[^[{]/g, "").length - bare.replace(/[^\]}]/g, "").length;
}

/** Reads the JSON that begins in a statement's line or the next, and returns how many further lines it takes. */
function readJson(statement: Statement, from: number, lines: readonly string[]): number {
  const { origin, line: first, raw } = statement;
  const parts = [" ".repeat(from) + raw.slice(from)];
  let begun = from < raw.length;
  for (let open = openBrackets(raw); (open > 0 || !begun) && first + parts.length <= lines.length; begun = true) {
    const line = lines[first + parts.length - 1] as string;
    parts.push(IS_BLANK.test(line) ? "" : line);
    open += openBrackets(parts[parts.length - 1] as string);
  }
  const found: Diagnostic[] = [];
  const source = sourceFromText(parts.join("\n"), origin.file, found);
  const place = ({ line, column }: { line: number; column: number }) => origin.place(first + line - 1, column);
  for (const problem of found) origin.log.push({ ...problem, ...place(problem) });
  const located: Source | undefined = source && { ...source, locate: (...where) => place(source.locate(...where)) };
  statement.json = located && new Spot(located, origin.log);
  return parts.length - 1;
}

export function parseScript(origin: Origin): Script {
  const lines = linesOf(origin.text);
  const opening = lines.findIndex((line) => !IS_BLANK.test(line));
  // A header may also begin with the separator, as front matter does.
  const separator = lines.findIndex((line, index) => index > opening && SEPARATOR.test(line));
  const opensWithSeparator = SEPARATOR.test(lines[opening] ?? "");
  const last = separator >= 0 ? separator : opensWithSeparator ? opening : -1;
  const headed = lines.slice(0, last + 1).map((line) => (IS_BLANK.test(line) || SEPARATOR.test(line) ? "" : line));
  const statements: Statement[] = [];
  for (let index = last + 1; index < lines.length; index++) {
    const line = (lines[index] as string).trimEnd();
    const found = COMMAND.exec(line);
    if (!found || found[2]?.[0] === "#") continue;
    const word = found[2] as string;
    const from = found[0].length;
    const statement = new Statement(origin, index + 1, line, fold(word), from - word.length);
    if (last < 0 && /^(scene|priority|condition):/i.test(word)) {
      statement.report("syntax", `${quote(word)} belongs to a header, which must end in a line of "---".`);
      return { origin, header: undefined, statements: [] };
    }
    const hasJson =
      TAKES_JSON.includes(statement.command) && (from < line.length || OPENS_JSON.test(lines[index + 1] ?? ""));
    if (hasJson) index += readJson(statement, from, lines);
    else readTokens(statement, from);
    statements.push(statement);
  }
  return { origin, header: last < 0 ? undefined : readHeader(origin, headed), statements };
}
