import { describe, expect, test } from "vitest";
import { explain, loadModsCached, localeGaps } from "../../src/packs/index.ts";
import { entities, filesOf, loaded, mod, patch, zip } from "./fixtures.ts";

const tree = {
  ...mod(
    "base",
    {},
    {
      "fox.json": entities("character", {
        Id: "fox",
        Name: "beasts/fox",
        Health: 9,
        Loot: [{ ItemId: "pelt", Chance: 50 }],
      }),
      "ui/icon.png": "",
      "inn.scenario":
        'text "key=not/this" key=inn/hello\ntext "Hi" key=inn/lost\n# text "x" key=no\nnotify "Hi" key=inn/bell',
      "locale/en.properties": "inn/hello = Hello\nbye = Bye\nbye = Bye!\ncafe = cafÃ©",
      "locale/fr.properties": "bye =\ncafe = café",
    },
  ),
  "mods/more.zip": zip({
    "manifest.json": { depends: ["base"] },
    "patches/character.json": patch(
      { Id: "fox", Health: 30, Loot$add: [{ ItemId: "pelt", Chance: 80 }] },
      { Id: "*", Health: 20 },
    ),
    "ui/icon.png": "",
    "locale/en.properties": "bye = Farewell",
  }),
  ...mod("bad", { depends: ["gone"] }),
};

describe("explaining", () => {
  const { set } = loaded(tree);
  const brief = (...args) =>
    explain(set, ...args).map(({ path, replaced, ...now }) => [
      path,
      ...[now, ...replaced].map(({ value, mod, line }) => `${value} ${mod}:${line}`),
    ]);

  test("names the mod and line of every value, and of those it replaced", () => {
    expect(brief("Character", "fox", "health")).toEqual([["Health", "30 more:5", "20 more:15", "9 base:7"]]);
    for (const path of ["Loot.pelt.Chance", "Loot[0].chance"])
      expect(brief("character", "fox", path)).toEqual([["Loot[0].Chance", "80 more:9", "50 base:11"]]);
    expect(brief("character", "fox").map(([path]) => path)).toEqual([
      "Id",
      "Name",
      "Health",
      "Loot[0].ItemId",
      "Loot[0].Chance",
    ]);
  });

  test("covers texts and files", () => {
    expect(brief("locale", "bye")).toEqual([["en", "Farewell more:1", "Bye! base:3", "Bye base:2"]]);
    expect(brief("file", "ui/icon.png")).toEqual([["ui/icon.png", "ui/icon.png more:1", "ui/icon.png base:1"]]);
  });

  test.each([
    [["charcter", "fox"], "character"],
    [["character", "fix"], "fox"],
    [["character", "fox", "Helth"], "Health"],
  ])("%j suggests %s", (args, near) => {
    expect(() => explain(set, ...args)).toThrow(`Did you mean "${near}"?`);
  });
});

test("the locale report has each kind of gap", () => {
  const gaps = localeGaps(loaded(tree).set).map(
    ({ problem, language = "-", key, file, line, addTo }) =>
      `${problem} ${language} ${key} ${addTo ?? `${file}:${line}`}`,
  );
  expect(gaps).toEqual([
    "duplicate en bye mods/base/locale/en.properties:3",
    "garbled en cafe mods/base/locale/en.properties:4",
    "empty fr bye mods/base/locale/fr.properties:1",
    "missing fr inn/hello mods/base/locale/fr.properties",
    "undeclared - beasts/fox mods/base/fox.json:6",
    "undeclared - inn/lost mods/base/inn.scenario:2",
    "undeclared - inn/bell mods/base/inn.scenario:4",
  ]);
});

describe("the cache", () => {
  const codec = {
    key: "1",
    build: (set) => set.scenarios.length,
    encode: (count) => [`${count}`],
    decode: (part) => Number(part(0)),
  };
  const fresh = loadModsCached({ files: filesOf(tree), path: "." }, undefined, codec);
  const { head, parts } = fresh.encode();
  const again = (files, options = {}, key = "1") =>
    loadModsCached({ files, path: ".", ...options }, { head, part: (index) => parts[index] }, { ...codec, key });
  const summary = ({ ok, built, set, statuses, diagnostics }) =>
    JSON.stringify([
      ok,
      built,
      diagnostics,
      set.conflicts,
      statuses.map(({ mod, ...status }) => [mod.id, status]),
      set.entities("character").map(({ at, mod }) => [at.value, mod.id]),
      set.asset("texture", "ui/icon").mod.id,
    ]);

  test("gives the same game while reading only manifests", () => {
    const [files, read] = [filesOf(tree), []];
    const cached = again({ ...files, read: (path) => read.push(path) && files.read(path) });
    expect([cached.fromCache, summary(cached)]).toEqual([true, summary(fresh)]);
    expect(read).toEqual(["mods/bad/manifest.json", "mods/base/manifest.json"]);
    expect(cached.set.locale.text("en", "bye")).toBe("Farewell");
    expect(cached.set.entity("character", "fox").at.at("Health").position).toMatchObject({
      file: "mods/more.zip/patches/character.json",
      line: 5,
    });
  });

  test.each([
    ["an edited file", { "mods/base/inn.scenario": "end" }],
    ["a new picture", { "mods/base/ui/new.png": "" }],
    ["a new mod", mod("gone")],
    ["another zip", { "mods/more.zip": zip({ "manifest.json": {} }) }],
    ["a mod switched off", { "disabled_mods.json": ["more"] }],
    ["a manual order", { "mod_load_order.json": ["more"] }],
    ["a collection", { "collections/g/collection.json": { id: "g" } }],
  ])("is not used after %s", (_, change) => {
    expect(again(filesOf({ ...tree, ...change })).fromCache).toBe(false);
  });

  test("is not used under another key or when damaged, and is not made without stamps", () => {
    expect(again(filesOf(tree), {}, "2").fromCache).toBe(false);
    expect(loadModsCached({ files: filesOf(tree), path: "." }, { head: "{", part: () => "" }).fromCache).toBe(false);
    expect(again({ ...filesOf(tree), stamp: undefined }).encode).toBeUndefined();
  });
});
