// A private X display, for tests that need a real window and real input events.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { fromDebian } from "./debian.ts";
import { attempt, type Outcome, type RunOptions, run, ToolError } from "./process.ts";
import { replaceFile, step } from "./step.ts";

export interface Display {
  /** What a program's environment needs, to open its windows here. It may also run `$XDOTOOL` itself. */
  readonly env: NodeJS.ProcessEnv & { readonly XDOTOOL: string };
  /** Moves the mouse, clicks and types through the X server. */
  xdotool(...args: (string | number)[]): Promise<string>;
  stop(): void;
}

interface Programs {
  server: [program: string, ...args: string[]];
  xdotool: string;
  env?: NodeJS.ProcessEnv;
}

async function unpackPrograms(): Promise<Programs> {
  const original = await fromDebian({
    packages: ["xvfb", "xdotool", "libgl1-mesa-dri"],
    path: "usr/bin/Xvfb",
    helpers: ["usr/bin/xkbcomp", "usr/bin/xdotool"],
    advice: "Window tests need Xvfb and xdotool on the PATH.",
  });
  const bin = dirname(original);
  const server = join(bin, "Xvfb-local");
  // The folder of xkbcomp is compiled into the server. With that name blanked, it looks on the PATH.
  const program = readFileSync(original);
  await step({ name: "xvfb-local", inputs: [program], outputs: [server] }, async () => {
    program[program.indexOf("\0/usr/bin\0") + 1] = 0;
    replaceFile(server, program);
    await run("chmod", ["+x", server]);
  });
  const triplet = readdirSync(join(bin, "../lib")).find((name) => name.includes("-linux-gnu"));
  return {
    server: [server, "-xkbdir", join(bin, "../share/X11/xkb")],
    xdotool: join(bin, "xdotool"),
    env: { PATH: bin + delimiter + process.env.PATH, LIBGL_DRIVERS_PATH: join(bin, "../lib", String(triplet), "dri") },
  };
}

async function findPrograms(): Promise<Programs> {
  const found = await Promise.all([attempt("Xvfb", ["-help"]), attempt("xdotool", ["version"])]);
  return found.every(({ status }) => status === 0) ? { server: ["Xvfb"], xdotool: "xdotool" } : unpackPrograms();
}

/** Starts Xvfb on a free display number. It comes from the PATH, or else from Debian testing. */
export async function startDisplay(width = 1280, height = 900): Promise<Display> {
  const programs = await findPrograms();
  const [program, ...args] = programs.server;
  const options = ["-displayfd", "3", "-nolisten", "tcp", "-noreset", "-screen", "0", `${width}x${height}x24`];
  const server = spawn(program, [...args, ...options], {
    env: { ...process.env, ...programs.env },
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  let complaints = "";
  server.stderr?.on("data", (text) => {
    complaints += text;
  });
  const stop = (): void => {
    process.off("exit", stop);
    server.kill();
  };
  process.on("exit", stop);
  const [number] = await Promise.race([once(server.stdio[3] as Readable, "data"), once(server, "close")]);
  if (!Buffer.isBuffer(number)) throw new ToolError(`Xvfb did not start:\n${complaints}`);
  const env = { DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: undefined, XDOTOOL: programs.xdotool };
  return { env, stop, xdotool: (...words) => run(programs.xdotool, words.map(String), { env, seconds: 30 }) };
}

const WINDOW_ARGS = ["--display-driver", "x11", "--audio-driver", "Dummy", "--position", "0,0"];

/** Runs Godot in a window at the display's top left. Its warning that Xvfb has no V-Sync is left out of the output. */
export async function attemptInWindow(
  godot: string,
  args: string[],
  { env }: Display,
  options?: RunOptions,
): Promise<Outcome> {
  const outcome = await attempt(godot, [...WINDOW_ARGS, ...args], {
    seconds: 120,
    abortOn: /SCRIPT ERROR/,
    env,
    ...options,
  });
  return { ...outcome, output: outcome.output.replace(/^WARNING: Could not set V-Sync mode.*\n.*\n/gm, "") };
}
