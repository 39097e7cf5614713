#!/usr/bin/env node
// The command line. Each command's code is loaded only when it runs.
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { Fault, refusal } from "../kernel/fault.ts";
import { addModCommands, withModFlags } from "./mods/commands.ts";
import { addProvingCommands, sheetOption } from "./proving/commands.ts";
import { DONE, printJson, refused, WRONG_USAGE } from "./terminal.ts";
import { addWorldCommand } from "./world/command.ts";

const PATH = "a scenario, module, one-off, campaign or book.json file, a book's folder, or a folder of mods";

/** An action that loads a command's file and exits with what its `run` returns. */
function lazily(
  load: () => Promise<{ run(...args: never[]): Promise<number> }>,
): (...args: unknown[]) => Promise<void> {
  return async (...args) => {
    process.exitCode = await (await load()).run(...(args as never[]));
  };
}

function list(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter((item) => item !== "");
}

function faces(text: string): number[] {
  if (list(text).every((face) => /^\d+$/.test(face))) return list(text).map(Number);
  throw new InvalidArgumentError("Give die faces as whole numbers, such as 3,4,6.");
}

function language(text: string): string {
  if (/^[a-z]{2,3}([-_][a-z0-9]{2,8})*$/i.test(text)) return text;
  throw new InvalidArgumentError("Give a language tag, such as fr or pt-BR.");
}

const cli = new Command("if-engine").description("Play, check and prove gamebooks.").version(version).exitOverride();

/** A command that opens content. */
function command(name: string, description: string, path = "<path>"): Command {
  return withModFlags(cli.command(name))
    .description(description)
    .argument(path, PATH)
    .option("--ruleset <id|file>", "use this ruleset instead of the content's own")
    .option("--scene <id>", "start a game of mods in this scene")
    .option("--party <ids>", "start a game of mods with these characters", list)
    .option("--trust <ids>", "run these mods' JavaScript, which can do whatever you can on this computer", list)
    .option("--json", "print one JSON object");
}

command("play", "play in the terminal; without a path, the sample book", "[path]")
  .option("--seed <n>", "seed the dice")
  .option("--lang <tag>", "play in this language", language)
  .option("--load <file>", "continue from a save")
  .option("--save <file>", "keep a save of the game in this file")
  .option("--choices <a,b,c>", "take these choices or actions by id, then stop", list)
  .option("--rolls <3,4,6>", "use these die faces in order, and then the seed", faces)
  .addOption(sheetOption())
  .option("--from <passage>", "start at this passage")
  .option("--record <file>", "keep a replay of the game in this file")
  .addOption(new Option("--replay <file>", "continue from the end of a replay").conflicts(["load", "seed", "rolls"]))
  .action(lazily(() => import("./play.ts")));

command("check", "find mistakes in a book, a character or a ruleset").action(lazily(() => import("./check.ts")));

command("locale", "report what each translation lacks")
  .option("--lang <tag>", "report on this language alone", language)
  .option("--keys", "print every key under its text, ready to translate")
  .option("--add <tag>", "append the keys that this language lacks to its file", language)
  .action(lazily(() => import("./locale.ts")));

addProvingCommands({ cli, command, lazily, list, entry: import.meta.url });
addModCommands(cli, lazily);
addWorldCommand(cli, lazily, language);

cli
  .command("addon")
  .description("install the Godot addon into a project, or update it")
  .argument("<dir>", "a folder with a project.godot, or a new folder")
  .option("--godotjs", "leave out the bridges, which GodotJS does not need")
  .option("--no-samples", "leave out the sample books and the probes")
  .option("--force", "replace files that were changed since they were installed")
  .option("--json", "print one JSON object")
  .action(lazily(() => import("./addon.ts")));

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await cli.parseAsync();
} catch (error) {
  const json = process.argv.includes("--json");
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? DONE : WRONG_USAGE;
    if (json && error.exitCode !== 0) printJson({ ok: false, code: "usage", message: error.message });
  } else {
    const failedCall = error instanceof Error && "syscall" in error;
    process.exitCode = refused(refusal(failedCall ? new Fault("refused", error.message) : error), json);
  }
}
