import { expect } from "vitest";
import { compile, formatDiagnostic, Game } from "../src/index.ts";

export const SHEET = { SKILL: 9, STAMINA: 20, LUCK: 8 };
export const END = { id: "end", text: "The end.", ending: { id: "end", kind: "victory" } };

/** A scenario that starts at its first passage, and has an ending called "end". */
export function book(passages, more = {}) {
  const sheet = more.ruleset ? undefined : SHEET;
  return { id: "book", ruleset: "ff-2d6", sheet, start: passages[0].id, passages: [...passages, END], ...more };
}

/** A book of one passage, whose choice "go" leads back to it unless it says otherwise. */
export function withChoice(choice, more = {}) {
  return book(
    [
      {
        id: "a",
        choices: [
          { id: "go", text: "Go", goto: "a", ...choice },
          { id: "leave", goto: "end" },
        ],
      },
    ],
    more,
  );
}

export function programOf(content, options = {}) {
  const { program, diagnostics } = compile(content, options);
  expect(diagnostics.filter(({ severity }) => severity === "error").map(formatDiagnostic)).toEqual([]);
  return program;
}

/** A started game. `rolls` are its dice, in order. */
export function play(content, { rolls, systems, ruleset, files, ...options } = {}) {
  const faces = rolls && [...rolls];
  const game = new Game(programOf(content, { systems, ruleset, files }), {
    dice: faces && (() => faces.shift()),
    ...options,
  });
  expect(game.start()).toEqual({ ok: true });
  return game;
}

export function take(game, ...ids) {
  for (const id of ids) expect(game.choose(id), id).toEqual({ ok: true });
  return game;
}

export const open = (game) => game.choices().map(({ id }) => id);
export const codes = (content, options = {}) => compile(content, options).diagnostics.map(({ code }) => code);
export const texts = (game) => game.events.flatMap((event) => event.passage?.text || event.text || []);
export const add = (key, value = 1) => ({ kind: "var", key, value });
export const hurt = (value) => ({ kind: "resource", key: "STAMINA", value: -value });
