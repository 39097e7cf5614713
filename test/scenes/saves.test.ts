import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { saveToFile } from "../../src/cli/node.ts";
import { base, begin, load, mod, playing, script } from "./helpers.ts";

/** A save made after going past `lines` lines. */
function savedAfter(tree, lines, options) {
  const { game } = begin(tree, options);
  game.start();
  for (let done = 0; done < lines; done++) expect(game.choose("continue")).toEqual({ ok: true });
  return JSON.stringify(game.save());
}

function resumed(save, tree, options) {
  const player = playing(load(tree, options).program);
  return { ...player, result: player.game.load(save) };
}

const story = (...lines) =>
  base({ a: script(lines.map((line) => (/^\w$|^\.+$/.test(line) ? `text "${line}"` : line)).join("\n")) });

describe("a save in the middle of a dialogue", () => {
  test("keeps its line wherever lines and labels are added, twins included", () => {
    const words = fc.constantFrom("a", "b", "...");
    const additions = fc.array(fc.tuple(fc.nat(), fc.constantFrom("x", "y", ":l", "set v 1", "# note")), {
      maxLength: 5,
    });
    const property = fc.property(
      fc.array(words, { minLength: 1, maxLength: 7 }),
      fc.nat(),
      additions,
      (lines, nth, added) => {
        const place = nth % lines.length;
        const edited = lines.map((line, index) => [line, index]);
        for (const [index, [at, line]] of added.entries())
          edited.splice(at % (edited.length + 1), 0, [line === ":l" ? `:l${index}` : line]);
        const player = resumed(savedAfter(story(...lines), place), story(...edited.map(([line]) => line)));
        expect(player.result).toEqual({ ok: true });
        const rest = edited.slice(edited.findIndex(([, index]) => index === place)).map(([line]) => line);
        expect([player.game.passage.text, ...player.go().said()]).toEqual(
          rest.filter((line) => /^\w$|^\.+$/.test(line)),
        );
      },
    );
    fc.assert(property, { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
  });

  test.each([
    ["a twin is added above", ["a", "...", "b"], 1, ["...", "a", "...", "b"], "...b"],
    ["its line is reworded", ["a", "give k", "b", "c"], 1, ["a", "give k", "B", "c"], "Bc"],
    ["its first line is reworded", ["give k", "a", "b"], 0, ["give k", "A", "b"], "Ab"],
    ["its keyed line is reworded and moved", ['text "1" key=k', "b"], 0, ["b", 'text "2" key=k', "c"], "2c"],
    ["its line is removed", ["a", "b", "c"], 1, ["a", "c"], "c"],
    ["its line is removed from before a command", ["a", "b", "give k", "c"], 1, ["a", "give k", "c"], "ac"],
    ["the last line is removed", ["give k", "a", "b"], 1, ["give k", "a"], "a"],
    [
      "lines are added around a call",
      ["call :s", "a", "end", ":s", "b", "return"],
      0,
      ["x", "call :s", "y", "a", "end", ":s", "b", "return"],
      "bya",
    ],
  ])("plays on when %s", (_, before, lines, after, expected) => {
    const player = resumed(savedAfter(story(...before), lines), story(...after));
    expect([player.game.passage.text, ...player.go().said()].join("")).toBe(expected);
    expect(player.game.state.vars["item.k"]).toBe(after.includes("give k") ? 1 : undefined);
  });

  test("goes on with the chain when its script is gone, and is refused when its scene is", () => {
    const save = savedAfter(base({ a: script('text "a"'), b: script('text "b"') }), 0);
    expect(resumed(save, base({ b: script('text "b"') })).game.passage.text).toBe("b");
    expect(resumed(save, base({ b: script("", "", "other") })).result.code).toBe("save-place-gone");
  });
});

describe("mods in a save", () => {
  const game = base({ a: script('text "a"\ntext "b"') }, { version: "1.9" });
  const keeper = (slot, version = "1") => ({
    ...game,
    ...mod(
      "keep",
      { version, sources: ["m.js"] },
      {
        "m.js": `module.exports = (mod) => { mod.slot(${slot}); mod.on("new_game_started", (game) => game.store({ n: 5 })); };`,
      },
    ),
  });
  const trusted = { trust: ["keep"] };
  const dataOf = ({ game }) => game.state.systems["mod:keep"];

  test("a mod that keeps no data may be older, newer or absent", () => {
    const save = savedAfter({ ...game, ...mod("extra", { version: "3" }) }, 1);
    const under = (version) => resumed(save, { ...game, "mods/base/manifest.json": { version } }).result;
    expect([under("1.10"), under("1.8")]).toEqual([{ ok: true }, { ok: true }]);
    const coded = (version) => ({
      ...game,
      ...mod("keep", { version, sources: ["m.js"] }, { "m.js": "module.exports = () => {};" }),
    });
    expect(resumed(savedAfter(coded("2"), 1, trusted), coded("1"), trusted).result).toEqual({ ok: true });
  });

  test("an older version of a mod refuses its own data, but only once its code runs", () => {
    const slot = "{ initial: {}, required: false }";
    const untrusted = resumed(savedAfter(keeper(slot, "1.9"), 1, trusted), keeper(slot, "1.8"));
    expect(untrusted.result).toEqual({ ok: true });
    expect(resumed(JSON.stringify(untrusted.game.save()), keeper(slot, "1.8"), trusted).result).toEqual({
      ok: false,
      code: "save-newer",
      message: 'the save has version 1.9 of "keep", and 1.8 is installed.',
    });
  });

  test("a required mod must be there and trusted, and a refusal leaves the game as it was", () => {
    const save = savedAfter(keeper("{ initial: {} }"), 1, trusted);
    const running = begin(game).game;
    running.start();
    const hash = running.hash();
    expect(running.load(save)).toMatchObject({ code: "save-mod-missing", message: expect.stringContaining('"keep"') });
    expect(running.hash()).toBe(hash);
    expect(resumed(save, keeper("{ initial: {} }")).result.message).toContain("Trust the mod");
  });

  test("an absent optional mod's data and version are kept until it is back", () => {
    const slot = "{ initial: {}, required: false }";
    const without = resumed(savedAfter(keeper(slot, "2"), 0, trusted), game);
    without.game.choose("continue");
    const save = JSON.stringify(without.game.save());
    expect(dataOf(resumed(save, keeper(slot, "2"), trusted))).toEqual({ version: 1, data: { n: 5 } });
    expect(resumed(save, keeper(slot, "1"), trusted).result.code).toBe("save-newer");
  });

  test("a slot is migrated, or the save is refused", () => {
    const save = savedAfter(keeper("{ version: 2, initial: {} }"), 0, trusted);
    const under = (slot) => resumed(save, keeper(slot), trusted);
    expect(dataOf(under("{ version: 3, load: (old, was) => [old.n, was] }"))).toEqual({ version: 3, data: [5, 2] });
    expect(under("{ version: 1 }").result.code).toBe("save-newer");
    expect(under("{ version: 3 }").result.code).toBe("save-damaged");
    expect(under("{ version: 2, load() { throw new Error('no') } }").result.message).toMatch(/"mod:keep".*no/);
  });

  test("a mod that is new since the save starts from its initial data", () => {
    expect(dataOf(resumed(savedAfter(game, 0), keeper("{ initial: 7 }"), trusted))).toEqual({ version: 1, data: 7 });
  });

  test("a mod can ask for a newer engine", () => {
    const tree = keeper("{ minEngineVersion: '999' }");
    expect(resumed(savedAfter(tree, 0, trusted), tree, trusted).result.message).toContain("engine 999");
  });

  test.each(["scene", "stage", "interactives", "mods"])("a damaged %s slice is refused", (id) => {
    const save = JSON.parse(savedAfter(game, 0));
    save.shortTerm.state.systems[id] = { scene: 1, backgrounds: 1 };
    expect(resumed(save, game).result.code).toBe("save-damaged");
  });
});

test("save_allowed counts only where the collection asks", () => {
  const tree = base({ a: script('text "a"'), b: script('text "b"', "save_allowed: true") });
  const collection = { id: "g", entry: { restrict_saves: true }, mechanics: [{ mods: ["base"] }] };
  const [free, strict] = [tree, { ...tree, "collections/g/collection.json": collection }].map(
    (files) => begin(files).game,
  );
  for (const game of [free, strict]) game.start();
  expect([free, strict].map((game) => game.view().systems.scene.saveAllowed)).toEqual([true, false]);
  expect(saveToFile(strict, "never-written.json")).toMatchObject({ message: "this game cannot be saved here." });
  strict.choose("continue");
  expect(strict.view().systems.scene.saveAllowed).toBe(true);
});
