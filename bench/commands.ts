// Whole commands by the clock, from starting Node to its exit.
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildPackage } from "../tools/package.ts";
import { root } from "../tools/paths.ts";
import { run } from "../tools/process.ts";
import { buildAddon } from "../tools/setup.ts";
import { makeBook } from "./book.ts";
import { atMost, type Row } from "./row.ts";

const ROUNDS = 5;

/** Every command, on the book and the mod that `new` writes, and on the tutorial's game. */
const SMALL = [
  "play small",
  "play game",
  "check small",
  "check game",
  "locale small",
  "solve small",
  "simulate small --runs 100",
  "odds 2d6",
  "map small",
  "map small --out map.dot",
  "export small",
  "new fresh/book",
  "addon fresh/project",
  "world",
  "mods list game",
  "mods conflicts game",
  "mods why game file scenes/quay.json",
  "mods locale game",
  "mods edit game --add quickstart_player",
  "mods disable game quickstart_player",
  "mods enable game quickstart_player",
  "mods order game ferry_game",
  "mods settings game ferry_game",
  "mods pack mod --out fresh",
  "mods catalog game --catalog mod-0.1.0.catalog.json",
  "mods plan game --offline",
  "mods install game mod --offline",
  "mods remove game mod",
];

/** Commands whose time is their work, and no start-up: each with what it does, and perhaps a goal. */
const LARGE: readonly (readonly [command: string, measure: string, most?: number])[] = [
  ["simulate small", "`simulate small`, 10,000 games"],
  ["map small --out map.html", "`map small` as a report, with 10,000 games"],
  ["check long.json", "`check`, 10,000 passages", 1000],
  ["play 6.json", "`play`, one passage of 6 MB"],
  ["play 60.json", "`play`, one passage of 60 MB"],
];

const cli = (command: string): string[] => [join(root, "dist", "cli.js"), ...command.split(" ")];

/** The least of several rounds in milliseconds, since other work on the machine only ever adds time. */
async function timed(cwd: string, programs: readonly string[][]): Promise<number[]> {
  const least = programs.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const folder of ["fresh", "game"]) rmSync(join(cwd, folder), { recursive: true, force: true });
    cpSync(join(root, "data", "mods", "tutorial"), join(cwd, "game"), { recursive: true });
    for (const [index, args] of programs.entries()) {
      const began = performance.now();
      await run(process.execPath, args, { cwd });
      least[index] = Math.min(least[index] as number, performance.now() - began);
    }
  }
  return least;
}

function writeBooks(folder: string): void {
  writeFileSync(join(folder, "long.json"), JSON.stringify(makeBook(10_000).scenario, null, 2));
  for (const megabytes of [6, 60]) {
    const passage = { id: "a", text: "The tide came in on us. ".repeat(megabytes * 41_667), ending: { kind: "death" } };
    writeFileSync(join(folder, `${megabytes}.json`), JSON.stringify({ id: "a", start: "a", passages: [passage] }));
  }
}

export default async function commands(): Promise<Row[]> {
  await Promise.all([buildPackage(), buildAddon()]);
  const cwd = mkdtempSync(join(tmpdir(), "if-engine-"));
  const server = createServer((_, response) => response.end(readFileSync(join(cwd, "mod-0.1.0.zip"))));
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    for (const command of ["new small", "new mod --mod", `mods pack mod --url ${site}`])
      await run(process.execPath, cli(command), { cwd });
    const [alone = 0, ...small] = await timed(cwd, [["--eval", "0"], ...SMALL.map(cli)]);
    writeBooks(cwd);
    const large = await timed(
      cwd,
      LARGE.map(([command]) => cli(command)),
    );
    return [
      { measure: "Node alone", value: alone, unit: "ms" },
      ...SMALL.map((command, at) => atMost(`\`${command}\``, small[at] as number, "ms", 150)),
      ...LARGE.map(([, measure, most], at): Row => {
        const value = large[at] as number;
        return most ? atMost(measure, value, "ms", most) : { measure, value, unit: "ms" };
      }),
    ];
  } finally {
    server.close();
    rmSync(cwd, { recursive: true });
  }
}
