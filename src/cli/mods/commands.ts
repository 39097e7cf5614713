// Declares `if-engine mods`. Every start of the command line runs this file, so it imports none of the work.
import type { Command } from "commander";
import { jsonOption, language, lazily, list, type Run, trustOption, withModFlags } from "../arguments.ts";

const GAME = "a game's folder, a folder of mods, or one mod";

const each = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function addModCommands(cli: Command): void {
  const mods = cli.command("mods").description("list, explain, pack and install mods");
  const sub = (name: string, description: string, isDefault = false): Command =>
    mods.command(name, { isDefault }).description(description).addOption(jsonOption());
  const loading = (name: string, description: string, path = "[path]"): Command =>
    withModFlags(sub(name, description, name === "list"))
      .argument(path, GAME, path === "[path]" ? "." : undefined)
      .addOption(trustOption());
  const changing = (name: string, description: string): Command =>
    sub(name, description)
      .argument("<path>", GAME)
      .option("--user-dir <folder>", "the player's folder, where changes go");
  const online = (command: Command): Command =>
    command
      .option("--catalog <url|file>", "use this catalog instead of the configured ones; may be repeated", each)
      .option("--offline", "use the catalogs as they were last fetched")
      .option("--game-version <version>", "leave out mods that are not for this version of the game");
  const from = <M>(load: () => Promise<M>, pick: (module: M) => Run) =>
    lazily(async () => ({ run: pick(await load()) }));
  const inspect = () => import("./inspect.ts");
  const choose = () => import("./choose.ts");
  const catalog = () => import("./catalog.ts");

  loading("list", "the load order, and why any mod is not loaded (the default)").action(from(inspect, (m) => m.list));
  loading("conflicts", "what each mod replaces of another").action(from(inspect, (m) => m.conflicts));
  loading("why", "which mod and line set each value", "<path>")
    .argument("<kind>", 'an entity\'s kind, or "passage", "choice", "locale" or "file"')
    .argument("<id>", "its id, key or path")
    .argument("[value]", "one part of it, such as Loot.pelt.Probability")
    .action(from(inspect, (m) => m.why));
  loading("locale", "the gaps in the locale files")
    .option("--lang <tag>", "report on this language alone", language)
    .action(from(inspect, (m) => m.locale));

  changing("enable", "switch mods on, with those they need")
    .argument("<ids...>")
    .action(from(choose, (m) => m.enable));
  changing("disable", "switch mods off")
    .argument("<ids...>")
    .action(from(choose, (m) => m.disable));
  changing("order", "load these mods first, as far as dependencies allow")
    .argument("<ids...>")
    .action(from(choose, (m) => m.order));
  changing("settings", "show or change a mod's settings")
    .addOption(trustOption())
    .argument("<id>")
    .argument("[key=value...]")
    .action(from(choose, (m) => m.settings));

  changing("edit", "change which mods a collection lists; with --user-dir, for that player alone")
    .option("--game <id>", "this collection instead of the game's")
    .option("--add <ids>", "list these mods", list)
    .option("--into <mechanic>", "the mechanic that lists them")
    .option("--drop <ids>", "take these mods out", list)
    .option("--on <ids>", "switch these optional mechanics or blocks on", list)
    .option("--off <ids>", "switch them off", list)
    .action(from(choose, (m) => m.edit));

  sub("pack", "make a mod's zip and its catalog entry")
    .argument("<mod>", "the mod's folder")
    .option("--out <folder>", "where to write them", ".")
    .option("--url <url>", "where the zip will be served; may be repeated", each)
    .option("--category <slugs>", "instead of the manifest's")
    .option("--tags <a,b>", "search tags", list)
    .option("--changelog <text>", "what is new in this version")
    .action(lazily(() => import("./pack.ts")));
  online(changing("catalog", "what the catalogs offer")).action(from(catalog, (m) => m.browse));
  online(changing("plan", "a collection's scheme, and what installing it takes"))
    .option("--game <id>", "this collection instead of the game's")
    .option("--lang <tag>", "show names in this language", language)
    .action(from(catalog, (m) => m.plan));
  online(changing("install", "install or update mods; without ids, all that the collection lacks"))
    .argument("[ids...]", 'such as town or "town^2"')
    .option("--game <id>", "this collection instead of the game's")
    .option("--force", "replace a mod even if it was changed by hand")
    .action(from(catalog, (m) => m.install));
  changing("remove", "delete an installed mod")
    .argument("<id>")
    .option("--force", "delete it even if it was changed by hand")
    .action(from(catalog, (m) => m.remove));
}
