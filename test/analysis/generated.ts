// Small random books that use all that the solver forgets, caps or merges.
import { fractions } from "../../src/analysis/player.ts";
import { sha256 } from "../../src/kernel/hash.ts";
import { ending, flag, item } from "./helpers.ts";

export const TINY_RULESET = {
  id: "tiny",
  name: "Tiny",
  attributes: [
    { key: "MIGHT", gen: "1d2", min: 0, max: 3, trackMax: true },
    { key: "WIT", gen: "1d2+10", min: 9, max: 12 },
  ],
  resources: [{ key: "HP", default: 3, trackMax: true }],
  resolutionRules: [
    {
      id: "test",
      dice: "1d3",
      operands: [
        { type: "attributeArg", ref: "attr", role: "modifier", transform: "abilityMod" },
        { type: "const", value: 3, role: "target" },
      ],
      compare: "meet-or-beat",
      crit: { mode: "natural", high: "success" },
      bands: [
        { id: "critSuccess", when: "critSuccess" },
        { id: "success", when: "success" },
        { id: "failure", when: "fail" },
      ],
    },
  ],
  defeat: ["HP <= 0"],
  encounter: {
    figures: [{ key: "hp", dice: true }],
    health: "hp",
    choices: [
      {
        id: "hit",
        check: {
          expression: "1d2 + MIGHT",
          target: 3,
          outcomes: {
            success: { effects: [{ kind: "foe", key: "hp", value: -1 }] },
            failure: { effects: [{ kind: "resource", key: "HP", value: -1 }] },
          },
        },
      },
      { id: "flee", escape: true },
    ],
    lose: ["HP <= 0"],
  },
};

/** Counters change only where that cannot be repeated, so that a search which forgets nothing still ends. */
export function generatedBook(seed, prefix = "") {
  const draw = fractions(sha256(String(seed)));
  const below = (bound) => Math.floor(draw() * bound);
  const pick = (...options) => options[below(options.length)];
  const some = (most, make) => Array.from({ length: below(most + 1) }, make);
  const size = 3 + below(3);
  const looping = below(2) === 0;
  const counter = () => pick("a", `${prefix}b`);
  const mark = () => pick("f", `${prefix}g`);
  const later = (from) =>
    from + 1 < size && below(4) > 0 ? `p${from + 1 + below(size - from - 1)}` : pick("won", "lost");
  const condition = () =>
    pick(
      { kind: "var", key: counter(), cmp: pick(">=", "<=", "==", "!=", ">", "<"), value: below(4) - 1 },
      { kind: "flag", key: mark(), value: pick(true, false) },
      { kind: "item", key: "key" },
      { kind: "checkResult", value: pick("success", "failure", "critSuccess") },
      { kind: "visits", key: `p${below(size)}`, cmp: pick(">=", "<"), value: 1 + below(2) },
      pick("HP >= 2", "MIGHT > 1", "HP < max:HP", "variable:a < MIGHT", "WIT >= 12"),
    );
  const bounded = () =>
    pick(
      flag(mark(), pick(true, false)),
      { kind: "var", key: counter(), op: "set", value: pick(0, 2, "1d2", "MIGHT", `variable:${counter()}`) },
      { kind: "resource", key: "HP", value: pick(-1, 1, "-1d2") },
      { kind: "attr", key: "MIGHT", op: pick("add", "addMax"), value: pick(-1, 1) },
      item("key", "consume"),
    );
  const counting = () => pick(item("key"), { kind: "var", key: counter(), value: pick(1, 2, -1, "1d2") }, bounded());
  const effects = (once) => some(2, once || !looping ? counting : bounded);
  const check = (from) => ({
    ...pick({ rule: "test", args: { attr: "WIT" } }, { expression: `1d3 + variable:${counter()}`, target: 2 }),
    outcomes: {
      success: { effects: effects(), goto: later(from) },
      failure: { effects: effects(), goto: later(from) },
    },
  });
  const choice = (from, index) => {
    const once = below(4) === 0;
    const route = pick(
      { goto: later(from) },
      { goto: looping ? `p${below(size)}` : later(from) },
      { check: check(from) },
      once || looping ? pick({}, { call: "aside" }) : { call: "aside", goto: later(from) },
    );
    return {
      id: `c${index}`,
      once,
      conditions: some(index > 0 ? 2 : below(2), condition),
      effects: effects(once),
      ...route,
    };
  };
  const passages = Array.from({ length: size }, (_, at) => {
    const choices = Array.from({ length: 1 + below(3) }, (_, index) => choice(at, index));
    const fight = {
      enemies: [{ name: "Rat", hp: "1d2" }],
      outcomes: { win: { effects: effects() }, escape: { goto: later(at) } },
    };
    const rest = pick(
      { choices },
      { choices },
      { choices, routes: [{ conditions: [condition()], goto: later(at) }] },
      { check: check(at) },
      { encounter: fight, choices },
    );
    return { id: `p${at}`, onEnter: effects(), ...rest };
  });
  const back = (index) => ({
    id: `back${index}`,
    conditions: some(index, condition),
    effects: some(1, bounded),
    return: true,
  });
  return {
    id: `book-${seed}`,
    start: "p0",
    init: { vars: pick({}, { a: 1 }, { [`${prefix}b`]: 2 }) },
    triggers: some(1, () => ({
      id: "t",
      once: true,
      conditions: [condition()],
      effects: effects(true),
      ...pick({}, { goto: "lost" }, { call: "aside" }),
    })),
    ...(below(3) === 0 && {
      catalog: {
        items: [{ id: "key", actions: [{ id: "use", effects: [item("key", "consume"), bounded()] }] }],
        variables: ["a", `${prefix}b`],
      },
    }),
    passages: [
      ...passages,
      { id: "aside", choices: [back(0), back(1)] },
      { id: "unused", call: "aside", goto: "won" },
      ending("won"),
      ending("lost", "defeat"),
    ],
  };
}

/** Two such books in a row, for one hero or for two. */
export function generatedCampaign(seed) {
  const module = (index) => ({
    moduleId: `m${index}`,
    protagonist: seed % 3 === 0 && index === 1 ? "b" : "a",
    module: {
      id: `m${index}`,
      kind: "module",
      scenario: generatedBook(`${seed}/${index}`, seed % 2 ? "world." : "char."),
    },
    ...(index === 0 && { next: { onFail: "m1" } }),
  });
  const roster = ["a", "b"].map((slot) => ({ slot, character: { id: slot } }));
  return { id: "campaign", type: "campaign", roster, modules: (seed % 3 === 0 ? [0, 1, 2] : [0, 1]).map(module) };
}
