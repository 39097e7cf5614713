import { describe, expect, test } from "vitest";
import { compile, decodeProgram, encodeProgram, Game, load, memoryFiles } from "../../src/index.ts";
import { add, book, hurt, play, programOf, SHEET, take } from "../helpers.ts";

const scenario = (onEnter = [], more = {}) =>
  book(
    [
      {
        id: "a",
        onEnter,
        choices: [
          { id: "win", goto: "end" },
          { id: "lose", goto: "lost" },
        ],
      },
      { id: "lost", ending: { kind: "retreat" } },
    ],
    more,
  );
const hero = {
  id: "hero",
  sheet: { ...SHEET, SKILL: 11 },
  vars: { "char.fame": 1 },
  items: { rope: 1 },
  flags: { sworn: true },
};
const first = {
  id: "first",
  scenario: scenario([hurt(5), add("char.fame"), add("world.doom", 2), add("torch"), { kind: "item", key: "gem" }]),
};
const second = { id: "second", scenario: scenario([], { init: { items: { rope: 2 } } }) };
const campaign = (one = {}, two = {}, who = hero) => ({
  id: "saga",
  type: "campaign",
  campaignVars: { "world.doom": 1 },
  roster: [{ slot: "lead", character: who }],
  modules: [{ module: { ...first, ...one } }, { module: { ...second, ...two } }],
});

test("the world's and the character's state is carried on, and a scene's is not", () => {
  const game = take(play(campaign()), "win");
  expect([game.status, game.save().shortTerm]).toEqual(["between", null]);
  expect(game.start()).toEqual({ ok: true });
  expect(game.stateData().vars).toEqual({ "world.doom": 3, "char.fame": 2, "item.gem": 1, "item.rope": 3 });
  expect(game.stateData()).toMatchObject({ attributes: { SKILL: 11, STAMINA: 15 }, attribute_max: { STAMINA: 20 } });
  expect(take(game, "win").campaign).toMatchObject({
    status: "complete",
    progress: { completedModules: ["first", "second"] },
  });
  expect(game.start()).toMatchObject({ code: "ended" });
});

test("an ending of another kind fails the campaign, unless an exit says where to go", () => {
  expect(take(play(campaign()), "lose").campaign.status).toBe("failed");
  const exit = { endings: { retreat: { outcome: "fail", goto: "second", effects: [add("world.doom", 10)] } } };
  expect(take(play(campaign({ exit })), "lose").campaign).toMatchObject({
    status: "active",
    campaignVars: { "world.doom": 13 },
    progress: { currentModule: "second", completedModules: [] },
  });
});

test("requires sees the world and the character's flags, and a refusal changes nothing", () => {
  expect(
    take(
      play(campaign({}, { entry: { requires: ["world.doom == 3", { kind: "flag", key: "sworn" }] } })),
      "win",
    ).start().ok,
  ).toBe(true);
  const game = take(play(campaign({}, { entry: { requires: ["world.doom == 4"] } })), "win");
  const [hash, view] = [game.hash(), game.view()];
  expect(game.start()).toMatchObject({ code: "requirements-unmet" });
  expect([game.hash(), game.view()]).toEqual([hash, view]);
});

test("undo reaches back across modules", () => {
  const game = play(campaign());
  const [hash, view] = [game.hash(), game.view()];
  take(game, "win").start();
  game.undo();
  game.undo();
  expect([game.hash(), game.view()]).toEqual([hash, { ...view, canRedo: true }]);
});

test("a character without a sheet is rolled once", () => {
  const game = play(campaign({ scenario: scenario([], { sheet: null }) }, {}, { id: "new" }), { rolls: [1, 2, 3, 4] });
  take(game, "win").start();
  expect(game.stateData().attributes).toEqual({ SKILL: 7, STAMINA: 17, LUCK: 10 });
});

test("a one-off finds its parts by res:// and relative paths, and reports its outcome", () => {
  const files = memoryFiles({
    "game/project.godot": "",
    "game/data/first.json": JSON.stringify(first),
    "game/tales/hero.json": JSON.stringify(hero),
    "game/tales/one.json": JSON.stringify({
      id: "one",
      type: "oneoff",
      seed: 5,
      moduleRef: "res://data/first.json",
      characterRef: "hero.json",
    }),
  });
  const game = new Game(load("game/tales/one.json", { files }).program);
  game.start();
  expect([take(game, "lose").outcome, game.state.attributes.SKILL, game.save().shortTerm.seed]).toEqual([
    "fail",
    11,
    5,
  ]);
});

describe("a companion's formula", () => {
  const interchange = { mood: "bold", alive: true, age: 5, skills: [{ level: 2 }, { level: 5 }] };
  const derived = (formula) =>
    compile({ id: "c", companion: { interchange, derive: { attributes: { STAMINA: formula } } } }).character.sheet
      .attributes.STAMINA;
  test.each([
    [{ base: 1, terms: [{ path: "age", weight: 2 }, { path: "alive" }] }, 12],
    [
      {
        terms: [
          { path: "mood", map: { bold: 4 } },
          { path: "mood", map: { shy: 9 }, default: 1 },
          { path: "no.such", default: 2 },
        ],
      },
      7,
    ],
    [{ terms: ["max:level", "min:level", "sum:level", "count"].map((way) => ({ path: `skills#${way}` })) }, 16],
    [{ terms: [{ path: "skills#avg:level" }] }, 4],
    [{ terms: [{ path: "skills#avg:level" }], round: "floor" }, 3],
    [{ base: 2, min: 6 }, 6],
    [{ base: 90, max: 50 }, 24],
  ])("%j gives %i", (formula, expected) => expect(derived(formula)).toBe(expected));
});

test("an encoded program plays alike, and decodes only the passages that play reaches", () => {
  const program = programOf(campaign());
  const { head, parts } = encodeProgram(program);
  const asked = new Set();
  const decoded = decodeProgram(head, (index) => asked.add(index) && parts[index]);
  const hashes = [program, decoded].map((either) => {
    const game = new Game(either);
    game.start();
    return take(game, "win").hash();
  });
  expect([hashes[1], asked.size, parts.length]).toEqual([hashes[0], 2, 6]);
});
