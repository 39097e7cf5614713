import { expect, test } from "vitest";
import { decodeProgram, encodeProgram, Game } from "../../src/index.ts";
import { loadGame } from "../../src/play/mods.ts";
import { open, take, texts, withChoice } from "../helpers.ts";
import { filesOf, mod } from "../packs/fixtures.ts";
import { sampleText } from "./fixtures.ts";

const PACKS = { "world/world.json": sampleText("world"), "world/rules.json": sampleText("rules") };
const BOOK = mod(
  "valley",
  { book: "scenario.json" },
  { ...PACKS, "scenario.json": withChoice({}, { worldRef: "world" }) },
);
const richer = { id: "stranger", name: "the heir", role: "traveller", home: "jajce", stock: { dinar: 5000 } };
const heir = (manifest) => mod("will", manifest, { "world/heir.json": { id: "heir", people: [richer] } });

function started(tree, options = {}) {
  const loaded = loadGame({ files: filesOf(tree), path: ".", ...options });
  const game = new Game(loaded.program);
  game.start();
  return { ...loaded, game };
}

test("a mod that depends on another may replace its world's definitions", () => {
  const { game, diagnostics } = started({ ...BOOK, ...heir({ depends: ["valley"] }) });
  expect([diagnostics, game.view().systems.world.player.stock]).toEqual([[], { dinar: 5000 }]);
});

test("without the dependency it is refused, and the game goes on without it", () => {
  const { game, diagnostics } = started({ ...BOOK, ...heir({}) });
  expect(diagnostics[0]).toMatchObject({ code: "duplicate-id", file: "mods/will/world/heir.json" });
  expect(game.view().systems.world.player.stock).toEqual({ dinar: 260 });
});

const SHRINE = {
  "world/shrine.json": {
    id: "shrine",
    handlers: [{ id: "bless", kind: "effect", keys: { good: "goods" } }],
    actions: [{ id: "pray", name: "Pray", self: true, effects: [{ effect: "bless", good: "salt" }] }],
  },
  "main.js": `module.exports = (mod) => mod.hook("world", "bless", (_, { args }) => [{ effect: "produce", good: args.good, amount: 2 }]);`,
};

test("a mod's code supplies a handler that its pack declares", () => {
  const tree = mod(
    "valley",
    { sources: ["main.js"] },
    {
      ...PACKS,
      ...SHRINE,
      "scenarios/start.scenario": 'scene: start\n---\naction world.act action=pray\ntext "Amen."\nend\n',
    },
  );
  const { game, diagnostics } = started(tree, { trust: ["valley"] });
  expect([diagnostics, game.view().systems.world.player.stock.salt]).toEqual([[], 2]);
  expect(new Game(started(tree).program).start().message).toContain('"bless", but was given no code');
});

test("so it does in a gamebook, stored too, and without that code only the mod is left out", () => {
  const tree = { ...BOOK, ...mod("shrine", { depends: ["valley"], sources: ["main.js"] }, SHRINE) };
  const { program, diagnostics } = started(tree, { trust: ["shrine"] });
  const { head, parts } = encodeProgram(program);
  for (const game of [new Game(program), new Game(decodeProgram(head, (index) => parts[index]))]) {
    game.start();
    expect([diagnostics, game.command("world.act", { action: "pray" })]).toEqual([[], { ok: true }]);
    expect(game.view().systems.world.player.stock.salt).toBe(2);
  }
  const untrusted = started(tree);
  expect(untrusted.diagnostics).toContainEqual(
    expect.objectContaining({ code: "missing-handler", file: "mods/shrine/world/shrine.json" }),
  );
  expect(untrusted.game.status).toBe("playing");
});

test("a script reads the world, and waits while its dialogue is played", () => {
  const script = `scene: square
---
when "world('stock', 'jajce', 'grain') < 50" -> :short
text "All is well."
end
:short
action world.talk with=katarina
text "She goes back to her ledgers."
end
`;
  const { game, diagnostics } = started(mod("valley", {}, { ...PACKS, "scenarios/square.scenario": script }), {
    scene: "square",
  });
  expect([diagnostics, open(game)]).toEqual([[], ["say:promise", "say:decline", "say:leave"]]);
  expect(texts(game)).toEqual([expect.stringMatching(/^Katarina: /)]);
  expect(texts(take(game, "say:leave"))).toEqual(["She goes back to her ledgers."]);
});
