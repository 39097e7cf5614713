// Plays what Node recorded in Chromium and in Godot.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { PORTABLE } from "../../tools/bundle.ts";
import { findChromium } from "../../tools/chromium.ts";
import { attemptHeadless } from "../../tools/godot.ts";
import { judgeProbe } from "../../tools/probes.ts";
import { setUp } from "../../tools/setup.ts";
import { record, SAMPLES } from "./record.ts";

/** Small, negative, wider than 32 bits, and text. */
const seedOf = (n) => [n, -n, 2 ** 40 + n, `épée ${n}`][n % 4];

/** `count` games, shared among the samples. */
export function recordAll(count) {
  const seeds = Array.from({ length: count }, (_, n) => n);
  return SAMPLES.map((sample, index) =>
    record(
      sample,
      seeds.filter((n) => n % SAMPLES.length === index).map((n, turn) => seedOf(4 * n + ((index + turn) % 4))),
    ),
  );
}

/** Gives a line for each game that ends otherwise than in Node. */
export async function inChromium(recordings) {
  const entryPoints = ["test/hosts/moves.ts"];
  const { outputFiles } = await build({ ...PORTABLE, entryPoints, globalName: "moves", format: "iife", write: false });
  const browser = await chromium.launch(await findChromium());
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    const hashes = await page.evaluate((text) => JSON.parse(text).flatMap(moves.hashesOf), JSON.stringify(recordings));
    const differences = recordings
      .flatMap(({ games }) => games)
      .filter(({ hash }, index) => hash !== hashes[index])
      .map(({ moves, hash, ...game }) => JSON.stringify(game));
    return { host: `Chromium ${browser.version()}`, differences };
  } finally {
    await browser.close();
  }
}

/** The same through the addon's classes, which read the samples' own files. */
export async function inGodot(recordings) {
  const { player } = await setUp();
  const games = recordings.flatMap((recording) => recording.games);
  const folder = mkdtempSync(join(tmpdir(), "if-hosts-"));
  try {
    const file = join(folder, "replays.json");
    writeFileSync(file, JSON.stringify(games));
    const args = ["res://probe/replay_probe.tscn", "--", file];
    const outcome = await attemptHeadless(player, args, { seconds: 120 + games.length });
    const { problems, line, host } = judgeProbe(outcome);
    if (!line?.includes(` games=${games.length} `)) problems.push("it did not play every game");
    return { host: `Godot on ${host}`, differences: problems.length > 0 ? [outcome.output, ...problems] : [] };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
