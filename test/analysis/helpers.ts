import { expect } from "vitest";
import { finish } from "../../src/analysis/job.ts";
import { solve } from "../../src/analysis/solver/solve.ts";
import { moveOn, take } from "../../src/cli/play/moves.ts";
import { Game } from "../../src/index.ts";
import { book, programOf } from "../helpers.ts";

export const ending = (id, kind = "victory") => ({ id, ending: { id, kind } });
export const to = (goto, more = {}) => ({ id: goto, text: goto, goto, ...more });
export const item = (key, op = "grant") => ({ kind: "item", key, op });
export const flag = (key, value = true) => ({ kind: "flag", key, value });
export const roll = (expression, target, success, failure) => ({ expression, target, outcomes: { success, failure } });

export const LOST = ending("lost", "defeat");
export const WIN_OR_LOSE = { success: { goto: "end" }, failure: { goto: "lost" } };
export const rolling = (check, more) => book([{ id: "a", check: { ...check, outcomes: WIN_OR_LOSE } }, LOST], more);

/** Plays a trail in a real game, as `play --choices … --rolls …` does. Every die must come from the trail. */
export function follow(program, { choices, rolls }, options = {}) {
  const faces = [...rolls];
  const game = new Game(program, { ...options, dice: () => faces.shift() ?? expect.unreachable("too few rolls") });
  let result = moveOn(game, true);
  for (const id of choices) {
    expect(result).toEqual({ ok: true });
    result = take(game, id);
    if (result.ok) result = moveOn(game, true);
  }
  expect(faces).toEqual([]);
  return { game, result };
}

/** Solves a program, and checks that every trail in the answer leads where it says. */
export function solvedProgram(program, options = {}) {
  const solution = finish(solve(program, options));
  const start = { sheet: options.sheet, passage: options.passage };
  for (const [id, { walkthrough }] of Object.entries(solution.endings)) {
    if (!walkthrough) continue;
    const { game } = follow(program, walkthrough, start);
    expect([game.status, game.ending.id]).toEqual(["ended", id]);
  }
  for (const lock of solution.softLocks) {
    const { game, result } = follow(program, lock, start);
    if (lock.kind === "stuck") expect(game.status).toBe("stuck");
    if (result.ok || lock.kind === "blocked") expect(game.state.passage).toBe(lock.passage);
  }
  for (const fault of solution.faults) expect(follow(program, fault, start).result.code).toBe(fault.code);
  return solution;
}

export const solved = (content, { systems, ruleset, ...options } = {}) =>
  solvedProgram(programOf(content, { systems, ruleset }), options);

export function expectChances(solution, id, random, best = random) {
  expect(solution.complete).toBe(true);
  expect(solution.endings[id].random).toBeCloseTo(random, 11);
  expect(solution.endings[id].best).toBeCloseTo(best, 11);
}
