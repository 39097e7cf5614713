import { describe, expect, test } from "vitest";
import { book, open, play, take, texts } from "../helpers.ts";

const [HIT, WOUND, TIE, LUCKY, UNLUCKY] = [
  [6, 5, 1, 2],
  [1, 2, 6, 5],
  [3, 4, 3, 4],
  [1, 2],
  [6, 5],
];
const rat = (stamina = 6) => ({ name: "Rat", skill: 9, stamina });
const places = ["won", "lost", "fled"].map((id) => ({ id, choices: [{ id: "on", goto: "end" }] }));
const outcomes = { win: { goto: "won" }, lose: { goto: "lost" }, escape: { goto: "fled" } };

function fight(rolls, { enemies = [rat()], STAMINA = 20, given = outcomes } = {}) {
  return play(book([{ id: "a", encounter: { enemies, outcomes: given } }, ...places]), {
    sheet: { STAMINA },
    rolls: rolls.flat(),
  });
}
const standing = (game) => [game.state.attributes.STAMINA, game.view().fight?.health];

describe("an ff-2d6 round", () => {
  test.each([
    [[HIT], [], [20, 4]],
    [[WOUND], [], [18, 6]],
    [[TIE], [], [20, 6]],
    [[HIT, LUCKY], ["test_luck"], [20, 2]],
    [[HIT, UNLUCKY], ["test_luck"], [20, 5]],
    [[WOUND, LUCKY], ["test_luck"], [19, 6]],
    [[WOUND, UNLUCKY], ["test_luck"], [17, 6]],
  ])("rolling %j then %j leaves %j", (rolls, then, expected) =>
    expect(standing(take(fight(rolls), "attack", ...then))).toEqual(expected),
  );

  test("offers luck only after a wound, and no action at all", () => {
    const game = fight([TIE, HIT, LUCKY]);
    expect(open(take(game, "attack"))).toEqual(["attack", "escape"]);
    expect(open(take(game, "attack"))).toEqual(["attack", "test_luck", "escape"]);
    expect(open(take(game, "test_luck"))).toEqual(["attack", "escape"]);
    expect([game.state.attributes.LUCK, game.actions()]).toEqual([7, []]);
  });

  test("foes fall at once, one after another", () => {
    const game = take(fight([HIT, HIT], { enemies: [rat(2), { ...rat(1), name: "King" }] }), "attack");
    expect([game.view().fight, open(game)]).toMatchObject([{ name: "King", index: 1, count: 2 }, ["attack", "escape"]]);
    expect(take(game, "attack").state.passage).toBe("won");
  });

  test("a fatal wound waits for luck, counted from the STAMINA before it", () => {
    const dying = (STAMINA, luck = []) => take(fight([WOUND, luck], { STAMINA }), "attack");
    expect(open(dying(2))).toEqual(["test_luck", "accept"]);
    expect(standing(take(dying(2, LUCKY), "test_luck"))).toEqual([1, 6]);
    expect(take(dying(1, LUCKY), "test_luck").state.passage).toBe("lost");
    expect(take(dying(2), "accept", "on").ending.id).toBe("end");
  });

  test("a loss that the book does not answer is defeat", () => {
    expect(take(fight([WOUND], { STAMINA: 2, given: { win: outcomes.win } }), "attack", "accept").ending).toEqual({
      id: "defeat",
      kind: "death",
    });
  });

  test("escape costs 2, loses the fight if that is fatal, and is offered only where allowed", () => {
    expect(take(fight([]), "escape").state).toMatchObject({ passage: "fled", attributes: { STAMINA: 18 } });
    expect(take(fight([], { STAMINA: 2 }), "escape").state.passage).toBe("lost");
    expect(open(fight([], { given: { win: outcomes.win } }))).toEqual(["attack"]);
  });
});

test("an srd-d20 enemy answers each blow that leaves it standing", () => {
  const content = book(
    [{ id: "a", encounter: { enemies: [{ name: "Ogre", hp: 9, attack: 2, damage: "1d6+1" }], outcomes } }, ...places],
    { ruleset: "srd-d20" },
  );
  const game = take(
    play(content, { sheet: { STR: 10, DEX: 10, CON: 10, INT: 10, WIS: 10, CHA: 10 }, rolls: [12, 5, 8, 3, 19, 4] }),
    "attack",
  );
  expect([game.state.resources.HP, game.view().fight]).toMatchObject([
    6,
    { health: 4, figures: [{ value: "12" }, { value: "2" }, { value: "1d6+1" }] },
  ]);
  expect(take(game, "attack").state).toMatchObject({ passage: "won", resources: { HP: 6 } });
});

test("a pbta fight trades harm, and is lost at 6", () => {
  const content = book(
    [{ id: "a", encounter: { enemies: [{ name: "Gang", health: 5, harm: 3 }], outcomes } }, ...places],
    { ruleset: "pbta" },
  );
  const game = take(play(content, { rolls: [4, 4, 1, 1] }), "attack");
  expect([game.state.resources.harm, game.view().fight.health]).toEqual([3, 3]);
  expect(take(game, "attack").state.passage).toBe("lost");
});

describe("events with hidden choices", () => {
  const hidden = (id, goto) => ({ id, text: `${id} text`, goto });
  test("a test is rolled under its prompt, and shows its outcome's text", () => {
    const passage = {
      id: "a",
      event: "skill_test",
      test_stat: "luck",
      test_prompt: "Jump!",
      choices: [hidden("_onsuccess", "won"), hidden("_onfailure", "lost")],
    };
    const game = play(book([passage, ...places]), { rolls: [4, 5] });
    expect([game.state.passage, texts(game)]).toEqual(["lost", ["_onfailure text"]]);
    expect(game.stateData().last_check).toMatchObject({ label: "Jump!", target: 8 });
  });

  test.each([
    ["", [], undefined],
    ["lost", [], "lost"],
    ["lost", [hidden("_onescape", "fled")], "fled"],
  ])("combat with escapeTarget %j and %j escapes to %s", (escapeTarget, more, expected) => {
    const passage = {
      id: "a",
      event: "combat",
      encounter: { enemies: [rat()], escapeTarget, gangRules: false },
      choices: [hidden("_onwin", "won"), ...more],
    };
    const game = play(book([passage, ...places]));
    expect(game.choose("_onwin").ok).toBe(false);
    expect(game.choose("escape").ok ? game.state.passage : undefined).toBe(expected);
  });
});
