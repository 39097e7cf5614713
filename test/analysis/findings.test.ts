import { describe, expect, test } from "vitest";
import { findingsOf } from "../../src/analysis/wording.ts";
import { add, book, hurt } from "../helpers.ts";
import { item, LOST, roll, rolling, solved, to } from "./helpers.ts";

describe("soft locks", () => {
  const hall = { id: "hall", choices: [to("door", { id: "take", effects: [item("key")] }), to("corridor")] };
  const door = { id: "door", choices: [to("end", { cost: { kind: "item", key: "key" } })] };

  test("a door without its key, though there is still something to eat", () => {
    const { softLocks, endings } = solved(book([hall, { id: "corridor", choices: [to("door")] }, door]));
    expect(softLocks).toMatchObject([
      { kind: "stuck", passage: "door", choices: ["corridor", "door"], lastChance: { passage: "hall" } },
    ]);
    expect(endings.end).toMatchObject({ random: 0.5, best: 1 });
  });

  test("a loop behind one roll in 216", () => {
    const start = { id: "a", check: roll("3d6", 18, { goto: "x" }, { goto: "end" }) };
    const { softLocks } = solved(book([start, { id: "x", choices: [to("y")] }, { id: "y", choices: [to("x")] }]));
    expect(softLocks).toMatchObject([{ kind: "loop", passages: ["x", "y"], rolls: [6, 6, 6] }]);
  });

  test("a place that an action opens again is none", () => {
    const { softLocks, endings } = solved(
      book([{ id: "a", onEnter: [hurt(4)], choices: [to("end", { conditions: ["STAMINA >= 20"] })] }]),
    );
    expect(softLocks).toEqual([]);
    expect(endings.end).toMatchObject({ random: 0, best: 1 });
  });

  test("without endings, only a state with no choice is one", () => {
    const passages = [
      { id: "a", choices: [to("a"), to("b")] },
      { id: "b", choices: [to("a", { once: true })] },
    ];
    expect(solved({ id: "b", start: "a", passages }).softLocks).toMatchObject([
      { passage: "b", choices: ["b", "a", "b"] },
    ]);
    expect(solved({ id: "b", start: "a", passages: [{ id: "a", choices: [to("a")] }] }).softLocks).toEqual([]);
  });

  test("a campaign whose next module will not start", () => {
    const first = book([{ id: "a", choices: [to("end"), to("end", { id: "open", effects: [add("world.open")] })] }]);
    const second = {
      id: "two",
      entry: { requires: ["variable:world.open >= 1"] },
      scenario: book([{ id: "a", goto: "end" }]),
    };
    const { softLocks } = solved({
      id: "c",
      modules: [{ module: { id: "one", scenario: first } }, { module: second }],
    });
    expect(softLocks).toMatchObject([{ kind: "blocked", module: "one", choices: ["end"] }]);
  });

  test("a choice that the engine refuses is a fault, even for the sake of text alone", () => {
    const { faults, softLocks } = solved(
      book([
        { id: "a", choices: [to("b", { effects: [add("n", 0.5)] }), to("spin"), to("end")] },
        { id: "b", choices: [to("c")] },
        { id: "c", text: "${n + 1}", goto: "end" },
        { id: "spin", goto: "spin" },
      ]),
    );
    expect(faults.map(({ code, choices }) => [code, choices]).sort()).toEqual([
      ["endless-loop", ["spin"]],
      ["not-whole", ["b", "c"]],
    ]);
    expect(softLocks).toMatchObject([{ kind: "refused", passage: "b" }]);
  });
});

describe("findings say what to change", () => {
  const words = (content) => findingsOf(solved(content)).map((finding) => finding.words);

  test("two keys, of which a hero can have only one", () => {
    const fork = { id: "fork", choices: ["sun", "moon"].map((id) => to("door", { id, effects: [item(id)] })) };
    const door = { id: "door", choices: [to("hall", { text: "Open", conditions: ["sun + moon == 2"] }), to("lost")] };
    expect(words(book([fork, door, { id: "hall", goto: "end" }, LOST]))).toEqual([
      'The ending end cannot be reached. Play comes to door, but never on to hall by the choice "Open".',
    ]);
  });

  test("a theft that only some rolls make too large", () => {
    const inn = { id: "inn", choices: [to("lane", { effects: [add("gold", "-1d6")] })] };
    const ferry = { id: "ferry", choices: [to("end", { id: "pay", conditions: ["gold >= 1"] }), to("lane")] };
    expect(words(book([inn, { id: "lane", choices: [to("ferry")] }, ferry], { init: { vars: { gold: 6 } } }))).toEqual([
      "Soft lock at lane: play goes round with no way out. It is shut in ferry, lane. What stays closed: pay. It could still have ended from inn.",
    ]);
  });

  test("a wound that a campaign carries into its next module", () => {
    const one = book([{ id: "a", onEnter: [hurt(19)], goto: "end" }]);
    const two = book([{ id: "b", onEnter: [hurt(1)], goto: "end" }]);
    const modules = Object.entries({ one, two }).map(([id, scenario]) => ({ module: { id, scenario } }));
    expect(words({ id: "c", modules, roster: [{ slot: "hero", character: { id: "hero" } }] })).toEqual([
      "The ending end cannot be reached. Play comes to two/b, but never on to end.",
    ]);
    expect(words({ id: "c", modules })).toEqual([]);
  });
});

describe("a number that decides nothing can still overflow", () => {
  const HALF = 2 ** 52;
  const set = (key, value) => ({ kind: "var", key, op: "set", value });
  const looping = (effects, more) => book([{ id: "a", choices: [{ id: "bet", effects }, to("end")] }], more);
  const twice = (first, second, more) =>
    book([
      { id: "a", choices: [to("b", { effects: [first] })] },
      { id: "b", choices: [to("c", { effects: [second] }), to("end")] },
      { id: "c", goto: "end", ...more },
    ]);

  test.each([
    ["a score that doubles", looping([add("n", "variable:n")], { init: { vars: { n: 1 } } }), 53],
    ["two that feed each other", looping([add("n", "variable:m + 1"), add("m", "variable:n")]), 39],
    ["a large prize", twice(add("n", HALF), add("n", HALF)), 2],
    ["a large debt", twice(add("n", -HALF), add("n", -HALF)), 2],
    ["a large start", looping([add("n")], { init: { vars: { n: 2 * HALF - 3 } } }), 3],
    ["a large sheet", looping([add("n", "AC")], { ruleset: "srd-d20", sheet: { AC: HALF } }), 2],
    [
      "a counter that is only compared",
      twice(add("n", HALF), add("n", HALF), { routes: [{ conditions: ["n > 3"], goto: "end" }] }),
      2,
    ],
    ["a sum in text", twice(set("n", HALF), set("m", HALF), { text: "${n + m}" }), 2],
    ["a sum in a flag", twice(set("n", HALF), { kind: "flag", key: "rich", expression: "n + n > 0" }), 2],
  ])("%s", (_, content, choices) => {
    const { complete, faults } = solved(content);
    expect([complete, faults.map((fault) => [fault.code, fault.choices.length])]).toEqual([
      true,
      [["overflow", choices]],
    ]);
  });

  test("one that a campaign carries", () => {
    const prize = book([{ id: "a", choices: [to("end", { effects: [add("world.n", HALF)] })] }]);
    const modules = ["one", "two"].map((id) => ({ module: { id, scenario: prize } }));
    expect(solved({ id: "c", modules }).faults).toMatchObject([{ code: "overflow", module: "two" }]);
  });

  test("one that a system has set", () => {
    const windfall = { run: (_, context) => context.set(context.state.vars, "m", HALF) };
    const content = twice({ kind: "windfall" }, add("n", "variable:m + variable:m"));
    const { faults } = solved(content, { systems: [{ id: "bank", pure: true, effects: { windfall } }] });
    expect(faults).toMatchObject([{ code: "overflow" }]);
  });

  test("a roll that its modifier may take over the edge is not vouched for", () => {
    const content = rolling({ expression: "1d6 + n", target: 0 }, { init: { vars: { n: 2 * HALF - 3 } } });
    expect(solved(content).limits).toEqual(["dice"]);
  });

  test("but ordinary scores, and numbers with bounds, are still forgotten", () => {
    const effects = [add("turns"), add("score", "variable:turns + 1d6"), set("best", "variable:score")];
    const { complete, faults, states } = solved(looping([...effects, { kind: "attr", key: "LUCK", value: "LUCK" }]));
    expect([complete, faults, states < 20]).toEqual([true, [], true]);
  });
});

test("a walkthrough takes no detour that is merely as good", () => {
  const passages = [
    { id: "gate", choices: [to("garden"), to("end")] },
    { id: "garden", choices: [to("end")] },
  ];
  expect(solved(book(passages)).endings.end.walkthrough.choices).toEqual(["end"]);
});
