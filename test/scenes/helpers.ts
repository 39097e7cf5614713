import { expect } from "vitest";
import { moveOn } from "../../src/cli/play/moves.ts";
import { formatDiagnostic } from "../../src/kernel/diagnostics.ts";
import { captionOf } from "../../src/play/captions.ts";
import { Game } from "../../src/play/game.ts";
import { loadGame } from "../../src/play/mods.ts";
import { filesOf, mod } from "../packs/fixtures.ts";

export { entities, mod } from "../packs/fixtures.ts";

/** A script for a scene, with further fields for its header. */
export const script = (body, header = "", scene = "start") => `scene: ${scene}\n${header}\n---\n${body}`;

/** The mod `base`. Names without a suffix are scenarios. */
export const base = (files, manifest = {}) =>
  mod(
    "base",
    manifest,
    Object.fromEntries(
      Object.entries(files).map(([name, content]) => [
        name.includes(".") ? name : `scenarios/${name}.scenario`,
        content,
      ]),
    ),
  );

export function load(tree, options = {}) {
  const loaded = loadGame({ files: filesOf(tree), path: ".", ...options });
  const found = loaded.diagnostics.filter(({ code }) => code !== "missing-asset");
  return { ...loaded, lines: found.map(formatDiagnostic), codes: found.map(({ code }) => code) };
}

/** A game that keeps what it has shown. `go` takes choices, and goes past the lines after each. */
export function playing(program, options = {}) {
  const game = new Game(program, options);
  const events = [];
  game.subscribe((update) => events.push(...update.events));
  const textOf = (event) => (event.type === "passage" ? event.passage.text : (event.text ?? captionOf(event)));
  const player = {
    game,
    events,
    /** The texts shown since this was last asked. */
    said: () => events.splice(0).map(textOf).filter(Boolean),
    cues: (...ids) => events.filter((event) => event.type === "cue" && ids.includes(event.id)).map(({ data }) => data),
    ids: () => game.choices().map(({ id }) => id),
    go(...ids) {
      expect(moveOn(game, true)).toEqual({ ok: true });
      for (const id of ids) expect([game.choose(id), moveOn(game, true)], id).toEqual([{ ok: true }, { ok: true }]);
      return player;
    },
  };
  return player;
}

/** Loads mods that must have no problem but those in `expected`, and makes a game of them. */
export function begin(tree, { expected = [], ...options } = {}) {
  const { program, codes, lines } = load(tree, options);
  expect(codes, lines.join("\n")).toEqual(expected);
  return playing(program, options);
}

/** What one script shows, with these choices. */
export const shown = (body, ...ids) =>
  begin(base({ main: script(body) }))
    .go(...ids)
    .said();
