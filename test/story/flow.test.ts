import { describe, expect, test } from "vitest";
import { add, book, hurt, open, play, take, texts, withChoice } from "../helpers.ts";

const to = (id) => ({ kind: "goto", value: id });
const stop = (id) => ({ id, text: id, ending: {} });

describe("order", () => {
  const sure = (outcome) => ({ expression: "1", target: 1, outcomes: { _default: outcome } });
  test.each([
    [{ check: sure({ goto: "w", effects: [to("x")] }), effects: [to("y")], goto: "z" }, "w"],
    [{ check: sure({ effects: [to("x")] }), effects: [to("y")], goto: "z" }, "x"],
    [{ check: sure({}), effects: [to("y")], goto: "z" }, "y"],
    [{ check: sure({}), goto: "z" }, "z"],
  ])("of routes, case %#", (choice, expected) => {
    const content = book([{ id: "a", choices: [{ id: "go", ...choice }] }, ..."wxyz".split("").map(stop)]);
    expect(take(play(content), "go").ending.id).toBe(expected);
  });

  test("on entering: effects, then the ending, a goto effect, the check and the choices", () => {
    const passage = {
      id: "a",
      onEnter: [add("n"), to("x")],
      check: sure({ goto: "y" }),
      choices: [{ id: "go", goto: "end" }],
    };
    const result = (more) => play(book([{ ...passage, ...more }, stop("x"), stop("y")]));
    expect(result({ ending: { id: "here" } }).stateData()).toMatchObject({ vars: { n: 1 }, ending: { id: "here" } });
    expect(result({}).ending.id).toBe("x");
    expect(result({ onEnter: [] }).ending.id).toBe("y");
    expect(open(result({ onEnter: [], check: sure({}) }))).toEqual(["go"]);
  });
});

describe("effects", () => {
  const left = (...effects) => take(play(withChoice({ effects }, { init: { items: { coin: 2 } } })), "go").stateData();
  test("consume takes what there is", () =>
    expect(left({ kind: "item", key: "coin", op: "consume", value: 5 }).vars["item.coin"]).toBe(0));
  test("a tracked attribute never passes its start", () =>
    expect(left({ kind: "attr", key: "LUCK", value: 3 }).attributes.LUCK).toBe(8));
  test("unless its cap is raised", () => {
    expect(
      left({ kind: "attr", key: "LUCK", op: "addMax", value: 2 }, { kind: "attr", key: "LUCK", value: 3 }),
    ).toMatchObject({ attributes: { LUCK: 10 }, attribute_max: { LUCK: 10 } });
  });
  test("there is one STAMINA", () => {
    expect(left(hurt(3), { kind: "attr", key: "STAMINA", value: -1 })).toMatchObject({
      attributes: { STAMINA: 16 },
      resources: { STAMINA: 16 },
    });
  });
});

describe("choices", () => {
  test("a once-only choice goes", () => expect(open(take(play(withChoice({ once: true })), "go"))).toEqual(["leave"]));

  test("a cost is the gate and the payment, and a locked choice says why", () => {
    const game = play(
      withChoice(
        { cost: { kind: "var", key: "gold", value: 3 }, locked: "You have ${gold}." },
        { init: { vars: { gold: 5 } } },
      ),
    );
    expect(game.view().choices[0].cost).toEqual([{ name: "gold", amount: 3 }]);
    expect(take(game, "go").view().choices[0]).toMatchObject({ available: false, reason: "You have 2." });
    expect(game.choose("go")).toEqual({
      ok: false,
      code: "choice-closed",
      message: 'the choice "go" is not open: You have 2.',
    });
  });

  test("a choice's text and reason follow the state from one offer to the next", () => {
    const game = play(
      withChoice({ text: "Lap ${n}", conditions: ["n < 2"], locked: "Done ${n}", effects: [add("n")] }),
    );
    const seen = [0, 1, 2].map(() => [game.view().choices[0], game.choose("go")][0]);
    expect(seen.map(({ text, reason }) => text + reason)).toEqual(["Lap 0", "Lap 1", "Lap 2Done 2"]);
  });

  test("a fallback is taken when nothing else is open, and never listed", () => {
    const game = play(
      book([
        {
          id: "a",
          choices: [
            { id: "ask", once: true },
            { id: "out", fallback: true, goto: "end" },
          ],
        },
      ]),
    );
    expect(open(game)).toEqual(["ask"]);
    expect(take(game, "ask").status).toBe("ended");
  });

  test("with every choice closed, play is stuck", () => {
    expect(play(book([{ id: "a", choices: [{ id: "x", conditions: ["never"], goto: "end" }] }])).status).toBe("stuck");
  });

  test("a slip in an id gets a hint", () =>
    expect(play(withChoice({})).choose("laeve").message).toContain('Did you mean "leave"?'));
});

describe("actions", () => {
  test("eating trades a provision for 4 STAMINA, and does not enter the passage again", () => {
    const game = play(book([{ id: "a", onEnter: [hurt(6)], choices: [{ id: "x", goto: "end" }] }]));
    expect(game.act("eat")).toEqual({ ok: true });
    expect(game.stateData()).toMatchObject({ resources: { STAMINA: 18, provisions: 3 }, passage_history: ["a"] });
    expect(game.view().page).toMatchObject([{ type: "passage", passage: { id: "a" } }]);
  });

  test("an item's action is offered while the item is held", () => {
    const drink = { id: "drink", cost: { kind: "item", key: "tonic" }, effects: [add("drunk")] };
    const game = play(
      withChoice(
        {},
        {
          catalog: { items: [{ id: "tonic", name: "Tonic", actions: [drink] }], variables: ["drunk"] },
          init: { items: { tonic: 1 } },
        },
      ),
    );
    expect(game.view().sheet.items).toMatchObject([{ name: "Tonic", value: 1 }]);
    expect(game.act("drink")).toEqual({ ok: true });
    expect(game.act("drink")).toMatchObject({ code: "action-closed" });
  });
});

describe("routing", () => {
  test("passages that play passes through keep their text", () => {
    const routes = [{ conditions: ["visits:a < 2"], goto: "a" }];
    expect(
      texts(
        play(
          book([
            { id: "a", text: "A${visits:a}", goto: "b" },
            { id: "b", text: "B", routes, goto: "end" },
          ]),
        ),
      ),
    ).toEqual(["A1", "B", "A2", "B", "The end."]);
  });

  test("a subroutine returns to the choices that called it, or to the goto beside the call", () => {
    const choices = [
      { id: "visit", call: "shop" },
      { id: "pass", call: "shop", goto: "end" },
    ];
    const game = play(
      book([
        { id: "a", onEnter: [add("n")], choices },
        { id: "shop", choices: [{ id: "out", return: true }] },
      ]),
    );
    expect(take(game, "visit", "out").state).toMatchObject({ passage: "a", vars: { n: 1 }, stack: [] });
    expect(take(game, "pass", "out").status).toBe("ended");
  });

  test("a loop without the player is refused by name, and changes nothing", () => {
    const game = play(
      book([
        { id: "a", choices: [{ id: "go", goto: "b" }] },
        { id: "b", onEnter: [add("n", "1d6")], goto: "c" },
        { id: "c", goto: "b" },
      ]),
    );
    const hash = game.hash();
    expect(game.choose("go")).toMatchObject({ code: "endless-loop", message: expect.stringContaining('"b" → "c"') });
    expect(game.hash()).toBe(hash);
  });

  test("a refused loop does not count against the next choice", () => {
    const choices = [
      { id: "spin", goto: "b" },
      { id: "dig", effects: [{ kind: "var", key: "n", value: 1 }] },
    ];
    const triggers = [{ conditions: ["n >= 1"], text: "Gold!" }];
    const game = play(
      book(
        [
          { id: "a", choices },
          { id: "b", goto: "b" },
        ],
        { triggers },
      ),
    );
    expect([game.choose("spin").code, game.choose("dig")]).toEqual(["endless-loop", { ok: true }]);
  });
});

describe("triggers and defeat", () => {
  test("STAMINA 0 ends the story", () =>
    expect(take(play(withChoice({ effects: [hurt(99)] })), "go").ending).toEqual({ id: "defeat", kind: "death" }));

  test("the book's own trigger comes first", () => {
    const content = book(
      [
        { id: "a", choices: [{ id: "go", effects: [hurt(99)] }] },
        { id: "cell", choices: [{ id: "wake", goto: "end" }] },
      ],
      { triggers: [{ conditions: ["STAMINA <= 0"], goto: "cell" }] },
    );
    expect(take(play(content), "go", "wake").ending.id).toBe("end");
  });

  test("a trigger fires each time that its conditions come true", () => {
    const triggers = [{ conditions: ["n >= 2"], effects: [add("n", -2), add("rung")], text: "A bell." }];
    const game = take(play(withChoice({ effects: [add("n")] }, { triggers })), "go", "go", "go", "go");
    expect([game.state.vars.rung, texts(game)]).toEqual([2, ["A bell."]]);
  });
});

test("text is made of the fragments whose conditions hold", () => {
  const text = ["You wait.", { conditions: ["visits:a > 1"], text: "Again, for $${free}." }];
  const game = play(book([{ id: "a", text, choices: [{ id: "go", goto: "a" }] }]));
  expect([game.passage.text, take(game, "go").passage.text]).toEqual(["You wait.", "You wait. Again, for ${free}."]);
});

test("codewords and notes reach the sheet", () => {
  const game = take(
    play(
      withChoice({
        effects: [
          { kind: "codeword", key: "OWL" },
          { kind: "note", value: "Third stair." },
        ],
      }),
    ),
    "go",
    "go",
  );
  expect(game.view().sheet).toMatchObject({ codewords: [{ id: "OWL" }], notes: ["Third stair."] });
  game.apply([{ kind: "codeword", key: "OWL", op: "clear" }]);
  expect(game.test([{ kind: "codeword", key: "OWL", value: false }])).toBe(true);
});
