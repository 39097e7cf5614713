// `npm run bench [NAME…]`: prints each benchmark as a Markdown table. A missed goal is reported, and is no failure.
import { spawnSync } from "node:child_process";
import { cpus } from "node:os";
import { own } from "../src/kernel/value.ts";
import type { Row } from "./row.ts";

const BENCHMARKS: Record<string, () => Promise<{ default(): Promise<Row[]> }>> = {
  step: () => import("./step.ts"),
  world: () => import("./world.ts"),
  mods: () => import("./mods.ts"),
  scenes: () => import("./scenes.ts"),
  saves: () => import("./saves.ts"),
  "cold-start": () => import("./cold-start.ts"),
  bridge: () => import("./bridge.ts"),
  rpg: () => import("./rpg.ts"),
  analysis: () => import("./analysis.ts"),
  commands: () => import("./commands.ts"),
  godot: () => import("./godot.ts"),
  stage: () => import("./stage.ts"),
  editor: () => import("./editor.ts"),
};

const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

const [only, ...more] = process.argv.slice(2);
if (only === undefined || more.length > 0) {
  // Each has a process to itself: the heap that one leaves behind would slow the next.
  for (const name of only === undefined ? Object.keys(BENCHMARKS) : [only, ...more]) {
    const { status } = spawnSync(process.execPath, ["tools/run.js", "bench/main.ts", name], { stdio: "inherit" });
    if (status !== 0) process.exit(status ?? 1);
  }
} else {
  const benchmark = own(BENCHMARKS, only);
  if (!benchmark) {
    console.error(`Choose among: ${Object.keys(BENCHMARKS).join(", ")}.`);
    process.exit(2);
  }
  console.log(`\n## ${only}\n\nNode ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}\n`);
  console.log("| Measure | Result | Goal |\n| --- | --- | --- |");
  for (const { measure, value, unit, goal = "", met } of await (await benchmark()).default()) {
    console.log(`| ${measure} | ${figure(value)} ${unit} | ${goal}${met === false ? " (missed)" : ""} |`);
  }
}
