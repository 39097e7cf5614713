// `npm run bench [NAME…]`: prints each benchmark as a Markdown table. A missed goal is reported, and is no failure.
import { cpus } from "node:os";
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

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of wanted) {
  const benchmark = new Map(Object.entries(BENCHMARKS)).get(name);
  if (!benchmark) {
    console.error(`Choose among: ${Object.keys(BENCHMARKS).join(", ")}.`);
    process.exit(2);
  }
  console.log(`\n## ${name}\n\n| Measure | Result | Goal |\n| --- | --- | --- |`);
  for (const { measure, value, unit, goal = "", met } of await (await benchmark()).default()) {
    console.log(`| ${measure} | ${figure(value)} ${unit} | ${goal}${met === false ? " (missed)" : ""} |`);
  }
}
