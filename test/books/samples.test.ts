import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { translationGaps, translationKeys } from "../../src/adventure/gaps.ts";
import { lint } from "../../src/analysis/lint/lint.ts";
import { nodeFiles } from "../../src/cli/node.ts";
import { moveOn, take } from "../../src/cli/play/moves.ts";
import { formatDiagnostic, Game, load } from "../../src/index.ts";
import { root } from "../../tools/paths.ts";
// As `if-engine solve` gives them.
import walkthroughs from "./walkthroughs.json";

const open = (path, ruleset) =>
  lint((options) => load(join(root, "data", path), { files: nodeFiles, ruleset, ...options }));
const listed = (text) => text.split(",").filter(Boolean);

function played(program, choices, options) {
  const game = new Game(program, options);
  expect(moveOn(game)).toEqual({ ok: true });
  for (const id of choices) expect([take(game, id), moveOn(game)], id).toEqual([{ ok: true }, { ok: true }]);
  return game;
}

const samples = ["adventures", "books", "campaigns", "characters", "modules", "scenarios"].flatMap((folder) =>
  readdirSync(join(root, "data", folder)).flatMap((name) => (name === "locale" ? [] : `${folder}/${name}`)),
);

test.each(samples)("%s has no diagnostic", (path) => {
  expect(open(path).diagnostics.map(formatDiagnostic)).toEqual([]);
});

describe.each(Object.entries(walkthroughs))("%s", (path, { ruleset, endings }) => {
  const { program } = open(path, ruleset);

  test("a walkthrough passes through every ending that is written", () => {
    const reached = Object.entries(endings).flatMap(([ending, { choices, rolls }]) => {
      const faces = listed(rolls).map(Number);
      const game = played(program, listed(choices), { dice: () => faces.shift() });
      expect([game.status, game.ending.id, faces]).toEqual(["ended", ending, []]);
      return game.campaign?.progress.moduleHistory.map((record) => record.ending) ?? ending;
    });
    const written = program.modules.flatMap(({ book }) =>
      [...book.passages.keys()].flatMap((id) => book.passages.get(id).ending?.id ?? []),
    );
    expect(new Set(reached)).toEqual(new Set(written));
  });
});

test("Naomi's sheet is derived", () => {
  expect(open("characters/naomi-companion.json").character.sheet.attributes).toEqual({
    SKILL: 11,
    STAMINA: 19,
    LUCK: 7,
  });
});

test("the goblin's toll is wholly in French", () => {
  const { translation, program } = open("adventures/goblin-toll.json");
  expect(translationGaps(translationKeys(translation, program.ruleset, ""), translation, "fr")).toEqual([]);
  expect(played(program, ["pay"], { language: "fr" }).ending.label).toBe("La rivière est franchie");
});

test("the one peal that fits the three clues is the one that opens Harrowmere's gate", () => {
  const { program } = open("books/sample");
  const orders = (bells) =>
    bells.length === 0
      ? [[]]
      : bells.flatMap((first) => orders(bells.filter((bell) => bell !== first)).map((rest) => [first, ...rest]));
  const peals = orders(["gabriel", "margaret", "tom", "ann"]);
  const fitting = peals.filter(
    (peal) =>
      [1, 2].includes(peal.indexOf("margaret")) &&
      peal.indexOf("tom") === peal.indexOf("ann") + 1 &&
      peal.indexOf("ann") < peal.indexOf("gabriel"),
  );
  expect(fitting).toHaveLength(1);
  expect(peals.filter((peal) => played(program, peal, { passage: "ropes" }).passage.id === "gate_opens")).toEqual(
    fitting,
  );
});
