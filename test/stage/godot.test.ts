// What the probes cannot check by themselves: errors that Godot prints, and an exported game.
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { attemptHeadless, type Godots, runHeadless } from "../../tools/godot.ts";
import { judgeProbe } from "../../tools/probes.ts";
import { setUp } from "../../tools/setup.ts";
import { zip } from "../packs/fixtures.ts";
import { exportGame, makeGame, writeFiles } from "../shipping/project.ts";

const timeout = 600_000;
const PROBES = ["mods", "mod_scenes", "catalog", "stage"];
let godot: Godots;

beforeAll(async () => {
  godot = await setUp();
}, timeout);

it("takes back a command whose GDScript fails, and disables a mod that does not compile", { timeout }, async () => {
  const args = ["res://probe/mods_probe.tscn", "--", "--script-errors"];
  const { output, status } = await attemptHeadless(godot.player, args, { abortOn: undefined });
  expect(output.match(/^SCRIPT ERROR/gm), output).toHaveLength(5);
  expect([status, output]).toEqual([0, expect.stringContaining("fails=0 => OK")]);
});

it("prints what the manual's example says", { timeout }, async () => {
  const manual = readFileSync("docs/stage.md", "utf8");
  const [, example = ""] = /^```gdscript\n(var mods.*?)^```$/ms.exec(manual) ?? [];
  const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // In the checkout, the samples lie beside the addon and not in it.
  const body = `${example.replace("addons/nox_if_engine/", "")}quit()`.replace(/^/gm, "\t");
  writeFiles(folder, { "example.gd": `extends SceneTree\nfunc _initialize() -> void:\n${body}` });
  const output = await runHeadless(godot.player, ["--script", join(folder, "example.gd")], {
    env: { XDG_DATA_HOME: folder },
  });
  const promised = Array.from(example.matchAll(/# prints: (.*)/g), ([, line]) => line);
  expect([promised.length, output.trim().split("\n").slice(2)]).toEqual([2, promised]);
});

const hook = (name) => `func get_name():\n\treturn "${name}"\nfunc run(ctx):\n\tctx.Inventory.Add("${name}")\n`;
const MAIN = `extends Node
func _ready():
	if not OS.get_cmdline_user_args().is_empty():
		get_tree().change_scene_to_file.call_deferred("res://probe/%s_probe.tscn" % OS.get_cmdline_user_args()[0])
		return
	var mods = IFMods.new()
	var runner = IFRunner.new()
	var steps = [mods.open("res://"), mods.reload(), runner.open(mods.content()), runner.start()]
	var hud = mods.assets.instantiate("hud.tscn")
	print("RESULT ", JSON.stringify([steps.map(func(step): return step.message), mods.is_from_cache(), runner.state.inventory(), hud.text, hud.own]))
	hud.free()
	get_tree().quit()
`;

it.runIf(process.platform === "linux")("does all of it in an exported game", { timeout }, async () => {
  const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const project = join(folder, "project");
  const scripts = [
    "probe.gd",
    "mod_checks.gd",
    ...PROBES.flatMap((name) => [`${name}_probe.gd`, `${name}_probe.tscn`]),
  ];
  makeGame(project, {
    ...Object.fromEntries(scripts.map((name) => [`probe/${name}`, readFileSync(`probe/${name}`)])),
    "main.gd": MAIN,
    "hud.gd": "extends Label\nvar own = true\n",
    "hud.tscn":
      '[gd_scene format=3]\n[ext_resource type="Script" path="res://hud.gd" id="1"]\n[node name="Hud" type="Label"]\nscript = ExtResource("1")\n',
    "mods/loose/manifest.json": '{"gd_sources": ["*.gd"], "sources": ["a.js"], "depends": ["zipped"]}',
    "mods/loose/a.gd": hook("loose"),
    "mods/loose/a.js": 'module.exports = (mod) => mod.action("js", (game) => { game.give("js"); });',
    "mods/loose/a.scenario": 'scene: a\n---\naction loose\naction zipped\naction js\ntext "Hello"',
    "mods/loose/patches/scenes/hud.tscn":
      '[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://hud.tscn" id="1"]\n[node name="Hud" instance=ExtResource("1")]\ntext = "Patched"\n',
    "mods/zipped.zip": zip({ "manifest.json": { gd_sources: ["*.gd"] }, "a.gd": hook("zipped") }),
  });
  cpSync("data/mods/skerry-light", join(project, "data/mods/skerry-light"), { recursive: true });
  const game = await exportGame(godot.editor, project);
  const play = async (...args: string[]) => {
    const outcome = await attemptHeadless(game, ["--", ...args], {
      cwd: dirname(game),
      env: { XDG_DATA_HOME: folder },
    });
    // Debian's release template prints this whenever a container loses a child.
    return { ...outcome, output: outcome.output.replace(/^ERROR: Attempt to disconnect a nonexistent.*\n.*\n/gm, "") };
  };
  const [own, ...probes] = await Promise.all([play(), ...PROBES.map((name) => play(name))]);
  expect(JSON.parse(/^RESULT (.*)/m.exec(own.output)?.[1] ?? "null"), own.output).toEqual([
    ["", "", "", ""],
    true,
    { loose: 1, zipped: 1, js: 1 },
    "Patched",
    true,
  ]);
  for (const outcome of probes) expect(judgeProbe(outcome).problems, outcome.output).toEqual([]);
});
