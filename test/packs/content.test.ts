import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { listOf } from "../../src/kernel/shape.ts";
import { readKnown, spelled } from "../../src/packs/index.ts";
import { entities, loaded, mod, patch } from "./fixtures.ts";

const fox = {
  Id: "fox",
  Health: 9,
  Skills: ["bite", "dodge"],
  Loot: [{ ItemId: "pelt", Max: 2, Chance: 50 }, { ItemId: "bone" }],
};
const base = mod("base", {}, { "beasts.json": entities("character", fox, { Id: "owl" }) });
const patched = (...items) =>
  loaded({ ...base, ...mod("tweak", { depends: ["base"] }, { "patches/character.json": patch(...items) }) });

describe("entities", () => {
  test("are found anywhere by Kind, in any letter case, with their extra keys", () => {
    const text = '\ufeff// beasts\r\n{"kind": "Character", "ITEMS": [{"ID": "fox", "Mine/Luck": 7,},]}\r\n';
    const game = loaded(mod("a", {}, { "deep/er/Fox.JSON": text }));
    expect(game.lines).toEqual([]);
    expect(game.value("character", "fox")).toEqual({ ID: "fox", "Mine/Luck": 7 });
  });

  test("__proto__ is an ordinary id, kind and key", () => {
    const game = loaded(
      mod(
        "__proto__",
        {},
        {
          "a.json": '{"Kind": "__proto__", "Items": [{"Id": "__proto__"}]}',
          "patches/__proto__.json": '{"Items": [{"Id": "__proto__", "__proto__": {"x": 1}}]}',
        },
      ),
    );
    expect(JSON.stringify(game.value("__proto__", "__proto__"))).toBe('{"Id":"__proto__","__proto__":{"x":1}}');
  });

  test("scenes, interactives, zones and playlists go by their folder", () => {
    const game = loaded({
      ...mod(
        "a",
        {},
        {
          "scenes/inn.json": { name: "inn", defaultBackground: "inn/day", defaultAmbient: "fire" },
          "interactives/x/door.json": patch({ id: "door" }),
          "map/map.json": patch({ ID: "vale" }),
          "music/playlists/inn.json": { Scene: "inn", Musics: [{ MusicType: 2 }] },
        },
      ),
      ...mod(
        "b",
        {},
        {
          "scenes/inn.json": { name: "inn", defaultAmbient: "rain" },
          "music/playlists/inn.json": { Scene: "inn", Musics: [{ MusicType: 1 }] },
        },
      ),
    });
    expect(game.lines).toEqual([]);
    expect(game.set.kinds).toEqual(["interactive", "zone", "playlist", "scene"]);
    expect(game.value("scene", "inn")).toEqual({ name: "inn", defaultBackground: "inn/day", defaultAmbient: "rain" });
    expect(game.value("playlist", "inn").Musics).toEqual([{ MusicType: 2 }, { MusicType: 1 }]);
  });

  test("a definition without a Kind is reported, and other programs' JSON is left alone", () => {
    const game = loaded(mod("a", {}, { "fox.json": fox, "model.json": "{not json", "package.json": { name: "a" } }));
    expect(game.lines).toEqual([expect.stringMatching(/^mods\/a\/fox.json:1:1 warning missing-kind/)]);
  });

  test("an id given twice in one mod names both places", () => {
    const game = loaded(
      mod("a", {}, { "1.json": entities("item", { Id: "x" }), "2.json": entities("item", { Id: "x" }) }),
    );
    expect(game.lines).toEqual([
      'mods/a/2.json:4:5 error duplicate-id: this mod already has the item "x", at mods/a/1.json:4.',
    ]);
  });

  test("are read through a schema in any letter case, and reports point at the text as written", () => {
    const drop = z.looseObject({ ItemId: z.string(), Rarity: z.enum(["Common", "Rare"]) });
    const shape = z.looseObject({
      Id: z.string(),
      Health: z.optional(z.int()),
      Level: z.optional(z.int()),
      Loot: listOf(() => drop),
    });
    const item = {
      id: "fox",
      HEALTH: "x",
      Levl: 1,
      loot: [
        { itemid: "a", rarity: 1 },
        { ITEMID: "b", Rarity: "common" },
      ],
    };
    const { set } = loaded(mod("a", {}, { "a.json": entities("character", item) }));
    const at = spelled(set.entity("character", "fox").at, shape);
    expect(readKnown(at, shape).Id).toBe("fox");
    expect(at.at("Loot").value).toEqual([
      { ItemId: "a", Rarity: "Rare" },
      { ItemId: "b", Rarity: "Common" },
    ]);
    expect(set.log.map(({ code, line }) => [code, line])).toEqual([
      ["suspect-key", 7],
      ["wrong-type", 6],
    ]);
  });

  test("the engine's own can be patched and replaced without a conflict", () => {
    const builtin = { action: [{ Id: "hit", Power: 1 }, { Id: "wait" }] };
    const files = {
      "patches/action.json": patch({ Id: "hit", Power: 2 }),
      "a.json": entities("action", { Id: "wait", Long: true }),
    };
    const game = loaded(mod("a", {}, files), { builtin });
    expect([game.lines, game.value("action", "hit").Power, game.value("action", "wait").Long]).toEqual([[], 2, true]);
  });
});

describe("patches", () => {
  test("apply as base, then every wildcard, then the id, each in load order", () => {
    const game = loaded({
      ...base,
      ...mod(
        "m1",
        {},
        { "patches/character.json": patch({ Id: "fox", A: "m1" }, { Id: "*", A: "*1", B: "*1", Health: 1 }) },
      ),
      ...mod("m2", {}, { "patches/character/x/y.json": patch({ Id: "*", A: "*2", b: "*2" }) }),
    });
    expect(game.value("character", "fox")).toMatchObject({ A: "m1", B: "*2", Health: 1 });
    expect(game.value("character", "owl")).toEqual({ Id: "owl", A: "*2", B: "*2", Health: 1 });
  });

  test.each([
    [{ Skills$add: ["dig", "bite"] }, "Skills", ["bite", "dodge", "dig", "bite"]],
    [{ skills$ADD: "dig" }, "Skills", ["bite", "dodge", "dig"]],
    [{ Skills$remove: ["bite"] }, "Skills", ["dodge"]],
    [{ Skills$set: ["nap"] }, "Skills", ["nap"]],
    [{ Skills: ["nap"] }, "Skills", ["nap"]],
    [{ Tags$add: ["red"] }, "Tags", ["red"]],
    [
      { Loot$add: [{ itemid: "pelt", Chance: 80 }] },
      "Loot",
      [{ ItemId: "pelt", Max: 2, Chance: 80 }, { ItemId: "bone" }],
    ],
    [
      { Loot$add: [{ ItemId: "egg" }, { ItemId: "egg", Max: 3 }], Loot$remove: [{ ItemId: "pelt", Max: 99 }] },
      "Loot",
      [{ ItemId: "bone" }, { ItemId: "egg", Max: 3 }],
    ],
    [{ Loot$remove: ["pelt"] }, "Loot", [{ ItemId: "bone" }]],
    [{ Rows: [{ a: 1, b: 2 }, { a: 2 }], Rows$remove: [{ b: 2, a: 1 }] }, "Rows", [{ a: 2 }]],
    [
      { Rows: [{ ItemId: "i", Id: "x" }], Rows$add: [{ ItemId: "i", Id: "y" }] },
      "Rows",
      [
        { ItemId: "i", Id: "x" },
        { ItemId: "i", Id: "y" },
      ],
    ],
    [{ Notes: { a: 1, b: [1] }, Notes$add: { b$add: [2], c: 3 }, Notes$remove: ["a"] }, "Notes", { b: [1, 2], c: 3 }],
  ])("%j", (change, key, expected) => {
    const game = patched({ Id: "fox", ...change });
    expect(game.lines).toEqual([]);
    expect(game.value("character", "fox")[key]).toEqual(expected);
  });

  test("a wildcard's list is not shared between entities", () => {
    const game = patched({ Id: "*", Tags: ["a"] }, { Id: "fox", Tags$add: ["b"] });
    expect([game.value("character", "fox").Tags, game.value("character", "owl").Tags]).toEqual([["a", "b"], ["a"]]);
  });

  test("each value is located where it was last set", () => {
    const { at } = patched({ Id: "fox", Loot$remove: ["pelt"], Loot$add: [{ ItemId: "bone", Max: 1 }] }).set.entity(
      "character",
      "fox",
    );
    const [bone] = at.at("Loot").items();
    expect(at.at("Health").position).toEqual({ file: "mods/base/beasts.json", line: 6, column: 17 });
    expect(bone.at("Max").position).toEqual({ file: "mods/tweak/patches/character.json", line: 11, column: 18 });
  });

  test("slips are reported with the nearest name", () => {
    expect(patched({ Id: "fax" }, { Id: "fox", Skills$ad: [] }).lines).toEqual([
      'mods/tweak/patches/character.json:4:13 warning unused-patch: no character "fax". Did you mean "fox"?',
      expect.stringMatching(/:8:7 warning suspect-key: .*Did you mean "add"/),
    ]);
    const plural = loaded({ ...base, ...mod("b", {}, { "patches/characters.json": patch({ Id: "fox" }) }) });
    expect(plural.lines).toEqual([expect.stringMatching(/unused-patch: .*Did you mean "character"/)]);
  });

  test("null erases a value, in silence only under $set", () => {
    for (const Id of ["fox", "*"]) {
      expect(patched({ Id, Health: null }).lines).toEqual([
        expect.stringMatching(/character.json:5:17 warning suspect-value: null erases the earlier "Health"/),
      ]);
    }
    expect(patched({ Id: "fox", Loot$add: [{ ItemId: "pelt", Max: null }] }).codes).toEqual(["suspect-value"]);
    expect(patched({ Id: "fox", Loot$add: null, Skills$remove: null }).codes).toEqual(["unused-patch", "unused-patch"]);
    const meant = patched({ Id: "fox", Health$set: null, Unset: null });
    expect([meant.lines, meant.set.entity("character", "fox").at.has("Health")]).toEqual([[], false]);
  });

  test("adding to a number disables the patch's mod, and none of its changes stay", () => {
    const game = patched({ Id: "fox", Skills: [], Health$add: [1] });
    expect([game.ok, game.states, game.codes]).toEqual([true, { base: "loaded", tweak: "broken" }, ["bad-patch"]]);
    expect(game.value("character", "fox")).toEqual(fox);
  });
});

describe("includes", () => {
  const open = (files) => {
    const { set } = loaded(mod("a", {}, files));
    return { expanded: set.open(set.scenarios[0]), log: set.log };
  };

  test("nest, resolve beside the file or from the root, and keep their places", () => {
    const { expanded } = open({
      "s/main.scenario": 'one\n${ part.txt }\nptext "${name}" \n# ${part.txt}',
      "s/part.txt": "\ufefftwo\n  ${shared/end.txt}",
      "shared/end.txt": "three",
      "name.json": "{}",
    });
    expect(expanded.text).toBe('one\ntwo\n  three\nptext "${name}" \n# ${part.txt}');
    expect(expanded.place(3, 4)).toEqual({ file: "mods/a/shared/end.txt", line: 1, column: 2 });
    expect(expanded.place(4, 1)).toEqual({ file: "mods/a/s/main.scenario", line: 3, column: 1 });
  });

  test("build JSON from fragments, which are not loaded by themselves", () => {
    const game = loaded(
      mod("a", {}, { "all.json": '{"Kind": "item", "Items": [${parts/axe}]}', "parts/axe.json": '\n{"Id": "axe"}' }),
    );
    expect(game.lines).toEqual([]);
    expect(game.set.entity("item", "axe").at.position).toEqual({ file: "mods/a/parts/axe.json", line: 2, column: 1 });
  });

  test.each([
    [{ "a.scenario": "${b.txt}", "b.txt": "${a.scenario}" }, /go round: a.scenario → b.txt → a.scenario/],
    [{ "a.scenario": "${../b/secret.txt}" }, /no file/],
    [
      {
        "a.scenario": "${0.txt}",
        ...Object.fromEntries(
          Array.from({ length: 30 }, (_, n) => [`${n}.txt`, n < 29 ? `\${${n + 1}.txt}`.repeat(4) : "x"]),
        ),
      },
      /over 64 MiB/,
    ],
  ])("that cannot be made are refused (%#)", (files, message) => {
    const { expanded, log } = open(files);
    expect([expanded, log[0].message]).toEqual([undefined, expect.stringMatching(message)]);
  });
});

describe("overrides", () => {
  const files = {
    "i.json": entities("item", { Id: "axe" }),
    "backgrounds/inn.png": "",
    "scenarios/inn.scenario": "",
    "mod.png": "",
    "README.md": "",
  };
  const rival = {
    "j.json": entities("item", { Id: "axe", New: true }),
    "Backgrounds/inn.jpg": "",
    "other/inn.scenario": "",
    "mod.png": "",
    "README.md": "",
  };

  test("go to the later mod and are recorded; a dependency, even through another mod, makes them deliberate", () => {
    const game = loaded({
      ...mod("z", {}, files),
      ...mod("y", { depends: ["z"] }),
      ...mod("b", { depends: ["y"] }, rival),
    });
    expect(game.lines).toEqual([]);
    expect(game.set.conflicts.map(({ type, key, winner, loser }) => [type, key, winner, loser])).toEqual([
      ["entity", "axe", "b", "z"],
      ["texture", "backgrounds/inn", "b", "z"],
      ["scenario", "inn.scenario", "b", "z"],
    ]);
    expect(game.value("item", "axe").New).toBe(true);
    expect(game.set.asset("texture", "backgrounds/INN").path).toBe("Backgrounds/inn.jpg");
    expect(game.set.scenarios.map(({ path }) => path)).toEqual(["other/inn.scenario"]);
    expect(game.set.file("scenarios\\inn.scenario").mod.id).toBe("b");
  });

  test("without a dependency they are errors for check, as is conflicts_with, and the game still plays", () => {
    const game = loaded({ ...mod("a", { conflicts_with: ["B"] }, files), ...mod("b", {}, rival) });
    expect([game.ok, game.order, game.codes]).toEqual([true, ["a", "b"], Array(4).fill("mod-conflict")]);
  });

  test("one mod may use a scenario's name in two folders", () => {
    const { set } = loaded(mod("a", {}, { "x/default.scenario": "", "y/default.scenario": "" }));
    expect([set.scenarios.length, set.file("x/default.scenario").path]).toEqual([2, "x/default.scenario"]);
  });
});

test("locale files merge in load order, and fall back from region to language", () => {
  const { set, lines } = loaded({
    ...mod(
      "a",
      {},
      { "locale/pt.properties": "a = 1\nb = x = y\nc = 3", "locale/scenarios_pt_BR.properties": "\ufeffa=br\r\n" },
    ),
    ...mod("b", {}, { "locale/ui_pt.properties": "c = later\nb =" }),
  });
  expect(lines).toEqual([]);
  expect(["a", "b", "c", "d"].map((key) => set.locale.text("pt-BR", key))).toEqual(["br", "x = y", "later", undefined]);
  expect(set.conflicts).toMatchObject([{ type: "locale", kind: "pt", key: "c", winner: "b" }]);
});

describe("an error found while building", () => {
  const build = (set) => {
    for (const { at } of set.entities("character")) {
      for (const skill of at.at("Skills").items()) if (skill.value === "fly") skill.report("bad-value", "no flying.");
      if (at.at("Health").value === 0) at.report("bad-value", "dead on arrival.");
    }
    return set.mods.length;
  };
  const tweak = (id, change) => mod(id, {}, { "patches/character.json": patch({ Id: "fox", ...change }) });

  test("disables the mod that wrote the value, and those that need it", () => {
    const game = loaded(
      { ...base, ...tweak("b", { Skills$add: ["fly"] }), ...mod("c", { depends: ["b"] }) },
      {},
      build,
    );
    expect([game.ok, game.built, game.states]).toEqual([true, 1, { base: "loaded", b: "broken", c: "broken" }]);
  });

  test("in the file of a mod that others patched disables the patch that causes it", () => {
    const tree = { ...base, ...tweak("p1", { A: 1 }), ...tweak("p2", { Health: 0 }), ...tweak("p3", { B: 1 }) };
    const game = loaded(tree, {}, build);
    expect(game.order).toEqual(["base", "p1", "p3"]);
    expect(game.lines[0]).toBe('mods/p2/manifest.json:1:1 error bad-patch: the changes of "p2" break "base".');
  });

  test("is the patched mod's own when it stays without the patches", () => {
    const tree = {
      ...mod("base", {}, { "a.json": entities("character", { Id: "fox", Health: 0 }) }),
      ...tweak("p", { A: 1 }),
    };
    expect(loaded(tree, {}, build).states).toEqual({ base: "broken", p: "loaded" });
  });
});

test("a $remove that finds nothing is a located warning, except in a patch for all", () => {
  const axe = { Id: "axe", Tags: ["sharp"], Parts: [{ Id: "haft" }], Notes: { a: 1 } };
  const removing = (Id) => {
    const removals = { Tags$remove: ["sharp", "shrap"], Parts$remove: ["haft", "hfat"], Notes$remove: ["A", "b"] };
    const files = { "a.json": entities("item", axe), "patches/item.json": patch({ Id, ...removals, No$remove: 1 }) };
    return loaded(mod("a", {}, files));
  };
  expect(removing("axe").lines).toEqual([
    'mods/a/patches/item.json:7:9 warning unused-patch: "Tags" has no "shrap" to remove.',
    'mods/a/patches/item.json:11:9 warning unused-patch: "Parts" has no "hfat" to remove.',
    'mods/a/patches/item.json:15:9 warning unused-patch: "Notes" has no "b" to remove.',
    'mods/a/patches/item.json:17:20 warning unused-patch: "No" has no 1 to remove.',
  ]);
  expect(removing("*").lines).toEqual([]);
  expect(removing("*").value("item", "axe")).toEqual({ Id: "axe", Tags: [], Parts: [], Notes: {} });
});
