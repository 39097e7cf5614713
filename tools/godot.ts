// Finds Godot, and runs it with a time limit and no tolerance for error lines.
import { stripVTControlCharacters } from "node:util";
import { fromDebian } from "./debian.ts";
import { attempt, type Outcome, type RunOptions, ToolError } from "./process.ts";

const WINDOW_PACKAGES = ["libgl1", "libglx-mesa0", "libgl1-mesa-dri"];

export interface Godots {
  /** Imports and builds. */
  editor: string;
  /** Plays and runs probes: `$GODOT`, which may be a build without the editor, or else `editor`. */
  player: string;
}

/** What kind of build a program is, if it is Godot 4.6 or later, and what it said. */
async function identify(program: string): Promise<{ kind?: "editor" | "template"; output: string }> {
  const { output } = await attempt(program, ["--help"], { seconds: 30 });
  const isRecent = Number(/Godot Engine\S* v4\.(\d+)/.exec(output)?.[1]) >= 6;
  return isRecent
    ? { kind: output.includes("--dump-gdextension-interface") ? "editor" : "template", output }
    : { output };
}

async function findEditor(): Promise<string> {
  for (const name of ["godot", "godot4", "/Applications/Godot.app/Contents/MacOS/Godot"])
    if ((await identify(name)).kind === "editor") return name;
  return fromDebian({
    packages: ["godot", ...WINDOW_PACKAGES],
    path: "usr/bin/godot",
    advice: "No Godot editor was found. Install Godot 4.6 or later, and put it on the PATH or name it in GODOT.",
  });
}

/** Uses `$GODOT`, then the PATH, then Debian's build. */
export async function findGodot(): Promise<Godots> {
  const chosen = process.env.GODOT;
  if (!chosen) {
    const editor = await findEditor();
    return { editor, player: editor };
  }
  const { kind, output } = await identify(chosen);
  const [said] = output.trim().split("\n");
  if (!kind) throw new ToolError(`GODOT names "${chosen}", which did not start as Godot 4.6 or later:\n${said}`);
  return { editor: kind === "editor" ? chosen : await findEditor(), player: chosen };
}

/** For a Linux preset's `custom_template/release`: `$GODOT_TEMPLATE`, or Debian's, downloaded on first use. */
export async function releaseTemplate(): Promise<string> {
  if (process.env.GODOT_TEMPLATE) return process.env.GODOT_TEMPLATE;
  return fromDebian({
    packages: ["godot-template-release"],
    path: "usr/bin/godot-template-release",
    advice: "Exporting needs Godot's Linux release template. Name it in GODOT_TEMPLATE.",
  });
}

/** Why a run of Godot counts as failed; empty if it does not. */
export function problemsOf({ status, output, timedOut }: Outcome): string[] {
  const problems: string[] = [];
  if (timedOut) problems.push("it ran out of time");
  else if (status !== 0) problems.push(status === null ? "it did not exit normally" : `it exited with ${status}`);
  if (/^\s*(?:[A-Z]+ )*(?:ERROR|WARNING):|^Unicode parsing error/m.test(output)) {
    problems.push("it printed an error or a warning");
  }
  return problems;
}

/** Runs Godot without a window. A script error ends the run, since Godot would otherwise idle for ever. */
export async function attemptHeadless(godot: string, args: string[], options?: RunOptions): Promise<Outcome> {
  const outcome = await attempt(godot, ["--headless", ...args], { seconds: 120, abortOn: /SCRIPT ERROR/, ...options });
  return { ...outcome, output: stripVTControlCharacters(outcome.output) };
}

/** Runs Godot without a window and returns its output. Any error or warning is a failure. */
export async function runHeadless(godot: string, args: string[], options?: RunOptions): Promise<string> {
  const outcome = await attemptHeadless(godot, args, options);
  const problems = problemsOf(outcome);
  if (problems.length > 0) throw new ToolError(`${outcome.output}\ngodot ${args.join(" ")}: ${problems.join("; ")}`);
  return outcome.output;
}
