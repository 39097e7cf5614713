import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated } from "../mutate.ts";
import { base, begin, entities, load, mod, playing, script } from "./helpers.ts";

const OTHERS = { "q.json": entities("quest", { Id: "Bell" }), "scenes/town.json": { name: "town" } };

/** Each problem without its file. The script's body begins on line 4. */
const problems = (main) => load(base({ main, ...OTHERS })).lines.map((line) => line.replace(/^.*?\.scenario:/, ""));

test.each([
  ['txet "a"', '4:1 error unknown-command: no command "txet". Did you mean "text"?'],
  ["quest.add_tag tag=a", '4:1 error unknown-command: no command "quest.add_tag". Write: action quest.add_tag'],
  ["action quest.addtag", '4:8 error unknown-action: no action "quest.addtag". Did you mean "quest.add_tag"?'],
  [":menu\ngoto :Menu", '5:6 error unknown-label: no label "Menu". Did you mean "menu"?'],
  [":a\n:a", '5:1 error duplicate-id: there is already a label "a".'],
  ["switch_scene twon", '4:14 error unknown-scene: no scene "twon". Did you mean "town"?'],
  ['text "open', "4:6 error syntax: this text has no closing quote."],
  ['select ""\noption "a"', "5:1 error missing-key"],
  ['set a 1\n:x\nwhen "a = 1" -> :x', "6:9 error bad-expression"],
  [':x\nwhen "1d6 > 3" -> :x', "5:7 error dice-not-allowed"],
  [
    ":x\nwhen \"Bell.hasTga('a')\" -> :x",
    '5:7 error unknown-reference: no quest method "hasTga". Did you mean "hasTag"?',
  ],
  [':x\nwhen "rainy(1)" -> :x', "5:7 error unknown-reference"],
  ['ptext "a ${b"', "4:10 error bad-expression"],
  ['light_set [\n {"x": "left"}\n]', '5:8 error wrong-type: "x" takes a number'],
  ['light_set [{"x" 1}]', "4:17 error syntax"],
  ["check test attr=SKILL", "4:1 error unknown-rule: this game has no ruleset"],
  ["give rope 1.5", "4:11 error bad-value"],
  ["return", "4:1 error dead-end"],
  ["set x", "4:1 error missing-key"],
  ['apply {"kind": "goto", "value": "main:a"}\n:a', "4:1 error route-not-allowed"],
  ['select "?"\ntext "a"', '4:1 warning ignored-command: no "option" follows'],
  ['option "a" -> :a', '4:1 warning ignored-command: this "option" follows no "select"'],
  ['text "a" frist=x', '4:16 warning ignored-command: "text" has no "frist". Did you mean "first"?'],
  ['text "a" # why', '4:10 warning ignored-command: "#" means nothing here. A comment needs a line of its own.'],
  ['text "say "hi" now"', '4:12 warning ignored-command: write \\" for a quotation mark'],
  ["delay soon", '4:7 warning ignored-command: "seconds" takes a number'],
  ["action quest.add_tag quest_id=Bel tag=a", '4:31 warning ignored-command: no quest "Bel". Did you mean "Bell"?'],
  ["action quest.add_tag quest_id=Bell", '4:1 warning ignored-command: "tag" is missing.'],
  ["background_color mauve", "4:18 warning unknown-name"],
  ['set gold 1\nptext "${glod}"', '5:10 warning unknown-name: no script sets "glod". Did you mean "gold"?'],
  [":x\nwhen \"Bell.hasTag('a')\" -> :x", '5:7 warning unknown-name: no script adds the tag "a".'],
  ...["gold + 1", "gold*2", "gold-1", "gold - 1", "+= 1", "-= 1", "2d6", "${gold}"].map((value) => [
    `set gold ${value}`,
    `4:10 warning ignored-command: this stores the text "${value}". Use "let"`,
  ]),
  ["set gold 5 # five", '4:10 warning ignored-command: this stores the text "5 # five". A comment needs a line'],
  ['set a 1\nnotify "${a}"', '5:9 warning ignored-command: "notify" shows "${…}" as it is written.'],
  ['text "a" key=k\ntext "a" key=k\ntext "b" key=k', '6:14 warning bad-translation: "k" is already the key of "a".'],
  ["text key=lost", '4:10 warning unknown-name: no language has "lost".'],
  ['end\ntext "a"', "5:1 warning unused-script: nothing leads here"],
])("%s", (body, expected) => {
  expect(problems(script(body)).map((line) => line.slice(0, expected.length))).toEqual([expected]);
});

test("text that only looks like a calculation or a comment is stored without a word", () => {
  const values = ['"1 + 1"', "-1", "half-open", "room-2", "food/bread", "Room #2", "#ff0000", "two words"];
  expect(problems(script(values.map((value) => `set a ${value}`).join("\n")))).toEqual([]);
});

test.each([
  ["scene: start # the quay\n---", '1:14 error syntax: "#" means nothing here. A comment needs a line of its own.'],
  ["scene: start\nconditon: true\n---", '2:1 error unknown-key: no field "conditon". Did you mean "condition"?'],
  ["scene: start\npriority: high\n---", '2:11 error wrong-type: "priority" takes a number, not "high".'],
  ["scene: start\ncondition: true &&\n---", "2:19 error bad-expression"],
  ['scene: start\ntext "a"', '1:1 error syntax: "scene:" belongs to a header'],
  ["scene: start\nafter: nobody\n---", '2:8 warning unknown-name: no scenario "nobody".'],
  ["scene: twon\n---", '1:8 warning unknown-name: no scene "twon" is defined. Did you mean "town"?'],
  ['text "a"', "1:1 warning unused-script"],
  [script("check tset attr=SKILL", "ruleset: ff-2d6"), '4:7 error unknown-rule: no rule "tset". Did you mean "test"?'],
  [script("check test attr=SKIL", "ruleset: ff-2d6"), "4:17 error unknown-attribute"],
  [script(":a\ncheck test attr=SKILL sucess=:a", "ruleset: ff-2d6"), "5:30 error unknown-band"],
  [script('encounter\nenemy "Rat" skill=4', "ruleset: ff-2d6"), '5:1 error missing-key: "stamina" is missing'],
])("%j", (main, expected) => {
  expect(problems(main).map((line) => line.slice(0, expected.length))).toEqual([expected]);
});

test("a missing picture is one warning, however often it is named", () => {
  const { diagnostics, program } = load(
    base({ main: script("background a\nbackground a\nbackground b"), "backgrounds/b.png": "" }),
  );
  expect(diagnostics).toMatchObject([{ code: "missing-asset", line: 4, column: 12 }]);
  expect(program).toBeDefined();
});

test("a mistake in an inline command is located in the JSON", () => {
  const Items = [{ id: "door", actions: { onClick: { commands: ["empty", "goto :x"] } } }];
  expect(load(base({ main: script(""), "interactives/a.json": { Items } })).lines).toEqual([
    'mods/base/interactives/a.json:9:19 error unknown-label: no label "x".',
  ]);
});

test("a mod with a broken script is disabled, and does not take with it a mod that merely leads to its scene", () => {
  const inn = mod("inn", {}, { "a.scenario": script("goto :x", "", "inn") });
  const { ok, program, statuses } = load({ ...base({ main: script('text "hi"\nswitch_scene inn') }), ...inn });
  expect([ok, statuses.map(({ state }) => state)]).toEqual([false, ["loaded", "broken"]]);
  const { game } = playing(program);
  game.start();
  expect(game.choose("continue")).toMatchObject({ ok: false, message: 'there is no scene "inn".' });
});

test("an action that only C# could define is a warning and does nothing", () => {
  const tree = base({ main: script('action cook dish=stew\ntext "on"') }, { sources: ["src/*.cs"] });
  expect(
    begin(tree, { expected: ["unrun-code", "unrun-code"] })
      .go()
      .said(),
  ).toEqual(["on"]);
});

test.each([
  [
    "scenes/a.json",
    { name: "start", defaultBackground: ["a"], defaultAmbient: "b", defaultScenario: "scenarios/main" },
  ],
  ["q.json", entities("quest", { Id: "Q", Name: "n", StatusToDescription: { 0: "a" } })],
  [
    "interactives/a.json",
    {
      id: "i",
      hitArea: { type: "polygon", vertices: [{ x: 0, y: 0 }] },
      highlight: { scale: 1 },
      actions: { onClick: { scenario: "scenarios/main.scenario", commands: ["empty"] }, onHoverEnter: "empty" },
    },
  ],
])("any one wrong value in %s is played or reported", (path, content) => {
  const property = fc.property(mutated(JSON.stringify(content)), (wrong) => {
    const { program, ok } = load(base({ main: script("interactive_add i"), [path]: wrong }));
    if (program) playing(program).go().game.view();
    else expect(ok).toBe(false);
  });
  fc.assert(property, { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
});
