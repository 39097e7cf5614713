import { expect, test } from "vitest";
import { Game } from "../../src/index.ts";
import { add, play, programOf, take, withChoice } from "../helpers.ts";

const rolling = withChoice({ effects: [{ kind: "var", key: "face", op: "set", value: "1d6" }] });

function chiSquared(faces) {
  const expected = faces.length / 6;
  return [1, 2, 3, 4, 5, 6].reduce(
    (sum, face) => sum + (faces.filter((seen) => seen === face).length - expected) ** 2 / expected,
    0,
  );
}

// With five degrees of freedom, fair dice pass 20.5 once in a thousand times.
test("a die is fair over one game", () => {
  const game = play(rolling, { seed: 1 });
  expect(chiSquared(Array.from({ length: 6000 }, () => game.choose("go").ok && game.state.vars.face))).toBeLessThan(
    20.5,
  );
});

test("the first die is fair over neighbouring seeds", () => {
  const program = programOf(rolling);
  const first = (seed) => {
    const game = new Game(program, { seed });
    game.start();
    return take(game, "go").state.vars.face;
  };
  expect(chiSquared(Array.from({ length: 1800 }, (_, seed) => first(seed)))).toBeLessThan(20.5);
});

test("a seed is the same as a number and as text", () => {
  expect(play(rolling, { seed: "42" }).hash()).toBe(play(rolling, { seed: 42 }).hash());
  expect(play(rolling, { seed: 43 }).hash()).not.toBe(play(rolling, { seed: 42 }).hash());
});

test("a face that the die lacks refuses the command", () => {
  expect(play(rolling, { rolls: [7] }).choose("go")).toMatchObject({ code: "bad-die" });
});

test("undoing is no way to reroll the host's dice", () => {
  const game = take(play(withChoice({ effects: [add("sum", "2d6")] }), { rolls: [1, 2, 6, 6] }), "go");
  game.undo();
  expect(take(game, "go").state.vars.sum).toBe(3);
  expect(take(game, "go").state.vars.sum).toBe(15);
});
