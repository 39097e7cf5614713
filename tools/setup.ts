// Brings the checkout to the point where Godot can run it.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { listBridge } from "../src/cli/addon-files.ts";
import { buildBridge, compileQuickJS } from "./bridge.ts";
import { buildBundle } from "./bundle.ts";
import { findGodot, type Godots, runHeadless } from "./godot.ts";
import { root } from "./paths.ts";
import { findQuickJS } from "./quickjs.ts";
import { step } from "./step.ts";

/** The path, size and time of each file that Godot scans, leaving out those that an import writes. */
function scannedFiles(folder: string): string[] {
  if (existsSync(join(folder, ".gdignore"))) return [];
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = /^\.|\.(uid|import)$/.test(name) ? undefined : statSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    return stats.isDirectory() ? scannedFiles(path) : [`${path} ${stats.size} ${stats.mtimeMs}`];
  });
}

/** Finds or downloads Godot, and builds the bridge and the bundle. Whatever is up to date is left alone. */
export async function buildAddon(): Promise<Godots> {
  const quickjs = await findQuickJS();
  const [godot, objects] = await Promise.all([findGodot(), compileQuickJS(quickjs)]);
  const bridge = await buildBridge(godot.editor, quickjs, objects);
  listBridge(root);
  await buildBundle(godot.editor, bridge, quickjs);
  return godot;
}

/** Builds the addon and imports the project. */
export async function setUp(): Promise<Godots> {
  const godot = await buildAddon();
  const inputs = [godot.editor, ...scannedFiles(root)];
  const outputs = [join(root, ".godot", "global_script_class_cache.cfg")];
  await step({ name: "import", inputs, outputs }, async () => {
    await runHeadless(godot.editor, ["--import"], { seconds: 300 });
  });
  return godot;
}
