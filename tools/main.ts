// The npm scripts. Each command returns its exit status.

import { resolve } from "node:path";
import { findChromium } from "./chromium.ts";
import { buildPackage } from "./package.ts";
import { root } from "./paths.ts";
import { runProbes } from "./probes.ts";
import { npmProgram, runAttached, ToolError } from "./process.ts";
import { buildBridges, hasZig, writeZip, ZIG_ADVICE } from "./release.ts";
import { buildAddon, setUp } from "./setup.ts";

const hasDisplay = process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

async function start(args: string[]): Promise<number> {
  const { player } = await setUp();
  return runAttached(player, ["--path", root, ...(hasDisplay ? [] : ["--headless"]), ...args]);
}

async function godot(args: string[]): Promise<number> {
  return runAttached((await setUp()).player, args);
}

async function build(): Promise<number> {
  await buildPackage();
  await buildAddon();
  return 0;
}

async function packageAddon(): Promise<number> {
  if (!(await hasZig())) throw new ToolError(ZIG_ADVICE);
  await buildPackage();
  await buildBridges((await setUp()).editor);
  console.log(writeZip());
  return 0;
}

/**
 * npm runs this before it packs the checkout or installs it from git, and also after installing the checkout's own
 * dependencies. The library and the command line need only Node, so an addon that cannot be built does not stop them.
 */
async function prepare(): Promise<number> {
  const { npm_command: command = "", INIT_CWD: caller = "" } = process.env;
  const packing = ["pack", "publish"].includes(command);
  await buildPackage();
  if (!packing && resolve(caller) === root) return 0;
  try {
    const { editor } = await buildAddon();
    if (packing && (await hasZig())) await buildBridges(editor);
    else if (packing) console.error(`This package has the bridge for this machine alone. ${ZIG_ADVICE}`);
  } catch (error) {
    if (packing || !(error instanceof ToolError)) throw error;
    console.error(`The Godot addon was not built, so "if-engine addon" will not work.\n${error.message}`);
  }
  return 0;
}

async function probe(filters: string[]): Promise<number> {
  return (await runProbes((await setUp()).player, filters)) ? 0 : 1;
}

async function lint(args: string[]): Promise<number> {
  return runAttached(...npmProgram("biome", "check", "--error-on-warnings", ...args));
}

async function types(args: string[]): Promise<number> {
  // The web player alone may use the DOM.
  const projects = [".", "src/web/player"];
  return Math.max(...projects.map((project) => runAttached(...npmProgram("tsc", "--project", project, ...args))));
}

async function vitest(args: string[]): Promise<number> {
  return runAttached(...npmProgram("vitest", "run", ...args));
}

/** Runs every stage even after one fails, so that one run shows all that is wrong. */
async function test(): Promise<number> {
  await Promise.all([setUp(), findChromium()]);
  const failed: string[] = [];
  for (const [name, stage] of Object.entries({ lint, types, build, vitest, probe })) {
    console.log(`\n== ${name}`);
    const status = await stage([]).catch((error: Error) => console.error(error.message));
    if (status !== 0) failed.push(name);
  }
  console.log(failed.length === 0 ? "\nEverything passed." : `\nFailed: ${failed.join(", ")}.`);
  return failed.length === 0 ? 0 : 1;
}

const commands = new Map(
  Object.entries({ start, godot, build, package: packageAddon, prepare, probe, lint, types, test }),
);
const [name = "", ...args] = process.argv.slice(2);
const command = commands.get(name);
if (!command) throw new ToolError(`Choose a command: ${[...commands.keys()].join(", ")}.`);
process.exitCode = await command(args);
