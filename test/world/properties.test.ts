import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { makeRegion } from "../../bench/region.ts";
import { compileWorld, World } from "../../src/index.ts";
import { canonicalJson } from "../../src/kernel/hash.ts";
import { valuesOf } from "../../src/kernel/value.ts";
import { citedBy } from "../../src/world/facts/citations.ts";
import { recordsOf } from "../../src/world/region/indexes.ts";
import { catalogOf, DAY, memoryStore, promised, SAMPLE } from "./fixtures.ts";

const hard = makeRegion({ settlements: 6, named: 36, cohorts: 2400 });
for (const place of hard.settlements.slice(0, 2)) place.yields.grain = 20;
// Smiths make promises that they do nothing to keep, and some farmers may go back into their cohort.
hard.roles.find(({ id }) => id === "smith").rules.unshift({ topic: "situation", action: "promise", role: "steward" });
for (const person of hard.people.slice(-6)) person.pinned = false;
const CATALOGS = [SAMPLE, catalogOf(compileWorld(hard))];
const RUNS = Number(process.env.WORLD_RUNS ?? 20);
vi.setConfig({ testTimeout: 60_000 });

const pick = (list, index) => list[index % list.length];
const nat = fc.noBias(fc.nat(999));
const step = fc.record({
  kind: fc.constantFrom("wait", "wait", "act", "act", "act", "talk"),
  hours: fc.oneof(fc.nat(30), fc.noBias(fc.nat(30 * DAY))),
  picks: fc.array(nat, { minLength: 5, maxLength: 5 }),
});
const play = fc.record({ region: fc.nat(1), seed: fc.nat(), steps: fc.array(step, { minLength: 15, maxLength: 30 }) });

/** Takes one step as a player might. `pass` is how time is made to pass. */
function take(world, { kind, hours, picks }, pass) {
  const offers = world.offers().filter(({ action }) => (action === "talk") === (kind === "talk"));
  if (kind === "wait" || offers.length === 0) return pass(hours);
  const { action, target } = pick(offers, picks[0]);
  if (kind === "act")
    return world.act({ action, target, good: pick(world.map().goods, picks[1]).id, amount: 1 + (picks[2] % 60) });
  world.talk(target);
  for (const index of picks)
    if (world.dialogue()) world.reply(pick(world.dialogue().options, index % 3 ? 0 : index).id);
}

function run({ region, seed, steps }, pass) {
  const world = new World(CATALOGS[region], { seed });
  for (const [index, one] of steps.entries()) take(world, one, (hours) => pass(world, hours, index));
  return world;
}

const plainly = (given) => run(given, (world, hours) => world.advance(hours)).hash();
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 12, numRuns: RUNS, endOnFailure: true });

test("goods, money and people are conserved, and no cited fact is lost", () => {
  const seen = new Set();
  holds(play, (given) => {
    const start = new World(CATALOGS[given.region]).totals();
    run(given, (world, hours) => {
      world.advance(hours);
      const { money, goods, people, born, died } = world.totals();
      expect([money, people]).toEqual([start.money, start.people + born - died]);
      for (const { held, made, used } of Object.values(goods)) expect(held).toBe(made - used);
      const records = recordsOf(world.state);
      const counts = records.flatMap(({ stock, cohorts }) => valuesOf({ ...stock, ...cohorts }));
      expect(counts.filter((count) => !Number.isInteger(count) || count <= 0)).toEqual([]);
      expect(records.flatMap(citedBy).filter((id) => !world.state.facts[id])).toEqual([]);
      for (const { type } of records) seen.add(type);
    });
  });
  // The plays must reach the ways in which things could go missing.
  expect([...seen]).toEqual(
    expect.arrayContaining(["emigrated", "starved", "met", "promise_failed", "taxed", "bought"]),
  );
});

test("the hash is the same for any frame budget", () => {
  holds(play, fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 }), (given, budgets) => {
    const sliced = run(given, (world, hours) => {
      world.advance(hours >> 1, 0);
      world.advance(hours - (hours >> 1), budgets[0]);
      for (let frame = 0; !world.caughtUp; frame++)
        if (world.work(pick(budgets, frame)) > pick(budgets, frame)) expect.unreachable("over budget");
    });
    expect(sliced.hash()).toBe(plainly(given));
  });
});

test("a command given while work is put off finds the world as if none had been", () => {
  const [prompt, late] = [Infinity, 3].map((budget) => {
    const world = new World(SAMPLE);
    world.advance(20 * DAY, budget);
    expect(world.caughtUp).toBe(budget === Infinity);
    expect(world.act({ action: "travel", target: "jezero" }).ok).toBe(true);
    return world.hash();
  });
  expect(late).toBe(prompt);
});

test("a command that the work put off cannot affect leaves it for later, to the same end", () => {
  const [prompt, late] = [Infinity, 3].map((budget) => {
    const world = promised();
    world.advance(20 * DAY, budget);
    const results = [world.track(1, false), world.reply("soon"), world.endTalk()];
    expect(world.caughtUp).toBe(budget === Infinity);
    world.work();
    return [results, world.hash()];
  });
  expect(late).toEqual(prompt);
});

test("the hash is the same for any save point, whole or in chunks, even with work put off", () => {
  holds(play, fc.array(fc.nat(200), { minLength: 1 }), (given, points) => {
    const store = memoryStore();
    const interrupted = run(given, (world, hours, index) => {
      world.advance(hours, pick(points, index));
      if (index % 2) world.saveTo(store);
      expect(index % 2 ? world.loadFrom(store) : world.load(JSON.stringify(world.save()))).toEqual({ ok: true });
      world.work();
    });
    expect(interrupted.hash()).toBe(plainly(given));
  });
});

test("a save of what changed holds the whole world, however little has happened since the last", () => {
  const brief = ({ steps, ...rest }) => ({ ...rest, steps: steps.map((one) => ({ ...one, hours: one.hours % 12 })) });
  holds(play.map(brief), ({ region, seed, steps }) => {
    const [world, copy, store] = [new World(CATALOGS[region], { seed }), new World(CATALOGS[region]), memoryStore()];
    world.advance(seed % (90 * DAY));
    for (const one of steps.slice(0, 12)) {
      take(world, one, (hours) => world.advance(hours));
      world.saveTo(store);
      expect([copy.loadFrom(store).ok, canonicalJson(copy.state)]).toEqual([true, canonicalJson(world.state)]);
    }
  });
});

test("the hash is the same whichever places are on screen and whatever is looked at", () => {
  let cues = 0;
  holds(play, fc.array(nat, { minLength: 1 }), (given, screens) => {
    const watched = run(given, (world, hours, index) => {
      const shown = world.map().settlements.filter((_, bit) => (pick(screens, index) >> bit) & 1);
      world.show(shown.map(({ id }) => id));
      world.advance(hours);
      for (const { id } of shown.slice(0, 1)) for (const one of world.place(id).present.people) world.explain(one.id);
      cues += world.takeCues().length;
    });
    expect(watched.hash()).toBe(plainly(given));
  });
  expect(cues).toBeGreaterThan(100);
});
