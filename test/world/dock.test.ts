// The World tab in the real editor.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { problemsOf, runHeadless } from "../../tools/godot.ts";
import { setUp } from "../../tools/setup.ts";
import { CELLAR } from "../editing/desk.ts";
import { openEditor } from "../editing/window/editor.ts";
import { sampleText } from "./fixtures.ts";

const USE = `extends SceneTree
func _init() -> void:
	var world := IFWorld.new()
	print(world.open(load("res://broken.ifworld")).message)
	world.open(preload("res://a.ifworld"))
	print(world.situations()[0].text)
	quit()
`;

test.runIf(process.platform === "linux")(
  "the editor imports packs and shows their traces",
  { timeout: 600_000 },
  async () => {
    const folder = mkdtempSync(join(tmpdir(), "if-engine-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const godot = (await setUp()).editor;
    const editor = await openEditor(godot, folder, {
      "cellar.ifbook": CELLAR,
      "a.ifworld": sampleText("world"),
      "broken.ifworld": sampleText("world").replace('"home": "jezero"', '"home": "jezro"'),
      "rules.json": sampleText("rules"),
      "use.gd": USE,
    });
    try {
      await editor.tab("Story");
      await editor.tab("World");
      await editor.shows("supply(good: grain, days: 14, amount: 0) still lacks 86");
      await editor.photograph("world");
      writeFileSync(join(editor.project, "rules.json"), sampleText("rules").replace('"days": 14', '"days": 15'));
      await editor.shows("still lacks 95");
      await editor.click("What to explain", "Places and people");
      await editor.key("Down", "Right", "Down", "Down");
      await editor.photograph("world-talk");
      await editor.shows("option promise");
      await editor.pick("World", "res://broken.ifworld");
      await editor.shows('Did you mean "jezero"?');
    } finally {
      expect(problemsOf(await editor.close())).toEqual([]);
    }
    // The imported resources are up to date with the edit, and need their sources no more.
    rmSync(join(editor.project, "rules.json"));
    expect(await runHeadless(godot, ["--script", "use.gd"], { cwd: editor.project })).toMatch(
      /^res:\/\/broken.ifworld:\d+:\d+ error unknown-reference: .*\nJajce needs 95 more grain/m,
    );
  },
);
