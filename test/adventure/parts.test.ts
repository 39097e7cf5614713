import { expect, test } from "vitest";
import { Game, memoryFiles } from "../../src/index.ts";
import { book, codes, play, programOf, take } from "../helpers.ts";

const moduleOf = (id, more = {}) => ({
  id,
  scenario: book([{ id: "a", choices: [{ id: "go", goto: "end" }] }]),
  ...more,
});
const campaign = (modules, more = {}) => ({ id: "war", type: "campaign", modules, ...more });

test("an empty object beside a reference, or for no character, is a blank", () => {
  const files = memoryFiles({ "m.json": JSON.stringify(moduleOf("m")) });
  const oneOff = { id: "o", type: "oneoff", module: {}, moduleRef: "m.json", character: {}, characterRef: "" };
  expect(open(oneOff, files)).toEqual(["m", undefined]);
  expect(open({ ...oneOff, character: { id: "c", tier: "", companion: {} } }, files)).toEqual(["m", "sheet"]);
  expect(codes({ ...oneOff, moduleRef: "" })).toEqual(["missing-key"]);
});

function open(content, files) {
  const { modules, character } = programOf(content, { files });
  return [modules[0].id, character?.tier];
}

test("a companion's own sheet replaces only the numbers that it gives", () => {
  const derive = { attributes: { SKILL: { const: 3 }, STAMINA: { const: 5 } }, resources: { STAMINA: { const: 5 } } };
  const companion = { ref: "c", interchange: {}, derive };
  const character = { id: "c", sheet: { attributes: { STAMINA: 7 } }, companion };
  const game = play({ id: "o", module: moduleOf("m"), character });
  expect(game.stateData().attributes).toMatchObject({ SKILL: 3, STAMINA: 7 });
});

test("a campaign begun with the host's sheet plays the same once resumed", () => {
  const roster = ["one", "two"].map((slot) => ({ slot, character: { id: slot, sheet: { SKILL: 7 } } }));
  const stages = roster.map(({ slot }) => ({ module: moduleOf(slot), protagonist: slot }));
  const game = play(campaign(stages, { roster }), { sheet: { SKILL: 12 } });
  expect(game.state.attributes.SKILL).toBe(12);
  const resumed = new Game(game.program);
  resumed.load(take(game, "go").save());
  for (const each of [game, resumed]) each.start();
  expect([game.state.attributes.SKILL, game.hash()]).toEqual([7, resumed.hash()]);
});

test("a module that nothing leads to is reported", () => {
  const ended = (more) => [{ module: moduleOf("m", more), next: { onComplete: "" } }, { module: moduleOf("n") }];
  expect(codes(campaign(ended()))).toEqual(["unreachable-module"]);
  expect(codes(campaign(ended({ exit: { endings: { death: { goto: "n" } } } })))).toEqual([]);
});

test("in a file with comments, an object where a word belongs is a diagnostic", () => {
  const commented = (content) => `// A comment\n${JSON.stringify(content)}`;
  const odd = { a: 1 };
  const passage = { id: "a", event: "luck_test", choices: [{ id: odd }], check: { dice: odd, target: 1 } };
  expect(codes(commented(book([passage], { catalog: { items: [{ id: odd }] } })))).toContain("wrong-type");
  const derive = { attributes: { SKILL: { terms: [{ path: "odd", map: { x: 1 } }] } } };
  const character = { id: "c", companion: { ref: odd, interchange: { odd }, derive } };
  expect(codes(commented(character))).toContain("wrong-type");
});
