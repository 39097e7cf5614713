// Slips after which a book still plays, but not as its author meant.
import { describe, expect, test } from "vitest";
import { builtinDefinition, compile, importRuleset, load, memoryFiles } from "../../src/index.ts";
import { book, codes, withChoice } from "../helpers.ts";

const said = ({ diagnostics }) => diagnostics.map(({ code, message }) => `${code}: ${message}`);
const passage = (more, rest) => book([{ id: "a", goto: "end", ...more }], rest);
const fight = (more, rest) =>
  passage({ encounter: { enemies: [{ name: "Rat", skill: 5, stamina: 2, ...more }] } }, rest);
const ruleset = (more) => importRuleset({ ...builtinDefinition("ff-2d6"), id: "mine", ...more });
const story = JSON.stringify(withChoice({}, { init: { vars: { gold: 1 } } }));
const folder = (files) => load(".", { files: memoryFiles({ "story.json": story, ...files }) });

describe("a key that nothing reads", () => {
  test.each([
    [withChoice({ unless: "gold > 1" }), "unless"],
    [withChoice({ routes: [] }), "routes"],
    [withChoice({ target: "left door" }), "target"],
    [passage({ once: true }), "once"],
    [fight({ damage: 4 }), "damage"],
  ])("is a warning (%#)", (content, key) => {
    expect(said(compile(content))).toEqual([
      `suspect-key: "${key}" does nothing here. Data of your own goes in "meta".`,
    ]);
  });

  test.each([
    [compile(passage({ description: "A pit." })), "text"],
    [compile(passage({ goto: null, ending: { type: "death" } })), "kind"],
    [compile(withChoice({}, { init: { variables: { gold: 3 } } })), "vars"],
    [compile(withChoice({}, { sheet: null, stats: { SKILL: 12 } })), "sheet"],
    [ruleset({ attributes: [...builtinDefinition("ff-2d6").attributes, { key: "FEAR", roll: "1d6" }] }), "gen"],
  ])("is given the key that was meant (%#)", (loaded, key) => {
    expect(said(loaded)).toEqual([expect.stringMatching(`^suspect-key: .* Did you mean "${key}"`)]);
  });

  test.each([
    passage({ _comment: "todo", $schema: "s", text: "A pit.", description: "Act one", meta: { mood: 1 } }),
    passage({ goto: null, ending: { kind: "death", cause: "fall", variant: "a" } }),
    fight({ hp: 4, ac: 10 }, { ruleset: "*" }),
  ])("is left alone where it is plainly meant (%#)", (content) => expect(codes(content)).toEqual([]));

  test("is listed only five times", () => {
    const passages = [..."abcdefg"].map((id) => ({ id, mood: "dark", goto: "end" }));
    const found = said(compile(book([...passages, { id: "h", once: true, goto: "end" }])));
    expect(found.slice(4)).toEqual([expect.stringMatching(/"mood".* not listed/), expect.stringContaining('"once"')]);
  });
});

describe("a value that is not what it seems", () => {
  const text = (words) => passage({ text: words }, { init: { vars: { gold: 1, золото: 1 } } });

  test.each([
    ...["{gold}", "{{ gold }}", "$gold.", "$(gold)", "$ {gold}", "{stat:SKILL}", "${gold} and {золото}"].map(text),
    passage({ goto: null, ending: { label: "Rich: ${gold}" } }),
    passage({ goto: null, ending: { kind: "Victory" } }),
    passage({ goto: null, ending: { kind: "deaht" } }),
    withChoice({ effects: [{ kind: "flag", key: "cursed", value: "false" }] }),
    withChoice({ conditions: [{ kind: "item", key: "rope", value: 0 }] }),
    passage({ check: { expression: "2d6>=7", target: 1 } }),
  ])("is a warning (%#)", (content) => expect(codes(content)).toEqual(["suspect-value"]));

  test.each(["${gold}", "$${gold}", "It costs $5.", "{sic}", "${br}gold"])("%s is not", (words) => {
    expect(codes(text(words))).toEqual([]);
  });

  test("a misspelt stat in a ruleset would read as 0", () => {
    expect(said(ruleset({ defeat: ["STAMNA <= 0"] }))).toEqual([
      'suspect-value: "STAMNA" is not on the sheet. Did you mean "STAMINA"?',
    ]);
  });

  test("so would an enemy's figure without foe:", () => {
    const choices = [{ id: "hit", text: "Hit", effects: [{ kind: "foe", key: "life", value: "-armour" }] }];
    const encounter = {
      figures: [{ key: "life" }, { key: "armour" }],
      health: "life",
      choices,
      lose: ["STAMINA <= 0"],
    };
    expect(said(ruleset({ encounter }))).toEqual([expect.stringMatching(/^ambiguous-name: .* Write foe:armour/)]);
  });
});

test("a ruleset that cannot be read is the only problem, whatever the book takes from it", () => {
  const content = fight(
    { skill: null, life: 3 },
    { ruleset: "mine", catalog: {}, triggers: [{ conditions: "pluck < 1" }] },
  );
  expect(codes(content)).toEqual(["unknown-ruleset"]);
});

describe("a book's folder", () => {
  test.each(["book.save.json", "rules.json", "._story.json"])("still opens with %s in it", (name) => {
    expect(folder({ [name]: "{}" })).toMatchObject({ ok: true, program: { id: "book" } });
  });

  test("a save is not counted among its JSON files", () => {
    expect(load(".", { files: memoryFiles({ "inn.json": story, "inn.save.json": "{}" }) }).ok).toBe(true);
  });

  test.each([
    ["russian.properties", "", ["bad-translation"]],
    ["ru.properties.txt", "", ["bad-translation"]],
    ["ru.properties", "book/passages/a/choices/go = Иди\\nвперёд", ["bad-translation"]],
    ["ru.properties", "book/passages/a/choices/go = \\u0418", ["bad-translation"]],
    ["ru.properties", "book/passages/a/choices/go = {gold} монет", ["suspect-value"]],
    ["._ru.properties", "\0\u0005", []],
    ["README.md", "", []],
  ])("locale/%s with %j gives %j", (name, lines, expected) => {
    expect(folder({ [`locale/${name}`]: lines }).diagnostics.map(({ code }) => code)).toEqual(expected);
  });
});

test.each(['{"text": "He says "stop"."}', '{"text": ""Stop," he says."}'])("speech in %s is explained", (json) => {
  expect(said(compile(json))).toEqual([expect.stringContaining('a quote inside text is written \\"')]);
});
