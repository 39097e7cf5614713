// A step is listing the choices and taking one, through the public API, with undo on. A story that ends is begun anew.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Compiler, Story } from "inkjs/full";
import { nodeFiles } from "../src/cli/node.ts";
import { compile, Game, load, type Program } from "../src/index.ts";
import { makeBook } from "./book.ts";
import { atLeast, type Row } from "./row.ts";
import { medianMs } from "./time.ts";

/** Returns the function that takes `count` more steps. */
function ourSteps(program: Program): (count: number) => void {
  let game = new Game(program);
  let taken = 0;
  return (count) => {
    for (const goal = taken + count; taken < goal; ) {
      const choices = game.choices();
      if (choices.length > 0) game.choose(choices[taken++ % choices.length]?.id as string);
      else {
        game = new Game(program, { seed: taken });
        game.start();
      }
    }
  };
}

function inkSteps(source: string): (count: number) => void {
  const story = new Story(new Compiler(source).Compile().ToJson() as string);
  let taken = 0;
  return (count) => {
    for (const goal = taken + count; taken < goal; ) {
      story.ContinueMaximally();
      const choices = story.currentChoices;
      if (choices.length > 0) story.ChooseChoiceIndex(taken++ % choices.length);
      else story.ResetState();
    }
  };
}

const microseconds = (steps: (count: number) => void, batch: number): number =>
  (medianMs(() => steps(batch), 4000) * 1000) / batch;

/** How much the heap grows over a million steps of one game, once its logs and its undo steps are full. */
function growth(): number {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  const choices = [
    {
      id: "on",
      text: "On",
      effects: [{ kind: "var", key: "laps", value: 1 }],
      check: { rule: "test", args: { attr: "SKILL" } },
      goto: "ring",
    },
  ];
  const steps = ourSteps(
    compile({ id: "ring", start: "ring", passages: [{ id: "ring", choices }] }).program as Program,
  );
  const heapAfter = (count: number): number => {
    steps(count);
    collect();
    return process.memoryUsage().heapUsed;
  };
  const before = heapAfter(100_000);
  return (heapAfter(1_000_000) - before) / 1024;
}

export default async function step(): Promise<Row[]> {
  const rows = [400, 10_000].flatMap((length) => {
    const { scenario, ink } = makeBook(length);
    const steps = ourSteps(compile(JSON.stringify(scenario)).program as Program);
    const ours = microseconds(steps, 20_000);
    const theirs = microseconds(inkSteps(ink), 2_000);
    const book = `${length.toLocaleString("en")} passages`;
    return [
      { measure: `Step in Node, ${book}`, value: ours, unit: "µs" },
      { measure: `Step in inkjs, ${book}`, value: theirs, unit: "µs" },
      atLeast(`Against inkjs, ${book}`, theirs / ours, "times as fast", 30),
    ];
  });
  const sample = load("data/books/sample", { files: nodeFiles }).program as Program;
  return [
    ...rows,
    { measure: "Step in Node, the sample book", value: microseconds(ourSteps(sample), 20_000), unit: "µs" },
    { measure: "Heap growth over a million steps of one game", value: growth(), unit: "KiB" },
  ];
}
