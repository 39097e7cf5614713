import { expect, test } from "vitest";
import { Game } from "../../src/index.ts";
import { add, book, play, programOf, take } from "../helpers.ts";

function edition(name, aliases = undefined) {
  const conditions = `variable:${name} > 0 && inventory:${name} > 0 && flag:${name} && visits:${name} > 0`;
  const trigger = { conditions, once: true, effects: [add("fired")] };
  const given = { [name]: 1 };
  return book([{ id: name, choices: [{ id: "wait", effects: [add("time")] }] }], {
    init: { vars: given, items: given, flags: { [name]: true } },
    triggers: [trigger, trigger],
    aliases,
  });
}

test("triggers without ids stay fired when all that they read is renamed", () => {
  const saved = play(edition("old")).save();
  const rename = { old: "new" };
  const game = new Game(programOf(edition("new", { vars: rename, items: rename, flags: rename, passages: rename })));
  expect(game.load(saved)).toEqual({ ok: true });
  expect(take(game, "wait").state.vars.fired).toBe(2);
});
