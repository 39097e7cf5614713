// The commands that prove and publish a book. Their code is loaded only when they run.
import { type Command, InvalidArgumentError, Option } from "commander";
import { jsonOption, language, lazily, list, opening, pairs, playing, sheetOption, whole } from "../arguments.ts";

const count = whole(1);

function seconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number of seconds above 0.");
}

export function addProvingCommands(cli: Command): void {
  const solving = (name: string, description: string, time: number): Command =>
    playing(cli, name, description)
      .option("--max-states <n>", "stop exploring at about this many states (default: 10,000,000)", count)
      .option("--max-seconds <n>", "stop exploring after this long", seconds, time);

  solving("solve", "explore every state: exact chances, walkthroughs and soft locks", 60)
    .option("--strict", "exit with 1 unless it is proved that play can always end, and can reach every ending")
    .action(lazily(() => import("../solve.ts")));

  playing(cli, "simulate", "play many seeded games at random")
    .option("--runs <n>", "play this many", count, 10_000)
    .option("--seed <n>", "seed the runs")
    .option("--max-steps <n>", "give a run up after this many choices (default: 5 a passage, at least 1,000)", count)
    .option("--workers <n>", "use this many threads (default: one a core)", count)
    .option("--battle <ids>", "in a game of mods, fight only one battle, against these enemies", list)
    .option("--core <id>", "fight it under this battle core")
    .addOption(new Option("--policy <name>", "how the party fights it (default: random)").choices(["random", "greedy"]))
    .action(lazily(() => import("../simulate.ts")));

  cli
    .command("odds")
    .description("give the exact chances of a rule's bands, or of dice")
    .argument("<ruleset|dice>", "a ruleset's id or file, or dice such as 4d6kh3")
    .argument("[rule]", "a rule or a portable semantic of that ruleset")
    .option("--args <KEY=VALUE,…>", "the rule's arguments, such as attr=LUCK or difficulty=hard", pairs)
    .addOption(sheetOption())
    .addOption(jsonOption())
    .action(lazily(() => import("../odds.ts")));

  solving("map", "draw the story, alone or in a report with the solver's findings", 30)
    .option("--out <file>", "a picture (.svg), a report (.html) or Graphviz's text (.dot) (default: ID.svg)")
    .option("--max-passages <n>", "draw at most this many, the nearest first", count, 600)
    .option("--runs <n>", "shade a report by this many games", count, 10_000)
    .action(lazily(() => import("../map.ts")));

  opening(cli, "export", "write one HTML file that plays the story")
    .option("--out <file>", "the file to write (default: ID.html)")
    .option("--seed <n>", "give every new game this seed")
    .option("--lang <tag>", "begin in this language, whatever the browser's", language)
    .action(lazily(() => import("../export.ts")));

  cli
    .command("new")
    .description("start a book or a mod, linked to JSON Schemas")
    .argument("<dir>", "the folder to start it in")
    .option("--title <text>", "its title (default: from the folder's name)")
    .addOption(new Option("--ruleset <id>", "the book's built-in ruleset, or * for any").conflicts("mod"))
    .option("--mod", "start a mod of scenes and scripts")
    .addOption(new Option("--schemas", "only write the schemas of every format").conflicts(["mod", "title", "ruleset"]))
    .addOption(jsonOption())
    .action(lazily(() => import("../new.ts")));
}
