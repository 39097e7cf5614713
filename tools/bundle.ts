// Builds the addon's JavaScript: the game's bundle, the editor plugin's, and the GodotJS host.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { runHeadless } from "./godot.ts";
import { notices } from "./notices.ts";
import { addonBin, cache, root } from "./paths.ts";
import { quickJSLicence } from "./quickjs.ts";
import { replaceFile, step } from "./step.ts";

/** Code that runs anywhere: no Node or browser API, and no syntax after ES2020. */
export const PORTABLE: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: "neutral",
  mainFields: ["module", "main"],
  target: "es2020",
};

async function bundled(options: BuildOptions): Promise<{ text: string; metafile: Metafile }> {
  const { outputFiles, metafile } = await build({ ...PORTABLE, ...options, write: false, metafile: true });
  return { text: outputFiles.map((file) => file.text).join(""), metafile };
}

/** Builds the addon's `bin/` but for the bridge. The bytecode suits only the QuickJS of `bridge`, which compiles it. */
export async function buildBundle(editor: string, bridge: string, quickjs: string): Promise<void> {
  // Names and lines are kept, so that a stack can be read against .cache/bundle.js.
  const script: BuildOptions = { format: "iife", globalName: "bundle", minifySyntax: true };
  const [game, plugin, host] = await Promise.all([
    bundled({
      ...script,
      entryPoints: ["src/godot/main.ts"],
      banner: { js: '(function () { "use strict";' },
      footer: { js: "return bundle.default; })()" },
    }),
    bundled({ ...script, entryPoints: ["src/godot/editor/main.ts"], footer: { js: "return bundle.default;" } }),
    bundled({ entryPoints: ["src/godot/godotjs/host.ts"], format: "cjs", external: ["godot"] }),
  ]);
  const texts = Object.entries({
    "host.js": host.text,
    // No export carries a file with a suffix that Godot does not know.
    "editor.bundle": plugin.text,
    "THIRD_PARTY.txt": notices([game.metafile, plugin.metafile], { "QuickJS-ng": quickJSLicence(quickjs) }),
  });
  const outputs = texts.map(([name]) => join(addonBin, name));
  await step({ name: "scripts", inputs: texts.flat(), outputs }, async () => {
    for (const [name, text] of texts) replaceFile(join(addonBin, name), text);
  });
  const packer = join(root, "tools", "pack_bundle.gd");
  const resource = join(addonBin, "bundle.res");
  const inputs = [game.text, readFileSync(bridge), readFileSync(packer)];
  await step({ name: "bundle", inputs, outputs: [resource] }, async () => {
    const [source, packed] = [join(cache, "bundle.js"), join(cache, "bundle.res")];
    writeFileSync(source, game.text);
    await runHeadless(editor, ["--script", packer, "--", source, packed]);
    replaceFile(resource, readFileSync(packed));
  });
}
