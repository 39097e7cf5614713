// Runs the scenes in probe/ and judges what they print.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { attemptHeadless, problemsOf } from "./godot.ts";
import { root } from "./paths.ts";
import { type Outcome, ToolError } from "./process.ts";

const SECONDS_PER_PROBE = 180;

export interface Verdict {
  /** Empty if the probe passed. */
  problems: string[];
  line?: string;
  host?: string;
}

/** A probe passes if Godot ran cleanly and it printed one line that names its host and reports no failure. */
export function judgeProbe(outcome: Outcome): Verdict {
  const problems = problemsOf(outcome);
  const lines = outcome.output.split(/\r?\n/).filter((line) => line.startsWith("DEBUG:"));
  const [line] = lines;
  const host = line?.match(/ host=(\w+)/)?.[1];
  if (lines.length !== 1) problems.push(`it printed ${lines.length} DEBUG: lines instead of one`);
  else if (!host) problems.push("its line does not name the host");
  else if (!line?.endsWith(" fails=0 => OK")) problems.push('its line does not end with "fails=0 => OK"');
  return { problems, line, host };
}

/** Runs the probes whose names contain one of `filters`, or all of them, and returns whether they passed. */
export async function runProbes(godot: string, filters: string[] = []): Promise<boolean> {
  const scenes = readdirSync(join(root, "probe"))
    .filter((name) => name.endsWith("probe.tscn"))
    .filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
  if (scenes.length === 0) throw new ToolError(`No scene in probe/ matches ${filters.join(" or ") || "*probe.tscn"}.`);
  const verdicts: Verdict[] = [];
  for (const scene of scenes) {
    const outcome = await attemptHeadless(godot, [`res://probe/${scene}`], { seconds: SECONDS_PER_PROBE });
    const verdict = judgeProbe(outcome);
    if (verdict.problems.length === 0) console.log(verdict.line);
    else console.error(`${outcome.output}\n${scene} failed: ${verdict.problems.join("; ")}.`);
    verdicts.push(verdict);
  }
  if (!verdicts.some(({ host }) => host === "godotjs")) {
    console.log("GodotJS was not run. To run the probes there, set GODOT to a GodotJS build.");
  }
  return verdicts.every(({ problems }) => problems.length === 0);
}
