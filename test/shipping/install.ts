// `npm run test:install [tarball] [git] [zip]`: installs the project as its users do, outside the checkout, and uses
// it there. It takes minutes and needs the npm registry, so `npm test` leaves it out. Git installs the last commit.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { ADDON, listBridge } from "../../src/cli/addon-files.ts";
import { attemptHeadless, runHeadless } from "../../tools/godot.ts";
import { root } from "../../tools/paths.ts";
import { judgeProbe } from "../../tools/probes.ts";
import { npmProgram, run, ToolError } from "../../tools/process.ts";
import { findQuickJS } from "../../tools/quickjs.ts";
import { hasZig } from "../../tools/release.ts";
import { setUp } from "../../tools/setup.ts";
import { exportGame, writeFiles } from "./project.ts";

const CONSUMER = `import { Game, load, type View } from "if-engine";
import { nodeFiles } from "if-engine/node";

const { program } = load("node_modules/if-engine/data/scenarios/thornwood-crypt.json", { files: nodeFiles });
const game = new Game(program!, { seed: 2 });
game.start();
const view: View = game.view();
console.log(view.passage?.id);
// @ts-expect-error: the types are real ones.
game.choose(1);
`;

const godot = await setUp();
// The clone that npm makes need not download them again.
const env = { GODOT: godot.editor, QUICKJS_DIR: await findQuickJS() };

async function checkProject(project: string): Promise<void> {
  await runHeadless(godot.editor, ["--import"], { cwd: project, seconds: 300 });
  const probes = readdirSync(join(project, ADDON, "probe")).filter((name) => name.endsWith("probe.tscn"));
  assert(probes.includes("if_probe.tscn"));
  for (const name of probes) {
    const outcome = await attemptHeadless(godot.player, [`res://${ADDON}/probe/${name}`], {
      cwd: project,
      seconds: 180,
    });
    assert.deepEqual(judgeProbe(outcome).problems, [], `${name}:\n${outcome.output}`);
  }
  console.log(`  ${probes.length} probes pass`);
}

async function checkPackage(folder: string, source: string): Promise<void> {
  const options = { cwd: folder, env };
  writeFiles(folder, { "package.json": '{ "type": "module" }', "use.ts": CONSUMER });
  await run("npm", ["install", "--no-audit", "--no-fund", source], options);
  const cli = (...args: string[]) => run(join(folder, "node_modules", ".bin", "if-engine"), args, options);
  assert.equal(JSON.parse(await cli("play", "--choices", "", "--json")).status, "playing");
  await run(...npmProgram("tsc", "use.ts", "--strict", "--module", "nodenext", "--target", "es2022"), options);
  assert.equal(await run(process.execPath, ["use.js"], options), "crypt_gate\n");
  console.log(`  it plays, and imports with its types\n  ${(await cli("addon", "game")).split("\n")[0]}`);
  await checkProject(join(folder, "game"));
}

const CHECKS: Record<string, (folder: string) => Promise<void>> = {
  async tarball(folder) {
    await run("npm", ["pack", "--pack-destination", folder]);
    await checkPackage(folder, `./${readdirSync(folder)[0]}`);
  },
  git: (folder) => checkPackage(folder, `git+${pathToFileURL(root)}`),
  async zip(folder) {
    if (!(await hasZig())) return console.log("  skipped: there is no Zig");
    const zip = /^.*\.zip$/m.exec(await run("npm", ["run", "package"]))?.[0] as string;
    writeFiles(folder, {
      ...unzipSync(readFileSync(zip)),
      "project.godot": `config_version=5\n[application]\nrun/main_scene="res://${ADDON}/probe/if_probe.tscn"
[editor_plugins]\nenabled=PackedStringArray("res://${ADDON}/plugin.cfg")\n`,
    });
    listBridge(folder);
    await checkProject(folder);
    if (process.platform !== "linux") return;
    const outcome = await attemptHeadless(await exportGame(godot.editor, folder), [], { cwd: join(folder, "out") });
    assert.deepEqual(judgeProbe(outcome).problems, [], outcome.output);
    console.log("  a release export passes its probe");
  },
};

const scratch = mkdtempSync(join(tmpdir(), "if-engine-"));
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) {
    const check = new Map(Object.entries(CHECKS)).get(name);
    if (!check) throw new ToolError(`Choose among: ${Object.keys(CHECKS).join(", ")}.`);
    console.log(name);
    mkdirSync(join(scratch, name));
    await check(join(scratch, name));
  }
} finally {
  rmSync(scratch, { recursive: true });
}
