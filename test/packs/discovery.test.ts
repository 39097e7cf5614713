import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { folderProvider } from "../../src/packs/discovery/provider.ts";
import { compareVersions, holdsMods, parseRequirement, reorderMods, switchMods } from "../../src/packs/index.ts";
import { satisfies } from "../../src/packs/version.ts";
import { entities, filesOf, loaded, mod, zip } from "./fixtures.ts";

const graph = (depends) =>
  Object.assign({}, ...Object.entries(depends).map(([id, needs]) => mod(id, { version: "1.0", depends: needs })));
const reasons = (game, id) => game.statuses.find(({ mod }) => mod.id === id).reasons.map(({ message }) => message);
const axe = { "items/axe.json": entities("item", { Id: "axe" }) };

describe("versions", () => {
  test.each([
    ["a", "0.1", true],
    ["a>=1", "1.0.0", true],
    ["a>=1", "0.9", false],
    ["a>1", "1.0", false],
    ["a>1", "1.0.1", true],
    ["a<2", "1.10", true],
    ["a<2", "2", false],
    ["a<=1", "1.0.0", true],
    ["a<=1", "1.1", false],
    ["a=1.0", "1.0.5", false],
    ["a=1.0.0", "1", true],
    ["a^1", "1.9.0", true],
    ["a^1", "2.0", false],
    ["a^1.0", "1.0.5", true],
    ["a^1.0", "1.1", false],
    [" a >= 1.9 ? ", "1.10", true],
    ["a>=1", "", false],
  ])("%s against %s is %s", (text, version, expected) => {
    expect(satisfies(version, parseRequirement(text))).toBe(expected);
  });

  test("segments that are not numbers compare as text", () => {
    expect([compareVersions("1b", "10"), compareVersions("alpha-3", "beta-1")]).toEqual([1, -1]);
  });

  test("an edition whose name only begins like a preview's comes after its release, and so opens its saves", () => {
    const versions = ["1.0-premium", "1.0-devils_cut", "1.0-preview2", "1.0-pre_1"];
    expect(versions.map((version) => compareVersions(version, "1.0"))).toEqual([1, 1, -1, -1]);
  });

  test("a preview comes before its release, and a leading v changes nothing", () => {
    const rising = "0.9 0.10-alpha 0.10-beta.2 0.10-Beta10 0.10.0rc1 v0.10 0.10.1 1.0.0-beta 1 v2 V10 11".split(" ");
    for (const [i, a] of rising.entries())
      for (const [j, b] of rising.entries()) expect(compareVersions(a, b), `${a} ${b}`).toBe(Math.sign(i - j));
    expect(["a>=2", "a=1.0", "a^1"].map((text) => satisfies("v1.0.0", parseRequirement(text)))).toEqual([
      false,
      true,
      true,
    ]);
  });

  test.each(["", ">=1", "a>=", "a==1", "a=>1", "a~1", "a>=1<2", "a>=1 b"])("%j is no dependency", (text) => {
    expect(parseRequirement(text)).toBeUndefined();
  });
});

describe("finding mods", () => {
  test("folders and zips load alike, with or without a wrapping folder", () => {
    const game = loaded({
      ...mod("plain"),
      "mods/flat.ZIP": zip({ "Manifest.json": "\ufeff{}", ...axe }),
      "mods/v2.zip": zip({
        "inner/manifest.json": { ID: "wrapped" },
        "inner\\art\\ёж.png": "PNG",
        "__MACOSX/x": "",
        ".DS_Store": "",
      }),
      "mods/.gitkeep": "",
    });
    expect([game.lines, game.order]).toEqual([[], ["flat", "plain", "wrapped"]]);
    expect(game.set.entity("item", "axe").at.position).toEqual({
      file: "mods/flat.ZIP/items/axe.json",
      line: 4,
      column: 5,
    });
    const { mod: holder, path } = game.set.asset("texture", "art/ЁЖ");
    expect(holder.folder.provider.storage(path)).toEqual({ file: "mods/v2.zip", entry: "inner\\art\\ёж.png" });
    expect([...game.set.files().readBytes("mods/v2.zip/art/ёж.png")]).toEqual([80, 78, 71]);
  });

  test("the player's copy wins whatever its version; within a root the higher version, then the first", () => {
    const copy = (path, version) => ({ [`${path}/manifest.json`]: { id: "A", version } });
    const shipped = { ...copy("mods/1", "1.9"), ...copy("mods/2", "1.10"), ...copy("mods/3", "1.10.0") };
    const winner = (tree) => loaded(tree, { user: "me" }).set.mod("a");
    expect([winner(shipped).folder.location, winner(shipped).root.shipped]).toEqual(["mods/2", true]);
    const own = winner({ ...shipped, ...copy("me/mods/x", "0.1") });
    expect([own.folder.location, own.root.shipped]).toEqual(["me/mods/x", undefined]);
    expect(loaded(shipped).codes).toEqual(["shadowed-mod", "shadowed-mod"]);
  });

  test.each([
    ["a manifest with a syntax error", { "mods/bad/manifest.json": "{" }, "syntax"],
    ["a manifest that is a list", { "mods/bad/manifest.json": "[]" }, "wrong-type"],
    ["a version that would lose a zero", mod("bad", { version: 1.1 }), "wrong-type"],
    ["a malformed dependency", mod("bad", { depends: ["good=>1"] }), "bad-value"],
    ["an entity without an id", mod("bad", {}, { "a.json": entities("item", {}) }), "missing-key"],
    ["a file in UTF-16", mod("bad", {}, { "a.json": "{\0}\0" }), "not-utf8"],
    ["a damaged zip", { "mods/bad.zip": zip({ "manifest.json": {} }).slice(0, 40) }, "unreadable-mod"],
    ["a zip with a path outside it", { "mods/bad.zip": zip({ "manifest.json": {}, "../x": "" }) }, "unreadable-mod"],
  ])("%s disables that mod alone", (_, tree, code) => {
    const game = loaded({ ...tree, ...mod("good") });
    expect([game.ok, game.states, game.codes]).toEqual([true, { good: "loaded", bad: "broken" }, [code]]);
  });

  test("a zip that claims to unpack to more than 2 GiB is refused unread", () => {
    const filler = Uint8Array.from({ length: 3 << 20 }, (_, at) => (at * at * 2654435761) % 251);
    const archive = zipSync({ "manifest.json": new Uint8Array(), big: [filler, { level: 0 }] });
    const view = new DataView(archive.buffer);
    view.setUint32(archive.length - 22 - 3 - 46 + 24, 2 ** 31 + 1, true);
    expect(loaded({ "mods/big.zip": archive }).lines).toEqual([expect.stringMatching(/unpacks to more than 2 GiB/)]);
  });

  test("what is not a mod, and code that cannot run, each give one warning", () => {
    const game = loaded({
      "mods/notes/a.txt": "",
      "mods/x.7z": "",
      ...mod("c", { sources: ["src/*.cs"], depends_native: ["a.dll"], depend: [] }),
    });
    expect([game.order, game.codes]).toEqual([["c"], ["not-a-mod", "not-a-mod", "unrun-code", "suspect-key"]]);
  });

  test("a game's folder, its mods folder and one mod can each be the path", () => {
    const tree = { ...graph({ a: [], b: ["a"], c: [] }), "book/book.json": {} };
    expect([".", "mods/", "mods/b"].map((path) => loaded(tree, { path }).order)).toEqual([
      ["a", "c", "b"],
      ["a", "c", "b"],
      ["a", "b"],
    ]);
    expect([".", "mods", "mods/b", "book", "none"].map((path) => holdsMods(filesOf(tree), path))).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
    expect(loaded(tree, { path: "none" })).toMatchObject({ ok: false, codes: ["missing-file"] });
  });

  test("source patterns match by depth", () => {
    const { folder } = loaded(mod("a", {}, { "src/a.js": "", "src/x/b.JS": "", "src/a.json": "" })).set.mod("a");
    expect([folder.matching(["src/*.js"]), folder.matching(["./src/**/*.js"]), folder.matching([])]).toEqual([
      ["src/a.js"],
      ["src/a.js", "src/x/b.JS"],
      [],
    ]);
  });

  test("added scanners and loaders find mods, the last loader first, and one that throws loses only its own", () => {
    const remote = filesOf({ "r/manifest.json": {}, "r/a.json": entities("item", { Id: "axe" }) });
    const scanner = {
      name: "shop",
      roots: () => [{ url: "shop:", priority: 5 }],
      accepts: () => true,
      discover: () => [{ url: "shop:1", name: "one.pak" }],
    };
    const fail = () => {
      throw new Error("closed");
    };
    const loader = {
      name: "shop",
      accepts: (url) => url.startsWith("shop:"),
      open: () => folderProvider(remote, "r"),
      fallbackId: () => "one",
    };
    const game = loaded(mod("a"), {
      scanners: [{ ...scanner, name: "shut", discover: fail }, scanner],
      loaders: [{ ...loader, open: fail }, loader],
    });
    expect([game.order, game.value("item", "axe")]).toEqual([["a", "one"], { Id: "axe" }]);
    expect(game.lines).toEqual(["shut:1:1 warning not-a-mod: this scanner failed: closed."]);
  });

  test("fixtures load only by name, and test suites only when an argument activates them", () => {
    const tree = {
      ...mod("probe", { fixture: true }),
      ...mod(
        "host",
        { test_suites: [{ id: "doors", activate: ["--itest=doors"] }] },
        {
          "test_suites/doors/manifest.json": { depends: ["game"] },
          "test_suites/doors/a.json": entities("item", { Id: "key" }),
        },
      ),
      ...mod("game", { depends: ["host"] }),
    };
    expect([loaded(tree, { all: true }).order, loaded(tree).set.kinds]).toEqual([["host", "game"], []]);
    expect(loaded(tree, { with: ["PROBE"] }).order).toEqual(["host", "probe", "game"]);
    for (const arg of ["--itest=doors_all", "--with-test-suites"]) {
      expect(loaded(tree, { args: [arg] }).set.entity("item", "key").mod.id).toBe("host__doors");
    }
    expect(loaded(tree, { with: ["prob"] })).toMatchObject({
      ok: false,
      lines: [expect.stringMatching(/Did you mean "probe"/)],
    });
  });
});

describe("load order", () => {
  test("is by dependency, then the manual order, then the id", () => {
    const tree = graph({ z: [], B: [], a: ["z"], c: [], d: ["z"] });
    expect(loaded(tree).order).toEqual(["B", "c", "z", "a", "d"]);
    expect(loaded({ ...tree, "mod_load_order.json": ["d", "gone", "z", "C"] }).order).toEqual([
      "z",
      "c",
      "B",
      "d",
      "a",
    ]);
  });

  test("failures cascade, and reasons add up", () => {
    const game = loaded(graph({ core: [], a: ["cor", "core>=2"], b: ["a"], c: ["b", "core"], d: ["core"] }));
    expect(game.order).toEqual(["core", "d"]);
    expect(reasons(game, "a")).toEqual([
      '"a" needs "cor", which is not installed. Did you mean "core"?',
      '"a" needs "core>=2", and the installed one is version 1.0.',
    ]);
    expect(game.lines[3]).toBe(
      'mods/c/manifest.json:4:5 error disabled-dependency: "c" needs "b", which is not loaded.',
    );
  });

  test("an optional dependency may be absent, off or broken, but not of the wrong version", () => {
    const game = loaded(graph({ z: [], y: [], x: ["gone"], a: ["none?", "z>=1?", "y>=9?", "x?"], b: ["z>=2?"] }), {
      disabled: ["y"],
    });
    expect([game.order, game.states.b]).toEqual([["z", "a"], "broken"]);
  });

  test("a circle disables its members and their dependents; one closed by an optional dependency loads", () => {
    const game = loaded(graph({ a: ["b"], b: ["a"], c: ["a"], self: ["self"], p: ["q"], q: ["p?"] }));
    expect([game.order, reasons(game, "b"), game.states.c, game.states.self]).toEqual([
      ["q", "p"],
      ["these mods need each other: a → b → a."],
      "broken",
      "broken",
    ]);
  });

  test("the engine meets its own mods, and a mod of that id adds its data first", () => {
    const game = loaded({ ...graph({ a: ["ui_base>=7", "recruiting"] }), ...mod("ui_base", {}, axe) });
    expect([game.lines, game.order, game.set.uses("recruiting"), game.set.uses("ff_battle")]).toEqual([
      [],
      ["ui_base", "a"],
      true,
      false,
    ]);
  });

  test("switching a mod off stops its dependents without an error, and switching one on brings what it needs", () => {
    const game = loaded({ ...graph({ a: [], b: ["a"], c: [], d: ["b"] }), "disabled_mods.json": ["A", "c"] });
    expect([game.states, reasons(game, "b")]).toEqual([
      { a: "off", b: "off", c: "off", d: "off" },
      ['"b" needs "a", which is switched off.'],
    ]);
    expect(game.lines).toEqual([]);
    const { survey } = game.set;
    expect([switchMods(survey, ["b"], true), switchMods(survey, ["B", "c"], false)]).toEqual([["c"], ["A", "b", "c"]]);
    expect(() => reorderMods(survey, ["e"])).toThrow('no mod "e"');
  });

  test("for any graph, exactly the mods whose needs can be met load, each after them", () => {
    const ids = [..."abcdef"];
    const need = fc.tuple(fc.constantFrom(...ids, "gone"), fc.constantFrom("", "", "?")).map((parts) => parts.join(""));
    const check = fc.property(
      fc.array(fc.array(need, { maxLength: 2 }), { minLength: 6, maxLength: 6 }),
      fc.shuffledSubarray(ids),
      (lists, order) => {
        const depends = Object.fromEntries(ids.map((id, at) => [id, lists[at]]));
        const required = (id) => depends[id].filter((name) => !name.endsWith("?"));
        const sound = new Set();
        for (const _ of ids) for (const id of ids) if (required(id).every((name) => sound.has(name))) sound.add(id);
        const game = loaded(graph(depends), { order });
        expect(new Set(game.order)).toEqual(sound);
        for (const id of sound)
          for (const name of required(id)) expect(game.order.indexOf(name)).toBeLessThan(game.order.indexOf(id));
        for (const id of ids) expect(reasons(game, id).length > 0).toBe(!sound.has(id));
      },
    );
    fc.assert(check, { seed: 7, numRuns: 300 });
  });
});
