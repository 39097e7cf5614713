// Builds the npm package into dist/: the library with its declarations, the web player and the command line.

import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";
import { BYTECODE, COMMANDS } from "../src/cli/compiled.ts";
import { PORTABLE } from "./bundle.ts";
import { withLock } from "./lock.js";
import { notices } from "./notices.ts";
import { cache, root } from "./paths.ts";
import { npmProgram, run } from "./process.ts";
import { replaceFile } from "./step.ts";

const dist = join(root, "dist");

/** Compiles every function now, where V8 would wait for its first call. */
function writeBytecode(): void {
  const code = readFileSync(join(dist, COMMANDS));
  setFlagsFromString("--no-lazy");
  const script = new Script(code.toString(), { filename: COMMANDS });
  // Bytecode is taken only under the flags that it was saved with.
  setFlagsFromString("--lazy");
  replaceFile(join(dist, BYTECODE), Buffer.concat([code, script.createCachedData()]));
}

async function writeScripts(): Promise<void> {
  const common = { ...PORTABLE, metafile: true } as const;
  const node = { ...common, platform: "node", target: "node20" } as const;
  const [library, player, cli] = await Promise.all([
    build({ ...common, entryPoints: ["src/index.ts"], outfile: "dist/index.js", format: "esm" }),
    build({
      ...common,
      entryPoints: ["src/web/player/main.ts"],
      outfile: "dist/player.js",
      format: "iife",
      minify: true,
    }),
    build({
      ...node,
      entryPoints: ["src/cli/main.ts"],
      outfile: join("dist", COMMANDS),
      format: "cjs",
      external: ["@viz-js/viz"],
      supported: { "dynamic-import": false },
      define: { "import.meta.url": "launcher" },
      banner: { js: '(function (require, launcher) { "use strict";' },
      footer: { js: "})" },
    }),
    build({
      ...node,
      entryPoints: { cli: "src/cli/launch.ts", node: "src/cli/node.ts" },
      outdir: "dist",
      format: "esm",
    }),
  ]);
  writeBytecode();
  writeFileSync(join(dist, "THIRD_PARTY.txt"), notices([library.metafile, cli.metafile]));
  // An exported page travels alone, so the licences go inside it.
  appendFileSync(join(dist, "player.js"), notices([player.metafile]).replace(/^/gm, "// "));
}

async function writePackage(): Promise<void> {
  mkdirSync(dist, { recursive: true });
  const stale = readdirSync(dist).filter((name) => /^(types|bridges)$|\.bin$/.test(name));
  for (const name of stale) rmSync(join(dist, name), { recursive: true });
  writeFileSync(join(dist, ".gdignore"), "");
  await Promise.all([writeScripts(), run(...npmProgram("tsc", "--project", "tools/tsconfig.declarations.json"))]);
}

export const buildPackage = (): Promise<void> => withLock(join(cache, "package.lock"), writePackage);
