// Whole commands by the clock, from starting Node to its exit.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildPackage } from "../tools/package.ts";
import { root } from "../tools/paths.ts";
import { makeBook } from "./book.ts";
import { atMost, type Row } from "./row.ts";

const RUNS = 5;

/** Each command with as little to do as it can be given, on the book that `new` writes. */
const STARTS = [
  "play small",
  "check small",
  "locale small",
  "solve small --max-states 1",
  "simulate small --runs 1",
  "odds 2d6",
  "map small --out map.dot",
  "export small",
  "new fresh",
  "mods list mod",
  "world --days 0",
];

/** The least of several runs in milliseconds, since other work on the machine only ever adds time. */
function timed(cwd: string, args: readonly string[]): number {
  const times = Array.from({ length: RUNS }, () => {
    rmSync(join(cwd, "fresh"), { recursive: true, force: true });
    return run(cwd, args);
  });
  return Math.min(...times);
}

function run(cwd: string, args: readonly string[]): number {
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
  if (status !== 0) throw new Error(`${args.join(" ")} ended with ${status}.\n${stderr}`);
  return performance.now() - began;
}

const cli = (command: string): string[] => [join(root, "dist", "cli.js"), ...command.split(" ")];

export default async function commands(): Promise<Row[]> {
  await buildPackage();
  const cwd = mkdtempSync(join(tmpdir(), "if-engine-"));
  try {
    run(cwd, cli("new small"));
    run(cwd, cli("new mod --mod"));
    writeFileSync(join(cwd, "long.json"), JSON.stringify(makeBook(10_000).scenario, null, 2));
    return [
      { measure: "Node alone", value: timed(cwd, ["--eval", "0"]), unit: "ms" },
      ...STARTS.map((command) => atMost(`\`${command}\``, timed(cwd, cli(command)), "ms", 150)),
      { measure: "`map small`, with Graphviz's layout", value: timed(cwd, cli("map small")), unit: "ms" },
      atMost("`check`, 10,000 passages", timed(cwd, cli("check long.json")), "ms", 1000),
    ];
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
