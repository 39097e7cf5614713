// Builds the npm package into dist/: the library with its declarations, the web player and the command line.
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { PORTABLE } from "./bundle.ts";
import { withLock } from "./lock.js";
import { notices } from "./notices.ts";
import { cache, root } from "./paths.ts";
import { npmProgram, run } from "./process.ts";

// The CommonJS dependencies of the command line call require() for Node's own modules.
const CLI_BANNER = `import { createRequire as makeRequire } from "node:module";
const require = makeRequire(import.meta.url);`;

async function writePackage(): Promise<void> {
  const dist = join(root, "dist");
  for (const folder of ["types", "chunks", "bridges"]) rmSync(join(dist, folder), { recursive: true, force: true });
  mkdirSync(dist, { recursive: true });
  writeFileSync(join(dist, ".gdignore"), "");
  const common = { ...PORTABLE, metafile: true } as const;
  const [library, player, cli] = await Promise.all([
    build({ ...common, entryPoints: ["src/index.ts"], outfile: "dist/index.js", format: "esm" }),
    build({
      ...common,
      entryPoints: ["src/web/player/main.ts"],
      outfile: "dist/player.js",
      format: "iife",
      minify: true,
    }),
    // Each command is a chunk of its own, so that starting one does not load the others.
    build({
      ...common,
      entryPoints: { cli: "src/cli/main.ts", node: "src/cli/node.ts" },
      outdir: "dist",
      splitting: true,
      chunkNames: "chunks/[name]-[hash]",
      format: "esm",
      platform: "node",
      target: "node20",
      banner: { js: CLI_BANNER },
    }),
    run(...npmProgram("tsc", "--project", "tools/tsconfig.declarations.json")),
  ]);
  writeFileSync(join(dist, "THIRD_PARTY.txt"), notices([library.metafile, cli.metafile]));
  // An exported page travels alone, so the licences go inside it.
  appendFileSync(join(dist, "player.js"), notices([player.metafile]).replace(/^/gm, "// "));
}

export const buildPackage = (): Promise<void> => withLock(join(cache, "package.lock"), writePackage);
