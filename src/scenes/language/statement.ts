import { type Code, type Diagnostic, type Position, quote } from "../../kernel/diagnostics.ts";
import type { Path } from "../../kernel/source.ts";
import { Spot } from "../../kernel/spot.ts";
import { hint } from "../../kernel/suggest.ts";
import { fold } from "../../packs/version.ts";
import { scalarOf } from "../params.ts";

/** A script's text, and the way back from it to the files in which it was written. */
export interface Origin {
  readonly file: string;
  readonly text: string;
  readonly log: Diagnostic[];
  place(line: number, column: number): Position;
}

export interface Token {
  /** For `name=value`: the name, in lower case. */
  readonly name: string | undefined;
  readonly text: string;
  readonly quoted: boolean;
  /** Where its text begins and where the token ends, counted from 0 in the line. */
  readonly start: number;
  readonly end: number;
}

/** A value that stands at a place in a script, so that the kernel's readers can report on it. */
export function spotAt(origin: Origin, line: number, start: number, value: unknown): Spot {
  const locate = (_: Path, focus: unknown): Position =>
    origin.place(line, start + 1 + (typeof focus === "number" ? focus : 0));
  return new Spot({ file: origin.file, value, locate }, origin.log);
}

/** A command's JSON, as the one part of the list or object `value`. */
export function wrapped({ source, log }: Spot, value: unknown): Spot {
  return new Spot({ ...source, value, locate: (path, focus) => source.locate(path.slice(1), focus) }, log);
}

export const OWN_LINE = "A comment needs a line of its own.";
/** What would be a comment elsewhere. "Room #2" and "#ff0000" are not. */
export const REMARK = /\s#(?![\da-f]+\b)/i;

const NONE: readonly Token[] = [];

/** One command or label. A label's `command` is ":", and its one positional token is the name. */
export class Statement {
  positional: readonly Token[] = NONE;
  named: readonly Token[] = NONE;
  /** What follows `->`. */
  arrow: Token | undefined = undefined;
  /** For the commands that take JSON, which may run over several lines. */
  json: Spot | undefined = undefined;

  constructor(
    readonly origin: Origin,
    readonly line: number,
    readonly raw: string,
    /** In lower case. */
    readonly command: string,
    private readonly start: number,
  ) {}

  /** The place of a token, or else of the command. */
  at(token?: Token, value: unknown = token?.text): Spot {
    return spotAt(this.origin, this.line, token?.start ?? this.start, value);
  }

  report(code: Code, message: string, token?: Token): undefined {
    return void this.at(token).report(code, message);
  }

  /** Data that was put together from this statement. Each part is located at the token that has its key or value. */
  spot(value: unknown): Spot {
    const locate = (path: Path, focus: unknown): Position => {
      const keys = path.map((key) => fold(String(key))).reverse();
      const part = path.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value);
      const token =
        keys.map((key) => this.param(key)).find(Boolean) ??
        this.positional.find(({ text }) => typeof part !== "object" && text === String(part));
      return this.at(token).source.locate([], token && typeof focus === "number" ? focus : undefined);
    };
    return new Spot({ file: this.origin.file, value, locate }, this.origin.log);
  }

  param(name: string): Token | undefined {
    for (const token of this.named) if (token.name === name) return token;
    return undefined;
  }

  nameAsWritten({ name = "", start, quoted }: Token): string {
    const equals = start - (quoted ? 2 : 1);
    return this.raw.slice(equals - name.length, equals);
  }

  flag(name: string, byDefault: boolean): boolean {
    const token = this.param(name);
    const value = token ? scalarOf(token.text) : byDefault;
    if (typeof value === "boolean") return value;
    this.report("ignored-command", `${quote(name)} takes true or false, not ${quote(String(value))}.`, token);
    return byDefault;
  }

  /** The positional tokens from `first` on as one text, since words may be written without quotes around them. */
  words(first = 0, tokens: readonly Token[] = this.positional): Token | undefined {
    const head = tokens[first];
    const tail = tokens[tokens.length - 1];
    if (!head || !tail || head === tail) return head;
    if (head.quoted && !this.raw.slice(head.start, tail.end).endsWith('"')) {
      this.ignore(tokens[first + 1]);
      return head;
    }
    if (head.quoted) this.report("ignored-command", 'write \\" for a quotation mark inside text.', tokens[first + 1]);
    const text = this.raw.slice(head.start, tail.end - (head.quoted ? 1 : 0));
    return { ...head, text: text.replace(/\\"/g, '"'), end: tail.end };
  }

  /** Warns of what the command has no use for: parameters not in `names`, and positional tokens past `most`. */
  allow(names: readonly string[], most = Infinity, arrow = false): void {
    for (const token of this.named) {
      const name = token.name as string;
      if (this.param(name) !== token) this.report("ignored-command", `${quote(name)} is given twice.`, token);
      if (names.includes(name)) continue;
      this.report("ignored-command", `${quote(this.command)} has no ${quote(name)}.${hint(name, names)}`, token);
    }
    this.ignore(this.positional[most]);
    if (!arrow) this.ignore(this.arrow);
  }

  private ignore(token: Token | undefined): void {
    if (!token) return;
    const advice = token.text.startsWith("#") ? ` ${OWN_LINE}` : "";
    this.report("ignored-command", `${quote(token.text)} means nothing here.${advice}`, token);
  }
}
