// Saving to text and loading from it, without the hash, after 1,000 steps. Each save is of another game, as a player's is.
import { compile, Game, type Program } from "../src/index.ts";
import { makeBook } from "./book.ts";
import { atMost, type Row } from "./row.ts";
import { medianMs } from "./time.ts";

const STEPS = 1_000;
const GAMES = 41;

function played(program: Program, seed: number): Game {
  const game = new Game(program, { seed });
  game.start();
  for (let step = seed; step < seed + STEPS; step++)
    game.choose(game.choices()[step % game.choices().length]?.id as string);
  return game;
}

/** The median time of doing something once to each item, in milliseconds. */
function eachOnce<T>(items: readonly T[], run: (item: T) => void): number {
  const times = items.map((item) => {
    const from = performance.now();
    run(item);
    return performance.now() - from;
  });
  return times.sort((a, b) => a - b)[items.length >> 1] as number;
}

export default async function saves(): Promise<Row[]> {
  return [10_000, 50_000].flatMap((length) => {
    const program = compile(makeBook(length).scenario).program as Program;
    const games = Array.from({ length: GAMES }, (_, seed) => played(program, seed));
    const texts: string[] = [];
    const [game, other] = [games[0] as Game, new Game(program)];
    const book = `${length.toLocaleString("en")} passages`;
    return [
      atMost(
        `Save in Node, ${book}`,
        eachOnce(games, (each) => void texts.push(JSON.stringify(each.save()))),
        "ms",
        1,
      ),
      atMost(
        `Load in Node, ${book}`,
        eachOnce(texts, (text) => void other.load(text)),
        "ms",
        1,
      ),
      {
        measure: `Undo and redo in Node, ${book}`,
        value: 1000 * medianMs(() => void (game.undo().ok && game.redo())),
        unit: "µs",
      },
    ];
  });
}
