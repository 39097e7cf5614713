import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { add, codes, open, play, take, withChoice } from "../helpers.ts";

const init = { vars: { gold: 7, "a/b-c": 2, золото: 3 }, items: { key: 2 }, flags: { met: true, mood: "calm" } };
const amount = (value, rolls) =>
  take(
    play(withChoice({ effects: [{ kind: "var", key: "out", op: "set", expression: value }] }, { init }), { rolls }),
    "go",
  ).state.vars.out;
const holds = (condition) => open(play(withChoice({ conditions: [condition] }, { init }))).includes("go");

describe("amounts", () => {
  test.each([
    ["1 + 2 - 4", [], -1],
    ["10 - (3 - 1)", [], 8],
    ["gold + stat:SKILL + inventory:key", [], 18],
    ['variable:"a/b-c" + золото + variable:unset', [], 5],
    ["hp + maxHp + max:LUCK + resource:provisions", [], 52],
    ["-1d6", [4], -4],
    ["2d20kh1", [3, 17], 17],
    ["4d6kl3", [6, 1, 2, 5], 8],
    ["d%", [100], 100],
    ["5d6>=5", [5, 6, 1, 4, 5], 3],
    ["2d6!", [6, 6, 1, 2], 15],
    ["1d2!", Array(30).fill(2), 22],
    ["1d4 + 2D6 - 1", [1, 2, 3], 5],
  ])("%s with faces %j is %i", (text, rolls, expected) => expect(amount(text, rolls)).toBe(expected));

  test("a tree means what its text does", () => {
    const tree = {
      op: "add",
      args: [
        { op: "dice", count: 2, sides: 6 },
        { op: "ref", ref: "stat:SKILL" },
        { op: "int", value: -1 },
      ],
    };
    expect(amount(tree, [2, 5])).toBe(15);
  });

  test("overflow refuses the command, and takes back what came before it", () => {
    const game = play(withChoice({ effects: [add("gold", "1d6"), add("big", "9007199254740991 + gold")] }));
    const before = game.hash();
    expect(game.choose("go")).toMatchObject({ ok: false, code: "overflow" });
    expect(game.hash()).toBe(before);
  });

  test("arithmetic on a fraction is refused", () => {
    const game = play(withChoice({ effects: [add("half", 0.5), add("out", "half + 1")] }));
    expect(game.choose("go")).toMatchObject({ code: "not-whole" });
  });
});

describe("conditions", () => {
  test.each([
    ["inventory:key >= 1 && !met_guard", true],
    ["met && gold > 7", false],
    ["gold < 7 || (met && mood == 'calm')", true],
    [{ kind: "var", key: "gold", value: 7 }, true],
    [{ kind: "var", key: "gold", cmp: "==", value: 7.00001 }, false],
    [{ kind: "item", key: "key" }, true],
    [{ kind: "item", key: "key", value: 3 }, false],
    [{ kind: "flag", key: "met", cmp: "!=" }, false],
    [{ kind: "flag", key: "unset", value: false }, true],
    [{ kind: "flag", key: "mood", value: "calm" }, true],
    [{ kind: "attr", key: "SKILL", cmp: "<", value: 9 }, false],
    [{ kind: "resource", key: "STAMINA", cmp: "<=", value: 20 }, true],
    [{ kind: "any", of: [] }, false],
    [{ kind: "all", of: [{ kind: "always" }, "met"] }, true],
    [{ kind: "not", of: { kind: "always" } }, false],
    [{ kind: "checkResult", value: ["success", "failure"] }, false],
    [{ kind: "visits", key: "a" }, true],
    [{ kind: "var", key: "gold", value: 99, expression: "gold == 7" }, true],
  ])("%j is %s", (condition, expected) => expect(holds(condition)).toBe(expected));

  test("or stops at the first that holds", () => expect(holds("met || 9007199254740991 + gold > 0")).toBe(true));
});

describe("limits", () => {
  const nested = (depth) =>
    depth === 1 ? { op: "int", value: 1 } : { op: "add", args: [nested(depth - 1), { op: "int", value: 1 }] };
  const problems = (value) => codes(withChoice({ effects: [add("x", value)] }));
  test.each([
    [nested(24), nested(25), "too-large"],
    [Array(255).fill("1").join("+"), Array(256).fill("1").join("+"), "too-large"],
    ["60d6+40d6", "60d6+41d6", "bad-dice"],
    ["1d100000", "1d100001", "bad-dice"],
    ["1d2", "1d1", "bad-dice"],
  ])("limit %# is exact", (within, beyond, code) => {
    expect(problems(within)).toEqual([]);
    expect(problems(beyond)).toEqual([code]);
  });
});

test("any text compiles or gets a located diagnostic", () => {
  const tokens = fc.constantFrom(
    ..."1 0 d 6 d6 kh kl ! % + - ( ) >= == && || \" ' gold stat: SKILL : * é ${ }".split(" "),
    " ",
    "9".repeat(30),
  );
  fc.assert(
    fc.property(fc.array(tokens, { maxLength: 12 }), (parts) => {
      const text = parts.join("");
      const { ok, diagnostics } = compile(
        JSON.stringify(withChoice({ text, conditions: [text], effects: [add("x", text)] }), null, 1),
      );
      expect(ok || diagnostics.length > 0).toBe(true);
      for (const { line, column } of diagnostics) expect(Math.min(line, column)).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 400 },
  );
});
