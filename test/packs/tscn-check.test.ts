import { expect, test } from "vitest";
import { cli, folderWith } from "../cli/run.ts";
import { mod } from "./fixtures.ts";
import { ext, patchOf, scene } from "./tscn.ts";

const ROOT = '[node name="Root" type="Control"]';
const HUD = scene(ROOT, '[node name="Bar" type="Label" parent="."]');
const MENU = "res://scenes/menu/main_menu.tscn";

function checked(tree, ...args) {
  const { status, json } = cli(folderWith(tree), ["check", ...(args.length > 0 ? args : ["."]), "--json"]);
  const lines = json.diagnostics.map(({ file, line, code, message }) => `${file}:${line} ${code} ${message}`);
  return { status, lines };
}

test("sound scenes pass, with patches on a mod's, the project's and the stage's", () => {
  const files = {
    "ui/a.tscn": scene(ext("1", "res://art/logo.png"), ROOT),
    "patches/scenes/a.tscn": patchOf("ui/a.tscn", "visible = false"),
    "patches/scenes/b.tscn": patchOf("res://hud.tscn", '[node name="Bar" parent="."]'),
    "patches/scenes/c.tscn": patchOf(MENU, '[node name="ExitBtn" parent="MenuContainer"]'),
  };
  const inner = Object.entries(mod("a", { ui: [{ id: "a", scene_path: "ui/a" }] }, files));
  const tree = { "project.godot": "", "hud.tscn": HUD, "art/logo.png": "" };
  const game = Object.fromEntries(inner.map(([path, content]) => [`game/${path}`, content]));
  expect(checked({ ...tree, ...game }, "game")).toEqual({ status: 0, lines: [] });
});

test("every mistake is located, though no script shows the scene", () => {
  const { status, lines } = checked({
    ...mod(
      "a",
      { ui: [{ id: "a", scene_path: "ui/hdu.tscn" }] },
      {
        "ui/hud.tscn": HUD,
        "ui/old.tscn": scene(ROOT, "text = Plain"),
        "ui/art.tscn": scene(ext("1", "gone.png"), ROOT),
        "ui/packed.scn": "",
        "glow.gdshader": 'shader_type canvas_item;\n#include "gone.gdshaderinc"',
      },
    ),
    ...mod(
      "b",
      { depends: ["a"] },
      {
        "ui/old.tscn": HUD,
        "patches/scenes/1.tscn": patchOf("ui/hud.tscn", '[node name="Baar" parent="."]'),
        "patches/scenes/2.tscn": patchOf("ui/hud2.tscn"),
        "patches/scenes/3.tscn": patchOf("ui/packed.scn"),
        "patches/scenes/4.tscn": patchOf(MENU, '[node name="ExitButn" parent="MenuContainer"]'),
        "patches/scenes/5.tscn": scene(ROOT),
      },
    ),
  });
  expect(status).toBe(1);
  expect(lines.sort()).toEqual(
    [
      /^mods\/a\/glow.gdshader:2 missing-asset .*gone.gdshaderinc/,
      /^mods\/a\/manifest.json:5 missing-asset .*Did you mean "ui\/hud.tscn"/,
      /^mods\/a\/ui\/art.tscn:2 missing-asset "gone.png"/,
      /^mods\/a\/ui\/old.tscn:3 syntax /,
      /^mods\/b\/patches\/scenes\/1.tscn:4 ignored-command .*Did you mean "Bar"/,
      /^mods\/b\/patches\/scenes\/2.tscn:2 unused-patch .*Did you mean "ui\/hud.tscn"/,
      /^mods\/b\/patches\/scenes\/3.tscn:2 unused-patch only a .tscn/,
      /^mods\/b\/patches\/scenes\/4.tscn:4 ignored-command .*Did you mean "MenuContainer\/ExitBtn"/,
      /^mods\/b\/patches\/scenes\/5.tscn:1 ignored-command a patch's root/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("a scene that needs trust says so, and is checked either way", () => {
  const written = scene(ext("1", "a.gd"), ext("2", "gone.png"), ROOT, 'script = ExtResource("1")');
  const tree = mod("a", {}, { "a.tscn": written, "a.gd": "" });
  const missing = expect.stringContaining("a.tscn:3 missing-asset");
  expect(checked(tree).lines).toEqual([expect.stringContaining("a.tscn:2 unrun-code"), missing]);
  expect(checked(tree, ".", "--trust", "a").lines).toEqual([missing]);
});
