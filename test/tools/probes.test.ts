import { expect, it } from "vitest";
import { judgeProbe } from "../../tools/probes.ts";
import { attempt } from "../../tools/process.ts";

const LINE = "DEBUG: some_probe host=quickjs checks=3 fails=0 => OK";
const clean = { status: 0, timedOut: false, output: `Godot Engine\n\n${LINE}\n` };

it("passes a clean run with one good line", () => {
  expect(judgeProbe(clean)).toEqual({ problems: [], line: LINE, host: "quickjs" });
});

it.each([
  [{ status: 1 }, "exited with 1"],
  [{ status: null }, "did not exit normally"],
  [{ status: null, timedOut: true }, "ran out of time"],
  [{ output: "" }, "0 DEBUG: lines"],
  [{ output: `${LINE}\n${LINE}` }, "2 DEBUG: lines"],
  [{ output: LINE.replace("host=quickjs ", "") }, "does not name the host"],
  [{ output: LINE.replace("fails=0", "fails=10") }, "does not end with"],
  [{ output: `SCRIPT ERROR: Parse Error\n${LINE}` }, "an error or a warning"],
  [{ output: `${LINE}\nWARNING: ObjectDB instances leaked at exit` }, "an error or a warning"],
])("fails a run with %o", (change, problem) => {
  expect(judgeProbe({ ...clean, ...change }).problems).toEqual([expect.stringContaining(problem)]);
});

it("ends a program that outlasts its time limit", async () => {
  const outcome = await attempt(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { seconds: 0.2 });
  expect(outcome).toMatchObject({ status: null, timedOut: true });
});
