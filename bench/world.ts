// A generated region of 200 settlements, 10,000 named people and a million in cohorts, in Node and in Godot.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type Catalog, compileWorld, World } from "../src/world/index.ts";
import { runHeadless } from "../tools/godot.ts";
import { setUp } from "../tools/setup.ts";
import { LARGE, makeRegion, type RegionSize } from "./region.ts";
import { atMost, type Row } from "./row.ts";
import { medianMs } from "./time.ts";

const YEAR = 365 * 24;
const TENTH: RegionSize = { settlements: 20, named: 1_000, cohorts: 100_000 };

const catalogOf = (size: RegionSize): Catalog => compileWorld(makeRegion(size)).catalog as Catalog;

function liveMemory(): number {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return process.memoryUsage().heapUsed;
}

/** CPU time, so that a busy machine does not count against the engine. */
function seconds(run: () => void): number {
  const before = process.cpuUsage();
  run();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function talkMs(world: World): number {
  const people = world.offers().filter(({ action }) => action === "talk");
  let next = 0;
  return medianMs(() => {
    world.talk(people[next++ % people.length]?.target as string);
    world.dialogue();
  }, 200);
}

/** Ten years of the large region take a minute, so they are lived only when WORLD_FULL is set. */
function memoryRow(): Row {
  const size = process.env.WORLD_FULL ? LARGE : TENTH;
  const catalog = catalogOf(size);
  const empty = liveMemory();
  const world = new World(catalog);
  const [one, ten] = [1, 9].map((years) => {
    world.advance(years * YEAR);
    return liveMemory() - empty;
  }) as [number, number];
  return atMost(
    `Memory after ${world.day - 1} days over after 365, ${size.settlements} settlements`,
    ten / one,
    "×",
    2,
  );
}

function nodeRows(): Row[] {
  const [large, small] = [new World(catalogOf(LARGE)), new World(catalogOf(TENTH))];
  let jobs = 0;
  const year = seconds(() => {
    jobs = large.advance(YEAR);
  });
  small.advance(YEAR);
  return [
    atMost("One year in Node", year, "s", 10),
    { measure: "Jobs in that year", value: jobs, unit: "jobs" },
    { measure: "Choosing dialogue in Node", value: talkMs(large) * 1000, unit: "µs" },
    { measure: "The same, in a region a tenth the size", value: talkMs(small) * 1000, unit: "µs" },
  ];
}

interface Timings {
  readonly frames: number[];
  readonly talks: number[];
  readonly jobs: [number[], ...number[][]];
  readonly days: number;
  readonly open: number;
  readonly save: number;
  readonly resave: number;
  readonly load: number;
}

const rank = (times: readonly number[], share: number): number =>
  [...times].sort((a, b) => a - b)[Math.min(times.length - 1, Math.floor(times.length * share))] as number;

async function godotRows(): Promise<Row[]> {
  const { player } = await setUp();
  const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
  try {
    const pack = join(folder, "world.json");
    writeFileSync(pack, JSON.stringify(makeRegion(LARGE)));
    const output = await runHeadless(player, ["--script", "bench/godot/world.gd", "--", pack], { seconds: 300 });
    const { frames, talks, jobs, days, open, save, resave, load }: Timings = JSON.parse(
      /^RESULT (.*)/m.exec(output)?.[1] as string,
    );
    // The same jobs are run three times. One that is slow in itself is slow each time, and one that was interrupted is not.
    const least = jobs[0].map((_, index) => Math.min(...jobs.map((run) => run[index] as number)));
    return [
      { measure: "Median frame in Godot", value: rank(frames, 0.5), unit: "ms" },
      atMost("99th percentile of frames", rank(frames, 0.99), "ms", 2),
      { measure: `Slowest of ${frames.length} frames, interruptions included`, value: rank(frames, 1), unit: "ms" },
      atMost("Slowest job, for which a frame keeps 1 ms free", rank(least, 1), "ms", 1),
      { measure: "Frames for one day", value: frames.length / days, unit: "frames" },
      atMost("Choosing dialogue in Godot, median", rank(talks, 0.5), "ms", 1),
      atMost("The same, 95th percentile", rank(talks, 0.95), "ms", 1),
      { measure: "Founding it from an imported pack", value: open, unit: "ms" },
      { measure: "Saving it in chunks", value: save, unit: "ms" },
      { measure: "Saving it again an hour later", value: resave, unit: "ms" },
      { measure: "Loading it", value: load, unit: "ms" },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export default async function world(): Promise<Row[]> {
  return [memoryRow(), ...nodeRows(), ...(await godotRows())];
}
