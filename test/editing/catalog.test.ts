import { describe, expect, it } from "vitest";
import { CELLAR, desk } from "./desk.ts";

const places = (plan) => plan.obstacles.map(({ file, line }) => `${file}:${line}`);
const lineOf = (text, part) => text.split("\n").findIndex((line) => line.includes(part)) + 1;
const scenario = (more, passage = {}) => ({
  id: "s",
  start: "a",
  ...more,
  passages: [{ id: "a", ending: {}, ...passage }],
});

describe("the item form", () => {
  it("starts a catalog with the names in use, and changes no line but those that it must", () => {
    const book = desk(CELLAR);
    book.apply(book.form("item").create(" salve ", { name: "Salve", description: "", start: "2", heals: "" }));
    expect(book.texts["book.json"]).toBe(
      CELLAR.replace(
        '"torch": 1 } }, // to see by\n',
        `"torch": 1, "salve": 2 } }, // to see by
  "catalog": {
    "items": [
      { "id": "key" },
      { "id": "torch" },
      { "id": "salve", "name": "Salve" }
    ],
    "variables": [
      { "id": "gold" }
    ]
  },
`,
      ),
    );
    expect(book.play().view().sheet.items).toMatchObject([{ name: "Salve", value: 2 }, { id: "torch" }]);
  });

  it("makes an item that heals once, changes the amount, and takes the healing away at zero", () => {
    const book = desk(CELLAR);
    book.apply(book.form("item").create("salve", { name: "A ${salve}", start: "1", heals: "4" }));
    book.apply(book.form("item").update("salve", { heals: "6" }));
    const game = book.play();
    expect(game.actions().map(({ text }) => text)).toContain("Use A ${salve}");
    game.act("use_salve");
    expect(game.state.attributes.STAMINA).toBe(16);
    expect(game.act("use_salve").ok).toBe(false);
    book.apply(book.form("item").update("salve", { heals: "0" }));
    expect(book.json().catalog.items[2]).toEqual({ id: "salve", name: "A ${salve}" });
  });

  it("removes a starting quantity of zero", () => {
    const book = desk(CELLAR);
    book.apply(book.form("item").update("torch", { start: "0" }));
    expect(book.json().init.items).toEqual({});
  });

  it("gives a name to an entry that was a bare id, and writes nothing when nothing changed", () => {
    const book = desk(JSON.stringify(scenario({ catalog: { items: ["rope", "__proto__"] } })));
    expect(book.form("item").update("rope", { name: "", start: "" })).toMatchObject({ ok: true, changes: [] });
    book.apply(book.form("item").update("__proto__", { name: "Оберег", start: "1" }));
    expect(book.json().catalog.items).toEqual(["rope", { id: "__proto__", name: "Оберег" }]);
    expect(book.play().view().sheet.items).toMatchObject([{ name: "Оберег", value: 1 }]);
  });

  it.each([
    ["a changed id", (form) => form.update("torch", { id: "lamp" }), "fixed"],
    ["an id that is taken", (form) => form.create("torch", {}), "already"],
    ["an empty id", (form) => form.create(" ", {}), "one word"],
    ["a negative quantity", (form) => form.update("torch", { start: "-1" }), "0 or more"],
    ["half an item", (form) => form.update("torch", { start: "1.5" }), "whole number"],
    ["a quantity in words", (form) => form.update("torch", { name: "Torch", start: "two" }), "takes a number"],
    ["negative healing", (form) => form.create("salve", { heals: "-4" }), "0 or more"],
    ["an entry that is gone", (form) => form.delete("lamp"), "no entry"],
  ])("refuses %s", (_, act, words) => {
    expect(act(desk(CELLAR).form("item"))).toMatchObject({ ok: false, message: expect.stringContaining(words) });
  });

  it("works in a book that has another mistake, with its byte-order mark and line ends", () => {
    const book = desk(`\ufeff${CELLAR.replace('"goto": "out"', '"goto": "owt"').replace(/\n/g, "\r\n")}`);
    book.apply(book.form("quest").create("escape", { name: "Get out" }));
    expect(book.texts["book.json"]).toMatch(/^\ufeff(.*\r\n)+$/);
    expect(book.draft().loaded.diagnostics.map(({ code }) => code)).toEqual(["unknown-passage"]);
  });

  it("refuses a name that would change what a bare word means", () => {
    const book = desk(JSON.stringify(scenario({}, { text: [{ text: "x", conditions: "met" }] })));
    expect(book.form("quest").create("met", {}).obstacles).toMatchObject([
      { message: expect.stringContaining("mean") },
    ]);
  });
});

describe("deleting", () => {
  it("takes an unused item away with its own action, and restores the text", () => {
    const book = desk(CELLAR);
    book.apply(book.form("item").update("torch", { name: "Torch" }));
    const before = book.texts["book.json"];
    book.apply(book.form("item").create("salve", { heals: "4" }));
    book.apply(book.form("item").delete("salve"));
    expect(book.texts["book.json"]).toBe(before);
  });

  it.each([
    ["a condition", { choices: [{ id: "c", conditions: { kind: "item", key: "rope" } }] }],
    ["an effect", { onEnter: [{ kind: "item", key: "rope" }] }],
    ["a cost", { choices: [{ id: "c", cost: { kind: "item", key: "rope" } }] }],
    ["a check", { check: { expression: "1d6 + inventory:rope", target: 3 } }],
    ["a tree", { onEnter: [{ kind: "attr", key: "LUCK", expression: { op: "ref", ref: "inventory:rope" } }] }],
    ["a bare word in text", { text: "You have ${rope}." }],
  ])("says where %s refers to it", (_, passage) => {
    const text = JSON.stringify(scenario({ catalog: { items: ["rope"] } }, passage), null, 1);
    const plan = desk(text).form("item").delete("rope");
    expect(plan.obstacles).toMatchObject([{ message: expect.stringMatching(/^passages\[0\]/) }]);
    expect(text.split("\n")[plan.obstacles[0].line - 1]).toContain("rope");
  });

  it("counts a character's items, the starting inventory and an alias, but not another module", () => {
    const module = (id, more, passage) => ({ module: { id, scenario: scenario(more, passage) } });
    const catalog = { items: ["rope", "lamp", "coin", "pin"] };
    const book = desk({
      "book.json": JSON.stringify({
        id: "c",
        roster: [{ slot: "hero", characterRef: "hero.json" }],
        modules: [
          module("one", { catalog, init: { items: { coin: 1 } }, aliases: { items: { tack: "pin" } } }),
          module("two", {}, { onEnter: [{ kind: "item", key: "lamp" }] }),
        ],
      }),
      "hero.json": '{ "id": "h",\n "items": { "rope": 1 } }',
    });
    expect(places(book.form("item").delete("rope"))).toEqual(["hero.json:2"]);
    expect(["coin", "pin", "lamp"].map((id) => book.form("item").delete(id).ok)).toEqual([false, false, true]);
  });
});

describe("the attribute form", () => {
  const ownRules = () => {
    const book = desk(CELLAR);
    expect(book.form("attribute").create("insight", {}).message).toContain("built in");
    book.apply(book.form("attribute").copyRuleset());
    book.apply(book.form("attribute").create("insight", { name: "Insight", start: "3", min: "0", max: "5" }));
    return book;
  };

  it("copies a built-in ruleset so that saves still load, and adds to it", () => {
    const game = ownRules().play();
    expect(game.view().sheet.stats).toContainEqual({ key: "insight", label: "Insight", value: 3 });
    expect(game.load(desk(CELLAR).play().save()).ok).toBe(true);
  });

  it("takes dice, and refuses bad dice and impossible bounds", () => {
    const book = ownRules();
    for (const values of [{ start: "1d1" }, { start: "lots" }, { min: "9" }, { start: "8" }])
      expect(book.form("attribute").update("insight", values).ok).toBe(false);
    book.apply(book.form("attribute").update("insight", { start: "1d4" }));
    expect(book.form("attribute").entries()[3].values).toMatchObject({ start: "1d4", max: "5" });
  });

  it("deletes an attribute only when no book that shares the ruleset uses it", () => {
    const book = ownRules();
    const rules = book.texts["rulesets/cellar.json"];
    const refusal = book.form("attribute").delete("LUCK");
    expect(places(refusal)).toContain(`rulesets/cellar.json:${lineOf(rules, '"ref": "LUCK"')}`);
    expect(places(refusal)).toContain(`book.json:${lineOf(CELLAR, '"LUCK"')}`);
    book.texts["other.json"] = JSON.stringify(scenario({ ruleset: "cellar" }, { text: "${insight}" }));
    book.shelf.books = ["book.json", "other.json"];
    expect(places(book.form("attribute").delete("insight"))).toEqual(["other.json:1"]);
    book.shelf.books = ["book.json"];
    book.apply(book.form("attribute").delete("insight"));
    expect(book.texts["rulesets/cellar.json"]).not.toContain("insight");
  });
});
