// Books that use every feature, with loops, fights and commands that fail half way.
import fc from "fast-check";
import { add, END, hurt } from "../helpers.ts";

const IDS = ["p0", "p1", "p2", "p3", "p4", "p5"];
const place = fc.constantFrom(...IDS, ...IDS, "end");
const some = (item, maxLength) => fc.array(item, { maxLength });
const maybe = (item) => fc.option(item, { nil: undefined, freq: 2 });
const rare = (item) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 5 }, { arbitrary: item, weight: 1 });

const effect = fc.constantFrom(
  add("gold", "1d6"),
  add("gold", -2),
  add("world.doom"),
  add("big", 2 ** 52),
  hurt(3),
  { kind: "attr", key: "LUCK", op: "addMax", value: 1 },
  { kind: "item", key: "rope" },
  { kind: "item", key: "rope", op: "consume" },
  { kind: "flag", key: "seen" },
  { kind: "codeword", key: "OWL" },
  { kind: "note", value: "Gold ${variable:gold}" },
);
const condition = fc.constantFrom("variable:gold > 3", "inventory:rope >= 1", "!flag:seen", "visits:p1 < 2", {
  kind: "checkResult",
  value: "success",
});
const outcome = fc.record({ effects: some(effect, 2), goto: maybe(place) });
const check = fc.record({
  rule: fc.constant("test-luck"),
  outcomes: fc.record({ success: outcome, failure: outcome }),
});
const encounter = fc.record({
  enemies: fc.array(
    fc.record({
      name: fc.constant("Rat"),
      skill: fc.integer({ min: 5, max: 11 }),
      stamina: fc.integer({ min: 1, max: 5 }),
    }),
    { minLength: 1, maxLength: 2 },
  ),
  outcomes: fc.record({ win: outcome, lose: maybe(outcome), escape: maybe(outcome) }),
});
const choice = fc.record({
  conditions: some(condition, 1),
  effects: some(effect, 2),
  once: rare(fc.constant(true)),
  cost: rare(fc.constant({ kind: "var", key: "gold", value: 2 })),
  check: rare(check),
  call: rare(fc.constant("shop")),
  goto: maybe(place),
});
const passage = fc.record({
  onEnter: some(effect, 1),
  check: rare(check),
  encounter: rare(encounter),
  routes: rare(some(fc.record({ conditions: condition, goto: place }), 1)),
  choices: fc
    .array(choice, { minLength: 1, maxLength: 3 })
    .map((list) =>
      [...list, { goto: "end", conditions: ["visits:p0 > 1"] }].map((one, index) => ({ id: `c${index}`, ...one })),
    ),
});
const shop = {
  id: "shop",
  choices: [
    { id: "buy", effects: [add("gold", -1)] },
    { id: "out", return: true },
    { id: "deeper", call: "shop" },
  ],
};
const trigger = fc.record({ conditions: condition, once: fc.boolean(), effects: some(effect, 1), goto: rare(place) });

const scenario = fc
  .record({ passages: fc.array(passage, { minLength: 6, maxLength: 6 }), triggers: some(trigger, 2) })
  .map(({ passages, triggers }) => ({
    id: "made",
    start: "door",
    triggers,
    passages: [
      { id: "door", choices: [{ id: "in", goto: "p0" }] },
      ...passages.map((one, index) => ({ id: IDS[index], ...one })),
      shop,
      END,
    ],
  }));

const campaign = scenario.map((one) => ({
  id: "saga",
  type: "campaign",
  roster: [{ slot: "lead", character: { id: "hero" } }],
  modules: ["m1", "m2"].map((id) => ({
    module: { id, scenario: one, exit: { default: { outcome: "complete", effects: [add("world.doom", "1d4")] } } },
  })),
}));

export const playthrough = fc.record({
  content: fc.oneof(scenario, campaign).map((content) => JSON.stringify(content)),
  seed: fc.nat(),
  picks: fc.array(fc.nat(11), { minLength: 30, maxLength: 30 }),
});

/** Does one of the things that can be done now. */
export function step(game, pick) {
  if (game.status === "ready" || game.status === "between") return game.start();
  const choices = game.choices();
  return pick === 11 || choices.length === 0 ? game.act("eat") : game.choose(choices[pick % choices.length].id);
}
