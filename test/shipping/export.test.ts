// Importing, exporting and reloading, in real Godot with the plugin on.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { beforeAll, describe, expect, it } from "vitest";
import { ADDON, listBridge } from "../../src/cli/addon-files.ts";
import { attemptHeadless, type Godots, runHeadless } from "../../tools/godot.ts";
import { root } from "../../tools/paths.ts";
import { setUp } from "../../tools/setup.ts";
import { folderWith } from "../cli/run.ts";
import { exportGame, makeGame, writeFiles } from "./project.ts";

let godot: Godots;

beforeAll(async () => {
  godot = await setUp();
}, 600_000);

const book = (text, more = {}) =>
  JSON.stringify({ id: "b", ruleset: "*", start: "a", passages: [{ id: "a", text, ending: {}, ...more }] }, null, 1);
const resultOf = (output) => JSON.parse(/^RESULT (.*)/m.exec(output)[1]);

const MAIN_SCENE = `[gd_scene format=3]
[ext_resource type="Script" path="main.gd" id="1"]
[ext_resource type="Resource" path="res://books/tale.ifbook" id="2"]
[node name="Main" type="Node"]
script = ExtResource("1")
book = ExtResource("2")
`;

const starter = join(root, "data", "mods", "starter");
const STARTER = readdirSync(starter, { recursive: true })
  .filter((name) => /\.(json|scenario)$/.test(name))
  .map((name) => [name, readFileSync(join(starter, name))]);

const SHIPPED = {
  ...Object.fromEntries(STARTER.map(([name, content]) => [`mods/starter/${name}`, content])),
  "packed/starter.zip": zipSync(Object.fromEntries(STARTER)),
  "locale/fr.properties": "b/passages/a/text=Simple.",
  "scenes/intro.scenario": "end",
  "mods/.gdignore": "",
  "mods/extra/manifest.json": "{}",
  "mods/extra/scenarios/a.scenario": "end",
  "mods/extra/code/mod.js": "",
  "mods/packed.zip": zipSync({ "manifest.json": strToU8("{}") }),
  "seen/manifest.json": "{}",
  "seen/hook.gd": "extends RefCounted\n",
  "seen/gate.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>',
};
const LEFT_OUT = {
  "keystore.properties": "password=secret",
  "backup.zip": zipSync({ "notes.txt": strToU8("mine") }),
  "mods/extra/art.psd": "",
  "mods/unfinished/manifest.json": "{}",
};

describe("a project with the plugin", { timeout: 600_000 }, () => {
  it.runIf(process.platform === "linux")("exports its books and mods as they now are, and no editor file", async () => {
    const cwd = makeGame(folderWith(), {
      "project.godot": `config_version=5\n[application]\nrun/main_scene="res://main.tscn"
[if_engine]\nbooks/own_effects=PackedStringArray("shake")\n`,
      "main.tscn": MAIN_SCENE,
      "main.gd": readFileSync(new URL("game.gd", import.meta.url)),
      "books/tale.ifbook": '{ "entry": "tale.json" }',
      "books/tale.json": book("Old."),
      "plain.json": book("Plain."),
      ...SHIPPED,
      ...LEFT_OUT,
    });
    await runHeadless(godot.editor, ["--import"], { cwd });
    writeFiles(cwd, { "books/tale.json": book("Новый.", { onEnter: [{ kind: "shake" }] }) });
    const game = await exportGame(godot.editor, cwd, { exclude: "mods/unfinished/*" });

    const { files, ...played } = resultOf(await runHeadless(game, [], { cwd: join(game, "..") }));
    expect(played).toEqual({
      imported: "Новый.",
      otherRuleset: "Новый.",
      plain: "Plain.",
      translated: "Simple.",
      "mods/starter": expect.stringContaining("gatekeeper"),
      "packed/starter.zip": expect.stringContaining("gatekeeper"),
    });
    const missing = (names) => Object.keys(names).filter((name) => !files.includes(`res://${name}`));
    expect(missing(SHIPPED)).toEqual(["mods/.gdignore"]);
    expect(missing(LEFT_OUT)).toEqual(Object.keys(LEFT_OUT));
    expect(files).toContain(`res://${ADDON}/bin/THIRD_PARTY.txt`);
    expect(files.filter((path) => /editor|plugin/.test(path))).toEqual([]);
  });

  it("reports a mistake with its line, and updates a running game in place when its book is saved", async () => {
    const story = (text) =>
      JSON.stringify({
        id: "b",
        start: "a",
        passages: [
          { id: "a", choices: [{ id: "go", effects: [{ kind: "var", key: "gold", value: 3 }], goto: "b" }] },
          { id: "b", text: `${text} \${gold}`, choices: [{ id: "wait" }] },
        ],
      });
    const cwd = makeGame(folderWith(), {
      "broken.ifbook": book("", { goto: "nowhere" }),
      "tale.ifbook": story("Before"),
      "next.txt": story("After"),
      "main.gd": `extends Node
func _ready() -> void:
	var runner := IFRunner.new()
	runner.open(load("res://tale.ifbook"))
	runner.start()
	runner.choose("go")
	var texts := [runner.current_passage().text]
	DirAccess.copy_absolute("res://next.txt", "res://tale.ifbook")
	await runner.updated
	print("RESULT ", JSON.stringify(texts + [runner.current_passage().text]))
	get_tree().quit()
`,
    });
    const { output } = await attemptHeadless(godot.editor, ["--import"], { cwd });
    expect(output.match(/ERROR.*/g)).toEqual([
      expect.stringContaining("res://broken.ifbook:10:12 error unknown-passage"),
    ]);
    expect(resultOf(await runHeadless(godot.editor, [], { cwd }))).toEqual(["Before 3", "After 3"]);
  });

  it("says once what to do when the bridge is missing", async () => {
    const cwd = makeGame(folderWith(), { "main.gd": "extends Node\n", "tale.ifbook": book("") });
    rmSync(join(cwd, ADDON, "bin", "if_bridge.gdextension"));
    listBridge(cwd, false);
    const { output } = await attemptHeadless(godot.editor, ["--import"], { cwd });
    expect(output.match(/ERROR.*/g)).toEqual([expect.stringMatching(/no JavaScript bridge.*restart Godot/)]);
  });
});
