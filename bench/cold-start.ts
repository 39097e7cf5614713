// From a cold engine to the first passage of an imported book, in a new process each time.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exportGame, makeGame } from "../test/shipping/project.ts";
import { runHeadless } from "../tools/godot.ts";
import { root } from "../tools/paths.ts";
import { setUp } from "../tools/setup.ts";
import { makeBook } from "./book.ts";
import { atMost, type Row } from "./row.ts";

const RUNS = 7;

type Timing = Record<"scripts" | "engine" | "yardstick", number>;

/** The least of each figure, since other work on the machine only ever adds time. */
async function best(godot: string, cwd: string, book: string): Promise<Timing> {
  const runs: Timing[] = [];
  while (runs.length < RUNS) {
    const result = JSON.parse(/^RESULT (.*)/m.exec(await runHeadless(godot, ["--", book], { cwd }))?.[1] as string);
    if (result.passage !== "p0") throw new Error(`${book} began at ${result.passage}.`);
    runs.push(result);
  }
  const least = (key: keyof Timing): number => Math.min(...runs.map((run) => run[key]));
  return { scripts: least("scripts"), engine: least("engine"), yardstick: least("yardstick") };
}

export default async function coldStart(): Promise<Row[]> {
  const { editor } = await setUp();
  const script = (name: string): Buffer => readFileSync(join(root, "bench", "godot", name));
  const project = makeGame(mkdtempSync(join(tmpdir(), "if-engine-")), {
    "main.gd": script("cold_start.gd"),
    "yardstick.gd": script("yardstick.gd"),
    "short.ifbook": JSON.stringify(makeBook(400).scenario),
    "long.ifbook": JSON.stringify(makeBook(10_000).scenario),
  });
  try {
    const game = await exportGame(editor, project);
    const rows: Row[] = [];
    for (const [build, godot, cwd] of [
      ["editor build", editor, project],
      ["release export", game, join(game, "..")],
    ] as const) {
      const [short, long] = [await best(godot, cwd, "res://short.ifbook"), await best(godot, cwd, "res://long.ifbook")];
      rows.push(
        atMost(`Cold start, 400 passages, ${build}`, short.engine / 1000, "ms", 50),
        atMost(`Cold start, 10,000 passages, ${build}`, long.engine / long.yardstick, "yardsticks", 200_000),
        { measure: "The same, by the clock", value: long.engine / 1000, unit: "ms" },
        { measure: "Before either, Godot compiling the addon's GDScript", value: short.scripts / 1000, unit: "ms" },
      );
    }
    return rows;
  } finally {
    rmSync(project, { recursive: true });
  }
}
