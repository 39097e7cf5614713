import { expect, test } from "vitest";
import { nodeFiles as files } from "../../src/cli/node.ts";
import { decodeProgram, encodeProgram, Game, load, loadGame, memoryFiles } from "../../src/index.ts";
import { loadBook } from "../../src/play/content.ts";

const idsOf = ({ systems }) => systems.map(({ id }) => id);

function played(program) {
  const game = new Game(program, { seed: 1 });
  game.start();
  for (let step = 0; step < 20 && game.status === "playing"; step++) game.choose(game.choices()[0].id);
  return game.hash();
}

test.each([
  ["books/sample", false],
  ["worlds/bread-for-jajce.json", true],
  ["mods/starter", true],
  ["mods/skerry-light", true],
])("one loader and one decoder give %s all its systems", (path, hasSystems) => {
  const { program } = load(`data/${path}`, { files });
  const { head, parts } = encodeProgram(program);
  const decoded = decodeProgram(head, (index) => parts[index]);
  expect(idsOf(program).length > 0).toBe(hasSystems);
  expect(idsOf(decoded)).toEqual(idsOf(program));
  expect(played(decoded)).toBe(played(program));
});

test("a book's mods are applied, or else it is refused", () => {
  const modded = memoryFiles({
    "inn/scenario.json": '{"id": "inn", "start": "a", "passages": [{"id": "a", "text": "Old.", "ending": {}}]}',
    "inn/mods/paint/manifest.json": '{"id": "paint", "depends": ["inn"]}',
    "inn/mods/paint/patches/passage.json": '[{"Id": "a", "text": "New."}]',
  });
  const game = new Game(load("inn", { files: modded }).program);
  game.start();
  expect(game.passage.text).toBe("New.");
  expect(loadBook("inn", { files: modded })).toMatchObject({ ok: false, diagnostics: [{ code: "wrong-content" }] });
});

test("the loader of mods plays a book that has none yet", () => {
  for (const path of ["data/books/sample", "data/worlds/bread-for-jajce.json"]) {
    const { program, diagnostics } = loadGame({ files, path });
    expect(diagnostics).toEqual([]);
    expect(played(program)).toBe(played(load(path, { files }).program));
  }
});
