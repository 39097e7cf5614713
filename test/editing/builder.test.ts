import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { conditionFormula, looseSpot, printFormula, readFormula } from "../../src/editing/formula.ts";
import { CELLAR, desk } from "./desk.ts";

const open = (game) => game.choices().map(({ id }) => id);

describe("an expression's text", () => {
  it("reads back as the same tree", () => {
    const leaf = fc.oneof(
      fc.integer({ min: -9, max: 9 }).map((value) => ({ op: "int", value })),
      fc.constantFrom("it's", "a\\b", "").map((value) => ({ op: "text", value })),
      fc
        .constantFrom("hp", "stat:SKILL", "variable:a-b/c", "inventory:ключ", "flag:it's")
        .map((ref) => ({ op: "ref", ref })),
      fc
        .constantFrom({}, { explode: true }, { keepHighest: 1 }, { hits: { cmp: ">=", value: 5 } })
        .map((more) => ({ op: "dice", count: 2, sides: 6, ...more })),
    );
    const { tree } = fc.letrec((tie) => {
      const operation = (ops, minLength, maxLength) =>
        fc.record(
          { op: fc.constantFrom(...ops), args: fc.array(tie("tree"), { minLength, maxLength }) },
          { noNullPrototype: true },
        );
      const many = operation(["add", "sub", "and", "or"], 2, 3);
      return {
        tree: fc.oneof(
          { maxDepth: 3 },
          leaf,
          many,
          operation(["eq", "ne", "ge", "lt"], 2, 2),
          operation(["not"], 1, 1),
        ),
      };
    });
    fc.assert(
      fc.property(tree, (formula) => void expect(readFormula(printFormula(formula))).toEqual(formula)),
      { seed: 5, numRuns: 500 },
    );
  });

  it.each([
    [{ kind: "item", key: "key" }, "inventory:key >= 1"],
    [{ kind: "attr", key: "might", cmp: "<", value: "1 + gold" }, "stat:might < 1 + gold"],
    [{ kind: "flag", key: "met", value: null }, "flag:met == false"],
    [{ kind: "not", of: { kind: "any", of: [{ kind: "quest", key: "q" }, "x"] } }, "!(quest:q == 'active' || x)"],
    [{ kind: "checkResult", value: "success" }, undefined],
  ])("says what %j says", (condition, text) => {
    const formula = conditionFormula(looseSpot(condition));
    expect(formula && printFormula(formula)).toBe(text);
  });
});

describe("the builder", () => {
  it("lists a passage's sites", () => {
    expect(
      desk(CELLAR)
        .sites("door")
        .map(({ label }) => label),
    ).toEqual([
      "effect 1 on variable:gold",
      "effect 2 on stat:STAMINA",
      "Choice unlock › condition 1",
      ...["unlock", "force", "wait"].flatMap((id) =>
        ["condition", "effect", "check"].map((what) => `Choice ${id} › new ${what}`),
      ),
      "new effect",
      "new check",
    ]);
  });

  it("builds a check row by row, with its target and both destinations", () => {
    const book = desk(CELLAR);
    const builder = book.builder("door", "Choice force › new check", { roll: "Expression", "success goto": "owt" });
    builder.expression.setOp([], "add");
    builder.expression.setOp([1], "ref");
    expect(builder.expression.text()).toBe("2d6 + stat:SKILL");
    expect(builder.plan().message).toBe('Fill in "Must reach".');
    builder.typed.target = "16";
    expect(builder.plan().obstacles[0].message).toContain('Did you mean "out"');
    Object.assign(builder.typed, { "success goto": "out", "failure goto": "hurt" });
    book.apply(builder.plan());
    const endings = [4, 3].map((face) => {
      const game = book.play({ dice: () => face });
      game.choose("force");
      return game.ending.id;
    });
    expect(endings).toEqual(["out", "hurt"]);
    expect(book.texts["book.json"]).toContain("/* the hard way */");
    expect(book.builder("door", "Choice force › check").plan()).toMatchObject({ ok: true, changes: [] });
  });

  it("widens a condition, and leaves it alone when nothing changed", () => {
    const book = desk(CELLAR);
    const builder = book.builder("door", "Choice unlock › condition 1");
    expect(builder.plan().changes).toEqual([]);
    builder.expression.setOp([], "or");
    builder.expression.grow([]);
    builder.expression.remove([1]);
    builder.expression.setOp([1], "ref");
    builder.expression.setValue([1], "variable:gold");
    expect(builder.problems()).toEqual([expect.stringContaining("true or false is needed")]);
    builder.expression.setOp([1], "gt");
    book.apply(builder.plan());
    expect(book.json().passages[0].choices[0].conditions).toEqual([
      { expression: "inventory:key >= 1 || variable:gold > 1" },
    ]);
    expect(open(book.play())).toContain("unlock");
  });

  it("adds conditions and effects, and changes amounts", () => {
    const book = desk(CELLAR);
    const write = (label, text, details) => {
      const builder = book.builder("door", label, details);
      builder.expression.setText(text);
      book.apply(builder.plan());
    };
    write("effect 1 on variable:gold", "stat:LUCK + 1");
    write("new effect", "1d6 + 1", { subject: "variable:gold", op: "take" });
    write("new effect", "2", { subject: "inventory:key", op: "add" });
    write("Choice wait › new condition", "gold>7");
    const game = book.play({ dice: () => 2 });
    expect(game.state.vars).toMatchObject({ gold: 7, "item.key": 2 });
    expect(open(game)).toEqual(["unlock", "force"]);
    write("effect 1 on variable:gold", "5");
    expect(book.json().passages[0].onEnter[0]).toEqual({ kind: "var", key: "gold", value: 5 });
  });

  it("sets flags, codewords and quests, which take no amount", () => {
    const book = desk(CELLAR);
    for (const typed of [{ subject: "flag:met" }, { subject: "codeword:ash" }, { subject: "quest:out", op: "done" }]) {
      const builder = book.builder("door", "new effect", typed);
      expect(builder.hasExpression()).toBe(false);
      book.apply(builder.plan());
    }
    expect(Object.values(book.play().state.flags)).toEqual([true, true, "done"]);
    expect(book.builder("door", "new effect", { subject: "gold" }).plan().message).toContain("variable:gold");
  });

  it("keeps the comments in a condition that it rewrites or removes", () => {
    const held = '{ "kind": "item", "key": "key" }';
    const book = desk(CELLAR.replace(held, `{ "kind": "any", "of": [ // for now\n${held} /* iron */] }`));
    const builder = book.builder("door", "Choice unlock › condition 1");
    builder.expression.setText("gold > 9");
    book.apply(builder.plan());
    expect(open(book.play())).not.toContain("unlock");
    book.apply(book.builder("door", "Choice unlock › condition 1").planRemoval());
    expect(open(book.play())).toContain("unlock");
    expect(book.texts["book.json"]).toMatch(/\/\/ for now\s+\/\* iron \*\//);
  });

  it("keeps what is being typed while another part of the book changes, but not once its own site has", () => {
    const book = desk(CELLAR);
    const label = "Choice unlock › condition 1";
    const first = book.builder("door", label);
    first.expression.setText("gold > 2");
    book.texts["book.json"] = CELLAR.replace("Force it", "Kick it");
    const second = book.builder("door", label, {}, first);
    expect(second.plan().changes[0].after).toMatch(/gold > 2[\s\S]*Kick it/);
    book.texts["book.json"] = CELLAR.replace('"key": "key"', '"key": "pin"');
    expect(book.builder("door", label, {}, second).expression.text()).toBe("inventory:pin >= 1");
  });

  it("keeps a tree a tree", () => {
    const book = desk(CELLAR.replace('"value": 5', '"expression": { "op": "ref", "ref": "hp" }'));
    const builder = book.builder("door", "effect 1 on variable:gold");
    builder.expression.setValue([], "maxHp");
    book.apply(builder.plan());
    expect(book.json().passages[0].onEnter[0].expression).toEqual({ op: "ref", ref: "maxHp" });
  });

  it.each([
    ["1d6 > 3", "dice cannot be rolled"],
    ["gold + 1", "true or false is needed"],
    ["gold * 2 > 1", "no multiplication"],
    ["stat:SKIL > 1", 'Did you mean "SKILL"'],
    [`${"!".repeat(30)}true`, "24 deep"],
    ["", "ends where"],
  ])("refuses the condition %j", (text, words) => {
    const builder = desk(CELLAR).builder("door", "Choice unlock › condition 1");
    builder.expression.setText(text);
    expect(builder.plan()).toMatchObject({ ok: false, message: expect.stringContaining(words) });
  });

  it("refuses a row that is not what it says, and forgets names that were only tried", () => {
    const builder = desk(CELLAR).builder("door", "Choice unlock › condition 1");
    builder.expression.setValue([0], "inventory:ke");
    builder.problems();
    expect([...builder.draft.names().values()].map(({ id }) => id)).toEqual(["gold", "key", "torch"]);
    builder.expression.setValue([1], "1.5");
    expect(builder.plan().message).toBe('"1.5" is not a whole number.');
  });
});
