import { expect, test } from "vitest";
import { builtinDefinition, explainRoll, importRuleset } from "../../src/index.ts";
import { book, hurt, open, play, take, texts } from "../helpers.ts";

const LOST_ROUND = [1, 1, 6, 6];
const aside = { id: "aside", text: "It hurts.", return: true };
const fight = {
  id: "fight",
  encounter: { enemies: [{ name: "Orc", skill: 9, stamina: 2 }], outcomes: { win: { goto: "hall" } } },
};
const hall = { id: "hall", choices: [{ id: "leave", goto: "end" }] };
const watching = (stamina) => ({ triggers: [{ conditions: `STAMINA <= ${stamina}`, call: "aside" }] });

test("a trigger that calls on a wound keeps the route that was being taken", () => {
  const ledge = { id: "ledge", choices: [{ id: "jump", effects: [hurt(2)], goto: "hall" }] };
  const game = take(play(book([ledge, hall, aside], watching(18))), "jump");
  expect(game.stateData().passage_history).toEqual(["ledge", "hall", "aside"]);
  expect(game.state.passage).toBe("hall");
});

test("a trigger that calls on a wound waits until the fight is over", () => {
  const game = take(play(book([fight, hall, aside], watching(18)), { rolls: [...LOST_ROUND, 6, 6, 1, 1] }), "attack");
  expect(open(game)).toEqual(["attack", "test_luck"]);
  expect(texts(take(game, "attack"))).toContain("It hurts.");
  expect(game.state.passage).toBe("hall");
});

test.each([true, false])("a trigger that calls answers a lost fight (the ruleset has defeat: %s)", (declared) => {
  const { ruleset } = importRuleset({ ...builtinDefinition("ff-2d6"), ...(!declared && { defeat: null }) });
  const content = book([{ ...fight, choices: hall.choices }, hall, aside], {
    ...watching(0),
    sheet: { SKILL: 9, STAMINA: 2, LUCK: 8 },
  });
  const game = take(play(content, { ruleset, rolls: LOST_ROUND }), "attack", "accept");
  expect(texts(game)).toContain("It hurts.");
  expect(open(game)).toEqual(["leave"]);
});

test("a roll names the enemy's figure by its label", () => {
  const game = take(play(book([fight, hall]), { rolls: LOST_ROUND }), "attack");
  expect(explainRoll(game.events[0].roll)).toContain("vs [6 6] + SKILL 9");
});
