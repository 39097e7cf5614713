// The command line. Each command's code is set up only when it runs.
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { jsonOption, language, lazily, list, opening, playing } from "./arguments.ts";
import { fileRefusal } from "./files.ts";
import { addModCommands } from "./mods/commands.ts";
import { addProvingCommands } from "./proving/commands.ts";
import { DONE, printJson, refused, WRONG_USAGE } from "./terminal.ts";
import { addWorldCommand } from "./world/command.ts";

function faces(text: string, earlier: readonly number[] = []): number[] {
  if (list(text).every((face) => /^\d+$/.test(face))) return [...earlier, ...list(text).map(Number)];
  throw new InvalidArgumentError("Give die faces as whole numbers, such as 3,4,6.");
}

const cli = new Command("if-engine").description("Play, check and prove gamebooks.").version(version).exitOverride();

playing(cli, "play", "play in the terminal; without a path, the sample book", "[path]")
  .option("--seed <n>", "seed the dice")
  .option("--lang <tag>", "play in this language", language)
  .option("--load <file>", "continue from a save")
  .option("--save <file>", "keep a save of the game in this file")
  .option("--choices <a,b,c>", "take these choices or actions by id, then stop", list)
  .option("--rolls <3,4,6>", "use these die faces in order, and then the seed", faces)
  .option("--record <file>", "keep a replay of the game in this file")
  .addOption(new Option("--replay <file>", "continue from the end of a replay").conflicts(["load", "seed", "rolls"]))
  .action(lazily(() => import("./play.ts")));

opening(cli, "check", "find mistakes in a book, a character or a ruleset").action(lazily(() => import("./check.ts")));

opening(cli, "locale", "report what each translation lacks")
  .option("--lang <tag>", "report on this language alone", language)
  .option("--keys", "print every key under its text, ready to translate")
  .option("--add <tag>", "append the keys that this language lacks to its file", language)
  .option("--page", "count the exported page's own words among the keys")
  .action(lazily(() => import("./locale.ts")));

addProvingCommands(cli);
addModCommands(cli);
addWorldCommand(cli);

cli
  .command("addon")
  .description("install the Godot addon into a project, or update it")
  .argument("<dir>", "a folder with a project.godot, or a new folder")
  .option("--godotjs", "leave out the bridges, which GodotJS does not need")
  .option("--no-samples", "leave out the sample books and the probes")
  .option("--force", "replace your changed files where the new version changes them too")
  .addOption(jsonOption())
  .action(lazily(() => import("./addon.ts")));

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

cli.parseAsync().catch((error: unknown) => {
  const json = process.argv.includes("--json");
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? DONE : WRONG_USAGE;
    if (json && error.exitCode !== 0) printJson({ ok: false, code: "usage", message: error.message });
  } else process.exitCode = refused(fileRefusal(error), json);
});
