// Runs a TypeScript program on a fresh clone: `node tools/run.js PROGRAM.ts [ARGS]`.
// It is JavaScript because Node 20 cannot run TypeScript, and it installs the packages that can.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { withLock } from "./lock.js";

const root = fileURLToPath(new URL("..", import.meta.url));

function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}

await withLock(join(root, ".cache", "npm.lock"), async () => {
  const installed = packagesIn(join(root, "node_modules", ".package-lock.json"));
  const missing = Object.entries(packagesIn(join(root, "package-lock.json"))).some(
    ([path, wanted]) => path !== "" && !wanted.optional && installed[path]?.version !== wanted.version,
  );
  // Without scripts, because the package's own "prepare" would come back here and wait for this lock.
  if (missing)
    execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { cwd: root, stdio: ["ignore", 2, 2] });
  writeFileSync(join(root, "node_modules", ".gdignore"), "");
});

// One level below the root, like tools/, so that paths relative to import.meta.url still hold.
const outfile = join(root, ".cache", `program-${process.pid}.mjs`);
const { build } = await import("esbuild");
const entryPoints = process.argv.splice(2, 1);
await build({ entryPoints, outfile, bundle: true, packages: "external", platform: "node", format: "esm" });
process.on("exit", () => rmSync(outfile));
try {
  await import(pathToFileURL(outfile).href);
} catch (error) {
  console.error(error.name === "ToolError" ? error.message : error);
  process.exitCode = 1;
}
