// The player scene in a real window, and "npm start" without one. SCREENSHOTS=FOLDER keeps a picture of each screen.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { attemptInWindow, startDisplay } from "../../tools/display.ts";
import { attemptHeadless, type Godots, runHeadless } from "../../tools/godot.ts";
import { judgeProbe } from "../../tools/probes.ts";
import { setUp } from "../../tools/setup.ts";

const timeout = 600_000;
let godot: Godots;

beforeAll(async () => {
  godot = await setUp();
}, timeout);

it("prints one seeded playthrough where there is no display", { timeout }, async () => {
  const transcript = await runHeadless(godot.player, []);
  expect(transcript).toMatch(/The Night Post to Harrowmere, seed 1[\s\S]+^> [\s\S]+^THE END/m);
  expect(await runHeadless(godot.player, [])).toBe(transcript);
  expect(await attemptHeadless(godot.player, ["--", "res://nowhere"])).toMatchObject({
    status: 1,
    output: expect.stringContaining("missing-file"),
  });
});

it.runIf(process.platform === "linux")("is played with a mouse, a keyboard and a gamepad", { timeout }, async () => {
  const display = await startDisplay();
  const saves = mkdtempSync(join(tmpdir(), "if-engine-"));
  onTestFinished(() => {
    display.stop();
    rmSync(saves, { recursive: true });
  });
  const args = ["res://test/godot/player_window.tscn", "--", saves];
  const outcome = await attemptInWindow(godot.editor, args, display, { seconds: 300 });
  expect(judgeProbe(outcome).problems, outcome.output).toEqual([]);
});
