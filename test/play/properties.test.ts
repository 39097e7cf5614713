import fc from "fast-check";
import { expect, test } from "vitest";
import { Game, playReplay } from "../../src/index.ts";
import { programOf } from "../helpers.ts";
import { playthrough, step } from "./generated.ts";

const forAllGames = (check) =>
  fc.assert(
    fc.property(playthrough, ({ content, seed, picks }) =>
      check(new Game(programOf(content), { seed, record: true }), picks),
    ),
    { seed: 7, numRuns: 150, endOnFailure: true },
  );

test("saving and loading before every step changes nothing", { timeout: 60_000 }, () => {
  forAllGames((game, picks) => {
    let text = JSON.stringify(game.save());
    for (const pick of picks) {
      const resumed = new Game(game.program, { seed: "another" });
      expect(resumed.load(text)).toEqual({ ok: true });
      expect([resumed.hash(), resumed.status, resumed.choices()]).toEqual([game.hash(), game.status, game.choices()]);
      expect(step(resumed, pick)).toEqual(step(game, pick));
      text = JSON.stringify(resumed.save());
    }
  });
});

test("refusals and looking change nothing; undo restores all, and redoing or repeating gives the same dice", {
  timeout: 60_000,
}, () => {
  const refusals = new Set();
  forAllGames((game, picks) => {
    const now = () => [game.hash(), { ...game.view(), canUndo: true, canRedo: true }];
    for (const pick of picks) {
      const before = now();
      for (const { id } of game.choices()) game.odds(id);
      const result = step(game, pick);
      const after = now();
      if (!result.ok) {
        refusals.add(result.code);
        expect(after).toEqual(before);
      } else if (game.undo().ok) {
        expect(now()).toEqual(before);
        expect(pick % 2 ? game.redo() : step(game, pick)).toEqual({ ok: true });
        expect(now()).toEqual(after);
      }
    }
    expect(playReplay(game.program, game.replay).game.hash()).toBe(game.hash());
  });
  expect([...refusals]).toEqual(expect.arrayContaining(["overflow", "action-closed"]));
});

// Any system may write anything, so beside one the triggers are asked after every list of effects.
test("asking triggers only after a change to what they read gives the same play as always asking", {
  timeout: 60_000,
}, () => {
  let fired = 0;
  forAllGames((game, picks) => {
    const asking = new Game({ ...game.program, systems: [{ id: "idle" }] }, { seed: game.replay.seed });
    for (const pick of picks) {
      for (const { id } of game.choices()) game.odds(id);
      expect(step(game, pick)).toEqual(step(asking, pick));
      expect([game.events, game.stateData()]).toEqual([asking.events, asking.stateData()]);
      if (Object.values(game.state.triggers).some(Boolean)) fired++;
    }
  });
  expect(fired).toBeGreaterThan(100);
});
