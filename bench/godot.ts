// The GDScript API in real Godot. bench/godot/play.gd does the timing.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runHeadless } from "../tools/godot.ts";
import { setUp } from "../tools/setup.ts";
import { makeBook } from "./book.ts";
import { atMost, type Row } from "./row.ts";

type Timer = <T>(mode: string, book: string) => Promise<T>;

async function stepRows(time: Timer, name: string, book: string): Promise<Row[]> {
  const step = await time<Record<"us" | "yardsticks" | "first" | "heard", number>>("step", book);
  // The same games are played three times. A frame that the engine slows is slow each time; one that the machine does is not.
  const runs: number[][] = [];
  while (runs.length < 3) runs.push(await time<number[]>("frames", book));
  const frames = (runs[0] as number[]).map((_, index) => Math.min(...runs.map((run) => run[index] as number)));
  frames.sort((a, b) => a - b);
  return [
    atMost(`Step from GDScript, ${name}`, step.yardsticks, "yardsticks", 11),
    { measure: "The same, by the clock", value: step.us, unit: "µs" },
    { measure: "The same, with a signal connected", value: step.heard, unit: "yardsticks" },
    { measure: "The same, over the first 1,000 steps", value: step.first, unit: "yardsticks" },
    { measure: `Median frame of play, ${name}`, value: frames[frames.length >> 1] as number, unit: "ms" },
    atMost(`Slowest of 3,000 frames, ${name}`, frames.at(-1) as number, "ms", 2),
  ];
}

export default async function godot(): Promise<Row[]> {
  const { player } = await setUp();
  const time: Timer = async (mode, book) => {
    const output = await runHeadless(player, ["--script", "bench/godot/play.gd", "--", mode, book]);
    return JSON.parse(/^RESULT (.*)/m.exec(output)?.[1] as string);
  };
  const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
  const [short, long] = [400, 10_000].map((length) => {
    const path = join(folder, `${length}.json`);
    writeFileSync(path, JSON.stringify(makeBook(length).scenario));
    return path;
  }) as [string, string];
  try {
    const { steps, ...saves } = await time<Record<string, number>>("saves", long);
    return [
      ...(await stepRows(time, "400 passages", short)),
      ...(await stepRows(time, "10,000 passages", long)),
      ...(await stepRows(time, "the sample book", "res://data/books/sample")),
      ...Object.entries(saves).map(([what, ms]) => atMost(`${what} in Godot, ${steps} steps`, ms, "ms", 10)),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
