import { describe, expect, it } from "vitest";
import { fits } from "../../src/packs/tscn/patch.ts";
import { loaded, mod } from "./fixtures.ts";
import { ext, made, patchOf, scene } from "./tscn.ts";

const MENU = scene(
  ext("1", "ui/logo.png"),
  '[sub_resource type="StyleBoxFlat" id="box"]',
  '[node name="Root" type="Control"]',
  'focus_next = NodePath("Menu/Load")',
  '[node name="Logo" type="TextureRect" parent="." groups=["art", "big"]]',
  'texture = ExtResource("1")',
  '[node name="Menu" type="VBoxContainer" parent="."]',
  '[node name="Load" type="Button" parent="Menu"]',
  'theme_override_styles/normal = SubResource("box")',
  "theme_override_font_sizes/font_size = 9",
  'text = "Load"',
  '[node name="Quit" type="Button" parent="Menu"]',
  'focus_next = NodePath("../Load")',
  '[node name="Link" type="Label" parent="."]',
  '[connection signal="pressed" from="Menu/Load" to="." method="on_load"]',
  '[connection signal="pressed" from="Menu/Quit" to="." method="on_quit"]',
);
const BASE = mod("base", {}, { "ui/menu.tscn": MENU, "ui/logo.png": "", "ui/star.png": "" });
const patching = (files, id = "skin") => mod(id, { depends: ["base"] }, files);
const patched = (...lines) =>
  made({ ...BASE, ...patching({ "patches/scenes/a.tscn": patchOf("ui/menu.tscn", ...lines) }) }, "ui/menu.tscn");
const DELETE = "metadata/_patch_delete = true";

describe("a scene patch", () => {
  it.each(["ui/menu.tscn", "res://ui/menu.tscn", "res://mods/base/ui/menu.tscn", "UI\\\\Menu.tscn"])(
    "finds its scene as %s",
    (target) => {
      const tree = { ...BASE, ...patching({ "patches/scenes/deep/a.tscn": patchOf(target, "visible = false") }) };
      expect(made(tree, "ui/menu.tscn").body).toContain("visible = false");
    },
  );

  it("applies in load order and then by path, on the scene that won", () => {
    const adding = (name) => patchOf("ui/menu.tscn", `[node name="${name}" type="Node" parent="."]`);
    const tree = {
      ...BASE,
      ...patching({ "patches/scenes/10.tscn": adding("B"), "patches/scenes/00.tscn": adding("A") }, "a"),
      ...patching(
        { "patches/scenes/00.tscn": adding("C"), "ui/menu.tscn": scene('[node name="New" type="Node"]') },
        "b",
      ),
    };
    expect(made(tree, "ui/menu.tscn").nodes).toEqual(["New", "A", "B", "C"]);
  });

  it("changes a scene of the game itself", () => {
    const tree = mod("skin", {}, { "patches/scenes/a.tscn": patchOf("res://hud.tscn", "visible = false") });
    const own = { "hud.tscn": scene('[node name="Hud" type="Control"]') };
    expect(made(tree, "hud.tscn", { own }).body).toBe('[node name="Hud" type="Control"]\nvisible = false\n');
  });

  it("places a node among its siblings, with its children", () => {
    expect(patched('[node name="Menu" parent="." index="0"]').nodes.join()).toBe("Root,Menu,Load,Quit,Logo,Link");
    expect(patched('[node name="Menu" parent="." index="9"]').nodes.join()).toBe("Root,Logo,Link,Menu,Load,Quit");
    expect(patched('[node name="N" type="Node" parent="Menu" index="1"]').nodes.join()).toContain("Load,N,Quit");
  });

  it("deletes a node with its connections and the paths to it", () => {
    const { nodes, body } = patched('[node name="Load" parent="Menu"]', DELETE);
    expect(nodes).toEqual(["Root", "Logo", "Menu", "Quit", "Link"]);
    expect(body).not.toMatch(/on_load|NodePath/);
    expect(body).toContain("on_quit");
  });

  it("deletes nodes and properties by mask", () => {
    expect(patched('metadata/_patch_delete_nodes = PackedStringArray("*/L??d", "Li*")').nodes.join()).toBe(
      "Root,Logo,Menu,Quit",
    );
    expect(patched('metadata/_patch_delete_nodes = PackedStringArray("*")').nodes).toEqual(["Root"]);
    const { body } = patched('[node name="Load" parent="Menu"]', 'metadata/_patch_remove = "theme_override_*"');
    expect(body).not.toMatch(/theme_override|_patch/);
    expect(body).toContain('text = "Load"');
    expect(fits("a".repeat(200), `${"*a".repeat(100)}b`)).toBe(false);
  });

  it("replaces, adds and removes groups", () => {
    const logo = '[node name="Logo" parent="."';
    expect(patched(`${logo} groups=["new"]]`).body).toContain('groups=["new"]');
    const changes = ['metadata/_patch_add_groups = ["new"]', 'metadata/_patch_remove_groups = "big"'];
    expect(patched(`${logo}]`, ...changes).body).toContain('groups=["art", "new"]');
  });

  it("adds and removes connections, but not by a selector that could be a slip", () => {
    const removing = (selector) => patched(`metadata/_patch_remove_connections = PackedStringArray(\n"${selector}"\n)`);
    expect(removing("from=Menu/Load;signal=pressed").body?.match(/on_\w+/g)).toEqual(["on_quit"]);
    expect(removing("to=.; signal=pressed").body).not.toContain("connection");
    for (const selector of ["signal=pressed", "from=Menu/Load", "signal=pressed;to=.;form=x"])
      expect(removing(selector)).toMatchObject({ body: patched().body, problems: [expect.stringContaining("needs")] });
    expect(patched('[connection signal="ready" from="Link" to="." method="hide"]').body).toContain('method="hide"');
  });

  it("reuses a resource that the scene has, and renames one whose id is taken", () => {
    const { needs, body } = patched(
      ext("same", "res://ui/logo.png"),
      ext("1", "ui/star.png"),
      '[sub_resource type="AtlasTexture" id="box"]\natlas = ExtResource("1")',
      '[node name="Link" parent="."]\na = ExtResource("same")\nb = [SubResource("box")]',
    );
    expect(needs).toEqual(["ui/logo.png", "ui/star.png"]);
    expect(body).toContain('id="box_p1"]\natlas = ExtResource("1_p1")');
    expect(body).toContain('a = ExtResource("1")\nb = [SubResource("box_p1")]');
  });

  it("deletes resources, and what used them", () => {
    const { needs, body, problems } = patched(
      'metadata/_patch_remove_ext_resources = ["1"]',
      '[sub_resource id="box"]',
      DELETE,
    );
    expect([needs, problems]).toEqual([[], []]);
    expect(body).not.toMatch(/resource/i);
  });

  it("collects unused resources once, after every layer", () => {
    const first = patchOf(
      "ui/menu.tscn",
      "metadata/_patch_gc = true",
      'metadata/_patch_delete_nodes = ["Logo", "Menu"]',
    );
    const second = patchOf("ui/menu.tscn", 'metadata/kept = SubResource("box")');
    const result = made(
      { ...BASE, ...patching({ "patches/scenes/a.tscn": first, "patches/scenes/b.tscn": second }) },
      "ui/menu.tscn",
    );
    expect(result).toMatchObject({ needs: [], problems: [], body: expect.stringContaining("[sub_resource") });
  });

  it("reaches into an instanced scene to change a node, and says that it cannot delete one", () => {
    const outer = scene(
      ext("1", "menu.tscn"),
      '[node name="R" type="Node"]',
      '[node name="In" parent="." instance=ExtResource("1")]',
    );
    const lines = ['[node name="Link" parent="In"]\ntext = "x"', '[node name="Logo" parent="In"]', DELETE];
    const files = { "ui/outer.tscn": outer, "patches/scenes/a.tscn": patchOf("ui/outer.tscn", ...lines) };
    const { nodes, needs, problems } = made({ ...BASE, ...patching(files) }, "ui/outer.tscn");
    expect([nodes, needs]).toEqual([["R", "In", "Link"], ["ui/menu.tscn"]]);
    expect(problems).toEqual([expect.stringContaining("patch that scene")]);
  });

  it.each([
    ['[node name="Laod" parent="Menu"]', /:4:1 .*no node "Menu\/Laod". Did you mean "Menu\/Load"/],
    ['[node name="Link" type="Node" parent="."]', /already has a node "Link"/],
    ['[node name="Link" parent="."]\nmetadata/_patch_delet = true', /no operation.*Did you mean "delete"/],
    [`${DELETE}\nvisible = false`, /root cannot be deleted/],
    ['text = "unclosed', /a.tscn:4:17 error syntax/],
    ["text = Plain", /Text goes in quotes/],
    ['text = "caf\ufffd"', /a.tscn:4:12 error not-utf8/],
    ['__entry_point = "My.Entry"', /C# is not run/],
    ['icon = ExtResource("nothing")', /has no "ExtResource:nothing"/],
  ])("leaves the scene as it was for %s", (line, problem) => {
    expect(patched(line)).toMatchObject({ body: patched().body, problems: [expect.stringMatching(problem)] });
  });

  it("reads the same with a byte-order mark, CRLF and comments", () => {
    const saved = `\ufeff${MENU.replaceAll("\n", " ; why\r\n\r\n")}`;
    expect(made({ ...BASE, "mods/base/ui/menu.tscn": saved }, "ui/menu.tscn").body).toBe(patched().body);
  });
});

describe("a scene", () => {
  const holding = (path, count = 1) =>
    scene(
      ext("1", path),
      '[node name="R" type="Node"]',
      ...Array.from({ length: count }, (_, at) => `[node name="N${at}" parent="." instance=ExtResource("1")]`),
    );

  it("is left out of itself", () => {
    const { nodes, problems } = made(mod("a", {}, { "a.tscn": holding("a.tscn") }), "a.tscn");
    expect([nodes, problems]).toEqual([["R"], [expect.stringContaining("inside itself")]]);
  });

  it("is refused before it multiplies beyond the limit", () => {
    const files = Object.fromEntries(
      Array.from({ length: 9 }, (_, at) => [`${at}.tscn`, holding(`${at + 1}.tscn`, 20)]),
    );
    expect(made(mod("a", {}, files), "0.tscn").problems.join()).toContain("more than 50000 nodes");
  });

  it("loads without its C# script", () => {
    const written = scene(ext("1", "Menu.cs"), '[node name="R" type="Node" script=ExtResource("1")]');
    expect(made(mod("a", {}, { "a.tscn": written }), "a.tscn")).toMatchObject({
      body: '[node name="R" type="Node"]\n',
      problems: [expect.stringContaining("C# is not run")],
    });
  });
});

it("a manifest's panels get their defaults, and their mistakes a place", () => {
  const ui = [{ ID: "map", Scene_Path: "map.tscn", button: { locale: "ui/map" } }];
  expect(loaded(mod("a", { ui })).set.mods[0]?.ui).toMatchObject([
    { id: "map", kind: "panel", once: true, priority: 10, label: "ui/map" },
  ]);
  const { lines, states } = loaded(mod("a", { main_menu: [{ id: "about", kind: "window" }] }));
  expect([states.a, lines.join("\n")]).toEqual(["broken", expect.stringMatching(/manifest.json:\d+:\d+ .*scene_path/)]);
});
