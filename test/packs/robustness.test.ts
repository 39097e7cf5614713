import fc from "fast-check";
import { expect, test } from "vitest";
import { explain, graphOf, localeGaps, parseCatalog } from "../../src/packs/index.ts";
import { loadGame } from "../../src/play/mods.ts";
import { book } from "../helpers.ts";
import { entities, filesOf, mod, patch, zip } from "./fixtures.ts";

const sound = {
  ...mod("base", {}, { "a.json": entities("item", { Id: "axe", Tags: ["a"], Parts: [{ Id: "haft" }], Notes: {} }) }),
  "mods/keep/scenario.json": book([{ id: "gate", choices: [{ id: "on", goto: "end" }] }], { id: "keep" }),
};
const edited = {
  ...mod(
    "edit",
    {
      depends: ["base>=0", "keep"],
      category: "a",
      test_suites: [{ id: "t", activate: ["x"] }],
      settings: [{ key: "k", type: "Enum", options: { a: "b" } }],
    },
    {
      "b.json": entities("passage", { Id: "well", goto: "end" }),
      "scenes/s.json": { name: "s" },
      "patches/item.json": patch({
        Id: "axe",
        Tags$remove: ["a"],
        Parts$add: [{ Id: "haft", N: 1 }],
        Notes$add: { a: 1 },
      }),
      "patches/passage.json": patch({ Id: "gate", choices$add: [{ id: "in", goto: "well" }] }),
      "patches/choice.json": patch({ Id: "gate/on", text: "On" }),
      "patches/scenario.json": patch({ Id: "*", passages$add: [{ id: "gate", title: "Gate" }] }),
    },
  ),
  "collections/part/collection.json": {
    id: "part",
    kind: "Component",
    locale: [{ lang: "en" }],
    includes: [{ ref: "x" }],
    mechanics: [{ mods: ["edit"] }],
  },
  "config/mod_config.json": { cache: { max_sizes: { a: 1 } }, catalog_urls: ["u"] },
  "catalog_cache.json": {
    mods: [{ id: "a", depends: ["b"], downloads: [{ urls: ["u"] }] }],
    collections: [{ id: "c" }],
  },
};

const pathsIn = (value, path = []) => [
  path,
  ...Object.entries(typeof value === "object" ? value : {}).flatMap(([key, inner]) => pathsIn(inner, [...path, key])),
];

test("whatever value stands anywhere in a mod's files, nothing throws and the other mods load", () => {
  const odd = [null, 7, "", "x", true, [], {}, [[]], [null], { toString: 1 }];
  for (const path of pathsIn(edited).slice(1)) {
    for (const value of odd) {
      const tree = structuredClone(edited);
      path.slice(0, -1).reduce((inner, key) => inner[key], tree)[path.at(-1)] = value;
      const { program, set } = loadGame({ files: filesOf({ ...sound, ...tree }), path: ".", all: true });
      expect(program, `${path} = ${JSON.stringify(value)}`).toBeDefined();
      const catalog = parseCatalog(JSON.stringify(tree["catalog_cache.json"]), "u", [])?.mods ?? [];
      for (const one of set.survey.collections.values())
        graphOf(one, set.survey.collections, { ...set.survey, catalog });
      localeGaps(set);
      expect(explain(set, "item", "axe")[0].mod).toBe("base");
    }
  }
}, 30_000);

test("a zip that is damaged anywhere never stops the other mods", () => {
  const archive = zip({
    "manifest.json": {},
    "a.json": entities("item", { Id: "saw" }),
    "locale/en.properties": "a = b",
  });
  const check = fc.property(fc.nat(archive.length - 1), fc.nat(255), (at, byte) => {
    const files = filesOf({ ...sound, "mods/z.zip": archive.map((old, index) => (index === at ? byte : old)) });
    expect(loadGame({ files, path: "." }).program).toBeDefined();
  });
  fc.assert(check, { seed: 7, numRuns: 200 });
});
