import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { withLock } from "../../tools/lock.js";
import { run } from "../../tools/process.ts";

const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
const lock = join(folder, "lock");
afterAll(() => rmSync(folder, { recursive: true }));

it("lets one process work at a time", { timeout: 30_000 }, async () => {
  const log = join(folder, "log");
  const worker = `import { appendFileSync } from "node:fs";
    import { setTimeout } from "node:timers/promises";
    import { withLock } from "./tools/lock.js";
    const [, lock, log] = process.argv;
    await withLock(lock, async () => { appendFileSync(log, "("); await setTimeout(200); appendFileSync(log, ")"); });`;
  await Promise.all([1, 2, 3].map(() => run(process.execPath, ["--input-type=module", "-e", worker, lock, log])));
  expect(readFileSync(log, "utf8")).toBe("()()()");
});

it("takes over the lock of a dead process", async () => {
  writeFileSync(lock, String(spawnSync(process.execPath, ["--version"]).pid));
  expect(await withLock(lock, async () => readFileSync(lock, "utf8"))).toBe(String(process.pid));
});

it("lets go when the work fails", async () => {
  await expect(withLock(lock, () => Promise.reject(new Error("broken")))).rejects.toThrow("broken");
  expect(existsSync(lock)).toBe(false);
});
