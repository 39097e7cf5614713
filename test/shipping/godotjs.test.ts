import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { runHeadless } from "../../tools/godot.ts";
import { root } from "../../tools/paths.ts";
import { npmProgram, run } from "../../tools/process.ts";
import { setUp } from "../../tools/setup.ts";
import { folderWith } from "../cli/run.ts";
import { writeFiles } from "./project.ts";

const EXAMPLE = join(root, "examples", "godotjs");

it("checks the GodotJS example against the built library's types", { timeout: 60_000 }, async () => {
  expect(await run(...npmProgram("tsc", "--project", EXAMPLE))).toBe("");
});

it("plays the GodotJS example", { timeout: 600_000 }, async ({ skip }) => {
  const { player } = await setUp();
  const folder = folderWith({
    "host.gd": "extends SceneTree\nfunc _init() -> void:\n\tprint(IFHost.host_name())\n\tquit()\n",
  });
  const host = await runHeadless(player, ["--script", join(folder, "host.gd")]);
  skip(!/^godotjs$/m.test(host), "GODOT does not name a GodotJS build");
  cpSync(EXAMPLE, folder, { recursive: true });
  const entryPoints = [join(EXAMPLE, "src", "story.ts")];
  await build({ entryPoints, outdir: folder, bundle: true, format: "cjs", target: "es2020", external: ["godot"] });
  // What an editor would have left. The GodotJS build may have none, and a stock one cannot read the scene.
  writeFiles(folder, { ".godot/global_script_class_cache.cfg": "list=[]\n" });
  expect(await runHeadless(player, [], { cwd: folder })).toMatch(
    /far bank[\s\S]*Dong\.[\s\S]*SKILL 9[\s\S]*The end: victory\./,
  );
});
