import { Fault } from "../../kernel/fault.ts";
import type { FaceSupplier, Seed } from "../../kernel/random.ts";
import { Game } from "../../play/game.ts";
import { playReplay } from "../../play/replay.ts";
import type { SheetInput } from "../../rules/sheet.ts";
import type { Replay } from "../../save/format.ts";
import type { Passage } from "../../story/book.ts";
import { type Answer, answering } from "./answer.ts";
import { Content, type Playable, type RulesetChoice } from "./content.ts";
import { host } from "./host.ts";
import { Play } from "./play.ts";
import { type OwnSystem, systemsOf } from "./systems.ts";

/** As `IFPlay.open` sends them: what is not wanted is left out. */
export interface Opening {
  readonly ruleset?: RulesetChoice;
  readonly systems: readonly OwnSystem[];
  readonly seed?: Seed | bigint;
  /** For when neither the caller nor the book has a seed. */
  readonly spareSeed?: number;
  readonly sheet?: SheetInput;
  readonly passage?: string;
  readonly language?: string;
  readonly dice?: FaceSupplier;
  readonly record?: boolean;
  readonly replay?: Replay | string;
}

export function open(book: Playable, opening: Opening): Answer & { play?: Play } {
  const { ruleset = null, seed, spareSeed, sheet, passage, language, dice, record, replay } = opening;
  const { sha256 } = host;
  return answering((): Partial<Answer> & { play?: Play; step?: number } => {
    const program = book.program(ruleset, systemsOf(opening.systems));
    if (replay !== undefined) {
      const replayed = playReplay(program, replay, { language, sha256, dice });
      if (replayed.ok) return { play: new Play(replayed.game) };
      return {
        ok: false,
        code: replayed.code,
        message: replayed.message,
        step: "step" in replayed ? replayed.step : 0,
      };
    }
    if (typeof seed === "object" || typeof seed === "boolean")
      throw new Fault("refused", "a seed is a number or text.");
    const chosen = typeof seed === "bigint" ? String(seed) : (seed ?? program.seed ?? spareSeed);
    return { play: new Play(new Game(program, { seed: chosen, sheet, passage, language, dice, record, sha256 })) };
  });
}

const BLANK = { id: "state", start: "start", passages: [{ id: "start", ending: { id: "end", kind: "end" } }] };

/** For an `IFState` without a runner: a book in which every passage exists and nothing happens. */
export function blankBook(): Playable {
  return {
    program(ruleset, systems) {
      const program = new Content({ data: BLANK }).program(ruleset, systems);
      const modules = program.modules.map((module) => {
        const model = module.book.passages.get(BLANK.start) as Passage;
        const passages = {
          has: () => true,
          get: (id: string) => ({ ...model, id, ending: undefined }),
          keys: () => [],
        };
        return { ...module, book: { ...module.book, passages } };
      });
      return { ...program, modules };
    },
  };
}
