import { describe, expect, test } from "vitest";
import { BUILTIN_RULESETS, builtinDefinition, explainRoll, importRuleset } from "../../src/index.ts";
import { add, book, codes, play, take, withChoice } from "../helpers.ts";

const SHEETS = {
  "ff-2d6": { SKILL: 9, STAMINA: 20, LUCK: 8 },
  "srd-d20": { STR: 15, DEX: 7, CON: 10, INT: 10, WIS: 10, CHA: 10 },
  pbta: { hard: 1 },
  "nox-2d10": { grit: 2, guile: 1, glory: 1, guts: 1 },
};
const before = (ruleset, check, rolls) => play(withChoice({ check }, { ruleset, sheet: SHEETS[ruleset] }), { rolls });
const roll = (ruleset, check, rolls) => take(before(ruleset, check, rolls), "go").stateData().last_check;

const skill = { rule: "test", args: { attr: "SKILL" } };
const ability = (key, more) => ({ rule: "ability-check", args: { ability: key, ...more } });
const move = { rule: "move", args: { stat: "hard" } };
const risk = { rule: "risk", args: { stat: "grit" } };

test.each([
  ["ff-2d6", skill, [4, 5], { total: 9, target: 9, band: "success", crit: "" }],
  ["ff-2d6", skill, [4, 6], { band: "failure", success: false }],
  ["ff-2d6", { rule: "test", args: { attr: "STAMINA" } }, [6, 6], { band: "failure", crit: "fail" }],
  ["ff-2d6", { rule: "test", args: { attr: "SKILL", _targetDelta: -9 } }, [1, 1], { band: "success", crit: "success" }],
  ["ff-2d6", { rule: "test", args: { attr: "SKILL", dice: "3d6" } }, [3, 3, 4], { dice: "3d6", band: "failure" }],
  ["srd-d20", ability("STR"), [13], { modifier: 2, total: 15, target: 15, band: "success" }],
  ["srd-d20", ability("DEX", { dc: 10 }), [11], { modifier: -2, band: "failure" }],
  ["srd-d20", ability("STR", { dc: 30 }), [20], { band: "critSuccess", success: true }],
  ["srd-d20", ability("STR", { dc: 2 }), [1], { band: "critFailure", success: false }],
  ["srd-d20", ability("STR", { dice: "2d20kl1" }), [20, 14], { sum: 14, crit: "", band: "success" }],
  ["srd-d20", ability("STR", { dice: "2d20kh1" }), [1, 20], { band: "critSuccess" }],
  ["pbta", move, [2, 3], { total: 6, band: "miss", target: null }],
  ["pbta", move, [3, 3], { band: "partial" }],
  ["pbta", move, [4, 5], { band: "full" }],
  ["nox-2d10", risk, [2, 4], { band: "setback" }],
  ["nox-2d10", risk, [5, 7], { band: "mixed" }],
  ["nox-2d10", risk, [6, 7], { band: "triumph" }],
  ["ff-2d6", { expression: "2d6 + stat:SKILL", target: 15 }, [3, 3], { total: 15, band: "success" }],
  ["ff-2d6", { dice: "1d20", attribute: "SKILL", target: 15 }, [5], { total: 14, band: "failure" }],
])("%s %j rolling %j", (ruleset, check, rolls, expected) =>
  expect(roll(ruleset, check, rolls)).toMatchObject(expected),
);

test("a roll is explained by its faces, named modifiers, target and band", () => {
  expect(explainRoll(roll("srd-d20", ability("DEX"), [17]))).toBe(
    "Ability check: 1d20 [17] − DEX 2 = 15 ≥ dc 15 → Success",
  );
});

describe("a roll shows", () => {
  const shown = (game) => explainRoll(game.events.findLast(({ type }) => type === "roll").roll);

  test("a stat under its label, and logs its id", () => {
    const game = take(before("pbta", move, [3, 3]), "go");
    expect(shown(game)).toBe("Move: 2d6 [3 3] + Hard 1 = 7 → Partial hit");
    expect(game.stateData().last_check.modifiers).toEqual([{ name: "hard", value: 1 }]);
  });

  test("variables and items under their names in the catalog", () => {
    const catalog = { variables: [{ id: "gp", name: "Gold" }, "mood"], items: [{ id: "r1", name: "Rope" }, "key"] };
    const check = { expression: "1d6 + gp + inventory:r1 + inventory:key + provisions", target: "mood" };
    const game = take(play(withChoice({ check }, { catalog }), { rolls: [2] }), "go");
    expect(shown(game)).toBe("1d6 [2] + Gold 0 + Rope 0 + key 0 + Provisions 4 = 6 ≥ mood 0 → success");
  });

  test("an enemy's figure under its own label, even where a stat has its id", () => {
    const ruleset = structuredClone(builtinDefinition("pbta"));
    ruleset.encounter.figures[1].label = "Menace";
    ruleset.encounter.reply = { expression: "1d6 + foe:harm", target: "harm", outcomes: {} };
    const passage = { id: "a", encounter: { enemies: [{ name: "Rat", health: 9 }] }, goto: "end" };
    const options = { ruleset: importRuleset(ruleset).ruleset, rolls: [6, 6, 2] };
    const game = take(play(book([passage], { ruleset: "pbta" }), options), "attack");
    expect(shown(game)).toBe("1d6 [2] + Menace 1 = 3 ≥ Harm 0 → success");
  });
});

test("a target that threshold bands would never read is reported", () => {
  const check = { rule: "move", args: { stat: "hard", _targetDelta: 2 } };
  expect(codes(withChoice({ check }, { ruleset: "pbta" }))).toEqual(["ignored-value"]);
  const ruleset = structuredClone(builtinDefinition("nox-2d10"));
  ruleset.resolutionRules[0].operands.push({ type: "const", value: 3, role: "target" });
  expect(codes(ruleset)).toEqual(["ignored-value"]);
});

test("a misspelt statArg is reported in the ruleset, before any book uses it", () => {
  const ruleset = structuredClone(builtinDefinition("ff-2d6"));
  ruleset.events.skill_test.statArg = "atr";
  expect(importRuleset(ruleset).diagnostics).toMatchObject([{ path: "events.skill_test.statArg", severity: "error" }]);
});

test("a rule's own effects come before the outcome's", () => {
  const check = { rule: "test-luck", outcomes: { _default: { effects: [add("luck_then", "LUCK")] } } };
  expect(take(before("ff-2d6", check, [4, 4]), "go").stateData()).toMatchObject({
    vars: { luck_then: 7 },
    last_check: { band: "success" },
  });
});

describe("a portable check", () => {
  const ending = (ruleset, bands, rolls) => {
    const outcomes = Object.fromEntries(bands.map((band) => [band, { goto: band }]));
    const check = { semantic: "skill-test", attribute: "prowess", difficulty: "hard", outcomes };
    const content = book([{ id: "a", check }, ...bands.map((id) => ({ id, ending: {} }))], { ruleset: "*" });
    return play(content, { ruleset, sheet: SHEETS[ruleset], rolls }).ending.id;
  };
  const all = ["critSuccess", "success", "partial", "failure", "critFailure"];
  test.each([
    ["ff-2d6", all, [3, 4], "success"],
    ["ff-2d6", all, [4, 4], "failure"],
    ["srd-d20", all, [18], "success"],
    ["srd-d20", all, [17], "failure"],
    ["srd-d20", all, [20], "critSuccess"],
    ["pbta", all, [3, 4], "partial"],
    ["nox-2d10", all, [7, 8], "success"],
    ["pbta", ["success", "failure"], [3, 4], "success"],
    ["srd-d20", ["success", "failure"], [1], "failure"],
    ["pbta", ["failure", "_default"], [3, 4], "_default"],
  ])("under %s with %j rolling %j goes to %s", (ruleset, bands, rolls, expected) =>
    expect(ending(ruleset, bands, rolls)).toBe(expected),
  );
});

test("a native crit without an outcome takes its plain band's", () => {
  const check = { ...ability("STR"), outcomes: { success: { goto: "end" }, _default: { goto: "a" } } };
  expect(take(before("srd-d20", check, [20]), "go").status).toBe("ended");
});

describe("odds", () => {
  const chances = (ruleset, check) =>
    Object.fromEntries(
      before(ruleset, check)
        .odds("go")
        .bands.map(({ id, chance }) => [id, chance]),
    );
  test.each([
    ["ff-2d6", skill, { success: 30 / 36, failure: 6 / 36 }],
    ["pbta", move, { miss: 10 / 36, partial: 16 / 36, full: 10 / 36 }],
    [
      "srd-d20",
      ability("STR", { dice: "2d20kh1" }),
      { critSuccess: 39 / 400, success: 217 / 400, failure: 143 / 400, critFailure: 1 / 400 },
    ],
    ["ff-2d6", { expression: "3d6>=5", target: 2 }, { success: 7 / 27, failure: 20 / 27 }],
    ["ff-2d6", { expression: "1d6!", target: 9 }, { success: 4 / 36, failure: 32 / 36 }],
  ])("under %s of %j are exact", (ruleset, check, expected) => {
    expect(chances(ruleset, check)).toEqual(
      Object.fromEntries(Object.entries(expected).map(([band, chance]) => [band, expect.closeTo(chance, 12)])),
    );
  });

  test("follow a choice's effects and its route to the check, and change nothing", () => {
    const game = play(
      book([
        { id: "a", choices: [{ id: "go", effects: [{ kind: "attr", key: "SKILL", value: -2 }], goto: "b" }] },
        { id: "b", check: skill, goto: "end" },
      ]),
    );
    const [hash, view] = [game.hash(), game.view()];
    expect(game.odds("go").success).toBeCloseTo(21 / 36, 12);
    expect([game.hash(), game.view()]).toEqual([hash, view]);
  });

  test("are not given when other dice come first", () => {
    expect(play(withChoice({ effects: [add("x", "1d6")], check: skill })).odds("go")).toBeUndefined();
  });
});

test.each(BUILTIN_RULESETS)("%s imports without a diagnostic", (id) => {
  expect(importRuleset(JSON.stringify(builtinDefinition(id)))).toMatchObject({
    ok: true,
    diagnostics: [],
    ruleset: { id },
  });
});

test("attributes are rolled in the order declared, and only where no sheet gives them", () => {
  const game = play(withChoice({}, { sheet: { SKILL: 7, LUCK: 12 } }), { sheet: { SKILL: 11 }, rolls: [2, 3] });
  expect(game.stateData()).toMatchObject({
    attributes: { SKILL: 11, STAMINA: 17, LUCK: 12 },
    resources: { STAMINA: 17, provisions: 4 },
  });
});

test("one STAMINA given twice takes the lower, and keeps the higher as its cap", () => {
  const game = play(withChoice({}, { sheet: { attributes: { STAMINA: 20 }, resources: { STAMINA: 14 } } }));
  expect(game.view().sheet.stats[1]).toMatchObject({ key: "STAMINA", value: 14, max: 20 });
});
