import { type Code, quote } from "../diagnostics.ts";
import { type Cmp, COMPARISONS, type Dice } from "../dice.ts";
import { MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_NODES } from "../limits.ts";
import type { Spot } from "../spot.ts";
import { own } from "../value.ts";
import type { Operator } from "./expr.ts";
import { TOO_DEEP, type Tree } from "./tree.ts";

/** A name is anything but spaces and punctuation, so that it can be written in any script. */
export const LETTER = "[^\\s!-\\-/:-@[-^`{-~−–—×≤≥“”‘’]";
const NAME = new RegExp(`${LETTER}+`, "y");
const HYPHENATED = new RegExp(`(?:-${LETTER}+)+`, "y");
const DICE = new RegExp(`(\\d*)d(\\d+|%)(?:k([hl])(\\d*))?(!(?!=))?(?:(>=|<=|==|!=|>|<|=)(\\d+))?(?!${LETTER})`, "iy");
const QUOTED = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/y;
const SPACE = /\s*/y;
const OR = /\|\|/y;
const AND = /&&/y;
const COMPARISON = />=|<=|==|!=|>|</y;
const SIGN = /[-+−]/y;
const NOT = /!/y;
const OPEN = /\(/y;
const CLOSE = /\)/y;

const ADVICE: Record<string, string> = {
  "*": "There is no multiplication.",
  "×": "There is no multiplication.",
  "/": 'There is no division; an id with "/" goes in quotes, as in variable:"a/b".',
  "=": "Write == to compare.",
  "≥": "Write >= for at least.",
  "≤": "Write <= for at most.",
  "≠": "Write != for not equal.",
  "‘": "Quotes must be straight ones: '.",
  "“": "Quotes must be straight ones: '.",
  "&": "Write && for and.",
  "|": "Write || for or.",
  and: "Write && for and.",
  or: "Write || for or.",
};

/** Slips that are not at the place where reading stops. */
const SLIPS = [
  [/=>/, "Write >= for at least."],
  [/=</, "Write <= for at most."],
  [/(^|[\s(])not\s/, "Write ! for not."],
] as const;

/** Further forms of value, tried before the usual ones. It is given the means to match text at the parser's place. */
export type Dialect = (match: (pattern: RegExp) => RegExpExecArray | null, at: Spot) => Tree | undefined;

class Mistake {
  constructor(
    readonly message: string,
    readonly offset: number,
    readonly code?: Code,
  ) {}
}

function diceOf([, count, sides, keep, kept, explode, cmp, value]: RegExpExecArray): Dice {
  return {
    count: Number(count || 1),
    sides: sides === "%" ? 100 : Number(sides),
    ...(keep && { [keep.toLowerCase() === "h" ? "keepHighest" : "keepLowest"]: Number(kept || 1) }),
    ...(explode && { explode: true }),
    ...(cmp && { hits: { cmp: (cmp === "=" ? "==" : cmp) as Cmp, value: Number(value) } }),
  };
}

/** Recursive descent, from the loosest operator to the tightest: `||`, `&&`, comparisons, `+` and `-`, `!`. */
class Parser {
  private offset = 0;
  private depth = 0;
  private atoms = 0;

  constructor(
    private readonly text: string,
    private readonly spot: Spot,
    private readonly start: number,
    private readonly dialect: Dialect | undefined,
  ) {}

  whole(): Tree {
    const tree = this.either();
    this.match(SPACE);
    if (this.offset < this.text.length) throw this.unexpected();
    return tree;
  }

  private either(): Tree {
    return this.chain("or", OR, () => this.chain("and", AND, () => this.comparison()));
  }

  private chain(op: Operator, separator: RegExp, operand: () => Tree): Tree {
    const first = operand();
    const args = [first];
    while (this.take(separator)) args.push(operand());
    return args.length > 1 ? { at: first.at, op, args } : first;
  }

  private comparison(): Tree {
    const left = this.sum();
    const cmp = this.take(COMPARISON)?.[0] as Cmp | undefined;
    return cmp ? { at: left.at, op: COMPARISONS[cmp], args: [left, this.sum()] } : left;
  }

  private sum(): Tree {
    let tree = this.unary();
    let open: { op: Operator; args: Tree[] } | undefined;
    for (let sign = this.take(SIGN); sign; sign = this.take(SIGN)) {
      const op = sign[0] === "+" ? "add" : "sub";
      if (open?.op !== op) {
        open = { op, args: [tree] };
        tree = { at: tree.at, ...open };
      }
      open.args.push(this.unary());
    }
    return tree;
  }

  private unary(): Tree {
    this.match(SPACE);
    const at = this.spot.pointing(this.start + this.offset);
    if (this.match(NOT)) return { at, op: "not", args: [this.nested(() => this.unary())] };
    const sign = this.match(SIGN)?.[0];
    if (sign === undefined) return this.atom(at);
    const operand = this.nested(() => this.unary());
    if (operand.op === "literal" && typeof operand.value === "number") {
      return { at, op: "literal", value: sign === "+" ? operand.value : 0 - operand.value };
    }
    return { at, op: sign === "+" ? "add" : "sub", args: [{ at, op: "literal", value: 0 }, operand] };
  }

  private atom(at: Spot): Tree {
    if (this.match(OPEN)) {
      const inner = this.nested(() => this.either());
      if (!this.take(CLOSE)) throw this.unexpected('")"');
      return inner;
    }
    if (++this.atoms > MAX_EXPRESSION_NODES) {
      throw new Mistake(`an expression may have at most ${MAX_EXPRESSION_NODES} parts.`, this.offset, "too-large");
    }
    const dice = this.match(DICE);
    if (dice) return { at, op: "dice", dice: diceOf(dice) };
    const special = this.dialect?.((pattern) => this.match(pattern), at);
    if (special) return special;
    const text = this.quoted();
    if (text !== undefined) return { at, op: "literal", value: text };
    const begin = this.offset;
    const word = this.match(NAME)?.[0];
    if (word === undefined) throw this.unexpected("a value");
    if (/^\d/.test(word)) {
      if (/^\d+$/.test(word) && Number.isSafeInteger(Number(word))) return { at, op: "literal", value: Number(word) };
      throw new Mistake(`${quote(word)} is neither a whole number within range nor dice such as 2d6.`, begin);
    }
    if (word === "true" || word === "false") return { at, op: "literal", value: word === "true" };
    if (this.text[this.offset] !== ":") return this.reference(at, undefined, word);
    this.offset++;
    const name = this.quoted() ?? this.match(NAME)?.[0];
    if (!name) throw this.unexpected("an id");
    return this.reference(at, word, name);
  }

  private reference(at: Spot, space: string | undefined, name: string): Tree {
    const { offset } = this;
    const rest = this.match(HYPHENATED)?.[0];
    this.offset = offset;
    return { at, op: "ref", space, name, run: rest && name + rest };
  }

  private quoted(): string | undefined {
    const found = this.match(QUOTED);
    return (found?.[1] ?? found?.[2])?.replace(/\\(.)/g, "$1");
  }

  private nested(parse: () => Tree): Tree {
    if (++this.depth > MAX_EXPRESSION_DEPTH) throw new Mistake(TOO_DEEP, this.offset, "too-large");
    const tree = parse();
    this.depth--;
    return tree;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    const found = pattern.exec(this.text);
    if (found) this.offset = pattern.lastIndex;
    return found;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    this.match(SPACE);
    return this.match(pattern);
  }

  private unexpected(wanted?: string): Mistake {
    const { offset } = this;
    const found = this.match(NAME)?.[0] ?? this.text[offset];
    if (found === undefined) return new Mistake(`${quote(this.text)} ends where ${wanted} should follow.`, offset);
    const slip = SLIPS.find(([pattern]) => pattern.test(this.text))?.[1];
    const advice = slip ?? own(ADVICE, found) ?? (wanted ? `Expected ${wanted}.` : "");
    return new Mistake(`unexpected ${quote(found)} in ${quote(this.text)}. ${advice}`.trimEnd(), offset);
  }
}

/** Parses the text form, which begins `start` characters into the string at `at`. */
export function parseExpression(text: string, at: Spot, start = 0, dialect?: Dialect): Tree | undefined {
  try {
    return new Parser(text, at, start, dialect).whole();
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    const code = error.code ?? (/(^|[^a-z_])d[\d%]|\dd/i.test(text) ? "bad-dice" : "bad-expression");
    at.pointing(start + error.offset).report(code, error.message);
    return undefined;
  }
}
