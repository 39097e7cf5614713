import { expect, test } from "vitest";
import { nodeFiles } from "../../src/cli/node.ts";
import { formatReason, loadWorld, World } from "../../src/index.ts";
import { DAY, find, has, jajce, OK, options, promised, regard, say, travel, types } from "./fixtures.ts";

const count = (world, type) => world.facts({ type }).length;
const grain = (amount, action = "deliver", target = "jajce") => ({ action, target, good: "grain", amount });

function fetchGrain(world) {
  travel(world, "jezero");
  expect(world.act(grain(110, "buy", "jezero"))).toEqual(OK);
  travel(world, "jajce");
}

test("the shortage exists before the player knows of it, and the journal is empty until someone tells", () => {
  const world = jajce();
  expect(world.situations()[0]).toMatchObject({ type: "shortage", place: "jajce", good: "grain", lacking: 86 });
  expect(world.journal()).toEqual([]);
  world.talk("radoje");
  expect(world.dialogue().intent).toBe("listen");
  world.talk("katarina");
  expect(world.dialogue()).toMatchObject({ intent: "plead", subject: { situation: 1, fact: 2 } });
  expect(options(world)).toEqual(["promise", "decline", "leave"]);
  expect(world.state.journal).toEqual([{ situation: 1, found: 0, tracked: false }]);
  expect(world.state.entities.stranger.knows).toEqual([{ fact: 2, from: "katarina" }]);
});

test("from conversation through commitment to delivery", () => {
  const world = promised();
  expect(world.journal()).toMatchObject([{ status: "open", promise: "active", tracked: true, due: 11 }]);
  fetchGrain(world);
  expect(has(world, "stranger", "dinar")).toBe(40);
  world.talk("katarina");
  expect(options(world)).toEqual(["deliver", "soon", "release"]);
  const [{ lacking }] = world.journal();
  const [after, treasury] = [world.state.serial, has(world, "jajce", "dinar")];
  say(world, "deliver");

  const [delivery, end, kept, ...more] = world.facts({ after });
  expect(more).toEqual([]);
  expect(delivery).toMatchObject({ type: "delivered", actor: "stranger", target: "jajce", amount: lacking });
  expect(end).toMatchObject({ type: "situation_resolved", actor: "stranger", causes: [2, delivery.id] });
  expect(kept).toMatchObject({ type: "promise_resolved", causes: [world.facts({ type: "promised" })[0].id, end.id] });
  expect(world.entity("stranger").stock).toEqual({ dinar: 290, grain: 110 - lacking });
  expect(has(world, "jajce", "dinar")).toBe(treasury - 250);
  expect(world.dialogue().intent).toBe("thank");
  expect([regard(world, "katarina"), regard(world, "mara")]).toEqual([20, 0]);

  world.act(grain(1));
  world.talk("katarina");
  expect(world.dialogue().intent).toBe("welcome");
  world.advance(15 * DAY);
  expect(has(world, "stranger", "dinar")).toBe(290);
  expect(world.journal()).toMatchObject([{ status: "resolved", promise: "resolved" }]);
});

test("a rival who hears of it delivers first, and the promise is superseded once", () => {
  const world = promised();
  travel(world, "travnik");
  world.talk("stana");
  say(world, "tell:2", "leave");
  world.advance(4 * DAY);
  const sale = world.facts({ naming: "stana", place: "jajce" });
  expect(sale).toMatchObject([{ type: "sold", amount: 140, causes: [2] }, { type: "situation_resolved" }]);
  expect(world.journal()).toMatchObject([{ status: "resolved", promise: "superseded" }]);
  expect(has(world, "stranger", "dinar")).toBe(270);
  expect(formatReason(world.explain(1)).join("\n")).toContain("Stana sold 140 grain in Jajce.");

  travel(world, "jajce");
  world.talk("katarina");
  expect(world.dialogue().intent).toBe("too_late");
  fetchGrain(world);
  expect(world.act(grain(110))).toEqual(OK);
  world.advance(12 * DAY);
  expect(has(world, "stranger", "dinar")).toBe(50);
  expect(["resolved", "superseded", "failed"].map((end) => count(world, `promise_${end}`))).toEqual([0, 1, 0]);
});

test("left alone, word travels with the carter and the merchant answers it", () => {
  const world = jajce();
  for (let day = 0; day < 40 && world.state.situations[1].status === "open"; day++) world.advance(DAY);
  expect(world.facts({ type: "situation_resolved", place: "jajce" })).toMatchObject([{ actor: "stana" }]);
  expect(["pavle", "hrvoje"]).toContain(world.state.entities.stana.knows.find(({ fact }) => fact === 2).from);
  expect(world.journal()).toEqual([]);
});

test("a rival promises and delivers by the same commands, and her commitment is forgotten in time", () => {
  const world = promised((pack, rules) => {
    Object.assign(find(pack.people, "stana"), { home: "jajce", stock: { grain: 100 } });
    find(rules.roles, "merchant").rules = [
      { topic: "situation", action: "promise", role: "steward" },
      { topic: "situation", action: "deliver", target: "place", amount: "spare" },
    ];
  });
  world.act({ action: "tell", target: "stana", fact: 2 });
  world.advance(2 * DAY);
  expect(world.journal()[0].commitments).toMatchObject([
    { by: "stranger", status: "superseded" },
    { by: "stana", status: "resolved" },
  ]);
  expect(has(world, "stana", "dinar")).toBe(250);
  world.advance(46 * DAY);
  expect(world.journal()[0].commitments).toMatchObject([{ by: "stranger" }]);
});

test("release applies once, and cannot be asked for twice", () => {
  const world = promised();
  const release = { action: "release", target: "katarina", situation: 1 };
  expect(world.act(release)).toEqual(OK);
  expect(world.act(release).code).toBe("unavailable");
  world.advance(11 * DAY);
  expect(regard(world, "katarina")).toBe(-5);
  expect([count(world, "promise_released"), count(world, "promise_failed")]).toEqual([1, 0]);
});

const noRival = (world) => world.people.splice(world.people.indexOf(find(world.people, "stana")), 1);

test("a promise fails at its hour, once, and the steward will not ask again", () => {
  const world = promised(noRival);
  world.advance(10 * DAY - 1);
  expect(world.journal()[0].promise).toBe("active");
  world.advance(1);
  expect(world.journal()[0]).toMatchObject({ status: "open", promise: "failed" });
  world.talk("katarina");
  const intents = [];
  for (; options(world).includes("go_on"); say(world, "go_on")) intents.push(world.dialogue().intent);
  expect([...intents, world.dialogue().intent]).toEqual(["reproach", "snub"]);
  world.advance(20 * DAY);
  expect([regard(world, "katarina"), count(world, "promise_failed")]).toEqual([-25, 1]);
});

test("famine supersedes the shortage and its promise, and lapses with its own consequence", () => {
  const world = promised((pack, rules) => {
    noRival(pack);
    find(pack.settlements, "jajce").yields.grain = 0;
    find(pack.polities, "banate").duties = [];
    find(rules.situations, "shortage").promiseDays = 60;
  });
  world.advance(30 * DAY);
  expect(world.journal()).toMatchObject([
    { type: "shortage", status: "superseded", promise: "superseded" },
    { type: "famine", status: "open" },
  ]);
  expect(world.place("jajce").situations).toHaveLength(1);
  world.advance(90 * DAY);
  expect([world.journal()[1].status, world.place("jajce").loyalty]).toEqual(["lapsed", 50]);
  world.advance(125 * DAY);
  expect(world.place("jajce")).toMatchObject({ polity: "", type: "village" });
  expect(types(world.facts({ place: "jajce" }))).toEqual(expect.arrayContaining(["seceded", "starved", "emigrated"]));
});

test("handing back what one has just taken does not keep a promise", () => {
  const world = promised((pack, rules) => {
    rules.actions.push({
      id: "take",
      name: "Take",
      self: true,
      effects: [{ effect: "transfer", from: "place", to: "actor", good: "grain", amount: 30 }],
    });
    find(pack.people, "radoje").stock = { grain: 86 };
  });
  expect(world.act({ action: "take", target: "stranger" })).toEqual(OK);
  expect(world.act({ ...grain(86), actor: "radoje" })).toEqual(OK);
  expect(world.act(grain(30))).toEqual(OK);
  expect(world.journal()).toMatchObject([{ status: "resolved", promise: "superseded" }]);
});

test("one exact caravan transfer between Jajce and a settlement that is only numbers", () => {
  const still = (_, rules) => {
    Object.assign(find(rules.goods, "salt"), { need: 0, spoils: 0 });
    find(rules.cohorts, "artisans").makes = {};
  };
  const world = jajce(still);
  const books = () => ["vinac", "salt-caravan", "jajce"].map((id) => [has(world, id, "salt"), has(world, id, "dinar")]);
  expect(books()).toEqual([
    [90, 300],
    [0, 200],
    [10, 1500],
  ]);
  world.advance(27);
  expect(world.entity("salt-caravan")).toMatchObject({
    at: "",
    trip: { from: "vinac", to: "jajce", departs: 27, arrives: 35 },
  });
  expect(world.place("vinac")).toMatchObject({ tier: "aggregate", present: { people: [] } });
  world.advance(7);
  expect(books()).toEqual([
    [60, 420],
    [30, 80],
    [10, 1500],
  ]);
  world.advance(1);
  expect(books()).toEqual([
    [60, 420],
    [0, 269],
    [40, 1311],
  ]);
  expect(world.facts({ naming: "salt-caravan" })).toMatchObject([
    { type: "bought", place: "vinac", good: "salt", amount: 30, hour: 3 },
    { type: "sold", place: "jajce", good: "salt", amount: 30, hour: 35 },
  ]);
});

test("a save holds no prose, and the same state speaks another language", () => {
  const world = promised();
  world.talk("katarina");
  expect(JSON.stringify(world.save())).not.toMatch(/Katarina|Jajce| /);
  expect(world.dialogue().text).toBe("I have your word on the grain shortage. Days left: 10.");
  const french = new World(loadWorld("data/worlds/jajce", { files: nodeFiles }).catalog, { language: "fr-CA" });
  french.load(world.save());
  expect(french.dialogue().text).toBe("J'ai votre parole pour la disette. Jours restants : 10.");
  expect(french.hash()).toBe(world.hash());
});
