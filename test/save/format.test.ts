import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { explainRoll, Game, readSave, saveHash } from "../../src/index.ts";
import { open, play, programOf, take, withChoice } from "../helpers.ts";
import { mutated } from "../mutate.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/saves/${name}.json`, import.meta.url), "utf8");
const program = programOf(fixture("campaign"));

function loaded(saved) {
  const game = new Game(program);
  expect(game.load(saved)).toEqual({ ok: true });
  return game;
}

// The fixtures are never written again: a change of format needs a migration, and a new fixture beside them.
test("a version 2 save opens whole, and rolls the dice that it was going to", () => {
  const game = loaded(fixture("version-2"));
  expect([game.hash(), saveHash(readSave(fixture("version-2")).save)]).toEqual(
    Array(2).fill("66db6c9f9bdf5008a82d1c5e83c89c0d50aa11ff28a5aa1c84904bd01655cccb"),
  );
  expect(game.stateData()).toEqual(JSON.parse(fixture("version-2")).shortTerm.state);
  expect(take(game, "attack").hash()).toBe("f295f8b4bf6fd8f06be5179cd5b80ada336f38bacc9867c783f5a4e4bb3031b7");
});

describe("a save of the GDScript engine", () => {
  test("opens, with one STAMINA and its visits counted", () => {
    const game = loaded(fixture("version-1"));
    expect(game.stateData()).toMatchObject({
      attributes: { STAMINA: 15, LUCK: 8 },
      attribute_max: { STAMINA: 19, LUCK: 12 },
      resources: { provisions: 3 },
      vars: { "char.nerve": 2, "item.oar": 1 },
      flags: { wet: true },
      visits: { reeds: 2 },
    });
    expect([open(game), explainRoll(game.stateData().last_check)]).toEqual([
      ["dig", "wade"],
      "Test of luck: 2d6 [2 3] = 5 ≤ 9 → Lucky",
    ]);
  });

  test("rolls alike from text and from Godot's 64-bit numbers", () => {
    const data = JSON.parse(fixture("version-1"));
    data.shortTerm.dice_state = -7046029254386353131n;
    expect(take(loaded(data), "dig").hash()).toBe(take(loaded(fixture("version-1")), "dig").hash());
  });

  test("opens between modules", () => {
    const game = loaded({ ...JSON.parse(fixture("version-1")), shortTerm: null });
    expect([game.status, game.start().ok, game.state.attributes.SKILL]).toEqual(["between", true, 10]);
  });

  test("opens as a bare snapshot, unless its attributes are another ruleset's", () => {
    const snapshot = { seed: 1, dice_state: 5, state: { attributes: { SKILL: 7 }, current_passage: "a" } };
    expect(play(withChoice({})).load(snapshot)).toEqual({ ok: true });
    expect(play(withChoice({}, { ruleset: "pbta" })).load(snapshot)).toMatchObject({ code: "save-ruleset" });
  });
});

test("a byte-order mark, CRLF and a comment do a save no harm", () => {
  const typed = `\ufeff// mine\r\n${JSON.stringify(JSON.parse(fixture("version-2")), null, 1).replaceAll("\n", "\r\n")}`;
  expect(loaded(typed).hash()).toBe(loaded(fixture("version-2")).hash());
});

describe("a refused save names its cause and leaves the game untouched", () => {
  const changed = (change) => ({ ...JSON.parse(fixture("version-2")), ...change });
  test.each([
    ["save-damaged", "cut short", fixture("version-2").slice(0, 900)],
    ["save-damaged", "empty", ""],
    ["save-damaged", "shortTerm.state.vars", fixture("version-2").replace(/"coins":\d+/, '"coins":"lots"')],
    ["save-foreign", "not a saved game", fixture("campaign")],
    ["save-foreign", '"book"', play(withChoice({})).save()],
    ["save-ruleset", '"pbta"', changed({ ruleset: "pbta" })],
    ["save-newer", "format 3, and this engine reads up to 2", changed({ saveVersion: 3 })],
  ])("%s: %s", (code, cause, saved) => {
    const game = take(play(fixture("campaign")), "row");
    const before = [game.hash(), game.view(), game.revision];
    expect(game.load(saved)).toMatchObject({ code, message: expect.stringContaining(cause) });
    expect([game.hash(), game.view(), game.revision]).toEqual(before);
  });
});

test.each(["version-1", "version-2"])(
  "a %s save with any one value changed is refused, or plays on",
  { timeout: 60_000 },
  (name) => {
    fc.assert(
      fc.property(mutated(fixture(name)), (text) => {
        const game = new Game(program);
        expect(game.load(text).code ?? "save-opened").toMatch(/^save-/);
        game.stateData().roll_log.forEach(explainRoll);
        for (let step = 0; step < 4; step++) game.choose(game.view().choices[0]?.id);
        expect(new Game(program).load(game.save())).toEqual({ ok: true });
      }),
      { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 600) },
    );
  },
);
