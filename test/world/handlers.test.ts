import { describe, expect, test } from "vitest";
import { compile, decodeProgram, encodeProgram, Game, memoryFiles, World } from "../../src/index.ts";
import { take, withChoice } from "../helpers.ts";
import { catalogOf, DAY, has, loadSample, OK, sampleText, types } from "./fixtures.ts";

const SHRINE = {
  handlers: [
    { id: "bless", kind: "effect", keys: { good: "goods" }, reads: { day: { test: "day" } }, dice: [6] },
    { id: "holy_day", kind: "test", reads: { day: { test: "day" } } },
    { id: "offering", kind: "goal", keys: { size: "number" } },
  ],
  actions: [{ id: "pray", name: "Pray", self: true, effects: [{ effect: "bless", good: "tools" }] }],
  situations: [
    {
      id: "feast",
      name: "feast",
      text: "${amount} ${good}",
      opens: [{ test: "holy_day" }, { test: "at", of: "player" }],
      objective: { goal: "offering", size: 900 },
      evidence: "grain_short",
    },
  ],
};
const CODE = {
  bless: ({ args, reads, dice }) => [{ effect: "produce", good: args.good, amount: reads.day * 10 + dice[0] }],
  holy_day: ({ reads }) => reads.day === 2,
  offering: ({ args, place }) => ({ good: "timber", amount: args.size - (place.stock.timber ?? 0) }),
};
const PRAY = { action: "pray", target: "stranger" };

const catalog = catalogOf(loadSample((pack) => Object.assign(pack, SHRINE)));
const opened = (code = {}) => new World(catalog, { handlers: { ...CODE, ...code } });

test("a declared effect, test and goal are each one function from data to data", () => {
  const world = opened();
  expect([world.act(PRAY), types(world.situations())]).toEqual([OK, ["shortage", "wolves"]]);
  expect([11, 12, 13, 14, 15, 16]).toContain(has(world, "stranger", "tools"));
  world.advance(2 * DAY - 1);
  expect(world.situations().pop()).toMatchObject({
    type: "feast",
    text: `${900 - has(world, "jajce", "timber")} timber`,
  });
});

test("its keys are checked without its code, which is needed only to run", () => {
  const actions = [{ ...SHRINE.actions[0], effects: [{ effect: "bless", good: "tols" }] }];
  expect(loadSample((pack) => Object.assign(pack, SHRINE, { actions })).diagnostics).toMatchObject([
    { code: "unknown-reference" },
  ]);
  expect(() => opened({ holy_day: undefined })).toThrow('the handler "holy_day", but was given no code');
});

test.each([
  ["duplicate-id", { id: "stock", kind: "test", keys: { of: "text", good: "goods" } }],
  ["bad-value", { id: "omen", kind: "test", keys: { value: "number" } }],
  ["bad-value", { id: "curse", kind: "effect", keys: { effect: "text" } }],
])("a handler cannot take a name that is the engine's: %s, %j", (code, handler) => {
  const { diagnostics } = loadSample((pack) => Object.assign(pack, { handlers: [handler] }));
  expect(diagnostics.filter(({ path }) => path.startsWith("handlers[0]"))).toMatchObject([{ code }]);
});

describe("in a book", () => {
  const files = memoryFiles({
    "world.json": JSON.stringify({ ...JSON.parse(sampleText("world")), ...SHRINE }),
    "rules.json": sampleText("rules"),
  });
  const effects = [{ kind: "world.act", action: "pray" }];
  const compiled = (systems) => compile(withChoice({ effects }, { worldRef: "world.json" }), { files, systems });
  const shrine = (code = {}) => [{ id: "shrine", handlers: { ...CODE, ...code } }];
  const stock = (game) => game.view().systems.world.player.stock;

  function started(program) {
    const game = new Game(program);
    game.start();
    return game;
  }

  test("the game's systems supply the code, which is needed to play and not to check", () => {
    const bare = compiled([]);
    expect(bare.diagnostics).toEqual([]);
    expect(() => new Game(bare.program)).toThrow('the handler "bless", but was given no code');
    expect(stock(take(started(compiled(shrine()).program), "go")).tools).toBeGreaterThan(10);
    const { head, parts } = encodeProgram(bare.program);
    const stored = decodeProgram(head, (index) => parts[index], { systems: shrine() });
    expect(stock(take(started(stored), "go")).tools).toBeGreaterThan(10);
  });

  test("games that share a world each run their own code", () => {
    const { program } = compiled([]);
    const feasts = [true, false].map((holy) => {
      const systems = [...program.systems, ...shrine({ holy_day: () => holy })];
      return started({ ...program, systems }).test({ kind: "world", test: "situation", type: "feast" });
    });
    expect(feasts).toEqual([true, false]);
  });

  test("a handler may look at the world in the middle of a command, but not change it", () => {
    const seen = [];
    const bless = () => {
      game.test({ kind: "world.can", action: "reap", site: "field" });
      seen.push(game.command("world.advance", { days: 1 }).code);
      return [];
    };
    const game = started(compiled(shrine({ bless })).program);
    const { player } = take(game, "go").view().systems.world;
    expect([seen, player.revision]).toEqual([["busy"], 1]);
  });
});

test.each([
  ["not-permitted", () => "not-permitted"],
  [
    "not-enough",
    () => [
      { effect: "produce", good: "salt", amount: 1 },
      { effect: "consume", good: "salt", amount: 2 },
    ],
  ],
  ["callback-failed", () => null],
  ["invalid-content", () => [{ effect: "produce", good: "dinar", amount: 1 }]],
  ["invalid-content", () => [{ effect: "bless", good: "salt" }]],
  ["busy", (world) => world.advance(1)],
])("an answer that is refused with %s changes nothing, dice included", (code, answer) => {
  const world = opened({ bless: () => answer(world) });
  const before = world.hash();
  expect([world.act(PRAY).code, world.hash()]).toEqual([code, before]);
});

test("a handler that fails while a command is only tried changes nothing", () => {
  const world = opened({ bless: () => null });
  const before = world.hash();
  expect(() => world.explainCommand(PRAY)).toThrow("must return a list of effects");
  expect(world.hash()).toBe(before);
});
