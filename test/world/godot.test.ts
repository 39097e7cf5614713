import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { attemptHeadless, runHeadless } from "../../tools/godot.ts";
import { setUp } from "../../tools/setup.ts";
import { makeProject } from "../godot/project.ts";
import { DAY, jajce } from "./fixtures.ts";

const SLOW = { timeout: 600_000 };
const resultOf = (output) => JSON.parse(/^RESULT (.*)/m.exec(output)?.[1] ?? JSON.stringify(output));

test("the probe expects the hash that Node gives", () => {
  const world = jajce();
  world.advance(60 * DAY);
  expect(readFileSync("probe/world_probe.gd", "utf8")).toContain(`_NODE_HASH := "${world.hash()}"`);
});

// Dialogue Manager is not ours to ship. DIALOGUE_MANAGER names a copy of its addons/dialogue_manager folder.
const { DIALOGUE_MANAGER } = process.env;

test.skipIf(!DIALOGUE_MANAGER)(
  "Dialogue Manager's balloon plays generated dialogue (needs DIALOGUE_MANAGER)",
  SLOW,
  async () => {
    const { editor } = await setUp();
    const project = await makeProject(editor, {
      "balloon.gd": readFileSync("test/world/balloon.gd", "utf8"),
      "main.tscn":
        '[gd_scene format=3]\n[ext_resource type="Script" path="balloon.gd" id="1"]\n[node name="Main" type="Node"]\nscript = ExtResource("1")\n',
    });
    cpSync(DIALOGUE_MANAGER, join(project, "addons", "dialogue_manager"), { recursive: true });
    cpSync("data/worlds", join(project, "worlds"), { recursive: true });
    writeFileSync(
      join(project, "project.godot"),
      '[autoload]\nDialogueManager="*res://addons/dialogue_manager/dialogue_manager.gd"\n',
    );
    // Its first import complains of its own icons, which are not imported yet.
    await attemptHeadless(editor, ["--import"], { cwd: project, abortOn: undefined });
    expect(resultOf(await runHeadless(editor, ["main.tscn"], { cwd: project }))).toEqual([
      "Jajce is running",
      ["[b]Kat[/b] {{x}}", expect.stringMatching(/^Jajce is running out of bread/), "You have my word."],
      ["[b]Kat[/b] {{x}}", expect.stringMatching(/^I have your word/), "I will see to it."],
      "ended 1",
      "active",
      // After a change of locale, version 4's example balloon refreshes its line but does not draw it again.
      "Jajce va manquer",
      ["Katarina", expect.stringMatching(/^Jajce /), expect.any(String)],
      ["Katarina", expect.stringMatching(/^J'ai votre parole/), "Je m'en occupe."],
      "ended 1",
      "steward",
    ]);
  },
);
