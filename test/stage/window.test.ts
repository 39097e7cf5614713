// The stage in a real window. SCREENSHOTS=FOLDER keeps a picture of each screen, in each shape of window.
import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { attemptInWindow, startDisplay } from "../../tools/display.ts";
import { judgeProbe } from "../../tools/probes.ts";
import { setUp } from "../../tools/setup.ts";
import { serve, zip } from "../packs/fixtures.ts";
import { writeFiles } from "../shipping/project.ts";

const SAMPLE = "data/mods/skerry-light";
const ABOUT = { id: "lanterns", name: "Paper Lanterns", version: "1.0", description: "Hangs a few along the quay." };
const ARCHIVE = zip({
  "manifest.json": {
    ...ABOUT,
    depends: ["skerry_light"],
    gd_sources: ["*.gd"],
    settings: [
      { key: "lit", name: "Lit", type: "Bool" },
      { key: "count", name: "How many", type: "Slider", min: 1, max: 9, step: 1, defaultValue: 3 },
      { key: "colour", name: "Colour", type: "Enum", options: { red: "Red", gold: "Gold" } },
      { key: "motto", name: "Motto", type: "String", defaultValue: "Home by dark" },
    ],
  },
  "main.gd": "func on_mod_resources_ready():\n\tEngine.set_meta('lanterns', true)\n",
  "items/oatcake.svg": readFileSync(`${SAMPLE}/mods/skerry_light/items/oatcake.svg`),
});

it.runIf(process.platform === "linux")("is clicked from its title to its ending", { timeout: 600_000 }, async () => {
  const { editor } = await setUp();
  const display = await startDisplay(1280, 720);
  const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
  onTestFinished(() => {
    display.stop();
    rmSync(folder, { recursive: true });
  });
  const pages = { "/lanterns.zip": ARCHIVE };
  const address = await serve(pages);
  const archive_sha256 = createHash("sha256").update(ARCHIVE).digest("hex");
  const downloads = [{ version: "1.0", urls: [`${address}/lanterns.zip`], archive_sha256 }];
  Object.assign(pages, { "/catalog.json": { catalog: { version: 1 }, mods: [{ ...ABOUT, downloads }] } });
  cpSync(SAMPLE, join(folder, "game"), { recursive: true });
  writeFiles(folder, {
    "game/config/mod_config.json": JSON.stringify({ catalog_urls: [`${address}/catalog.json`] }),
    "user/collections/tour/collection.json": '{"id": "tour", "name": "A Quiet Evening", "description": "No storm."}',
  });
  // Drawing in software takes time for each pixel. At 4:3 a click must find a hotspot where the picture has moved to.
  const size = process.env.SCREENSHOTS ? "960x720" : "480x360";
  const args = ["--resolution", size, "res://test/stage/window.tscn", "--", join(folder, "game"), join(folder, "user")];
  const outcome = await attemptInWindow(editor, args, display, { seconds: 300 });
  expect(judgeProbe(outcome).problems, outcome.output).toEqual([]);
});
