import { describe, expect, test } from "vitest";
import { builtinDefinition, compile, formatDiagnostic, Game, load, memoryFiles } from "../../src/index.ts";
import { add, book, codes, END, play, programOf, take, withChoice } from "../helpers.ts";

const effect = (given) => withChoice({ effects: [given] });
const condition = (given) => withChoice({ conditions: [given] });
const check = (given) => withChoice({ check: given });
const SKILL = { rule: "test", args: { attr: "SKILL" } };
const module = (more = {}) => ({ id: "m", kind: "module", scenario: withChoice({}), ...more });
const campaign = (more) => ({ id: "c", type: "campaign", modules: [{ module: module() }], ...more });

function ruleset(change) {
  const copy = JSON.parse(JSON.stringify(builtinDefinition("pbta")));
  change(copy, copy.resolutionRules[0]);
  return copy;
}

describe("each mistake gives its own diagnostic and no other", () => {
  test.each([
    ["syntax", '{"id": "a",, }'],
    ["syntax", "{“id”: 1}"],
    ["not-utf8", '{"id": "caf\ufffd"}'],
    ["too-large", `${"[".repeat(70)}${"]".repeat(70)}`],
    ["wrong-content", "[]"],
    ["wrong-content", { saveVersion: 2 }],
    ["duplicate-key", JSON.stringify(book([{ id: "a", goto: "end" }])).replace('"goto"', '"goto":"a","goto"')],
    ["duplicate-id", book([END])],
    ["duplicate-id", withChoice({ id: "leave" })],
    ["missing-key", effect({ key: "gold", value: 1 })],
    ["missing-key", condition({ kind: "var", key: "gold" })],
    ["missing-key", check({ rule: "test" })],
    ["wrong-type", effect(add("gold", "ten"))],
    ["wrong-type", effect(add("gold", true))],
    ["wrong-type", condition("1 + 1")],
    ["wrong-type", withChoice({ goto: 5 })],
    ["bad-value", effect({ kind: "item", key: "rope", value: -1 })],
    ["unknown-key", effect({ ...add("gold"), ammount: 2 })],
    ["unknown-key", withChoice({ condition: [] })],
    ["unknown-key", book([{ id: "a", onenter: [], goto: "end" }])],
    ["unknown-key", check({ ...SKILL, outcomes: { _default: { go: "end" } } })],
    ["conflicting-keys", check({ ...SKILL, target: 7 })],
    ["unknown-kind", effect({ kind: "itme", key: "rope" })],
    ["unknown-op", effect({ kind: "item", key: "rope", op: "give" })],
    ["unknown-cmp", condition({ kind: "var", key: "gold", cmp: "=>", value: 1 })],
    ["unknown-ruleset", book([{ id: "a", goto: "end" }], { ruleset: "ff-2d7" })],
    ["unknown-rule", check({ rule: "tset" })],
    ["unknown-attribute", check({ rule: "test", args: { attr: "SKIL" } })],
    ["unknown-attribute", condition("skill > 3")],
    ["unknown-resource", effect({ kind: "resource", key: "provision", value: 1 })],
    ["unknown-band", check({ ...SKILL, outcomes: { sucess: {} } })],
    ["unknown-band", condition({ kind: "checkResult", value: "win" })],
    ["unknown-passage", effect({ kind: "goto", value: "nowhere" })],
    ["unknown-passage", module({ entry: { start: "b" } })],
    ["unknown-reference", condition("stats:SKILL > 1")],
    ["unknown-event", book([{ id: "a", event: "luck-test", choices: [{ id: "_onlucky", goto: "end" }] }])],
    ["unknown-module", campaign({ modules: [{ module: module({ exit: { default: { goto: "n" } } }) }] })],
    ["undeclared-id", withChoice({ effects: [{ kind: "item", key: "roep" }] }, { catalog: { items: ["rope"] } })],
    ["ambiguous-name", withChoice({ conditions: ["key > 0"] }, { init: { vars: { key: 1 }, items: { key: 1 } } })],
    ["bad-expression", condition("gold = 1")],
    ["bad-expression", withChoice({ text: "${gold" })],
    ["bad-dice", effect(add("gold", "1d6*10"))],
    ["dice-not-allowed", condition("1d6 > 3")],
    ["route-not-allowed", ruleset((_, rule) => Object.assign(rule, { postEffects: [{ kind: "goto", value: "a" }] }))],
    ["overlapping-bands", ruleset((_, rule) => Object.assign(rule.bands[0], { max: 7 }))],
    ["uncovered-result", ruleset((_, rule) => Object.assign(rule.bands[0], { max: 5 }))],
    [
      "not-portable",
      book([{ id: "a", encounter: { enemies: [{ name: "Rat" }] }, goto: "end" }], { ruleset: "nox-2d10" }),
    ],
    ["unrouted-band", book([{ id: "a", check: { ...SKILL, outcomes: { success: { goto: "end" } } } }])],
    ["dead-end", book([{ id: "a", text: "Nothing follows." }])],
    ["bad-alias", withChoice({}, { aliases: { passages: { old: "gone" } } })],
    ["wrong-namespace", { id: "hero", tier: "sheet", vars: { valor: 1 } }],
    ["wrong-namespace", campaign({ campaignVars: { embers: 0 } })],
    ["bad-slot", campaign({ modules: [{ module: module({ slots: [{ id: "guide", required: true }] }) }] })],
    ["missing-file", { id: "o", type: "oneoff", moduleRef: "gone.json" }],
    ["missing-name", ruleset((whole) => delete whole.name)],
    [
      "undeclared-operand",
      ruleset((whole, rule) =>
        whole.resolutionRules.push({ ...rule, id: "x", operands: [{ type: "attribute", ref: "warm" }] }),
      ),
    ],
    ["missing-rung", ruleset((whole) => delete whole.portability.semantics["skill-test"].difficulty.ladder.easy)],
    ["unhandled-band", withChoice({ goto: null, check: { ...SKILL, outcomes: { success: { goto: "end" } } } })],
    ["sheet-adjusted", withChoice({}, { sheet: { SKILL: 40 } })],
    ["unused-event", book([{ id: "a", event: "luck_test", goto: "end" }])],
    ["unused-exit", module({ exit: { endings: { vicotry: { outcome: "complete" } } } })],
  ])("%# %s", (code, content) => {
    const { diagnostics } = compile(typeof content === "string" ? content : JSON.stringify(content, null, 2), {
      file: "b.json",
    });
    expect(
      diagnostics.map((found) => found.code),
      diagnostics.map(formatDiagnostic).join("\n"),
    ).toEqual([code]);
    expect(diagnostics[0].line).toBeGreaterThan(0);
  });
});

test("a missing image and a bad line of a translation are warnings", () => {
  const files = memoryFiles({
    "b/book.json": JSON.stringify({ entry: "s.json", slots: { gate: "gate.png" } }),
    "b/s.json": JSON.stringify(withChoice({})),
    "b/locale/fr.properties": "no equals sign",
  });
  const { ok, diagnostics } = load("b", { files });
  expect([ok, ...diagnostics.map(({ code }) => code)]).toEqual([true, "missing-image", "bad-translation"]);
});

test("all mistakes come in one pass, each at its line and column, and the book does not start", () => {
  const text = `{ "id": "crypt", "start": "a", "passages": [
  { "id": "a", "choices": [{ "id": "x", "goto": "gaurdian",
    "effects": [{ "kind": "var", "key": "gold", "value": "2 + 1d6*10" }] }] },
  { "id": "guardian", "ending": { "kind": "death" } } ] }`;
  const { program, diagnostics } = compile(text, { file: "crypt.json" });
  expect(program).toBeUndefined();
  expect(diagnostics.map(formatDiagnostic)).toEqual([
    'crypt.json:2:49 error unknown-passage: no passage "gaurdian". Did you mean "guardian"?',
    'crypt.json:3:66 error bad-dice: unexpected "*" in "2 + 1d6*10". There is no multiplication.',
  ]);
});

test("a byte-order mark, CRLF, comments and trailing commas change nothing", () => {
  const clean = JSON.stringify(withChoice({ effects: [add("gold", "1d6")] }), null, 2);
  const typed = `\ufeff// my book\n${clean.replace(/"\n/g, '", /* here */\n')}`.replaceAll("\n", "\r\n");
  expect(take(play(typed), "go").hash()).toBe(take(play(clean), "go").hash());
});

test("a key of the host's own is kept, with a warning", () => {
  const content = withChoice({ icon: "boot", meta: { by: "me" } });
  expect(codes(content)).toEqual(["suspect-key"]);
  expect(play(content).choices()[0]).toMatchObject({ icon: "boot", meta: { by: "me" } });
});

test.each(["__proto__", "constructor", "toString", "洞窟", "كهف", "0"])(
  "%s is an ordinary id, in play and in a save",
  (id) => {
    const effects = [add(id, 2), { kind: "item", key: id }, { kind: "flag", key: id }];
    const content = JSON.stringify(
      book([
        {
          id,
          choices: [
            { id, once: true, effects, goto: id },
            { id: "on", conditions: [{ kind: "flag", key: id }], goto: "end" },
          ],
        },
      ]),
    );
    const game = take(play(content), id);
    const other = new Game(programOf(content));
    expect(other.load(JSON.stringify(game.save()))).toEqual({ ok: true });
    expect([other.state.vars[id], other.state.vars[`item.${id}`], other.state.visits[id]]).toEqual([2, 1, 2]);
    expect(other.choices().map((choice) => choice.id)).toEqual(["on"]);
    expect(other.hash()).toBe(game.hash());
  },
);
