// Runs each GDScript example of the manual. It must print what its "# prints:" comments say, and nothing else.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { runHeadless } from "../../tools/godot.ts";
import { cache, root } from "../../tools/paths.ts";
import { setUp } from "../../tools/setup.ts";

const RUNNER = `extends SceneTree
func _initialize() -> void:
	await process_frame
	for source: String in JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])):
		var script := GDScript.new()
		script.source_code = source
		script.reload()
		print("--")
		root.add_child(script.new())
	quit()
`;

it("prints what the manual's examples say", { timeout: 600_000 }, async () => {
  const { player } = await setUp();
  const manual = ["godot.md", "player.md"].map((page) => readFileSync(join(root, "docs", page), "utf8")).join("");
  // In the checkout, the samples lie beside the addon and not in it.
  const examples = Array.from(manual.matchAll(/^```gdscript\n(.*?)^```$/gms), ([, source]) =>
    source.replaceAll("res://addons/nox_if_engine/data/", "res://data/"),
  );
  expect(examples).toHaveLength(5);
  const [script, list] = ["gd", "json"].map((suffix) => join(cache, `manual_${process.pid}.${suffix}`));
  writeFileSync(script, RUNNER);
  writeFileSync(list, JSON.stringify(examples));
  onTestFinished(() => [script, list].forEach((file) => void rmSync(file)));

  const printed = (await runHeadless(player, ["--script", script, "--", list])).split("--\n").slice(1);
  const promised = examples.map((source) =>
    Array.from(source.matchAll(/# prints: (.*\n)/g), ([, line]) => line).join(""),
  );
  expect(printed).toEqual(promised);
});
