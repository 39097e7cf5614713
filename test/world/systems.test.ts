import { describe, expect, test } from "vitest";
import { formatReason, handler, produce, World, worldFields } from "../../src/index.ts";
import { catalogOf, DAY, find, has, jajce, loadSample, OK, promised, regard, say, travel, types } from "./fixtures.ts";

const buy = { action: "buy", target: "jajce", good: "timber", amount: 2 };

describe("the one command", () => {
  const tolled = (pack, rules) => {
    pack.people.push({ id: "apprentice", name: "Luka", role: "smith", home: "jajce" });
    find(rules.actions, "reap").cost = { dinar: 300 };
  };

  test.each([
    ["unknown-actor", { ...buy, actor: "nobody" }],
    ["unknown-action", { ...buy, action: "constructor" }],
    ["unknown-target", { ...buy, target: "__proto__" }],
    ["not-offered", { ...buy, target: "katarina" }],
    ["not-offered", { action: "ripen", target: "jajce-field" }],
    ["bad-argument", { ...buy, amount: -2 }],
    ["bad-argument", { ...buy, amount: 1.5 }],
    ["bad-argument", { ...buy, amount: "2" }],
    ["bad-argument", { ...buy, good: "dinar" }],
    ["bad-argument", { action: "tell", target: "radoje", fact: 999 }],
    ["stale-revision", { ...buy, revision: 99 }],
    ["out-of-range", { ...buy, target: "jezero" }],
    ["out-of-range", { action: "travel", target: "varcar" }],
    ["out-of-range", { action: "tax", target: "jajce", good: "dinar", amount: 5 }],
    ["unavailable", { action: "tell", target: "radoje", fact: 2 }],
    ["reserved", { action: "forge", actor: "apprentice", target: "jajce-forge" }],
    ["not-permitted", { action: "open_store", target: "jajce-granary" }],
    ["not-permitted", { action: "promise", target: "katarina", situation: 1 }],
    ["cannot-pay", { action: "reap", target: "jajce-field" }],
    ["cannot-pay", { ...buy, actor: "radoje" }],
    ["not-enough", { ...buy, amount: 500 }],
  ])("refuses with %s, and changes nothing: %j", (code, command) => {
    const world = jajce(tolled);
    expect(world.act({ action: "forge", actor: "vukac", target: "jajce-forge" })).toEqual(OK);
    const before = world.hash();
    expect(world.act(command)).toEqual({ ok: false, code, message: expect.stringMatching(/\w.*\.$/) });
    expect(world.explainCommand(command)).toMatchObject({ holds: false, text: expect.stringContaining(code) });
    expect(world.hash()).toBe(before);
  });

  test("an offer's revision is good until the target changes", () => {
    const world = jajce();
    const { revision } = world.offers().find(({ action }) => action === "buy");
    expect(world.act({ ...buy, revision })).toEqual(OK);
    expect(world.act({ ...buy, revision }).code).toBe("stale-revision");
  });

  test("targets advertise only within the actor's context", () => {
    const world = jajce();
    const offered = () => world.offers().map(({ action, target }) => `${action} ${target}`);
    expect(offered()).toEqual(expect.arrayContaining(["talk katarina", "reap jajce-field", "travel jezero"]));
    expect(offered().filter((offer) => /mara|buy jezero|varcar|promise/.test(offer))).toEqual([]);
    expect(world.offers().find(({ action }) => action === "forge")).toMatchObject({
      available: false,
      reason: "That is not allowed.",
    });
    travel(world, "jezero");
    expect(offered().filter((offer) => /talk/.test(offer))).toEqual([
      expect.stringMatching(/^talk #/),
      expect.stringMatching(/^talk #/),
      "talk mara",
    ]);
  });

  test("an offer that takes goods says which of them would do", () => {
    const offers = jajce().offers();
    const usable = (action) => offers.find((offer) => offer.action === action).goods.filter((good) => good.available);
    expect(usable("buy").map(({ id }) => id)).toEqual(["timber"]);
    expect(offers.find(({ action }) => action === "sell")).toMatchObject({
      available: false,
      reason: "There is not enough of it.",
    });
  });

  test("a beast falls, its situation ends, and it returns in its time", () => {
    const world = jajce((pack) => Object.assign(find(pack.people, "stranger"), { home: "varcar" }));
    while (world.act({ action: "attack", target: "varcar-wolves" }).ok);
    expect(world.facts({ type: "struck" }).reduce((sum, { amount }) => sum + amount, 0)).toBe(14);
    world.advance(149 * DAY);
    expect(types(world.situations())).not.toContain("wolves");
    world.advance(2 * DAY);
    expect(types(world.situations())).toContain("wolves");
  });

  test("an order with upTo does as much as can be paid for", () => {
    const world = jajce((pack) => Object.assign(find(pack.settlements, "jajce").stock, { dinar: 100 }));
    world.advance(35);
    expect(world.facts({ type: "sold" })).toMatchObject([{ actor: "salt-caravan", amount: 16 }]);
  });

  test("a polity's duty finds a role in the settlement that it is done to", () => {
    const world = jajce((pack, rules) => {
      rules.actions.push({
        id: "pay",
        name: "Pay",
        range: "realm",
        goods: ["money"],
        effects: [{ effect: "transfer" }],
      });
      find(rules.roles, "steward").offers = ["promise", "pay"];
      pack.polities[0].duties = [{ action: "pay", role: "steward", good: "dinar", amount: 9 }];
    });
    world.advance(30 * DAY);
    expect(["katarina", "hrvoje"].map((id) => has(world, id, "dinar"))).toEqual([9, 9]);
  });

  test("a site's own stock replaces its type's, even with none", () => {
    const world = jajce((pack) => Object.assign(find(pack.sites, "jajce-field"), { stock: { grain: 0 } }));
    expect([has(world, "jajce-field", "grain"), has(world, "jezero-field", "grain")]).toEqual([0, 2]);
  });

  test("an action's change of regard cites the action's own fact", () => {
    const world = jajce((_, rules) => {
      rules.actions.push({ id: "praise", name: "Praise", effects: [{ effect: "regard", change: 7 }], fact: "met" });
      find(rules.roles, "smith").offers = ["praise"];
    });
    expect(world.act({ action: "praise", target: "vukac" })).toEqual(OK);
    const [{ id: fact }] = world.facts({ type: "met" });
    expect(world.state.entities.vukac.regards).toEqual([{ of: "stranger", value: 7, fact }]);
  });

  test("a new mechanic is one handler, and one that throws leaves the world as it was", () => {
    const { ref, whole } = worldFields;
    const bless = handler({ good: ref("goods"), times: whole(1) }, ({ good, times }, { actor }, region) => {
      produce(region, actor, good, times);
      if (actor.id === "radoje") throw new Error("not for him");
    });
    const edit = (_, rules) =>
      rules.actions.push({
        id: "pray",
        name: "Pray",
        self: true,
        effects: [{ effect: "bless", good: "salt", times: 3 }],
      });
    expect(loadSample(edit).diagnostics).toMatchObject([{ code: "missing-handler" }]);
    const world = new World(catalogOf(loadSample(edit, { mechanics: { effects: { bless } } })));
    expect(world.act({ action: "pray", target: "stranger" })).toEqual(OK);
    expect(has(world, "stranger", "salt")).toBe(3);
    const before = world.hash();
    expect(() => world.act({ action: "pray", actor: "radoje", target: "radoje" })).toThrow("not for him");
    expect(world.hash()).toBe(before);
  });
});

describe("knowledge", () => {
  test("regard follows from seeing a deed or being told of it, once", () => {
    const world = jajce();
    world.act(buy);
    world.act({ ...buy, action: "deliver" });
    const [{ id: fact }] = world.facts({ type: "delivered" });
    expect([regard(world, "radoje"), regard(world, "mara")]).toEqual([5, 0]);
    travel(world, "jezero");
    const tell = { action: "tell", target: "mara", fact };
    expect([world.act(tell).ok, world.act(tell).ok, regard(world, "mara")]).toEqual([true, false, 5]);
    expect(formatReason(world.explain("mara"))).toContain("  regards stranger at 5");
    world.advance(60 * DAY);
    expect(world.state.entities.mara.knows.map((known) => known.fact)).not.toContain(fact);
    expect(regard(world, "mara")).toBe(5);
  });

  test("a plea gives today's figure, and trouble that is over is no news", () => {
    const world = jajce((pack) => Object.assign(find(pack.people, "radoje"), { stock: { grain: 200 } }));
    world.act({ actor: "radoje", action: "deliver", target: "jajce", good: "grain", amount: 6 });
    expect(world.explainTalk("katarina").text).toContain("needs 80 more grain");
    world.act({ actor: "radoje", action: "deliver", target: "jajce", good: "grain", amount: 80 });
    expect(world.state.entities.katarina.knows[0].fact).toBe(2);
    world.talk("katarina");
    expect(world.dialogue().intent).toBe("listen");
  });

  test("history rolls up every fact but those that something cites", () => {
    const world = promised();
    world.advance(400 * DAY);
    expect(world.facts().slice(0, 2)).toMatchObject([{ id: 2, type: "grain_short" }, { type: "promised" }]);
    expect(world.explain(6)).not.toBeNull();
    const sums = world.place("vinac").history.filter(({ type }) => type === "bought");
    const whole = world.facts({ place: "vinac", type: "bought" });
    expect(sums[0]).toMatchObject({ year: 1, amount: sums[0].count * 30 });
    expect(sums[0].count).toBeGreaterThan(5);
    expect(whole.length).toBeLessThan(3);
  });
});

describe("relevance", () => {
  const meet = (world) => {
    expect(world.act({ action: "meet", target: "jajce" })).toEqual(OK);
    return world.facts({ type: "met" }).pop().target;
  };

  test("all four tiers follow from the screen, the player and who is named; only the active one has cues", () => {
    const world = jajce();
    world.show(["jezero"]);
    const tiers = ["jezero", "jajce", "travnik", "dobratici"].map((id) => world.place(id).tier);
    expect(tiers).toEqual(["active", "local", "distant", "aggregate"]);
    world.advance(5 * DAY);
    expect(new Set(world.takeCues().map(({ id, place }) => `${id} ${place}`))).toEqual(new Set(["work/field jezero"]));
    expect(["mara", "katarina", "stana"].map((id) => world.entity(id).tier)).toEqual(["active", "local", "distant"]);
  });

  test("cohorts give up individuals where the player is, and take back all but the pinned behind the player", () => {
    const world = jajce();
    const { people } = world.totals();
    const here = (place) => world.place(place).present.people.filter(({ id }) => id !== "stranger");
    travel(world, "dobratici");
    const [friend, other] = here("dobratici");
    expect([here("dobratici").length, world.place("dobratici").cohorts]).toEqual([2, { peasants: 138 }]);
    expect(friend.name).not.toBe(other.name);
    world.advance(4 * DAY);
    expect(here("dobratici")).toMatchObject([{ id: friend.id }, { id: other.id }]);
    world.talk(friend.id);
    travel(world, "jajce");
    world.advance(4 * DAY);
    expect(world.place("dobratici")).toMatchObject({ tier: "distant", present: { people: [{ id: friend.id }] } });
    const { people: after, born } = world.totals();
    expect([world.entity(other.id), after]).toEqual([null, people + born]);
  });

  test("someone who was only met goes back into the cohort, and someone spoken to never does", () => {
    const world = jajce();
    const { people } = world.totals();
    const [passerBy, friend] = [meet(world), meet(world)];
    expect(world.totals()).toMatchObject({ people, named: 12 });
    world.talk(friend);
    say(world, "leave");
    travel(world, "jezero");
    world.advance(3 * DAY);
    expect(world.entity(passerBy)).not.toBeNull();
    world.advance(300 * DAY);
    expect([world.entity(passerBy), world.entity(friend).at]).toEqual([null, "jajce"]);
  });

  test("an authored person who is not pinned merges, and a load does not bring them back", () => {
    const world = jajce((pack) => Object.assign(find(pack.people, "mara"), { pinned: false, stock: { dinar: 7 } }));
    world.advance(2);
    expect(world.place("jezero")).toMatchObject({ cohorts: { peasants: 231 }, stock: { dinar: 407 } });
    const hash = world.hash();
    expect([world.load(world.save()), world.hash()]).toEqual([OK, hash]);
  });

  test("a village that grows into a town builds a forge and appoints a steward", () => {
    const world = jajce((pack) => Object.assign(find(pack.settlements, "sipovo").cohorts, { peasants: 353 }));
    world.show(["sipovo"]);
    expect(world.place("sipovo").type).toBe("village");
    world.advance(95 * DAY);
    const { type, present } = world.place("sipovo");
    expect([type, types(present.people), types(present.sites)]).toEqual(["town", ["steward"], ["deer", "forge"]]);
  });
});

describe("reasons", () => {
  test("a line of dialogue names its tests, its fact, its options and what it beat, and asking changes nothing", () => {
    const world = jajce();
    const before = world.hash();
    expect(formatReason(world.explainTalk("katarina"))).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^katarina says plead/),
        "  yes: regard(of: target, for: actor) is 0, wanted > -20",
        expect.stringMatching(/^ {2}fact 2 \(grain_short\)/),
        "  yes: option promise",
        "    no: thank has no commitment to speak of",
      ]),
    );
    expect(formatReason(world.explain(1))).toContain("    yes: cover(good: grain, of: place) is 4, wanted < 7");
    for (const id of Object.keys(world.state.entities)) expect(world.explain(id).text).toContain(id);
    expect(world.hash()).toBe(before);
  });

  test("choosing dialogue reads no one who is elsewhere", () => {
    const world = promised();
    const { entities } = world.state;
    for (const id of Object.keys(entities).filter((other) => entities[other].at !== "jajce"))
      Object.defineProperty(entities, id, { get: () => expect.unreachable(`read ${id}`) });
    expect(world.talk("katarina")).toEqual(OK);
    expect(world.dialogue().intent).toBe("remind");
  });
});
