import { printParseErrorCode, visit } from "jsonc-parser";
import { type Code, type Diagnostic, diagnostic, type Position, quote } from "./diagnostics.ts";
import { MAX_FILE_SIZE, MAX_NESTING } from "./limits.ts";
import { lastUpTo, Offsets } from "./offsets.ts";
import { dict } from "./value.ts";

export type Path = readonly (string | number)[];

/** Which part of a value to point at: its key, or a number of characters into its text. */
export type Focus = "key" | number | undefined;

/** Content, and the means to say where a part of it was written. */
export interface Source {
  readonly file: string;
  readonly value: unknown;
  locate(path: Path, focus: Focus): Position;
}

const JSONC = { allowTrailingComma: true };
const TOO_DEEP = `the content is nested more than ${MAX_NESTING} deep.`;

const SYNTAX_ERRORS: Record<string, string> = {
  InvalidSymbol: 'is not JSON: keys and text need straight double quotes ("), and numbers need digits',
  InvalidCharacter: "a line break or tab inside text must be written \\n or \\t",
  InvalidEscapeCharacter: "a backslash inside text must be written \\\\",
  UnexpectedEndOfString: "this text has no closing quote on its line; write a line break as \\n",
  EndOfFileExpected: "the content has already ended: check the brackets before this",
  CloseBraceExpected: 'a closing "}" is missing',
  CloseBracketExpected: 'a closing "]" is missing',
};

const EARLY_QUOTE = 'this quote ends a text: a quote inside text is written \\", or a closing one is missing before it';

function colonsIn(text: string): number {
  let colons = 0;
  for (let at = text.indexOf(":"); at >= 0; at = text.indexOf(":", at + 1)) colons++;
  return colons;
}

/** How many colons a value has when it is written as JSON; infinitely many if it is nested too deep. */
function colonsOf(value: unknown, depth = 0): number {
  if (typeof value === "string") return colonsIn(value);
  if (typeof value !== "object" || value === null) return 0;
  if (depth === MAX_NESTING) return Infinity;
  let colons = 0;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length && colons < Infinity; at++) colons += colonsOf(value[at], depth + 1);
  } else {
    for (const key in value) {
      colons += 1 + colonsIn(key) + colonsOf((value as Record<string, unknown>)[key], depth + 1);
      if (colons === Infinity) break;
    }
  }
  return colons;
}

/** Under an interpreter, splitting at a pattern tries it anew at every character. */
export const linesOf = (text: string): string[] =>
  (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text).split("\n");

export function lineStarts(text: string): number[] {
  const starts = [0];
  for (const lineEnd = /\r\n?|\n/g; lineEnd.test(text); ) starts.push(lineEnd.lastIndex);
  return starts;
}

export function positions(file: string, text: string): (offset: number) => Position {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= lineStarts(text);
    const line = lastUpTo(starts, offset);
    return { file, line: line + 1, column: offset - (starts[line] as number) + 1 };
  };
}

/**
 * The host's own parser is some fifty times faster under an interpreter, but says nothing of repeated keys.
 * Each one that it drops takes a colon along, so equal counts of colons prove that there was none.
 */
function parsePlain(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return !(text.includes("\\u003") && /\\u003a/i.test(text)) && colonsIn(text) === colonsOf(value)
      ? value
      : undefined;
  } catch {
    return undefined;
  }
}

/** A text, which may lack its closing quote, or a comment to the end of its line. */
const TEXT_OR_COMMENT = /("[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?)|\/\/[^\r\n]*/g;

/** Files that are written by hand often have such comments, and nothing else that the host's parser refuses. */
const parseCommented = (text: string): unknown =>
  text.includes("//") ? parsePlain(text.replace(TEXT_OR_COMMENT, "$1")) : undefined;

/** Reads JSON with comments and trailing commas. It stops at the first syntax error, as the rest would be echoes. */
function parseLoose(text: string, report: (code: Code, message: string, offset: number) => void): unknown {
  const stop = new Error();
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = "";
  const add = (value: unknown): void => {
    const parent = open[open.length - 1] as (typeof open)[number];
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const begin = (value: (typeof open)[number], offset: number): void => {
    add(value);
    if (open.push(value) <= MAX_NESTING + 1) return;
    report("too-large", TOO_DEEP, offset);
    throw stop;
  };
  try {
    visit(
      text,
      {
        onObjectBegin: (offset) => begin(dict(), offset),
        onArrayBegin: (offset) => begin([], offset),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onLiteralValue: add,
        onObjectProperty(name, offset) {
          key = name;
          if (name in (open[open.length - 1] as object))
            report("duplicate-key", `${quote(name)} is given twice.`, offset);
        },
        onError(error, offset, length) {
          const name = printParseErrorCode(error);
          const words = name.replace(/\B[A-Z]/g, " $&").toLowerCase();
          const token = name === "InvalidSymbol" ? `${quote(text.slice(offset, offset + length))} ` : "";
          // A word that touches a closing quote shows that the quote was meant to open something.
          const speech = text[offset - 1] === '"' && /^[^\s",:{}[\]]/.test(text.slice(offset, offset + 1));
          const cause = speech ? EARLY_QUOTE : token + (SYNTAX_ERRORS[name] ?? words);
          report("syntax", `${text.trim() === "" ? "the file is empty" : cause}.`, speech ? offset - 1 : offset);
          throw stop;
        },
      },
      JSONC,
    );
  } catch (error) {
    if (error === stop) return undefined;
    throw error;
  }
  return root[0];
}

/** The text without its byte-order mark, or nothing when it is too large or was not saved as UTF-8. */
export function readText(raw: string, file: string, log: Diagnostic[]): string | undefined {
  if (raw.length > MAX_FILE_SIZE) {
    log.push(fileTooLarge(file));
    return undefined;
  }
  const text = raw.startsWith("\ufeff") ? raw.slice(1) : raw;
  const damaged = [text.indexOf("\ufffd"), text.indexOf("\0")].filter((offset) => offset >= 0);
  if (damaged.length === 0) return text;
  const position = positions(file, text)(Math.min(...damaged));
  log.push(diagnostic("not-utf8", "this is not UTF-8 text. Save the file with the UTF-8 encoding.", position));
  return undefined;
}

export function fileTooLarge(file: string): Diagnostic {
  return diagnostic("too-large", `the file is larger than ${MAX_FILE_SIZE >> 20} MiB.`, { file, line: 1, column: 1 });
}

export function sourceFromText(raw: string, file: string, log: Diagnostic[]): Source | undefined {
  const text = readText(raw, file, log);
  if (text === undefined) return undefined;
  const position = positions(file, text);
  const value =
    parsePlain(text) ??
    parseCommented(text) ??
    parseLoose(text, (code, message, offset) => log.push(diagnostic(code, message, position(offset))));
  if (value === undefined) return undefined;
  let offsets: Offsets | undefined;
  return {
    file,
    value,
    locate(path, focus) {
      offsets ??= new Offsets(text);
      return position(offsets.of(path, focus));
    },
  };
}

export function sourceFromValue(value: unknown, file: string, log: Diagnostic[]): Source | undefined {
  const position = { file, line: 0, column: 0 };
  if (colonsOf(value) < Infinity) return { file, value, locate: () => position };
  log.push(diagnostic("too-large", TOO_DEEP, position));
  return undefined;
}
