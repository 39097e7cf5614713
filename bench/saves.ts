// Saving to text and loading from it, without the hash, after 1,000 steps.
import { compile, Game, type Program } from "../src/index.ts";
import { makeBook } from "./book.ts";
import { atMost, type Row } from "./row.ts";
import { medianMs } from "./time.ts";

const STEPS = 1_000;

export default async function saves(): Promise<Row[]> {
  return [10_000, 50_000].flatMap((length) => {
    const program = compile(makeBook(length).scenario).program as Program;
    const game = new Game(program);
    game.start();
    for (let step = 0; step < STEPS; step++) game.choose(game.choices()[step % game.choices().length]?.id as string);
    const text = JSON.stringify(game.save());
    const other = new Game(program);
    const book = `${length.toLocaleString("en")} passages`;
    return [
      atMost(
        `Save in Node, ${book}`,
        medianMs(() => void JSON.stringify(game.save())),
        "ms",
        1,
      ),
      atMost(
        `Load in Node, ${book}`,
        medianMs(() => void other.load(text)),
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
