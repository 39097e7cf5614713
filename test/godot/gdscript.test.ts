// project.godot makes warnings errors, but Godot checks a script only when something loads it.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { attemptHeadless, problemsOf } from "../../tools/godot.ts";
import { cache, root } from "../../tools/paths.ts";
import { setUp } from "../../tools/setup.ts";

let editor: string;

beforeAll(async () => {
  ({ editor } = await setUp());
}, 600_000);

function scriptsIn(folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (/^(\.|node_modules$)/.test(entry.name)) return [];
    if (entry.isDirectory()) return scriptsIn(`${folder}${entry.name}/`);
    return entry.name.endsWith(".gd") ? [folder + entry.name] : [];
  });
}

const compile = (paths: string[]) =>
  attemptHeadless(editor, ["--script", "test/godot/load_scripts.gd", "--", ...paths]);

it("compiles every script without a warning", { timeout: 120_000 }, async () => {
  const paths = scriptsIn("");
  expect(paths).toContain("addons/nox_if_engine/if_host.gd");
  const outcome = await compile(paths.map((path) => `res://${path}`));
  // After some orders of loading, Godot stops half way through freeing its scripts, and then reports the rest.
  const output = outcome.output.replace(/^.* at exit \(run with --verbose.*$/gm, "");
  expect(problemsOf({ ...outcome, output }), output).toEqual([]);
});

it("refuses an untyped declaration", { timeout: 120_000 }, async () => {
  const name = `untyped_${process.pid}.gd`;
  writeFileSync(join(cache, name), "var count = 1\n");
  onTestFinished(() => rmSync(join(cache, name)));
  expect((await compile([`res://.cache/${name}`])).output).toContain("Warning treated as error");
});
