import { type Command, Option } from "commander";
import { jsonOption, language, lazily, whole } from "../arguments.ts";

const MOST_DAYS = 36_500;

export function addWorldCommand(cli: Command): void {
  cli
    .command("world")
    .description("run a region and print its chronicle; without a path, the sample")
    .argument("[path]", "a world pack, or a folder that holds a world.json")
    .option("--days <n>", "how many days to live", whole(0, MOST_DAYS), 30)
    .option("--seed <n>", "seed the dice")
    .option("--budget <jobs>", "work in slices of this many jobs, as a game's frames would", whole(1))
    .option("--lang <tag>", "write in this language", language)
    .option("--why <id>", "explain a fact, situation or commitment by its number, or a person or place by its id")
    .option("--talk <person>", "explain what this person would say to the player")
    .addOption(new Option("--load <folder>", "continue from a save").conflicts("seed"))
    .option("--save <folder>", "keep a save in this folder, writing only the chunks that changed")
    .addOption(jsonOption())
    .action(lazily(() => import("./run.ts")));
}
