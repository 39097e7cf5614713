// Builds the npm package into dist/: the library with its declarations, and the command line.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { PORTABLE } from "./bundle.ts";
import { root } from "./paths.ts";
import { npmProgram, run } from "./process.ts";

// The CommonJS dependencies of the command line call require() for Node's own modules.
const CLI_BANNER = `import { createRequire as makeRequire } from "node:module";
const require = makeRequire(import.meta.url);`;

export async function buildPackage(): Promise<void> {
  const dist = join(root, "dist");
  for (const folder of ["types", "chunks", "bridges"]) rmSync(join(dist, folder), { recursive: true, force: true });
  mkdirSync(dist, { recursive: true });
  writeFileSync(join(dist, ".gdignore"), "");
  await Promise.all([
    build({ ...PORTABLE, entryPoints: ["src/index.ts"], outfile: "dist/index.js", format: "esm" }),
    build({
      ...PORTABLE,
      entryPoints: ["src/web/player/main.ts"],
      outfile: "dist/player.js",
      format: "iife",
      minify: true,
    }),
    // Each command is a chunk of its own, so that starting one does not load the others.
    build({
      ...PORTABLE,
      entryPoints: { cli: "src/cli/main.ts", node: "src/cli/node.ts" },
      outdir: "dist",
      splitting: true,
      chunkNames: "chunks/[name]-[hash]",
      format: "esm",
      platform: "node",
      target: "node20",
      banner: { js: CLI_BANNER },
    }),
    run(npmProgram("tsc"), ["--project", "tools/tsconfig.declarations.json"]),
  ]);
}
