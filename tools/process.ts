import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "./paths.ts";

/** A failure whose message says it all, so it is shown without a stack. */
export class ToolError extends Error {
  override name = "ToolError";
}

export interface Outcome {
  /** The exit status, or null if the program could not start or was ended by a signal. */
  status: number | null;
  /** Standard output and standard error together. */
  output: string;
  timedOut: boolean;
}

export interface RunOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
  seconds?: number;
  /** Ends the program a moment after its output matches. */
  abortOn?: RegExp;
}

/** Runs a program to its end, or to its time limit, and reports what happened. */
export function attempt(program: string, args: string[], options: RunOptions = {}): Promise<Outcome> {
  const { cwd = root, env, seconds = 900, abortOn } = options;
  return new Promise((resolve) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
    let output = "";
    let timedOut = false;
    const limit = setTimeout(() => {
      timedOut = true;
      child.kill("SIGKILL");
    }, seconds * 1000);
    const collect = (text: string) => {
      output += text;
      if (abortOn?.test(text)) setTimeout(() => child.kill("SIGKILL"), 1000).unref();
    };
    child.stdout.setEncoding("utf8").on("data", collect);
    child.stderr.setEncoding("utf8").on("data", collect);
    child.on("error", (error) => collect(error.message));
    child.on("close", (status) => {
      clearTimeout(limit);
      resolve({ status: child.pid === undefined ? null : status, output, timedOut });
    });
  });
}

/** Runs a program that has to succeed, and returns its output. */
export async function run(program: string, args: string[], options?: RunOptions): Promise<string> {
  const { status, output } = await attempt(program, args, options);
  if (status !== 0) throw new ToolError(`${[program, ...args].join(" ")} failed:\n${output}`);
  return output;
}

/** Runs a program on this terminal, and returns its exit status. */
export function runAttached(program: string, args: string[]): number {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit" });
  if (error) throw new ToolError(error.message);
  return status ?? 1;
}

const SCRIPTS = { tsc: "typescript/bin/tsc", biome: "@biomejs/biome/bin/biome", vitest: "vitest/vitest.mjs" };

/** How to run a program installed by npm. Windows cannot start the links in node_modules/.bin. */
export function npmProgram(name: keyof typeof SCRIPTS, ...args: string[]): [program: string, args: string[]] {
  return [process.execPath, [join(root, "node_modules", SCRIPTS[name]), ...args]];
}
