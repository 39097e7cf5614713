// Brings the checkout to the point where Godot can run it.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildBridge, compileQuickJS, findQuickJS } from "./bridge.ts";
import { buildBundle } from "./bundle.ts";
import { findGodot, type Godots, runHeadless } from "./godot.ts";
import { root } from "./paths.ts";
import { step } from "./step.ts";

/**
 * Tells a project about the bridge before its first import. A headless import that finds a new extension by
 * itself aborts on exit.
 */
export function listBridge(project: string): void {
  const list = join(project, ".godot", "extension_list.cfg");
  const entry = "res://addons/nox_if_engine/bin/if_bridge.gdextension\n";
  mkdirSync(join(project, ".godot"), { recursive: true });
  if (!existsSync(list) || !readFileSync(list, "utf8").includes(entry)) writeFileSync(list, entry, { flag: "a" });
}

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
  await buildBundle(godot.editor, bridge);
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
