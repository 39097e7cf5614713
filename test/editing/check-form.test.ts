import { describe, expect, it } from "vitest";
import { BUILTIN_RULESETS } from "../../src/rules/builtin.ts";
import { CELLAR, desk } from "./desk.ts";

const [NEW, OLD] = ["Choice force › new check", "Choice force › check"];
const under = (ruleset, check = "") =>
  desk(`{
  "id": "cellar", "ruleset": "${ruleset}", "start": "door",
  "passages": [
    { "id": "door", "choices": [{ "id": "force", "text": "Force it"${check && `, "check": ${check}`} }] },
    { "id": "out", "ending": { "kind": "victory" } },
    { "id": "hurt", "ending": { "kind": "defeat" } }
  ]
}`);
const checkOf = (book) => book.json().passages[0].choices.find(({ id }) => id === "force").check;
const input = (builder, key) => builder.inputs().find((known) => known.key === key);

function endingWith(book, face) {
  const game = book.play({ dice: (sides) => Math.min(face, sides) });
  game.choose("force");
  return game.ending?.id;
}

describe("the check form", () => {
  it("begins with the ruleset's first rule, and writes only what was filled in", () => {
    const book = desk(CELLAR);
    const builder = book.builder("door", NEW, { "success goto": "out", "failure goto": " hurt " });
    expect(builder.hasExpression()).toBe(false);
    expect(input(builder, "args attr")).toMatchObject({ type: "menu", options: ["SKILL", "STAMINA", "LUCK"] });
    Object.assign(builder.typed, { "args attr": "LUCK", "args _targetDelta": "-2", "failure text": "Ow." });
    book.apply(builder.plan());
    expect(checkOf(book)).toEqual({
      rule: "test",
      args: { attr: "LUCK", _targetDelta: -2 },
      outcomes: { success: { goto: "out" }, failure: { goto: "hurt", text: "Ow." } },
    });
    expect([3, 4].map((face) => endingWith(book, face))).toEqual(["out", "hurt"]);
    expect(book.builder("door", OLD).plan().changes).toEqual([]);
  });

  it.each(BUILTIN_RULESETS)("sets up every roll of %s, and changes each into every other", (ruleset) => {
    const rolls = input(under(ruleset).builder("door", NEW), "roll").options;
    const needed = { target: "7", "args skill": "8" };
    expect(rolls.length).toBeGreaterThan(2);
    for (const [from, to] of rolls.flatMap((one) => rolls.map((other) => [one, other]))) {
      const book = under(ruleset);
      book.apply(book.builder("door", NEW, { roll: from, ...needed, "_default goto": "out" }).plan());
      book.apply(book.builder("door", OLD, { roll: to, ...needed }).plan());
      expect(input(book.builder("door", OLD), "roll").value).toBe(to);
      expect(endingWith(book, 2)).toBe("out");
    }
  });

  it("takes a rule's own arguments and bands from the book's ruleset", () => {
    const book = under("duel");
    book.texts["duel.json"] = JSON.stringify({
      id: "duel",
      attributes: [{ key: "blade", default: 2 }],
      resolutionRules: [
        {
          id: "pass",
          dice: "1d8",
          compare: "meet-or-beat",
          operands: [{ type: "param", ref: "guard", label: "Their guard", role: "target" }],
          bands: [
            { id: "touch", when: "success" },
            { id: "riposte", when: "fail" },
          ],
        },
      ],
    });
    const builder = book.builder("door", NEW, { "touch goto": "out", "riposte goto": "hurt" });
    expect(builder.plan().message).toBe('Fill in "Their guard".');
    builder.typed["args guard"] = "7 - blad +";
    expect(builder.plan().ok).toBe(false);
    builder.typed["args guard"] = "7 - blade";
    book.apply(builder.plan());
    expect([5, 4].map((face) => endingWith(book, face))).toEqual(["out", "hurt"]);
  });

  it("begins a portable book's check as a portable one", () => {
    const book = under("*");
    book.apply(book.builder("door", NEW, { attribute: "might", difficulty: "hard", "_default goto": "out" }).plan());
    expect(checkOf(book)).toMatchObject({ semantic: "skill-test", attribute: "might", difficulty: "hard" });
  });

  it("moves outcomes to the bands of another rule, with their comments and effects", () => {
    const book = under(
      "pbta",
      `{
      "expression": "2d6", // was a guess
      "target": /* too hard? */ 9,
      "outcomes": {
        "success": { "goto": "out" /* at last */ },
        "failure": { "effects": [{ "kind": "resource", "key": "harm", "value": 1 }], "goto": "hurt" }
      }
    }`,
    );
    book.apply(book.builder("door", OLD, { roll: "Rule move", "partial goto": "door" }).plan());
    expect(book.texts["book.json"]).toContain(`{
      "rule": "move", // was a guess
      /* too hard? */
      "outcomes": {
        "full": { "goto": "out" /* at last */ },
        "miss": { "effects": [{ "kind": "resource", "key": "harm", "value": 1 }], "goto": "hurt" },
        "partial": { "goto": "door" }
      },
      "args": { "stat": "cool" }
    }`);
  });

  it("drops no outcome unasked", () => {
    const outcomes = '{ "full": { "goto": "out" }, "partial": { "text": "Nearly." }, "miss": { "goto": "hurt" } }';
    const book = under("pbta", `{ "rule": "move", "args": { "stat": "hot" }, "outcomes": ${outcomes} }`);
    const builder = book.builder("door", OLD, { roll: "Expression", target: "7" });
    expect(builder.plan().message).toContain('no band "partial"');
    builder.typed["partial becomes"] = input(builder, "partial becomes").options.at(-1);
    book.apply(builder.plan());
    expect(checkOf(book)).toEqual({
      expression: "2d6",
      target: 7,
      outcomes: { success: { goto: "out" }, failure: { goto: "hurt" } },
    });
  });

  it("mends a misspelt rule or band", () => {
    const book = under("ff-2d6", '{ "rule": "test-lukc", "outcomes": { "sucess": { "goto": "out" } } }');
    book.apply(book.builder("door", OLD, { roll: "Rule test-luck", "sucess becomes": "success" }).plan());
    expect(endingWith(book, 1)).toBe("out");
  });

  it("lets a crit fall back again once its outcome is cleared, and leaves text in fragments alone", () => {
    const outcomes = '{ "critSuccess": { "goto": "hurt" }, "success": { "text": ["A", "B"], "goto": "out" } }';
    const book = under("srd-d20", `{ "rule": "ability-check", "args": { "ability": "STR" }, "outcomes": ${outcomes} }`);
    book.apply(book.builder("door", OLD, { "critSuccess goto": "", "success text": "C" }).plan());
    expect(checkOf(book).outcomes).toEqual({ success: { text: ["A", "B"], goto: "out" } });
    expect(endingWith(book, 20)).toBe("out");
  });

  it("gives an effect to a band that has no outcome yet, and removes a whole check", () => {
    const book = under("ff-2d6", '{ "rule": "test-luck", "outcomes": { "success": { "goto": "out" } } }');
    book.apply(book.builder("door", "Choice force › On failure › new effect", { subject: "flag:bruised" }).plan());
    expect(checkOf(book).outcomes.failure).toEqual({ effects: [{ kind: "flag", key: "bruised", value: true }] });
    book.apply(book.builder("door", OLD).planRemoval());
    expect(checkOf(book)).toBeUndefined();
  });
});
