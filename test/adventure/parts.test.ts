import { describe, expect, test } from "vitest";
import { builtinDefinition, compile, Game, load, memoryFiles } from "../../src/index.ts";
import { book, codes, play, programOf, take, withChoice } from "../helpers.ts";

const moduleOf = (id, more = {}) => ({
  id,
  scenario: book([{ id: "a", choices: [{ id: "go", goto: "end" }] }]),
  ...more,
});
const campaign = (modules, more = {}) => ({ id: "war", type: "campaign", modules, ...more });

test("an empty object beside a reference, or for no character, is a blank", () => {
  const files = memoryFiles({ "m.json": JSON.stringify(moduleOf("m")) });
  const oneOff = { id: "o", type: "oneoff", module: {}, moduleRef: "m.json", character: {}, characterRef: "" };
  expect(open(oneOff, files)).toEqual(["m", undefined]);
  expect(open({ ...oneOff, character: { id: "c", tier: "", companion: {} } }, files)).toEqual(["m", "sheet"]);
  expect(codes({ ...oneOff, moduleRef: "" })).toEqual(["missing-key"]);
});

function open(content, files) {
  const { modules, character } = programOf(content, { files });
  return [modules[0].id, character?.tier];
}

test("a companion's own sheet replaces only the numbers that it gives", () => {
  const derive = { attributes: { SKILL: { const: 3 }, STAMINA: { const: 5 } }, resources: { STAMINA: { const: 5 } } };
  const companion = { ref: "c", interchange: {}, derive };
  const character = { id: "c", sheet: { attributes: { STAMINA: 7 } }, companion };
  const game = play({ id: "o", module: moduleOf("m"), character });
  expect(game.stateData().attributes).toMatchObject({ SKILL: 3, STAMINA: 7 });
});

test("a campaign begun with the host's sheet plays the same once resumed", () => {
  const roster = ["one", "two"].map((slot) => ({ slot, character: { id: slot, sheet: { SKILL: 7 } } }));
  const stages = roster.map(({ slot }) => ({ module: moduleOf(slot), protagonist: slot }));
  const game = play(campaign(stages, { roster }), { sheet: { SKILL: 12 } });
  expect(game.state.attributes.SKILL).toBe(12);
  const resumed = new Game(game.program);
  resumed.load(take(game, "go").save());
  for (const each of [game, resumed]) each.start();
  expect([game.state.attributes.SKILL, game.hash()]).toEqual([7, resumed.hash()]);
});

describe("the module that follows", () => {
  const pair = (stage, more) => campaign([{ module: moduleOf("m", more), ...stage }, { module: moduleOf("next") }]);
  const branch = { exit: { endings: { death: { goto: "next" } } } };
  const played = (content) => take(play(content), "go").campaign;

  test("is the next in order after a blank, and none after false", () => {
    const [blank, ended] = ["", false].map((onComplete) => ({ next: { onComplete, onFail: "" } }));
    expect([codes(pair(blank)), played(pair(blank)).progress.currentModule]).toEqual([[], "next"]);
    expect([codes(pair(ended, branch)), played(pair(ended, branch)).status]).toEqual([[], "complete"]);
    expect(codes(pair(ended))).toEqual(["unreachable-module"]);
  });

  test.each([
    [{ next: { onComplete: "" } }, "bad-value", "next.onComplete"],
    [{ next: { onComplete: " " } }, "unknown-module", "next.onComplete"],
    [{ next: { onComplete: "nxet" } }, "unknown-module", "next.onComplete"],
    [{ next: { onComplete: true } }, "wrong-type", "next.onComplete"],
    [{ next: { oncomplete: "next" } }, "unknown-key", "next.oncomplete"],
    [{ next: "next" }, "wrong-type", "next"],
    [{ nxet: { onComplete: false } }, "unknown-key", "nxet"],
    [{ onComplete: false }, "unknown-key", "onComplete"],
    [{ on_fail: "next" }, "unknown-key", "on_fail"],
  ])("cannot be given as %j", (stage, code, path) => {
    expect(compile(pair(stage, branch)).diagnostics).toMatchObject([
      { severity: "error", code, path: `modules[0].${path}` },
    ]);
  });
});

test.each([{ requires: ["x > 0"] }, { onEntry: [] }, { entry: { conditions: ["x > 0"] } }, { exit: { goto: "m" } }])(
  "%j does nothing in a module, and is reported",
  (more) => expect(codes(campaign([{ module: moduleOf("m", more) }]))).toEqual(["suspect-key"]),
);

test("a one-off that names itself as its module is a diagnostic", () => {
  const files = memoryFiles({ "o.json": '{"id": "o", "moduleRef": "o.json"}' });
  expect(load("o.json", { files })).toMatchObject({
    ok: false,
    diagnostics: expect.arrayContaining([expect.objectContaining({ line: 1 })]),
  });
});

test("a copy of a built-in ruleset is reported until the book names its file", () => {
  const copy = JSON.stringify({ ...builtinDefinition("pbta"), name: "Mine" });
  const read = (ruleset) => {
    const files = memoryFiles({ "b.json": JSON.stringify(withChoice({}, { ruleset })), "rulesets/pbta.json": copy });
    const { program, diagnostics } = load("b.json", { files });
    return [program.ruleset.name, diagnostics.map(({ message }) => message)];
  };
  expect(read("pbta")).toEqual(["Moves and consequences", [expect.stringContaining('"rulesets/pbta.json"')]]);
  expect(read("rulesets/pbta.json")).toEqual(["Mine", []]);
});

test("a cover's words are the manifest's or else the book's own, in the player's language", () => {
  const cover = (manifest, language) => {
    const files = memoryFiles({
      "book.json": JSON.stringify({ entry: "s.json", ...manifest }),
      "s.json": JSON.stringify(withChoice({}, { meta: { author: "Ann", description: "A tale." } })),
      "locale/fr.properties": "book/blurb = Un conte.",
    });
    const { program } = load("book.json", { files });
    return [program.author, new Game(program, { language }).blurb];
  };
  expect(cover({ blurb: "" })).toEqual(["Ann", "A tale."]);
  expect(cover({ author: "Bo", blurb: "A yarn." })).toEqual(["Bo", "A yarn."]);
  expect(cover({}, "fr")).toEqual(["Ann", "Un conte."]);
});

test("in a file with comments, an object where a word belongs is a diagnostic", () => {
  const commented = (content) => `// A comment\n${JSON.stringify(content)}`;
  const odd = { a: 1 };
  const passage = { id: "a", event: "luck_test", choices: [{ id: odd }], check: { dice: odd, target: 1 } };
  expect(codes(commented(book([passage], { catalog: { items: [{ id: odd }] } })))).toContain("wrong-type");
  const derive = { attributes: { SKILL: { terms: [{ path: "odd", map: { x: 1 } }] } } };
  const character = { id: "c", companion: { ref: odd, interchange: { odd }, derive } };
  expect(codes(commented(character))).toContain("wrong-type");
});

test("a campaign's modules have titles to translate", () => {
  const files = memoryFiles({
    "war.json": JSON.stringify(
      campaign([{ module: moduleOf("m", { name: "Dawn" }) }, { module: moduleOf("n", { name: "Dusk" }) }]),
    ),
    "locale/fr.properties": "m/title = Aube",
  });
  expect(new Game(load("war.json", { files }).program, { language: "fr" }).moduleTitles).toEqual({
    m: "Aube",
    n: "Dusk",
  });
});
