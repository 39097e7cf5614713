import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { hint } from "../../kernel/suggest.ts";
import { figure, plural } from "../../kernel/words.ts";
import { loadWorld } from "../../world/catalog/load.ts";
import { formatReason, type Reason } from "../../world/reasons/reason.ts";
import { DAY } from "../../world/region/records.ts";
import type { Store } from "../../world/saves/chunks.ts";
import { World } from "../../world/world.ts";
import { nodeFiles, packagePath, slashed, writeAtomic } from "../files.ts";
import { refuseContent } from "../open.ts";
import { colours, DONE, print, printDiagnostics, printJson, refused, safe } from "../terminal.ts";

interface Options {
  readonly days: number;
  readonly seed?: string;
  readonly budget?: number;
  readonly lang?: string;
  readonly why?: string;
  readonly talk?: string;
  readonly load?: string;
  readonly save?: string;
  readonly json?: boolean;
}

/** A world's chunked save in a folder. */
function folderStore(folder: string): Store {
  return {
    list: () => (nodeFiles.stat(folder) === "folder" ? readdirSync(folder) : []),
    read: (name) => nodeFiles.read(join(folder, name)),
    write: (name, text) => writeAtomic(join(folder, name), text),
    remove: (name) => rmSync(join(folder, name)),
  };
}

/** Lives day by day, as facts must be read before they are rolled up. */
function live(world: World, { days, budget, json }: Options): void {
  const started = world.state.now > 0;
  let last = started ? world.state.serial : 0;
  let heading = 0;
  for (let day = 0; day <= days; day++) {
    world.advance(day === 0 ? 0 : DAY, budget);
    while (!world.caughtUp) world.work(budget);
    for (const fact of json ? [] : world.facts({ after: last })) {
      if (fact.day !== heading) print(colours.bold(`Day ${fact.day}`));
      heading = fact.day;
      print(`  ${safe(fact.text)} ${colours.dim(`[${fact.id}]`)}`);
    }
    last = world.state.serial;
  }
}

function traces(world: World, { why, talk }: Options): Reason[] {
  const missing = (what: string, id: string): never => {
    throw new Fault(
      "refused",
      `there is no ${what} ${quote(id)} on day ${world.day}.${hint(id, Object.keys(world.state.entities))}`,
    );
  };
  return [
    ...(why === undefined ? [] : [world.explain(why) ?? missing("record", why)]),
    ...(talk === undefined ? [] : [world.explainTalk(talk) ?? missing("one for the player to talk to called", talk)]),
  ];
}

function printSummary(world: World): void {
  const { people, named, settlements, money, goods } = world.totals();
  const { name, goods: known } = world.map();
  const nameOf = (id: string): string => known.find((good) => good.id === id)?.name ?? id;
  const stocks = Object.entries(goods).map(([id, { held }]) => `${figure(held)} ${nameOf(id)}`);
  print(`\n${colours.bold(safe(`${name}, day ${world.day}`))}`);
  print(`  ${figure(people)} people, ${figure(named)} of them named, in ${plural(settlements, "settlement")}`);
  print(safe(`  ${[`${figure(money)} ${nameOf(world.catalog.money)}`, ...stocks].join(", ")}`));
  for (const { family, id, by, of } of world.catalog.definitions.overrides)
    print(safe(`  ${quote(by)} replaces ${quote(id)} in the ${family} of ${quote(of)}`));
  for (const { id, opened, text } of world.situations())
    print(`  Open since day ${opened}: ${safe(text)} ${colours.dim(`[${id}]`)}`);
  print(`  Hash ${world.hash()}`);
}

export async function run(path: string | undefined, options: Options): Promise<number> {
  const given = slashed(path ?? packagePath("data", "worlds", "jajce"));
  const loaded = loadWorld(given, { files: nodeFiles });
  if (!loaded.catalog) return refuseContent(loaded, path, options);
  printDiagnostics(loaded.diagnostics);
  const world = new World(loaded.catalog, { seed: options.seed, language: options.lang });
  const resumed = options.load === undefined ? undefined : world.loadFrom(folderStore(options.load));
  if (resumed && !resumed.ok) return refused(resumed, options.json);
  const asked = options.why !== undefined || options.talk !== undefined;
  live(world, { ...options, json: options.json || asked });
  const reasons = traces(world, options);
  const written = options.save === undefined ? undefined : world.saveTo(folderStore(options.save)).length;
  if (options.json) {
    const { id, overrides } = loaded.catalog.definitions;
    const situations = world.situations().map((open) => ({ ...open, reason: world.explain(open.id) }));
    const summary = { ok: true, world: id, day: world.day, hash: world.hash(), totals: world.totals() };
    printJson({ ...summary, situations, overrides, reasons, written });
  } else if (asked) print(safe(reasons.flatMap((reason) => formatReason(reason)).join("\n")));
  else printSummary(world);
  return DONE;
}
