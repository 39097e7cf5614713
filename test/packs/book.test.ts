import { expect, test } from "vitest";
import { Game } from "../../src/index.ts";
import { formatDiagnostic } from "../../src/kernel/diagnostics.ts";
import { explain } from "../../src/packs/index.ts";
import { loadGame } from "../../src/play/mods.ts";
import { book, open, take } from "../helpers.ts";
import { entities, filesOf, mod, patch, zip } from "./fixtures.ts";

const story = book(
  [
    {
      id: "gate",
      text: "A gate.",
      choices: [
        { id: "in", text: "Enter", goto: "hall" },
        { id: "away", text: "Leave", goto: "end" },
      ],
    },
    { id: "hall", text: "A hall.", illustration: "hall", choices: [{ id: "on", text: "Go on", goto: "end" }] },
  ],
  { id: "keep", init: { vars: { gold: 1 } } },
);
const shelf = {
  "book.json": { id: "keep", title: "The Keep", entry: "story.json", slots: { hall: "art/hall.png" } },
  "story.json": story,
  "art/hall.png": "old",
};
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
const keep = inFolder("mods/keep", shelf);
const tweak = (files, id = "tweak") => mod(id, { depends: ["keep"] }, files);

function play(tree, options = {}, language = undefined) {
  const loaded = loadGame({ files: filesOf(tree), path: ".", ...options });
  const game = loaded.program && new Game(loaded.program, { language });
  game?.start();
  return {
    ...loaded,
    game,
    lines: loaded.diagnostics.map(formatDiagnostic),
    order: loaded.set.mods.map(({ id }) => id),
  };
}

const cellar = {
  "cellar.json": entities("passage", {
    Id: "cellar",
    Text: "Dark.",
    onEnter: [{ kind: "flag", key: "dusty" }],
    Goto: "hall",
  }),
  "patches/passage.json": patch({
    Id: "gate",
    Text: "A broken gate.",
    Choices$add: [{ Id: "down", text: "Climb down", Goto: "cellar" }],
    choices$remove: ["away"],
  }),
  "patches/choice.json": patch({
    Id: "hall/on",
    conditions$add: ["dusty"],
    effects$add: [{ kind: "var", key: "gold", value: 5 }],
  }),
  "patches/scenario.json": patch({ Id: "keep", init$add: { vars$add: { luck: 2 } } }),
  "locale/fr.properties": "keep/passages/gate/text = Une porte.",
};

test.each([
  ["a folder among the mods", keep, {}],
  ["a zip among the mods", { "mods/k.zip": zip(inFolder("keep", shelf)) }, {}],
  ["a mod that names it", mod("keep", { book: "story.json" }, { "story.json": story }), {}],
  ["a file elsewhere", { "books/story.json": story }, { book: "books/story.json" }],
  ["the folder that holds mods/", shelf, {}],
])("a book that is %s takes new passages and patches", (_, base, options) => {
  const { game, lines, ok } = play({ ...base, ...tweak(cellar) }, options);
  expect([lines, ok, open(game), game.view().passage.text]).toEqual([[], true, ["in", "down"], "A broken gate."]);
  take(game, "down", "on");
  expect(game.state.vars).toMatchObject({ gold: 6, luck: 2 });
});

test("a mod translates the book, and replaces and adds pictures", () => {
  const art = {
    "art/hall.png": "new",
    "art/yard.png": "",
    "patches/book.json": patch({ Id: "keep", slots$add: { yard: "art/yard.png" } }),
  };
  const { game, program, lines } = play({ ...keep, ...tweak({ ...cellar, ...art }) }, {}, "fr");
  expect([lines, game.view().passage.text]).toEqual([[], "Une porte."]);
  expect(program.manifest.images).toEqual([
    ["hall", "mods/tweak/art/hall.png"],
    ["yard", "mods/tweak/art/yard.png"],
  ]);
});

test("wildcards reach every passage or choice, before the patches that name one", () => {
  const files = {
    "patches/choice.json": patch({ Id: "gate/in", text: "In" }, { Id: "gate/*", text: "…" }),
    "patches/passage.json": patch({ Id: "*", title: "Keep" }),
  };
  const { game } = play({ ...keep, ...tweak(files) });
  expect([game.view().passage.title, game.choices().map(({ text }) => text)]).toEqual(["Keep", ["In", "…"]]);
});

test("a mistake in a patch is reported in the patch's file, and the book plays without that mod", () => {
  const { game, lines, ok } = play({
    ...keep,
    ...tweak({ "patches/choice.json": patch({ Id: "gate/in", goto: "hal" }) }),
  });
  expect(lines).toEqual([
    'mods/tweak/patches/choice.json:5:15 error unknown-passage: no passage "hal". Did you mean "hall"?',
  ]);
  expect([ok, take(game, "in").view().passage.id]).toEqual([false, "hall"]);
});

test("a patch that breaks the book from afar is the one disabled", () => {
  const cut = tweak({ "patches/scenario.json": patch({ Id: "keep", passages$remove: ["hall"] }) }, "cut");
  const { order, lines } = play({
    ...keep,
    ...cut,
    ...tweak({ "patches/passage.json": patch({ Id: "gate", title: "Gate" }) }),
  });
  expect(order).toEqual(["keep", "tweak"]);
  expect(lines).toEqual([
    expect.stringMatching(/"cut" break "keep"/),
    expect.stringMatching(/^mods\/keep\/story.json:.*no passage "hall"/),
  ]);
});

test("a book with a mistake of its own has no program", () => {
  const { program, lines } = play({ ...keep, "mods/keep/story.json": { ...story, start: "x" }, ...tweak(cellar) });
  expect([program, lines.map((line) => line.split(" ")[2])]).toEqual([
    undefined,
    ["unknown-passage:", "disabled-dependency:"],
  ]);
});

test("a patch for nothing is a warning, and two mods that replace one passage conflict", () => {
  const hall = { "p.json": entities("passage", { id: "hall", goto: "end" }) };
  const { lines } = play({
    ...keep,
    ...tweak({ ...hall, "patches/choice.json": patch({ Id: "gate/inn" }) }, "a"),
    ...tweak(hall, "b"),
  });
  expect(lines).toEqual([
    expect.stringMatching(/^mods\/b\/p.json:4:5 error mod-conflict: "a" also has the passage "hall"/),
    expect.stringMatching(/unused-patch: .*Did you mean "gate\/in"/),
  ]);
});

test("in a campaign, Scenario says which module a patch is for", () => {
  const module = (id) => ({ id, kind: "module", scenario: story });
  const campaign = {
    id: "keep",
    type: "campaign",
    ruleset: "ff-2d6",
    modules: [
      { moduleId: "one", moduleRef: "one.json" },
      { moduleId: "two", module: module("two") },
    ],
  };
  const files = {
    "patches/passage.json": patch({ Id: "gate", Scenario: "two", music: "drums" }),
    "p.json": entities("passage", { Id: "well", Scenario: "two", goto: "end" }),
  };
  const { program, lines } = play({
    "mods/keep/campaign.json": campaign,
    "mods/keep/one.json": module("one"),
    ...tweak(files),
  });
  expect(lines).toEqual([]);
  const drums = ({ book }) => JSON.stringify(book.passages.get("gate")).includes("drums");
  expect(program.modules.map((one) => [drums(one), one.book.passages.has("well")])).toEqual([
    [false, false],
    [true, true],
  ]);
});

test("a passage's values are explained", () => {
  const { set } = play({ ...keep, ...tweak(cellar) });
  expect(explain(set, "passage", "gate", "text")).toMatchObject([
    {
      value: "A broken gate.",
      mod: "tweak",
      file: "mods/tweak/patches/passage.json",
      line: 5,
      replaced: [{ value: "A gate.", mod: "keep" }],
    },
  ]);
  expect(explain(set, "choice", "hall/on").map(({ path, mod }) => `${path} ${mod}`)).toContain("conditions[0] tweak");
});

test("a patch that breaks a file outside the book's folder is disabled too", () => {
  const tree = {
    "shelf/book.json": { id: "keep", entry: "../text/story.json" },
    "text/story.json": story,
    ...tweak({ "patches/scenario.json": patch({ Id: "*", passages$remove: ["hall"] }) }),
  };
  const { order, game } = play(tree, { book: "shelf" });
  expect([order, open(game)]).toEqual([["keep"], ["in", "away"]]);
});
