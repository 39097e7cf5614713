import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lint } from "../../src/analysis/lint/lint.ts";
import { nodeFiles } from "../../src/cli/node.ts";
import { compile, formatDiagnostic, load } from "../../src/index.ts";
import { add, book } from "../helpers.ts";
import { ending, flag, item, to } from "./helpers.ts";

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
