import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Catalog, compile, compileWorld, formatDiagnostic, memoryFiles, World } from "../../src/index.ts";
import { mutated } from "../mutate.ts";
import { catalogOf, DAY, find, loadSample, SAMPLE, sampleText } from "./fixtures.ts";

const set = (list, id, change) => Object.assign(find(list, id), change);

test.each([
  ["duplicate-id", 'the person "mara" is already defined in "jajce"', (w) => w.people.push(find(w.people, "mara"))],
  ["duplicate-id", 'the settlement "vinac"', (w) => set(w.people, "mara", { id: "vinac" })],
  [
    "duplicate-id",
    'To replace it, depend on "core"',
    (_, r) => Object.assign(r, { requires: [], texts: [{ id: "leave", text: "Bye." }] }),
  ],
  [
    "unknown-reference",
    'no settlement "jezro". Did you mean "jezero"?',
    (w) => set(w.people, "mara", { home: "jezro" }),
  ],
  ["unknown-reference", 'no good "gran"', (w) => set(w.people, "mara", { stock: { gran: 1 } })],
  ["unknown-reference", 'no cue "alarum"', (_, r) => set(r.facts, "struck", { cue: "alarum" })],
  [
    "unknown-reference",
    'no blank "actr". Did you mean "actor"?',
    (_, r) => set(r.facts, "struck", { text: "${actr} hit." }),
  ],
  [
    "bad-category",
    'no category "fod". Did you mean "food"?',
    (_, r) => r.goods.push({ id: "x", name: "x", category: "fod" }),
  ],
  ["bad-category", '"dinar" is money', (_, r) => set(r.cohorts, "peasants", { makes: { dinar: 1 } })],
  ["bad-category", "already the world's money", (_, r) => r.goods.push({ id: "x", name: "x", category: "money" })],
  ["missing-handler", 'Did you mean "strike"?', (_, r) => set(r.actions, "attack", { effects: [{ effect: "strik" }] })],
  ["missing-handler", 'Did you mean "health"?', (_, r) => set(r.actions, "attack", { when: [{ test: "helth" }] })],
  ["missing-handler", 'the goal "rout"', (_, r) => set(r.situations, "wolves", { objective: { goal: "rout" } })],
  [
    "missing-handler",
    'the topic "weather"',
    (_, r) => set(r.roles, "carter", { rules: [{ action: "tell", topic: "weather" }] }),
  ],
  ["unknown-key", 'Did you mean "hours"?', (w) => set(w.routes, "pliva", { hours: undefined, huors: 6 })],
  ["missing-key", '"role" is missing', (w) => set(w.people, "mara", { role: undefined })],
  ["bad-value", "at least 1", (w) => set(w.routes, "pliva", { hours: 0 })],
  [
    "bad-value",
    'no routes lead from "vinac" to "dobratici"',
    (w) => w.routes.pop() && Object.assign(w.groups[0].stops[1], { at: "dobratici" }),
  ],
  ["bad-value", '"here" has a meaning of its own', (w) => set(w.people, "mara", { id: "here" })],
  [
    "bad-value",
    "cannot be a consequence",
    (_, r) => set(r.situations, "wolves", { onReleased: [{ effect: "promise" }] }),
  ],
  [
    "bad-value",
    "the option that the engine adds",
    (_, r) => Object.assign(r, { intents: [{ id: "i", text: "i", options: [{ id: "leave", text: "l" }] }] }),
  ],
  ["missing-key", '"good" is missing', (_, r) => set(r.situations, "shortage", { opens: [{ test: "cover" }] })],
  [
    "missing-key",
    '"amount" is missing',
    (_, r) => set(r.situations, "wolves", { onFailed: [{ effect: "transfer", good: "dinar" }] }),
  ],
  [
    "missing-key",
    '"amount" is missing',
    (_, r) => set(r.roles, "carter", { rules: [{ action: "sell", good: "salt" }] }),
  ],
  [
    "bad-value",
    '"spare" needs a "topic"',
    (_, r) => set(r.roles, "carter", { rules: [{ action: "sell", good: "salt", amount: "spare" }] }),
  ],
  [
    "bad-category",
    '"dinar" is money; "sell" takes',
    (_, r) => set(r.roles, "carter", { rules: [{ action: "sell", good: "dinar", amount: 1 }] }),
  ],
  [
    "missing-key",
    'an action with "goods"',
    (_, r) => set(r.actions, "reap", { effects: [{ effect: "trade", seller: "actor", buyer: "target" }] }),
  ],
  [
    "missing-key",
    '"fact" is missing',
    (_, r) => set(r.actions, "reap", { effects: [{ effect: "regard", change: 1 }] }),
  ],
  ["bad-alias", '"salt" is still defined', (w) => Object.assign(w, { aliases: { goods: { salt: "grain" } } })],
  ["missing-file", 'there is no pack "rule.json"', (w) => Object.assign(w, { requires: ["rule.json"] })],
  ["bad-value", "requires this pack in turn", (_, r) => Object.assign(r, { requires: ["rules.json"] })],
])("%s: %s", (code, words, edit) => {
  const { ok, catalog, diagnostics } = loadSample(edit);
  expect([ok, catalog]).toEqual([false, undefined]);
  expect(diagnostics).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  expect(diagnostics[0].line).toBeGreaterThan(0);
});

test.each([
  [
    "closed-gate",
    '"hunter" does not list "promise"',
    (_, r) => set(r.roles, "hunter", { offers: ["talk"] }) && set(r.situations, "wolves", { voice: "hunter" }),
  ],
  ["closed-gate", '"wolves" does not list "attack"', (_, r) => set(r.siteTypes, "wolves", { offers: [] })],
  ["never-used", 'nothing lists "dance"', (_, r) => r.actions.push({ id: "dance", name: "Dance" })],
])("warns with %s: %s", (code, words, edit) => {
  expect(loadSample(edit)).toMatchObject({
    ok: true,
    diagnostics: [{ code, message: expect.stringContaining(words) }],
  });
});

test("a pack of rules can be checked by itself, but not run", () => {
  expect(compile(sampleText("rules"))).toMatchObject({ ok: true, diagnostics: [] });
  expect(compile(sampleText("rules").replace('"site": "forge"', '"site": "froge"')).diagnostics).toMatchObject([
    { code: "unknown-reference" },
  ]);
  expect(compileWorld(sampleText("rules")).diagnostics).toMatchObject([{ code: "missing-key" }]);
});

describe("replacing", () => {
  const dearSalt = { id: "salt", name: "salt", category: "material", price: 50 };
  const withPatch = (requires) =>
    loadSample((w) => w.requires.push("patch.json"), {
      texts: { "patch.json": JSON.stringify({ id: "patch", requires, goods: [dearSalt] }) },
    });

  test("is refused without a dependency", () => {
    expect(withPatch([]).diagnostics).toMatchObject([{ code: "duplicate-id", file: "patch.json" }]);
  });

  test("is recorded with one", () => {
    const { definitions, by } = catalogOf(withPatch(["rules.json"]));
    expect(by.goods.get("salt").price).toBe(50);
    expect(definitions.overrides).toEqual([{ family: "goods", id: "salt", by: "patch", of: "valley-life" }]);
  });
});

const lived = (catalog) => {
  const world = new World(catalog);
  world.advance(40 * DAY);
  return world;
};

test("stored definitions run the same world", () => {
  expect(lived(Catalog.decode(SAMPLE.encode(), SAMPLE.mechanics)).hash()).toBe(lived(SAMPLE).hash());
});

test("ids that JavaScript objects know are ordinary, through a save too", () => {
  const odd = (name) => sampleText(name).replaceAll('"grain"', '"__proto__"').replaceAll('"stana"', '"constructor"');
  const files = memoryFiles({ "rules.json": odd("rules") });
  const world = lived(catalogOf(compileWorld(odd("world"), { files, file: "world.json" })));
  const hash = world.hash();
  expect([world.load(JSON.stringify(world.save())).ok, world.hash()]).toEqual([true, hash]);
  expect(world.facts({ naming: "constructor", type: "sold" })).toMatchObject([{ good: "__proto__", amount: 140 }]);
});

test.each(["world", "rules"])(
  "with any one value of %s.json changed, it is refused at a line, or lives and saves",
  (name) => {
    const property = fc.property(mutated(sampleText(name)), (text) => {
      const texts = { "world.json": sampleText("world"), "rules.json": sampleText("rules"), [`${name}.json`]: text };
      const { catalog, diagnostics } = compileWorld(texts["world.json"], {
        files: memoryFiles(texts),
        file: "world.json",
      });
      expect(diagnostics.filter(({ file, line }) => line === 0 && file !== "core").map(formatDiagnostic)).toEqual([]);
      if (!catalog) return;
      const world = lived(catalog);
      world.talk("katarina");
      for (const id of Object.keys(world.state.entities)) world.explain(id);
      const [line, hash] = [world.dialogue(), world.hash()];
      expect([world.load(world.save()), world.hash(), world.dialogue()]).toEqual([{ ok: true }, hash, line]);
    });
    fc.assert(property, { seed: 9, numRuns: Number(process.env.WORLD_RUNS ?? 60), endOnFailure: true });
  },
);
