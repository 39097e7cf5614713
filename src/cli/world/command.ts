import { type Command, InvalidArgumentError, Option } from "commander";

type Lazily = (
  load: () => Promise<{ run(...args: never[]): Promise<number> }>,
) => (...args: unknown[]) => Promise<void>;

const MOST_DAYS = 36_500;

function between(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function addWorldCommand(cli: Command, lazily: Lazily, language: (text: string) => string): void {
  cli
    .command("world")
    .description("run a region and print its chronicle; without a path, the sample")
    .argument("[path]", "a world pack, or a folder that holds a world.json")
    .option("--days <n>", "how many days to live", between(0, MOST_DAYS), 30)
    .option("--seed <n>", "seed the dice")
    .option("--budget <jobs>", "work in slices of this many jobs, as a game's frames would", between(1, 1e9))
    .option("--lang <tag>", "write in this language", language)
    .option("--why <id>", "explain a fact, situation or commitment by its number, or a person or place by its id")
    .option("--talk <person>", "explain what this person would say to the player")
    .addOption(new Option("--load <folder>", "continue from a save").conflicts("seed"))
    .option("--save <folder>", "keep a save in this folder, writing only the chunks that changed")
    .option("--json", "print one JSON object")
    .action(lazily(() => import("./run.ts")));
}
