import fc from "fast-check";
import { expect, test } from "vitest";
import { compileWorld, memoryFiles, World } from "../../src/index.ts";
import { mutated } from "../mutate.ts";
import { catalogOf, DAY, find, has, jajce, memoryStore, OK, promised, sampleText } from "./fixtures.ts";

function midway() {
  const world = promised();
  world.advance(3 * DAY + 5);
  return world;
}

test("a loaded world takes today's balance, and gains what was added since", () => {
  const world = jajce((pack, rules) => {
    find(pack.settlements, "jajce").prices.timber = 100;
    find(rules.situations, "shortage").objective.days = 20;
    pack.people.push({ id: "newcomer", name: "Luka", role: "smith", home: "jajce", stock: { dinar: 5 } });
  });
  const old = midway();
  expect(world.load(JSON.stringify(old.save()))).toEqual(OK);
  expect(world.journal()[0].lacking).toBe(old.journal()[0].lacking + 6 * 9);
  world.act({ action: "buy", target: "jajce", good: "timber", amount: 2 });
  expect(has(world, "stranger", "dinar")).toBe(60);
  expect(world.totals()).toMatchObject({ people: old.totals().people + 1, founded: old.totals().founded + 1 });
});

test("it also takes today's ranks, and the time that its open situations may last", () => {
  const world = jajce((_, rules) => {
    find(rules.ranks, "town").id = "borough";
    find(rules.situations, "shortage").days = 5;
  });
  expect([world.load(midway().save()), world.place("jajce").type]).toEqual([OK, "borough"]);
  world.advance(2 * DAY);
  expect(world.facts({ type: "situation_lapsed" })).toMatchObject([{ place: "jajce", hour: 5 * DAY }]);
});

const RENAMES = {
  goods: ["grain", "wheat"],
  settlements: ["jajce", "jaicze"],
  people: ["katarina", "kata"],
  situations: ["shortage", "dearth"],
};

function renamed(withAliases) {
  const rename = (text) =>
    Object.values(RENAMES).reduce((so, [old, now]) => so.replaceAll(`"${old}"`, `"${now}"`), text);
  const aliases = Object.fromEntries(Object.entries(RENAMES).map(([family, [old, now]]) => [family, { [old]: now }]));
  const pack = { ...JSON.parse(rename(sampleText("world"))), id: "jajce", aliases: withAliases ? aliases : {} };
  const files = memoryFiles({ "rules.json": rename(sampleText("rules")) });
  return new World(catalogOf(compileWorld(pack, { files, file: "world.json" })));
}

test("renames go through aliases", () => {
  const [old, world] = [midway(), renamed(true)];
  expect(world.load(old.save())).toEqual(OK);
  expect(JSON.stringify({ ...world.save(), world: "" })).not.toMatch(/"(grain|jajce|katarina|shortage)"/);
  expect(has(world, "jaicze", "wheat")).toBe(has(old, "jajce", "grain"));
  world.talk("kata");
  expect(world.dialogue().intent).toBe("remind");
});

test("a refused save names its cause and leaves the world as it was", () => {
  const [saved, world] = [midway().save(), renamed(false)];
  const before = world.hash();
  expect(world.load(saved)).toMatchObject({ code: "save-place-gone", message: expect.stringContaining('"aliases"') });
  expect(world.load({ ...saved, world: "other" }).code).toBe("save-foreign");
  expect(world.load({ ...saved, version: 2 }).code).toBe("save-newer");
  expect(world.load(JSON.stringify(saved).slice(0, 500)).code).toBe("save-damaged");
  expect(world.hash()).toBe(before);
});

test("with any one value changed, a save is refused or lives on", () => {
  const source = midway();
  source.talk("katarina");
  const property = fc.property(mutated(JSON.stringify(source.save())), (text) => {
    const world = jajce();
    const result = world.load(text);
    if (!result.ok) return void expect(result.code).toMatch(/^save-/);
    world.dialogue();
    world.advance(60 * DAY);
    for (const id of Object.keys(world.state.entities)) world.explain(id);
    expect(world.journal().length).toBeLessThan(5);
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.WORLD_RUNS ?? 100), endOnFailure: true });
});

test("only the chunks that changed are written, and the old ones go", () => {
  const [world, store] = [midway(), memoryStore()];
  store.write("notes.txt", "mine");
  const all = world.saveTo(store);
  expect(all.length).toBeGreaterThan(9);
  expect(world.saveTo(store)).toEqual(["world.save.json"]);
  world.talk("radoje");
  expect(world.saveTo(store)).toHaveLength(2);
  expect(store.files.size).toBe(all.length + 1);
  const other = jajce();
  expect([other.loadFrom(store), other.hash()]).toEqual([OK, world.hash()]);
  expect(other.saveTo(store)).toEqual(["world.save.json"]);
});

test("a save reads no chunk that has not changed, unless its folder lacks it", () => {
  const [world, store] = [midway(), memoryStore()];
  const all = world.saveTo(store);
  expect(world.saveTo(memoryStore())).toEqual(all);
  Object.defineProperty(world.state.entities.travnik, "loyalty", { get: () => expect.unreachable("read") });
  world.act({ action: "buy", target: "jajce", good: "timber", amount: 1 });
  expect(world.saveTo(store)).toHaveLength(3);
});

test("a save that is interrupted leaves the one before it whole, and a damaged chunk is named", () => {
  const [world, store] = [midway(), memoryStore()];
  const [chunk] = world.saveTo(store);
  const before = world.hash();
  world.advance(DAY);
  let room = 3;
  const write = (name, text) => (room-- > 0 ? store.write(name, text) : expect.unreachable("disk full"));
  expect(() => world.saveTo({ ...store, write })).toThrow("disk full");
  expect([world.loadFrom(store), world.hash()]).toEqual([OK, before]);
  store.write(chunk, "[]");
  expect(world.loadFrom(store)).toMatchObject({ code: "save-damaged", message: expect.stringContaining(chunk) });
  expect(world.loadFrom(memoryStore()).code).toBe("save-missing");
});

test("a chunk that was damaged on disk does not spoil the next save", () => {
  const [world, store] = [midway(), memoryStore()];
  const [chunk] = world.saveTo(store);
  for (const saver of [midway(), world]) {
    store.write(chunk, "");
    expect(world.loadFrom(store).code).toBe("save-damaged");
    expect([saver.saveTo(store), jajce().loadFrom(store)]).toEqual([[chunk, "world.save.json"], OK]);
  }
});

test("tracking cannot put into a save what would not load", () => {
  const world = promised();
  expect([world.track(1, false), world.track(1), world.track(1, 0).code]).toEqual([OK, OK, "bad-argument"]);
  expect([world.load(JSON.stringify(world.save())), world.journal()[0].tracked]).toEqual([OK, true]);
});
