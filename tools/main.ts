// The npm scripts. Each command returns its exit status.
import { buildPackage } from "./package.ts";
import { root } from "./paths.ts";
import { runProbes } from "./probes.ts";
import { npmProgram, runAttached, ToolError } from "./process.ts";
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

async function probe(filters: string[]): Promise<number> {
  return (await runProbes((await setUp()).player, filters)) ? 0 : 1;
}

async function lint(args: string[]): Promise<number> {
  return runAttached(npmProgram("biome"), ["check", "--error-on-warnings", ...args]);
}

async function types(args: string[]): Promise<number> {
  return runAttached(npmProgram("tsc"), args);
}

async function vitest(args: string[]): Promise<number> {
  return runAttached(npmProgram("vitest"), ["run", ...args]);
}

/** Runs every stage even after one fails, so that one run shows all that is wrong. */
async function test(): Promise<number> {
  await setUp();
  const failed: string[] = [];
  for (const [name, stage] of Object.entries({ lint, types, build, vitest, probe })) {
    console.log(`\n== ${name}`);
    const status = await stage([]).catch((error: Error) => console.error(error.message));
    if (status !== 0) failed.push(name);
  }
  console.log(failed.length === 0 ? "\nEverything passed." : `\nFailed: ${failed.join(", ")}.`);
  return failed.length === 0 ? 0 : 1;
}

const commands = new Map(Object.entries({ start, godot, build, probe, lint, types, test }));
const [name = "", ...args] = process.argv.slice(2);
const command = commands.get(name);
if (!command) throw new ToolError(`Choose a command: ${[...commands.keys()].join(", ")}.`);
process.exitCode = await command(args);
