import { describe, expect, test } from "vitest";
import { translationKeys } from "../../src/adventure/gaps.ts";
import { compile, explainRoll, Game, load, memoryFiles } from "../../src/index.ts";
import { book, codes, play, take, withChoice } from "../helpers.ts";

const messages = (content) => compile(content).diagnostics.map(({ severity, message }) => `${severity}: ${message}`);
const gate = (condition) => withChoice({ conditions: [condition] }, { init: { items: { "iron-key": 1 } } });

describe("a slip is named with its cure", () => {
  test.each([
    ["inventory:iron-key > 0", `"-" subtracts. To name "iron-key", write inventory:'iron-key'.`],
    ["iron-key > 0", `"-" subtracts. To name "iron-key", write inventory:'iron-key'.`],
    ["item:rope > 0", "in an expression, item: is written inventory:."],
    ["var:gold > 0", "in an expression, var: is written variable:."],
    ["gold => 3", 'unexpected "=" in "gold => 3". Write >= for at least.'],
    ["not met", 'unexpected "met" in "not met". Write ! for not.'],
    ["quest:q == done", "a quest's state goes in quotes: 'done'."],
    ["'won' != quest:q", 'no quest state "won". Did you mean "done"?'],
    [{ kind: "attribute", key: "LUCK", value: 1 }, 'no kind of condition "attribute". Did you mean "attr"?'],
  ])("%j", (condition, message) => {
    expect(messages(gate(condition))).toEqual([`error: ${message}`]);
  });

  test.each(["inventory:'iron-key' > 0", "SKILL-LUCK > 0", "quest:q == 'done'"])("%s is no slip", (condition) => {
    expect(codes(gate(condition))).toEqual([]);
  });

  test.each([
    [withChoice({ if: "gold > 1" }), '"if" does nothing here. Did you mean "conditions"?'],
    [withChoice({ goto: null, target: "end" }), '"target" does nothing here. Did you mean "goto"?'],
    [book([{ id: "a", effects: [], goto: "end" }]), '"effects" does nothing here. Did you mean "onEnter"?'],
    [withChoice({}, { items: { rope: 1 } }), '"items" does nothing here. Did you mean "init"?'],
    [withChoice({}, { catalog: { vars: [] } }), '"vars" does nothing here. Did you mean "variables"?'],
  ])("a misplaced key (%#)", (content, message) => {
    expect(messages(content)).toEqual([`warning: ${message}`]);
  });
});

test("a note follows the words that it is a note of", () => {
  const note = (value) => [{ kind: "note", value }];
  const check = {
    expression: "1",
    target: 1,
    outcomes: { _default: { text: "said", effects: note("3"), goto: "end" } },
  };
  const passages = [
    { id: "a", choices: [{ id: "go", effects: note("1"), goto: "b" }] },
    { id: "b", onEnter: note("2"), check },
  ];
  const triggers = [{ conditions: ["visits:b > 0"], text: "fired", effects: note("4") }];
  const { events } = take(play(book(passages, { triggers })), "go");
  const shown = events.flatMap((event) => event.passage?.id ?? event.text ?? []);
  expect(shown).toEqual(["1", "b", "2", "fired", "4", "said", "3", "end"]);
});

test.each([
  [{ rule: "attack-round", args: { skill: 5 } }, "ff-2d6"],
  [{ semantic: "skill-test", attribute: "wits", difficulty: "hard" }, "pbta"],
  [{ rule: "ability-check", args: { ability: "STR" } }, "srd-d20"],
  [{ expression: "2d6 + variable:bonus", target: 7 }, "ff-2d6"],
])("the keys to translate cover every word of the roll %j", (check, ruleset) => {
  const story = { "book.json": JSON.stringify(withChoice({ check }, { ruleset })) };
  const { translation, program } = load("book.json", { files: memoryFiles(story) });
  const lines = translationKeys(translation, program.ruleset, "book.json").map(({ key }) => `${key} = 語`);
  const files = memoryFiles({ ...story, "locale/ja.properties": lines.join("\n") });
  const game = new Game(load("book.json", { files }).program, { language: "ja" });
  game.start();
  const { roll } = take(game, "go").events.find(({ type }) => type === "roll");
  expect(explainRoll(roll)).toContain("語");
  expect(explainRoll(roll)).not.toMatch(/[a-z]{3}|dc/i);
});
