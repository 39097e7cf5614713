import { expect, test } from "vitest";
import { builtinDefinition, compile, Game, importRuleset, load, memoryFiles } from "../../src/index.ts";
import { book, codes, open, play, programOf, take, withChoice } from "../helpers.ts";

const go = { id: "go", text: "Go", goto: "end" };
const messages = (content) => compile(content).diagnostics.map(({ message }) => message);

function folder(files) {
  const texts = Object.entries(files).map(([name, content]) => [
    `b/${name}`,
    typeof content === "string" ? content : JSON.stringify(content),
  ]);
  const { program, diagnostics } = load("b", { files: memoryFiles(Object.fromEntries(texts)) });
  expect(diagnostics).toEqual([]);
  return program;
}

test("a passage with every key left blank plays as one without them", () => {
  const effects = [{ kind: "goto", key: "", op: null, value: "end" }];
  const choices = [{ id: "go", text: "Go", check: {}, goto: "", effects }];
  const content = book([{ id: "a", check: {}, encounter: {}, ending: {}, event: "", goto: "", choices }]);
  expect(codes(content)).toEqual([]);
  expect(take(play(content), "go").ending.id).toBe("end");
});

test("a blank check does not clash with an event, nor count as a way on", () => {
  const choices = ["_onlucky", "_onunlucky"].map((id) => ({ id, goto: "end" }));
  expect(play(book([{ id: "a", event: "luck_test", check: {}, encounter: {}, choices }])).status).toBe("ended");
  expect(codes(book([{ id: "a", check: {} }]))).toEqual(["dead-end"]);
});

test.each([{}, { id: "", kind: "" }])("the ending %j takes its defaults where nothing else follows", (ending) => {
  expect(play(book([{ id: "a", ending }])).ending).toEqual({ id: "a", kind: "end" });
});

test("a null outcome and blank dice fall back", () => {
  const check = { rule: "test-luck", args: { dice: "" }, outcomes: { success: null, _default: { goto: "end" } } };
  const game = play(book([{ id: "a", check }]), { rolls: [1, 2] });
  expect([game.status, game.stateData().last_check.dice]).toEqual(["ended", "2d6"]);
});

test("a blank op or cmp is an error, and a wrong cmp is answered with all of them", () => {
  expect(codes(withChoice({ effects: [{ kind: "var", key: "x", op: "", value: 1 }] }))).toEqual(["unknown-op"]);
  for (const cmp of ["", "="]) {
    expect(messages(withChoice({ conditions: [{ kind: "var", key: "x", cmp, value: 1 }] }))).toEqual([
      `no cmp "${cmp}". Known: ">=", "<=", "==", "!=", ">", "<".`,
    ]);
  }
});

function edited(change) {
  const definition = structuredClone(builtinDefinition("ff-2d6"));
  change(definition, definition.resolutionRules[1]);
  return importRuleset(definition);
}

test("a ruleset's blanks take their defaults", () => {
  const { ruleset, diagnostics } = edited((definition, rule) => {
    Object.assign(definition.resources[1], { from: "", label: "" });
    rule.dice = "";
    rule.bands[0].label = "";
    rule.operands.push({ type: "const", ref: "", role: "", transform: "", value: 1 });
  });
  expect(diagnostics).toEqual([]);
  const game = play(book([{ id: "a", check: { rule: "test-luck" }, goto: "end" }]), { ruleset, rolls: [1, 2] });
  expect(game.stateData().last_check).toMatchObject({ dice: "2d6", total: 4, band_label: "success" });
  expect(game.view().sheet.stats.at(-1).label).toBe("provisions");
});

test.each([
  [
    "blank dice with no default",
    "missing-key",
    (definition, rule) => {
      rule.dice = "";
      definition.dice = {};
    },
  ],
  ["a blank ref", "bad-value", (_, rule) => (rule.operands[0].ref = "")],
  ["a crit on a face that the die lacks", "bad-value", (_, rule) => (rule.crit.highValue = 12)],
])("a rule with %s is refused", (_, code, change) => {
  expect(edited(change).diagnostics.map((found) => found.code)).toEqual([code]);
});

test("an outcome without its event is reported and not offered", () => {
  const content = book([
    {
      id: "a",
      choices: [
        { id: "_onlucky", goto: "end" },
        { ...go, id: "_onward" },
      ],
    },
  ]);
  expect(codes(content)).toEqual(["unused-event"]);
  expect(open(play(content))).toEqual(["_onward"]);
});

test.each([
  withChoice({}, { init: { gold: 3 } }),
  withChoice({}, { sheet: { attributes: { LUCK: 7 }, SKILL: 9 } }),
  withChoice({ check: { rule: "test-luck" }, outcomes: { success: { goto: "end" } } }),
])("a value one level too high is not dropped in silence (%#)", (content) => {
  expect(codes(content)).toEqual(["suspect-key"]);
});

test("a blank title gives way to the name, and a blank name to the id", () => {
  expect(programOf(withChoice({}, { name: "" })).name).toBe("book");
  const files = { "book.json": { id: "", title: "", entry: "s.json" }, "s.json": withChoice({}, { name: "Inn" }) };
  expect(folder(files).name).toBe("Inn");
});

test("the title is translated, in previews too", () => {
  const program = folder({
    "book.json": { title: "The Inn", entry: "s.json" },
    "s.json": withChoice({}),
    "locale/fr.properties": "book/title = L’Auberge",
  });
  const game = new Game(program);
  expect(game.title).toBe("The Inn");
  game.setLanguage("fr");
  expect([game.title, game.save().preview.book]).toEqual(["L’Auberge", "L’Auberge"]);
});

test("a portable book plays under the ruleset of its book.json", () => {
  const files = { "book.json": { ruleset: "pbta", entry: "s.json" }, "s.json": withChoice({}, { ruleset: "*" }) };
  expect(folder(files).ruleset.id).toBe("pbta");
});
