import type { Program } from "../adventure/program.ts";
import { quote } from "../kernel/diagnostics.ts";
import { type Refusal, refusal } from "../kernel/fault.ts";
import { parseSaved } from "../kernel/saved.ts";
import { type Replay, type ReplayStep, replaySchema } from "../save/format.ts";
import { checkSaved } from "../save/read.ts";
import { Game, type GameOptions } from "./game.ts";

/** The game as far as the replay went. `step` counts from 1. */
export type Replayed =
  | { readonly ok: true; readonly game: Game }
  | {
      readonly ok: false;
      readonly code: "diverged";
      readonly message: string;
      readonly step: number;
      readonly game: Game;
    }
  | Refusal;

function difference(expected: ReplayStep, actual: ReplayStep): string | undefined {
  if (actual.passage !== expected.passage)
    return `it leads to ${quote(actual.passage)}, not to ${quote(expected.passage)}.`;
  return actual.digest === expected.digest ? undefined : `it reaches ${quote(actual.passage)} with other results.`;
}

function run(
  program: Program,
  { seed, sheet, passage, supplied, from, steps }: Replay,
  options: GameOptions,
): Replayed {
  let faces: number[] | undefined = [];
  const hosted = supplied || steps.some((step) => step.faces);
  const game = new Game(program, {
    ...options,
    seed,
    sheet,
    passage,
    record: true,
    dice: hosted ? (sides) => (faces ? faces.shift() : options.dice?.(sides)) : undefined,
  });
  const loaded = from && game.load(from);
  if (loaded && !loaded.ok) return loaded;
  for (const [index, expected] of steps.entries()) {
    faces = [...(expected.faces ?? [])];
    const result = game.submit(expected.command, { trusted: true });
    const why = result.ok ? difference(expected, game.lastStep as ReplayStep) : result.message;
    if (why === undefined) continue;
    faces = undefined;
    const message = `step ${index + 1}, ${JSON.stringify(expected.command)}, diverges: ${why}`;
    return { ok: false, code: "diverged", message, step: index + 1, game };
  }
  faces = undefined;
  return { ok: true, game };
}

/**
 * Plays a recording, given as data or as text, and stops at the first step that goes otherwise than it did. A game that
 * was played with a host's dice goes on with `options.dice`.
 */
export function playReplay(
  program: Program,
  recording: Replay | string,
  options: Pick<GameOptions, "language" | "sha256" | "dice"> = {},
): Replayed {
  try {
    const data = parseSaved(recording);
    checkSaved(replaySchema, data);
    return run(program, data as Replay, options);
  } catch (error) {
    return refusal(error);
  }
}
