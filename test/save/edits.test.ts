import { expect, test } from "vitest";
import { builtinDefinition, Game, importRuleset } from "../../src/index.ts";
import { add, book, open, play, programOf, take } from "../helpers.ts";

const hall = (more = {}) => ({
  id: "hall",
  choices: [
    { id: "loot", once: true, effects: [add("gold", 5), { kind: "item", key: "key" }] },
    { id: "out", goto: "end" },
  ],
  ...more,
});
const saved = JSON.stringify(take(play(book([hall()])), "loot").save());

function resume(content, text = saved) {
  const game = new Game(programOf(content));
  expect(game.load(text)).toEqual({ ok: true });
  return game;
}

test("passages and choices may be added, reordered and reworded", () => {
  const choices = [{ id: "new", goto: "porch" }, ...hall().choices.reverse()];
  const game = resume(book([{ id: "porch", goto: "hall" }, hall({ text: "Reworded.", choices })]));
  expect([game.view().page[0].passage.text, open(game)]).toEqual(["Reworded.", ["new", "out"]]);
});

test("new variables take their starting values, and old ones keep theirs", () => {
  const game = resume(
    book([hall()], { init: { vars: { gold: 1, fame: 3 }, items: { key: 9, map: 1 }, flags: { calm: true } } }),
  );
  expect(game.stateData()).toMatchObject({
    vars: { gold: 5, fame: 3, "item.key": 1, "item.map": 1 },
    flags: { calm: true },
  });
});

test("ids may be renamed through aliases", () => {
  const choices = [
    { id: "search", once: true },
    { id: "out", conditions: ["visits:foyer == 1"], goto: "end" },
  ];
  const aliases = {
    passages: { hall: "lobby", lobby: "foyer" },
    choices: { foyer: { loot: "search" } },
    vars: { gold: "coins" },
    items: { key: "latchkey" },
  };
  const game = resume(book([{ id: "foyer", choices }], { aliases }));
  expect([open(game), game.stateData().vars, game.stateData().passage_history]).toEqual([
    ["out"],
    { coins: 5, "item.latchkey": 1 },
    ["foyer"],
  ]);
});

test("a passage that is gone is named", () => {
  const game = new Game(programOf(book([hall({ id: "foyer" })])));
  expect(game.load(saved)).toMatchObject({ code: "save-place-gone", message: expect.stringContaining('"hall"') });
});

test.each([
  [{ goto: "end" }, "ended"],
  [{ ending: {} }, "ended"],
  [{ check: { rule: "test-luck", outcomes: { _default: { goto: "end" } } } }, "ended"],
  [{ encounter: { enemies: [{ name: "Rat", skill: 1, stamina: 2 }] }, goto: "end" }, "playing"],
])("a passage that has become %j plays on", (passage, status) => {
  expect(resume(book([{ id: "hall", ...passage }])).status).toBe(status);
});

test("a fight that has been edited out is left", () => {
  const fight = play(book([hall({ encounter: { enemies: [{ name: "Rat", skill: 1, stamina: 2 }] } })]));
  expect(open(resume(book([hall()]), JSON.stringify(fight.save())))).toEqual(["loot", "out"]);
});

test("a resource that has gained a cap is not held at its wounded value", () => {
  const untracked = structuredClone(builtinDefinition("srd-d20"));
  untracked.resources[0].trackMax = false;
  const content = book([hall()], { ruleset: "srd-d20", sheet: { HP: 3 } });
  const text = JSON.stringify(play(content, { ruleset: importRuleset(untracked).ruleset }).save());
  expect(resume(content, text).stateData()).toMatchObject({ resources: { HP: 3 }, resource_max: { HP: 10 } });
});

test("a campaign may rename modules, slots and variables, and gain members and variables", () => {
  const campaign = (id, slots, more) => ({
    id: "saga",
    roster: slots.map((slot) => ({ slot, character: { id: slot, items: { ring: 1 } } })),
    modules: ["opening", id].map((name) => ({ module: { id: name, scenario: book([hall()]) } })),
    ...more,
  });
  const text = JSON.stringify(
    take(play(campaign("old", ["knight"], { campaignVars: { "world.a": 4 } })), "loot", "out").save(),
  );
  const aliases = { modules: { old: "new" }, slots: { knight: "lead" }, vars: { "world.a": "world.b" } };
  const game = resume(
    campaign("new", ["lead", "page"], { campaignVars: { "world.b": 0, "world.c": 7 }, aliases }),
    text,
  );
  game.start();
  expect(game.stateData().vars).toEqual({ "world.b": 4, "world.c": 7, "item.ring": 1, "item.key": 1 });
  expect(game.campaign.roster.map(({ slot }) => slot)).toEqual(["lead", "page"]);
  expect(new Game(programOf(campaign("new", ["knight"]))).load(text)).toMatchObject({
    code: "save-place-gone",
    message: expect.stringContaining('"old"'),
  });
});

test("the data of a system that is absent today is kept", () => {
  const text = JSON.stringify(play(book([hall()]), { systems: [{ id: "pets", initial: { cat: 1 } }] }).save());
  expect(take(resume(book([hall()]), text), "loot").stateData().systems).toEqual({ pets: { cat: 1 } });
});
