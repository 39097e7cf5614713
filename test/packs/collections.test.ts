import { describe, expect, test } from "vitest";
import { withoutRemoved } from "../../src/packs/collections/edit.ts";
import {
  editCollection,
  graphOf,
  graphOfMods,
  parseCatalog,
  parseRequirement,
  planOf,
  wordingOf,
} from "../../src/packs/index.ts";
import { loaded, mod, zip } from "./fixtures.ts";

const collection = (id, fields, folder = "collections") => ({ [`${folder}/${id}/collection.json`]: { id, ...fields } });
const block = (id, fields) => collection(id, { kind: "Component", version: "1", ...fields });
const offer = (id, versions, more = {}) => ({
  id,
  version: versions[0],
  downloads: versions.map((version) => ({ version })),
  ...more,
});

function resolved(tree, offers = [], gameVersion = undefined) {
  const { survey } = loaded(tree).set;
  const supply = { ...survey, gameVersion, catalog: parseCatalog(JSON.stringify({ mods: offers }), "c", []).mods };
  const graph = survey.collection && graphOf(survey.collection, survey.collections, supply);
  return { ...graph, supply, plan: graph && planOf(graph, supply) };
}

describe("a game", () => {
  const mods = { ...mod("story", { depends: ["art"] }), ...mod("art"), ...mod("cards"), ...mod("stray") };
  const mechanics = [{ mods: ["story", "dialog_base>=1"] }, { mods: ["cards"], optional: true, selected: false }];
  const tale = collection("tale", { Entry: { Scene: "inn", party: ["ada"] }, mechanics });

  test("loads its mechanics that are switched on, with their dependencies, and gives its entry", () => {
    const game = loaded({ ...mods, ...tale });
    expect([game.lines, game.states]).toEqual([
      [],
      { art: "loaded", story: "loaded", cards: "unused", stray: "unused" },
    ]);
    expect(game.set.entry.value).toEqual({ scene: "inn", party: ["ada"] });
    expect(loaded({ ...mods, ...tale }, { with: ["stray"] }).order).toEqual(["art", "stray", "story"]);
    expect(loaded({ ...mods, ...tale }, { all: true }).order).toHaveLength(4);
  });

  test("is chosen by name, and the player's package replaces the game's, which replaces a catalog's", () => {
    const published = { "me/catalog_cache.json": { collections: [{ id: "TALE" }, { id: "far" }] } };
    const own = {
      "me/collections/tale.zip": zip({ "collection.json": { id: "tale", mechanics: [{ mods: ["cards"] }] } }),
    };
    const tree = {
      ...mods,
      ...tale,
      ...collection("yarn", { kind: 0, mechanics: [{ mods: ["stray"] }] }),
      ...published,
    };
    expect(loaded(tree, { user: "me" })).toMatchObject({ order: ["art", "story"], codes: ["several-games"] });
    expect(loaded(tree, { collection: "Yarn" })).toMatchObject({ order: ["stray"], codes: [] });
    expect(loaded({ ...tree, ...own }, { user: "me", collection: "tale" }).order).toEqual(["cards"]);
    expect(loaded(tree, { collection: "yam" }).ok).toBe(false);
  });

  test("does not start when its collection cannot be read", () => {
    expect(loaded({ ...mods, "collections/g/collection.json": "{" })).toMatchObject({ ok: false, codes: ["syntax"] });
  });

  test("reports a mod that it lacks, and only warns of a wrong version", () => {
    const game = loaded({
      ...mod("a", { version: "1" }),
      ...collection("g", { mechanics: [{ mods: ["a>=2", "b"] }] }),
    });
    expect([game.order, game.codes]).toEqual([["a"], ["version-mismatch", "missing-dependency"]]);
  });

  test("is named by its locale entry, then its own field or @key, then English", () => {
    const fields = {
      name: "@g/name",
      locale: [
        { lang: "de", name: "Spiel" },
        { lang: "en", description: "A game" },
      ],
    };
    const { set } = loaded({ ...collection("g", fields), "collections/g/locale/fr.properties": "g/name = Jeu" });
    const worded = (lang) => wordingOf(set.collection, lang, (key) => set.locale.text(lang, key));
    expect(["de-AT", "fr", "it"].map((lang) => worded(lang).name)).toEqual(["Spiel", "Jeu", "g/name"]);
    expect(worded("de").description).toBe("A game");
  });
});

describe("the scheme", () => {
  test("has blocks first, with nested ones folded in, and each mod in the first group that lists it", () => {
    const { groups, nodes, edges, problems } = resolved({
      ...collection("g", {
        requires: ["battle"],
        includes: [{ ref: "rpg>=1", role: "systems", label: "Rules" }],
        mechanics: [{ mods: ["a", "b"] }],
      }),
      ...block("rpg", { includes: [{ ref: "fight" }], mechanics: [{ mods: ["b"] }] }),
      ...block("fight", { provides: ["battle"], mechanics: [{ mods: ["c"] }] }),
      ...mod("a", { depends: ["x", "none?"] }),
      ...mod("b"),
      ...mod("c"),
      ...mod("x", { depends: ["y"] }),
      ...mod("y"),
    });
    expect(groups.map(({ id, kind, name }) => [id, kind, name])).toEqual([
      ["rpg", "block", "Rules"],
      ["mechanic_0", "mechanic", "mechanic_0"],
    ]);
    expect(Object.fromEntries(nodes.map(({ id, group }) => [id, group]))).toStrictEqual({
      c: 0,
      b: 0,
      a: 1,
      x: undefined,
      y: undefined,
    });
    expect([edges, problems]).toEqual([
      [
        ["x", "a"],
        ["y", "x"],
      ],
      [],
    ]);
  });

  test("reports each kind of problem at its line, and they block the plan", () => {
    const includes = [
      { ref: "gone" },
      { ref: "p", role: "r" },
      { ref: "q", role: "r" },
      { ref: "q", role: "r", optional: true },
      { ref: "q>=2" },
      { ref: "off", optional: true, selected: false },
    ];
    const { problems, plan } = resolved({
      ...collection("g", { includes, requires: ["magic"] }),
      ...block("p", { includes: [{ ref: "g" }] }),
      ...block("q", {}),
    });
    expect(problems.map(({ kind, line }) => [kind, line])).toEqual([
      ["MissingCollection", 5],
      ["Cycle", 7],
      ["RoleConflict", 12],
      ["MissingCollection", 21],
      ["RequirementMissing", 29],
    ]);
    expect(plan.blocked).toBe(true);
  });

  test("plans the newest download that meets every pin, with the dependencies of what it downloads", () => {
    const mechanics = [
      { mods: ["here", "off", "old>=2", "new^1", "ui_base"] },
      { mods: ["skipped"], optional: true, selected: false },
    ];
    const tree = {
      ...collection("g", { mechanics }),
      ...mod("here"),
      ...mod("off"),
      ...mod("old", { version: "1" }),
      "disabled_mods.json": ["off"],
    };
    const { nodes, plan } = resolved(tree, [
      offer("new", ["2", "1.2", "1.10"], { depends: ["lib<3"] }),
      offer("lib", ["3", "2"]),
      offer("old", ["2"]),
    ]);
    expect(nodes.map(({ state }) => state)).toEqual([
      "Installed",
      "Disabled",
      "VersionMismatch",
      "InCatalog",
      "Installed",
      "Missing",
      "InCatalog",
    ]);
    expect(plan).toMatchObject({
      install: [
        { id: "new", version: "1.10" },
        { id: "lib", version: "2" },
      ],
      enable: ["off"],
      missing: [],
      mismatches: ["old>=2"],
      blocked: false,
    });
  });

  test("offers nothing that is for another version of the game", () => {
    const tree = collection("g", { mechanics: [{ mods: ["a"] }] });
    const offers = [offer("a", ["1"], { min_game_version: "2", max_game_version: "3" })];
    expect(["1.9", "2", "3.1"].map((version) => resolved(tree, offers, version).plan.missing)).toEqual([
      ["a"],
      [],
      ["a"],
    ]);
  });

  test("asking for a mod by name updates it, and those of its dependencies that are too old", () => {
    const tree = { ...mod("a", { version: "1" }), ...mod("b", { version: "1" }), ...mod("c", { version: "1" }) };
    const { supply } = resolved(tree, [
      offer("a", ["2"], { depends: ["b>=2", "c"] }),
      offer("b", ["2"]),
      offer("c", ["2"]),
    ]);
    expect(planOf(graphOfMods([parseRequirement("a")], supply), supply).install.map(({ id }) => id)).toEqual([
      "a",
      "b",
    ]);
  });
});

describe("a player's edits", () => {
  const story = { id: "story", Mods: ["a>=1", "b"] };
  const cards = { id: "cards", optional: true, mods: ["c"] };
  const game = {
    ...collection("g", { Mechanics: [story, cards] }),
    ...mod("a", { version: "1" }),
    ...Object.assign({}, ...["b", "c", "d", "e"].map((id) => mod(id))),
  };
  const opened = (tree) => loaded(tree, { user: "me" });
  function edited(tree, edit) {
    const { set } = opened(tree);
    return { ...tree, ...Object.fromEntries(editCollection(set.survey, set.collection, edit)) };
  }
  const edit = { add: ["d"], into: "story", drop: ["B"], select: [["Cards", false]] };

  test("hold when the game is updated, and hide nothing of the update", () => {
    const tree = edited(game, edit);
    expect(opened(tree)).toMatchObject({ lines: [], order: ["a", "d"] });
    const renamed = { id: "tale", mods: ["a", "b", "e"] };
    const after = opened({ ...tree, ...collection("g", { entry: { scene: "new" }, mechanics: [cards, renamed] }) });
    expect([after.lines, after.order, after.set.entry.value]).toEqual([[], ["a", "d", "e"], { scene: "new" }]);
  });

  test("can be undone, and then bar nothing", () => {
    const undone = edited(edited(game, edit), { add: ["b"], drop: ["d"], select: [["cards", true]] });
    expect(opened(undone).order).toEqual(["a", "b", "c"]);
    expect(opened({ ...undone, ...collection("g", { mechanics: [{ mods: ["d"] }] }) }).order).toEqual(["b", "d"]);
  });

  test("go into a collection of their own, which keeps its comments and replaces the game's", () => {
    const file = "me/collections/g/collection.json";
    const tree = edited(
      { ...game, [file]: `// Mine.\n${JSON.stringify({ id: "g", Mechanics: [story, cards] })}` },
      edit,
    );
    expect(Buffer.from(tree[file]).toString()).toContain("// Mine.");
    const after = opened({ ...tree, ...collection("g", { mechanics: [{ mods: ["e"] }] }) });
    expect(after).toMatchObject({ lines: [], order: ["a", "d"] });
  });

  test("forget a mod that was removed, unless their file is damaged", () => {
    const written = (more) => {
      const { set } = opened({ ...game, "me/collection_edits.json": { g: { add: { story: ["gone"] } }, ...more } });
      return withoutRemoved(set.survey, "gone").map(([, bytes]) => JSON.parse(Buffer.from(bytes).toString()).g.add);
    };
    expect(written({})).toMatchObject([{ story: [] }]);
    expect(written({ other: { select: { cards: "yes" } } })).toEqual([]);
  });

  test("are refused for an unknown part, and over a damaged file, which stops no game", () => {
    expect(() => edited(game, { select: [["story", false]] })).toThrow('no optional part "story"');
    for (const text of ['{"g": {"add": ', "null", "[]"]) {
      const damaged = { ...game, "me/collection_edits.json": text };
      expect(opened(damaged)).toMatchObject({ ok: true, order: ["a", "b", "c"] });
      expect(() => edited(damaged, edit)).toThrow("cannot be read");
    }
  });
});
