import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lint } from "../../src/analysis/lint/lint.ts";
import { nodeFiles } from "../../src/cli/node.ts";
import { compile, formatDiagnostic, load } from "../../src/index.ts";
import { add, book, hurt, play, take } from "../helpers.ts";
import { ending, flag, item, roll, to } from "./helpers.ts";

const found = (content) => lint((options) => compile(content, { ...options, file: "story.json" })).diagnostics;
const room = (...choices) => book([{ id: "a", choices: [...choices, to("end")] }]);
const choice = (id, more) => to("end", { id, ...more });
const module = (id, scenario) => ({ module: { id, kind: "module", scenario } });
const GOLD = { conditions: ["gold >= 10"] };

describe("each slip gives one warning, where it was written", () => {
  test.each([
    [
      "unreachable-passage",
      "passages[1].id",
      'nothing leads to "attic"',
      book([
        { id: "a", goto: "end" },
        { id: "attic", goto: "end" },
      ]),
    ],
    [
      "closed-gate",
      "passages[0].choices[0].conditions",
      '"key" can only be 0',
      book([
        { id: "a", choices: [to("vault", { conditions: [{ kind: "item", key: "key" }] }), to("end")] },
        { id: "vault", onEnter: [item("key")], goto: "end" },
      ]),
    ],
    [
      "closed-gate",
      "passages[0].choices[1].conditions",
      '"gold" is never below 0 or above 6',
      room(to("a", { once: true, effects: [add("gold", "1d6")] }), choice("buy", GOLD)),
    ],
    [
      "closed-gate",
      "passages[0].choices[0].conditions",
      '"SKILL" is never below 1 or above 12',
      room(choice("boast", { conditions: ["SKILL > 12"] })),
    ],
    [
      "closed-gate",
      "passages[0].choices[1].conditions",
      'can only be false or "calm"',
      room(
        to("a", { effects: [flag("mood", "calm")] }),
        choice("shout", { conditions: [{ kind: "flag", key: "mood", value: "angry" }] }),
      ),
    ],
    [
      "closed-gate",
      "triggers[0].conditions",
      "this trigger",
      { ...room(), init: { vars: { gold: 1 } }, triggers: [{ ...GOLD, goto: "end" }] },
    ],
    [
      "never-set",
      "passages[0].choices[1].cost.key",
      'Did you mean "lantern"?',
      room(to("a", { effects: [item("lantern")] }), choice("light", { cost: { kind: "item", key: "lantren" } })),
    ],
    [
      "never-read",
      "passages[0].choices[0].effects[0].key",
      'the flag "met"',
      room(choice("greet", { effects: [flag("met")] })),
    ],
    [
      "shadowed-stat",
      "passages[0].choices[0].effects[0].key",
      '"kind": "resource"',
      room(choice("fall", { effects: [add("STAMINA", -2)] })),
    ],
    [
      "shadowed-stat",
      "passages[0].choices[0].effects[0].key",
      'the item "provisions"',
      room(choice("pack", { effects: [{ kind: "item", key: "provisions" }] })),
    ],
    [
      "unguarded-consume",
      "passages[0].choices[1]",
      'consumes "key"',
      room(to("a", { effects: [item("key")] }), choice("unlock", { effects: [item("key", "consume")] })),
    ],
    ["idle-choice", "passages[0].choices[0]", "does nothing", room({ id: "wait", text: "Wait" })],
    ["idle-choice", "passages[0].choices[0]", 'no "text"', room({ id: "go", goto: "end" })],
    ["never-used", "passages[0].choices[0].locked", "never locked", room(choice("go", { locked: "No." }))],
    ["never-used", "passages[0].goto", '"end" always is', book([{ id: "a", choices: [to("end")], goto: "end" }])],
    [
      "never-used",
      "passages[1].choices",
      "the story ends",
      book([
        { id: "a", choices: [to("b"), to("end")] },
        { ...ending("b"), choices: [to("a")] },
      ]),
    ],
    [
      "fails-under-ruleset",
      "passages[0].choices[0].effects[0].key",
      "under srd-d20",
      {
        ...room(choice("fall", { effects: [{ kind: "resource", key: "STAMINA", value: -1 }] })),
        ruleset: "*",
        sheet: null,
      },
    ],
  ])("%s at %s: %s", (code, path, words, content) => {
    expect(found(content)).toMatchObject([
      { severity: "warning", code, path, message: expect.stringContaining(words) },
    ]);
  });

  test("in a file, at its line and column", () => {
    const text =
      '{"id": "b", "start": "a", "passages": [\r\n  {"id": "a", "ending": {}},\r\n  // Lost.\r\n  {"id": "b", "goto": "a"},\r\n]}';
    expect(found(text).map(formatDiagnostic)).toEqual([
      'story.json:4:10 warning unreachable-passage: nothing leads to "b".',
    ]);
  });

  test("a variable that is not carried from one module to the next", () => {
    const modules = [
      module("one", room(choice("dig", { effects: [add("gold", 10)] }))),
      module("two", room(choice("buy", GOLD))),
    ];
    expect(found({ id: "c", modules })).toMatchObject([
      { code: "never-read", path: expect.stringMatching(/^modules\[0\]/) },
      {
        code: "never-set",
        path: expect.stringMatching(/^modules\[1\]/),
        message: expect.stringContaining("are carried"),
      },
    ]);
  });
});

describe("what makes a book impossible to win", () => {
  const codesAt = (content) => found(content).map(({ code, path }) => `${code} ${path}`);
  const maze = [
    { id: "a", choices: [to("x"), to("end")] },
    { id: "x", choices: [to("y")] },
  ];
  const trapped = (y, more) => book([...maze, { id: "y", choices: [to("x")], ...y }], more);

  test("an ending behind a gate that never opens", () => {
    const content = book([{ id: "a", choices: [to("end", GOLD), to("lost")] }, ending("lost", "death")]);
    expect(codesAt(content)).toEqual([
      "never-set passages[0].choices[0].conditions[0]",
      "unreachable-passage passages[2].id",
    ]);
  });

  test.each([
    ['nothing leads out of "x", "y".', trapped()],
    ['nothing leads out of "x", "y".', trapped({}, { triggers: [{ conditions: ["LUCK <= 0"], goto: "end" }] })],
    [
      'play goes round "x", "y" for ever, without the player.',
      book([maze[0], { id: "x", check: roll("1d6", 4, { goto: "x" }, { goto: "y" }) }, { id: "y", goto: "x" }]),
    ],
  ])("a loop: %s", (message, content) => {
    expect(found(content)).toMatchObject([{ code: "no-way-out", path: "passages[1].id", message }]);
  });

  test.each([
    ["wears the hero down", trapped({ onEnter: [hurt(1)] })],
    ["a trigger ends", trapped({ onEnter: [add("n")] }, { triggers: [{ conditions: ["n > 5"], goto: "end" }] })],
    [
      "a trigger's call ends, once play waits there",
      book(
        [
          { id: "a", choices: [to("x", { effects: [flag("jailed")] })] },
          { id: "x", choices: [to("x")] },
        ],
        {
          triggers: [{ conditions: ["jailed"], call: "end" }],
        },
      ),
    ],
    [
      "an item's action ends",
      trapped({}, { init: { items: { wand: 1 } }, catalog: { items: [{ id: "wand", actions: [to("end")] }] } }),
    ],
    [
      "returns",
      book([
        { id: "a", call: "x", goto: "end" },
        maze[1],
        { id: "y", choices: [to("x"), { id: "back", text: "Back", return: true }] },
      ]),
    ],
    ["is all of a book without endings", { id: "b", start: "x", passages: [{ id: "x", choices: [to("x")] }] }],
  ])("but not a loop that %s", (_, content) => expect(codesAt(content)).toEqual([]));

  test("a module that requires what only it can bring about", () => {
    const two = module("two", room(choice("light", { effects: [add("world.lit")] })));
    two.module.entry = { requires: ["world.lit >= 1"] };
    expect(found({ id: "c", modules: [module("one", room()), two] })).toMatchObject([
      {
        code: "closed-gate",
        path: "modules[1].module.entry.requires",
        message: expect.stringContaining('module "two"'),
      },
    ]);
  });

  test("an item that no hero is there to carry", () => {
    const modules = [
      module("one", room(choice("take", { effects: [item("seal")] }))),
      module("two", room(choice("show", { conditions: [{ kind: "item", key: "seal" }] }))),
    ];
    expect(found({ id: "c", modules })).toMatchObject([
      { code: "never-set", message: expect.stringContaining('"roster"') },
    ]);
    expect(found({ id: "c", modules, roster: [{ slot: "hero", character: { id: "hero" } }] })).toEqual([]);
  });
});

describe("a trigger for a wound", () => {
  const REST = { id: "rest", choices: [to("end")] };
  const LOW = { conditions: ["STAMINA <= 4"], goto: "rest" };
  const CALL = { conditions: ["STAMINA <= 4"], call: "rest" };
  const falling = (effects, ...triggers) => book([room(choice("fall", { effects })).passages[0], REST], { triggers });
  const fighting = (trigger, more = {}, figures = { skill: 9, stamina: 9 }, outcomes = {}) =>
    book(
      [
        { id: "a", encounter: { enemies: [{ name: "Rat", ...figures }], outcomes }, goto: "end" },
        { id: "rest", choices: [{ id: "up", text: "Up", ...(trigger.call ? { return: true } : { goto: "end" }) }] },
      ],
      { triggers: [trigger], ...more },
    );
  const stamina = (op, value) => ({ kind: "attr", key: "STAMINA", op, value });
  const REVIVE = { conditions: ["STAMINA <= 0"], effects: [stamina("set", 1)] };
  const warnings = (content) => found(content).filter(({ code }) => code === "cheats-defeat");

  test("does save a hero who is killed outright, and the advice puts that right", () => {
    const content = falling([hurt(20)], LOW);
    expect(take(play(content), "fall").state.passage).toBe("rest");
    const [{ path, message }] = warnings(content);
    expect(path).toBe("triggers[0].conditions");
    const advised = falling([hurt(20)], { ...LOW, conditions: [...LOW.conditions, /"(.*)"/.exec(message)[1]] });
    expect([take(play(advised), "fall").ending.id, warnings(advised)]).toEqual(["defeat", []]);
  });

  test.each([
    ["one blow spans the gap", falling([hurt(5)], LOW), "STAMINA > 0"],
    ["two effects of one list do", falling([hurt(3), hurt(2)], LOW), "STAMINA > 0"],
    ["dice may", falling([{ kind: "attr", key: "STAMINA", value: "-1d6" }], LOW), "STAMINA > 0"],
    ["the number is set to 0", falling([{ kind: "attr", key: "STAMINA", op: "set", value: 0 }], LOW), "STAMINA > 0"],
    [
      "a blow meets its other condition",
      falling([flag("wet"), hurt(1)], { ...LOW, conditions: ["STAMINA <= 4 && wet"] }),
      "STAMINA > 0",
    ],
    ["a variable may", falling([add("n", 9), stamina("add", "0 - n")], LOW), "STAMINA > 0"],
    ["a blow takes the maximum", falling([stamina("add", "0 - max:STAMINA")], LOW), "STAMINA > 0"],
    ["the hero is revived only once", falling([hurt(9)], { ...REVIVE, once: true }, LOW), "STAMINA > 0"],
    ["a call waits for a fight to end", fighting(CALL), "STAMINA > 0"],
    ["a round of a fight spans the gap", fighting({ ...LOW, conditions: ["STAMINA <= 1"] }), "STAMINA > 0"],
    [
      "an enemy's damage does",
      fighting({ ...LOW, conditions: ["HP <= 3"] }, { ruleset: "srd-d20" }, { hp: 9, damage: "1d4" }),
      "HP > 0",
    ],
    [
      "harm counts upwards",
      fighting({ ...LOW, conditions: ["harm >= 5"] }, { ruleset: "pbta" }, { health: 5, harm: 2 }),
      "harm < 6",
    ],
  ])("is warned of when %s", (_, content, advice) => {
    expect(warnings(content)).toMatchObject([{ message: expect.stringContaining(advice) }]);
  });

  test.each([
    ["every blow is too small", falling([hurt(4)], LOW)],
    ["the hero is healed in full", falling([stamina("set", "max:STAMINA")], LOW)],
    ["the hero is healed by a variable", falling([add("herbs", 2), stamina("add", "herbs")], LOW)],
    ["an earlier one revives the hero", falling([hurt(9)], REVIVE, LOW)],
    ["it always breaks off a fight in time", fighting(LOW)],
    [
      "the enemy's damage is too small",
      fighting({ ...LOW, conditions: ["HP <= 4"] }, { ruleset: "srd-d20" }, { hp: 9, damage: "1d4" }),
    ],
    ["the fight has its own way of being lost", fighting(CALL, {}, undefined, { lose: { goto: "end" } })],
    ["it has no route", falling([hurt(9)], { conditions: LOW.conditions, text: "Ouch." })],
    ["it is the book's answer to defeat", falling([hurt(9)], { ...LOW, conditions: ["STAMINA <= 0"] })],
    ["an earlier one ends the story", falling([hurt(9)], { conditions: ["STAMINA <= 0"], goto: "end" }, LOW)],
    ["it watches another number", falling([hurt(9)], { ...LOW, conditions: ["LUCK <= 4"] })],
  ])("is let be when %s", (_, content) => {
    expect(found(content).filter(({ code, severity }) => code === "cheats-defeat" || severity === "error")).toEqual([]);
  });
});

describe("a sound book raises none", () => {
  const WORLD = { conditions: ["variable:world.gold >= 10"] };
  test.each([
    [
      "gold that can be earned again and again",
      room({ id: "dig", text: "Dig", effects: [add("gold")] }, choice("buy", GOLD)),
    ],
    [
      "gold from a subroutine that is called twice",
      book([
        { id: "a", call: "dig", goto: "b" },
        { id: "b", call: "dig", choices: [choice("buy", GOLD), to("end")] },
        { id: "dig", onEnter: [add("gold", 5)], return: true },
      ]),
    ],
    [
      "a flag that only text reads",
      book([{ id: "a", onEnter: [flag("wet")], text: [{ text: "Drip.", conditions: ["wet"] }], goto: "end" }]),
    ],
    [
      "what only another ruleset's partial success leads to",
      book(
        [
          {
            id: "a",
            check: {
              semantic: "skill-test",
              attribute: "wits",
              outcomes: { partial: { effects: [flag("hurt")], goto: "b" }, _default: { goto: "end" } },
            },
          },
          { id: "b", choices: [choice("limp", { conditions: ["hurt", "stat:might > 24"] })] },
        ],
        { ruleset: "*" },
      ),
    ],
    ["a trophy, which the sheet shows", room(choice("take", { effects: [item("crown")] }))],
    [
      "a passage that only a trigger leads to",
      book([{ id: "a", goto: "end" }, ending("dead")], { triggers: [{ conditions: ["STAMINA <= 0"], goto: "dead" }] }),
    ],
    [
      "a module that reads what a campaign will bring",
      module("m", room(choice("buy", WORLD), choice("open", { cost: { kind: "item", key: "key" } }))).module,
    ],
    [
      "a campaign that carries it",
      {
        id: "c",
        modules: [
          module("one", room(choice("dig", { effects: [add("world.gold", 10)] }))),
          module("two", room(choice("buy", WORLD))),
        ],
      },
    ],
  ])("%s", (_, content) => expect(found(content).map(formatDiagnostic)).toEqual([]));

  const samples = ["scenarios", "modules", "adventures", "campaigns"].flatMap((folder) =>
    readdirSync(`data/${folder}`).flatMap((name) => (name.endsWith(".json") ? `data/${folder}/${name}` : [])),
  );
  test.each([...samples, "data/books/sample", "data/templates/book"])("%s", (path) => {
    expect(lint((options) => load(path, { ...options, files: nodeFiles })).diagnostics.map(formatDiagnostic)).toEqual(
      [],
    );
  });
});
