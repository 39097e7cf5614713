import tychei from "seedrandom/lib/tychei.js";
import type { Program } from "../adventure/program.ts";
import { quote } from "../kernel/diagnostics.ts";
import type { Expr } from "../kernel/expression/expr.ts";
import { Fault } from "../kernel/fault.ts";
import type { Sha256 } from "../kernel/hash.ts";
import { MAX_HOPS } from "../kernel/limits.ts";
import { type DiceSource, diceFromHex } from "../kernel/random.ts";
import { hint } from "../kernel/suggest.ts";
import { givenSheet } from "../play/given.ts";
import type { Beginning, Session } from "../play/session.ts";
import type { SheetInput } from "../rules/sheet.ts";
import type { Passage } from "../story/book.ts";
import type { Offer } from "../story/menu.ts";
import { firstModule } from "./content.ts";

/** Where the games of an analysis start. */
export interface StartOptions {
  /** Wins over the book's sheet. What it leaves out is rolled or defaulted. */
  readonly sheet?: SheetInput;
  /** Starts at this passage instead of the book's own start. */
  readonly passage?: string;
}

/** What `play --choices … --rolls …` needs to come to the same place. */
export interface Trail {
  /** Choices and actions, by id. */
  readonly choices: readonly string[];
  /** Every die face in order, those of a rolled sheet first. */
  readonly rolls: readonly number[];
}

/** Throws a `Fault` unless play can start at this passage. */
export function checkStart(program: Program, passage: string | undefined): void {
  const first = firstModule(program);
  if (passage !== undefined && !first.book.passages.has(passage)) {
    throw new Fault("refused", `there is no passage ${quote(passage)}.${hint(passage, first.book.passages.keys())}`);
  }
}

/** Throws a `Fault` if the options do not suit the program. */
export function beginningOf(program: Program, options: StartOptions, dice: DiceSource, sha256: Sha256): Beginning {
  const sheet = options.sheet && givenSheet(options.sheet, program);
  const { passage } = options;
  checkStart(program, passage);
  return { seed: 0, sheet, passage, language: "", dice, sha256 };
}

function cannotFail(expr: Expr): boolean {
  return "args" in expr ? expr.op !== "add" && expr.op !== "sub" && expr.args.every(cannotFail) : expr.op !== "system";
}

/** The same program for a player who reads nothing. Passages go unrendered, unless rendering one could be refused. */
export function unread(program: Program): Program {
  const muted = (passage: Passage): Passage => {
    const pieces = [...passage.title, ...passage.text].flatMap(({ when, parts }) => [when, ...parts]);
    return pieces.every((piece) => typeof piece !== "object" || cannotFail(piece))
      ? { ...passage, silent: true }
      : passage;
  };
  const modules = program.modules.map((module) => {
    const { passages } = module.book;
    const lookup = {
      has: (id: string) => passages.has(id),
      get: (id: string) => muted(passages.get(id) as Passage),
      keys: () => passages.keys(),
    };
    return { ...module, book: { ...module.book, passages: lookup } };
  });
  return { ...program, modules };
}

/** Starts a campaign's next module, for as long as one is due. */
export function nextModules(session: Session): void {
  for (let started = 0; session.state.ending !== null && session.longTerm?.status === "active"; started++) {
    if (started === MAX_HOPS) throw new Fault("endless-loop", `${MAX_HOPS} modules ended without the player.`);
    session.start();
  }
}

/** A line of dialogue is gone past without being named. */
export function advancesByItself({ open }: Offer): boolean {
  return open[0]?.advance === true;
}

/** Random numbers from 0 up to 1 for a player who does not think, seeded with 32 hex digits. */
export function fractions(hex: string): () => number {
  const generator = tychei("", { state: diceFromHex(hex) });
  return () => (generator.int32() >>> 0) / 2 ** 32;
}
