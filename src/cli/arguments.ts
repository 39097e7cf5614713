// What the declarations of commands share. Every start of the command line runs them, so they import none of the work.
import { type Command, InvalidArgumentError, Option } from "commander";
import { figure } from "../kernel/words.ts";

export type Run = (...args: never[]) => Promise<number>;

/** An action that loads a command's file and exits with what its `run` returns. */
export function lazily(load: () => Promise<{ run: Run }>): (...args: unknown[]) => Promise<void> {
  return async (...args) => {
    process.exitCode = await (await load()).run(...(args as never[]));
  };
}

/** A list that may be given with commas, or by repeating its flag. `\,` is a comma inside an item. */
export function list(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(/(?<!\\),/).flatMap((item) => item.trim().replaceAll("\\,", ",") || [])];
}

/** What `list` reads back as these items. */
export const listText = (items: readonly string[]): string =>
  items.map((item) => item.replaceAll(",", "\\,")).join(",");

export function whole(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const number = Number(text.replace(/(?<=\d)[,_](?=\d{3})/g, "").trim() || Number.NaN);
    if (Number.isInteger(number) && number >= least && number <= most) return number;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${figure(most)}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function language(text: string): string {
  if (/^[a-z]{2,3}([-_][a-z0-9]{2,8})*$/i.test(text)) return text;
  throw new InvalidArgumentError("Give a language tag, such as fr or pt-BR.");
}

/** Reads `a=1,b=2`, and adds it to what the option was given before. */
export function pairs(text: string, earlier: Record<string, string | number> = {}): Record<string, string | number> {
  const given = text.split(",").map((pair) => {
    const [, key, value] = /^\s*([^=]+?)\s*=\s*(.+?)\s*$/.exec(pair) ?? [];
    if (key === undefined) throw new InvalidArgumentError("Give names and values, such as SKILL=9,LUCK=8.");
    return [key, Number.isNaN(Number(value)) ? value : Number(value)];
  });
  return { ...earlier, ...Object.fromEntries(given) };
}

export const sheetOption = (): Option =>
  new Option("--sheet <KEY=N,…>", "use these numbers on the sheet instead of rolling them").argParser(pairs);

export const jsonOption = (): Option => new Option("--json", "print one JSON object");

export const trustOption = (): Option =>
  new Option("--trust <ids>", "run these mods' JavaScript, which can do whatever you can on this computer").argParser(
    list,
  );

/** The flags that choose which mods load. */
export function withModFlags(command: Command): Command {
  return command
    .option("--user-dir <folder>", "the player's folder, with their own mods/ and their choices")
    .option("--mods <folder>", "the path is a book: load it with the mods in this folder")
    .option("--game <id>", "load the mods of this collection")
    .option("--with-mods <ids>", "load these mods as well", list)
    .option("--all-mods", "load every mod, whatever the collection lists")
    .option("--with-test-suites", "load the mods' test suites");
}

const PATH = "a scenario, module, one-off, campaign or book.json file, a book's folder, or a folder of mods";

/** Declares a command that opens content. */
export function opening(cli: Command, name: string, description: string, path = "<path>"): Command {
  return withModFlags(cli.command(name))
    .description(description)
    .argument(path, PATH)
    .option("--ruleset <id|file>", "use this ruleset instead of the content's own")
    .option("--scene <id>", "start a game of mods in this scene")
    .option("--party <ids>", "start a game of mods with these characters", list)
    .addOption(trustOption())
    .addOption(jsonOption());
}

/** Declares a command that plays what it opens. */
export function playing(cli: Command, name: string, description: string, path?: string): Command {
  return opening(cli, name, description, path)
    .addOption(sheetOption())
    .option("--from <passage>", "start at this passage");
}
