import { extname } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Program } from "../adventure/program.ts";
import { finish } from "../analysis/job.ts";
import { dotOf, type Shading } from "../analysis/map/dot.ts";
import { sketchOf } from "../analysis/map/sketch.ts";
import { checkStart, type Trail } from "../analysis/player.ts";
import { simulate } from "../analysis/simulate.ts";
import { quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { plural } from "../kernel/words.ts";
import { MAP_GENERATOR, reportPage } from "../web/report.ts";
import { openAndLint } from "./check.ts";
import { refuseContent } from "./open.ts";
import { trailOptions } from "./proving/figures.ts";
import { type OutputOptions, outputFile, writeOutput } from "./proving/output.ts";
import { playCommand, type SolvingOptions, solveInTime, startOf } from "./proving/solving.ts";
import { printDiagnostics, printError } from "./terminal.ts";

interface Options extends SolvingOptions, OutputOptions {
  readonly runs: number;
  readonly maxPassages: number;
}

const FORMATS = new Map(
  Object.entries({ "": "svg", ".svg": "svg", ".html": "html", ".htm": "html", ".dot": "dot", ".gv": "dot" }),
);

/** The simulator may take a quarter as long as the solver. */
function shadingOf(program: Program, options: Options): Shading {
  const deadline = performance.now() + options.maxSeconds * 250;
  const simulation = finish(simulate(program, { ...startOf(options), runs: options.runs }), (job) => {
    if (performance.now() > deadline) job.stop();
  });
  return { simulation, solution: solveInTime(program, options) };
}

async function svgOf(dot: string): Promise<string> {
  // Optimising Graphviz's WebAssembly takes longer than a small layout, and gains nothing on one of 600 passages.
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
  const { instance } = await import("@viz-js/viz");
  return (await instance()).renderString(dot, { format: "svg" });
}

export async function run(path: string, options: Options): Promise<number> {
  const loaded = await openAndLint(path, options);
  const { program, diagnostics } = loaded;
  if (!program) return refuseContent(loaded, path, options);
  printDiagnostics(diagnostics);
  checkStart(program, options.from);
  const file = outputFile(program, options, ".svg", MAP_GENERATOR);
  const format = FORMATS.get(extname(file).toLowerCase());
  if (!format)
    throw new Fault("refused", `a map is written as .svg, .html or .dot, and ${quote(file)} is none of them.`);
  const sketch = sketchOf(program, { passage: options.from, maxPassages: options.maxPassages });
  const { boxes, omitted } = sketch;
  if (omitted > 0)
    printError(
      `warning: ${plural(omitted, "passage")} did not fit. Use --from for another part, or raise --max-passages.`,
    );
  const shading = format === "html" ? shadingOf(program, options) : undefined;
  const dot = dotOf(program, sketch, shading);
  const drawn = { passages: boxes.filter(({ passage }) => passage).length, omitted };
  if (format === "dot") return writeOutput(file, `// "${MAP_GENERATOR}"\n${dot}`, options, drawn);
  const svg = await svgOf(dot);
  if (!shading) return writeOutput(file, `${svg}<!-- "${MAP_GENERATOR}" -->\n`, options, drawn);
  const replay = (trail: Trail): string => `${playCommand(path, options)} ${trailOptions(trail)}`;
  return writeOutput(file, reportPage({ program, svg, warnings: diagnostics, replay, ...shading }), options, drawn);
}
