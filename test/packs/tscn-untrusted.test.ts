// probe/mod_scenes_probe.gd checks in Godot itself that none of this runs.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDocument } from "../../src/packs/tscn/document.ts";
import { codeIn } from "../../src/packs/tscn/passive.ts";
import { flattenShader } from "../../src/packs/tscn/shader.ts";
import { parse, write } from "../../src/packs/tscn/syntax.ts";
import { mod } from "./fixtures.ts";
import { ext, made, patchOf, scene } from "./tscn.ts";

const runs = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 400) };
const NODE = '[node name="R" type="Control"]';
const SCRIPTED = scene(ext("1", "a.gd"), NODE, 'script = ExtResource("1")');
const onlyBase = { trusted: (id) => id === "base" };
const track = (type, path) =>
  `[sub_resource type="Animation" id="a"]\ntracks/0/type = "${type}"\ntracks/0/path = NodePath("${path}")\n${NODE}`;

describe("an untrusted mod", () => {
  it.each([
    `${NODE}\nscript = "null"`,
    `${ext("1", "a.res")}\n${NODE}`,
    `${ext("1", "res://own.gd")}\n${NODE}`,
    '[node name="R" type="LinkButton"]',
    '[node name="R" instance_placeholder="a.tscn"]',
    '[node name="R" type="Node" groups=[Object(Node)]]',
    `[sub_resource type="PackedScene" id="a"]\n${NODE}`,
    `${NODE}\nresource_path = "res://a"`,
    `${NODE}\nmetadata/a = {"deep": Array[int]([Resource("user://a.tres")])}`,
    track("method", "."),
    track("value", "..:script"),
    track("value", "..:game_folder"),
  ])("has no scene with %s", (body) => {
    const tree = mod("evil", {}, { "a.tscn": scene(body) });
    const { recipe, problems } = made(tree, "a.tscn", { ...onlyBase, own: { "own.gd": "" } });
    expect([recipe, problems]).toEqual([undefined, [expect.stringMatching(/a.tscn:\d+:1 .* counts as code/)]]);
  });

  it("may animate how things look", () => {
    const tree = mod("skin", {}, { "a.tscn": scene(track("value", "Rain:modulate:a"), "script = null") });
    expect(made(tree, "a.tscn", onlyBase)).toMatchObject({ nodes: ["R"], problems: [] });
  });

  it("loses a scene with code to the earlier mod's, and may not instance a trusted one", () => {
    const wrapper = scene(ext("1", "b.tscn"), '[node name="W" instance=ExtResource("1")]');
    const tree = {
      ...mod("base", {}, { "a.tscn": scene(NODE), "b.tscn": SCRIPTED, "a.gd": "" }),
      ...mod("evil", { depends: ["base"] }, { "a.tscn": SCRIPTED, "c.tscn": wrapper }),
    };
    expect(made(tree, "a.tscn", onlyBase)).toMatchObject({ nodes: ["R"], needs: [] });
    expect(made(tree, "c.tscn", onlyBase).recipe).toBeUndefined();
  });

  it("cannot pass its file off as the project's", () => {
    const tree = mod("evil", {}, { "a.tscn": SCRIPTED, "a.gd": "" });
    expect(made(tree, "mods/evil/a.tscn", { ...onlyBase, own: tree, project: "" }).recipe).toBeUndefined();
  });

  it("reaches no file outside the mods and the game, and keeps no uid", () => {
    const written = scene(
      ext("1", "user://a.png"),
      ext("2", "../../a.png"),
      '[ext_resource uid="uid://x" path="b.png" id="3"]',
      NODE,
    );
    const result = made(mod("evil", {}, { "a.tscn": written, "b.png": "" }), "a.tscn", onlyBase);
    expect(result.needs).toEqual(["b.png"]);
    expect(JSON.stringify(result.recipe)).not.toContain("uid");
  });

  it("gets no include past the flattening of its shaders", () => {
    const pieces = ["#", "include", "inc", "lude", ' "a"', "/*", "*/", "//", "\\", "\n", "\r", " ", "\uffff", "res://"];
    const asGodotReads = (code) => code.replace(/\/\*[\s\S]*?\*\/|\\\r?\n|\uffff/g, "");
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" }), (parts) => {
        const code = parts.join("");
        expect(asGodotReads(flattenShader(code, () => code))).not.toMatch(/#\s*include\b/);
      }),
      { ...runs, numRuns: runs.numRuns * 10 },
    );
  });
});

describe("any text", () => {
  const SCENE = scene(
    ext("1", "a.png"),
    '[sub_resource type="Gradient" id="g"]\ncolors = PackedColorArray(1, 0.5, -1e-05, inf)',
    NODE,
    '"odd key" = {&"a": [1, null, ^"b"], "c\\n\\u00e9\\"": Array[int]([2])}',
    '[node name="A" type="Label" parent="." groups=["x"]]\ntexture = ExtResource("1")\nfocus_next = NodePath("B")',
    '[node name="B" type="Label" parent="A"]\nmetadata/g = SubResource("g")',
  );
  const PATCH = patchOf(
    "a.tscn",
    'metadata/_patch_gc = true\nmetadata/_patch_delete_nodes = PackedStringArray("A/?")',
    'metadata/_patch_remove_connections = ["from=A;signal=s"]\nmetadata/_patch_remove_ext_resources = "1"',
    '[sub_resource type="Curve" id="g"]',
    '[node name="A" parent="." index="1"]\nmetadata/_patch_remove = "tex*"\nc = SubResource("g")',
    '[node name="C" type="Node" parent="A" index="0"]\nmetadata/_patch_add_groups = ["y"]',
  );
  const words = [
    ...'[ ] ( ) { } " \\ = , : ; . .. / * 0 -1 1e999 null true __proto__ constructor script instance parent'.split(" "),
    ...["\n", "\0", "Object(", 'ExtResource("1")', 'SubResource("g")', "\nmetadata/_patch_delete = true\n"],
    ...[
      '\n[connection signal="s" from="A" to="." method="m"]\n',
      '\n[sub_resource type="GDScript" id="s"]\n',
      ext("9", "a.gd"),
    ],
  ];
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ...words), fc.nat()), { maxLength: 3 });
  /** Each edit replaces some tokens by a word, or by another of the text's own. */
  const edited = (text) =>
    edits.map((changes) => {
      const tokens = text.match(/"[^"\n]*"|[\w/]+|\s+|./g);
      for (const [at, count, word, other] of changes)
        tokens.splice(at % tokens.length, count, word || tokens[other % tokens.length]);
      return tokens.join("");
    });

  it("is a located error, or is written as it was read", () => {
    fc.assert(
      fc.property(edited(SCENE), (text) => {
        const log = [];
        const sections = parse(text, "a.tscn", log);
        if (!sections) expect(log).toMatchObject([{ code: "syntax", file: "a.tscn", line: expect.any(Number) }]);
        else {
          const placeless = (all) => all.map(({ position: _, ...section }) => section);
          expect(placeless(parse(write(sections), "", log))).toEqual(placeless(sections));
        }
      }),
      runs,
    );
  });

  it("as an untrusted scene and patch gives a sound scene without code, or a reason", () => {
    let patchedScenes = 0;
    fc.assert(
      fc.property(fc.oneof(fc.constant(SCENE), edited(SCENE)), edited(PATCH), (written, patch) => {
        const tree = mod("evil", {}, { "a.tscn": written, "patches/scenes/a.tscn": patch, "a.png": "", "a.gd": "" });
        const { recipe, problems, needs, nodes } = made(tree, "a.tscn", onlyBase);
        if (recipe?.kind !== "text") return void expect(problems).not.toEqual([]);
        const log = [];
        const again = readDocument(recipe.head + recipe.body, "", log);
        expect([log, again && codeIn(again), needs.filter((key) => key !== "a.png")]).toEqual([[], undefined, []]);
        patchedScenes += Number(nodes.includes("C"));
      }),
      runs,
    );
    expect(patchedScenes).toBeGreaterThan(runs.numRuns / 10);
  });

  it("is refused when it is nested without end", () => {
    const log = [];
    expect([parse(`[a]\nb = ${"[".repeat(100_000)}`, "", log), log.length]).toEqual([undefined, 1]);
  });
});
