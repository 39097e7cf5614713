import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "./lock.js";
import { cache } from "./paths.ts";

export interface Step {
  /** Names the step's lock and stamp, and is shown when it runs. */
  name: string;
  /** Everything that the result depends on: file contents, flags, paths. */
  inputs: (string | Uint8Array)[];
  outputs: string[];
}

/** Runs `make` unless its outputs exist and were made from the same inputs. One process at a time runs a step. */
export async function step({ name, inputs, outputs }: Step, make: () => Promise<void>): Promise<void> {
  const hash = createHash("sha256");
  for (const input of inputs) hash.update(input).update("\0");
  const key = hash.digest("hex");
  const stamp = join(cache, "steps", name);
  await withLock(`${stamp}.lock`, async () => {
    if ([stamp, ...outputs].every(existsSync) && readFileSync(stamp, "utf8") === key) return;
    console.error(`Setting up: ${name}`);
    rmSync(stamp, { force: true });
    await make();
    writeFileSync(stamp, key);
  });
}

/** Replaces a file in one move, so that a running Godot never sees half of it. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, content);
  renameSync(draft, path);
}
