// Builds the addon's JavaScript: the engine's bundle and the GodotJS host.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { runHeadless } from "./godot.ts";
import { addonBin, cache, root } from "./paths.ts";
import { replaceFile, step } from "./step.ts";

/** Code that runs anywhere: no Node or browser API, and no syntax after ES2020. */
export const PORTABLE: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: "neutral",
  mainFields: ["module", "main"],
  target: "es2020",
};

async function bundleText(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({ ...PORTABLE, ...options, write: false });
  return outputFiles.map((file) => file.text).join("");
}

/** Builds `bundle.res` and `host.js`. The bytecode suits only the QuickJS of `bridge`, which compiles it. */
export async function buildBundle(editor: string, bridge: string): Promise<void> {
  // Names and lines are kept, so that a stack can be read against .cache/bundle.js.
  const source = await bundleText({
    entryPoints: ["src/godot/main.ts"],
    format: "iife",
    globalName: "bundle",
    minifySyntax: true,
    banner: { js: '(function () { "use strict";' },
    footer: { js: "return bundle.default; })()" },
  });
  const host = await bundleText({ entryPoints: ["src/godot/godotjs/host.ts"], format: "cjs", external: ["godot"] });
  const packer = join(root, "tools", "pack_bundle.gd");
  const [resourceFile, hostFile] = [join(addonBin, "bundle.res"), join(addonBin, "host.js")];
  const inputs = [source, host, readFileSync(bridge), readFileSync(packer)];
  await step({ name: "bundle", inputs, outputs: [resourceFile, hostFile] }, async () => {
    const [script, packed] = [join(cache, "bundle.js"), join(cache, "bundle.res")];
    writeFileSync(script, source);
    await runHeadless(editor, ["--script", packer, "--", script, packed]);
    replaceFile(resourceFile, readFileSync(packed));
    replaceFile(hostFile, host);
  });
}
