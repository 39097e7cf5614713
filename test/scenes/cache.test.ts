import { expect, test } from "vitest";
import ff from "../../data/rulesets/ff-2d6.json";
import { loadGameCached } from "../../src/play/mods.ts";
import { filesOf } from "../packs/fixtures.ts";
import { base, script } from "./helpers.ts";

/** Loads `after` with the cache that loading `before` made. */
function reloaded(before, after) {
  const load = ({ tree, ...options }, stored) =>
    loadGameCached({ files: filesOf(tree), path: ".", ...options }, stored);
  const { head, parts } = load(before).encode();
  return load(after, { head, part: (index) => parts[index] });
}

test("the cache follows a ruleset that lies outside the mods", () => {
  const game = base({ a: script('text "Hello"', "ruleset: ../../../rules.json") });
  const [first, second] = ["First", "Second"].map((name) => ({ tree: { ...game, "rules.json": { ...ff, name } } }));
  expect(reloaded(first, first).fromCache).toBe(true);
  expect(reloaded(first, second).program.ruleset.name).toBe("Second");
  expect(reloaded({ tree: game }, first).program.ruleset.name).toBe("First");
});

test("the cache follows what the game's own systems offer", () => {
  const tree = base({ a: script('apply {"kind": "pay"}\ntext "Paid"') });
  const [without, given] = [{}, { pay: { run() {} } }].map((effects) => ({ tree, systems: [{ id: "bank", effects }] }));
  expect(reloaded(without, without)).toMatchObject({ fromCache: true, ok: false });
  expect(reloaded(without, given)).toMatchObject({ fromCache: false, ok: true });
});
