// The format of a pack: one reader for each family. The types of the definitions follow from them.
import { listed, quote } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import { own } from "../../kernel/value.ts";
import { effects, HANDLER_TABLES, objective, test, tests, topic } from "./calls.ts";
import { FAMILIES, type Family, INSTANCES } from "./families.ts";
import {
  bringingGood,
  category,
  count,
  type Field,
  flag,
  list,
  maybe,
  oneOf,
  or,
  PARTIES,
  type Read,
  type Reader,
  record,
  ref,
  requireOwn,
  signed,
  table,
  text,
  whole,
  word,
} from "./fields.ts";

/** What can be made, used up and traded. Money only ever changes hands. */
const WARES: [string, ...string[]] = ["food", "material", "tool"];
export const ware = ref("goods", WARES);

const MAX_HOURS = 24 * 3650;
const hours = whole(1, MAX_HOURS);
const days = whole(1, MAX_HOURS / 24);
const percent = whole(0, 1000);
const perThousand = or(whole(0, 1000), 0);
const named = { id: word, name: text };
const stock = table(ref("goods"), whole(0));
const offers = list(ref("actions"));
const cue = maybe(ref("cues"));
const settlement = ref("settlements");

const amountWord = oneOf("needed", "held", "spare");
const amount: Field<number | ReturnType<typeof amountWord>> = (at, reader) =>
  typeof at.value === "string" ? amountWord(at, reader) : whole(1)(at, reader);

/** A command as content writes it: whoever gives the order is its actor. */
export const order = {
  action: ref("actions"),
  target: maybe(ref(INSTANCES, undefined, [...PARTIES, "neighbour"])),
  site: maybe(ref("siteTypes")),
  role: maybe(ref("roles")),
  good: maybe(ref("goods")),
  amount: maybe(amount),
  upTo: flag(false),
  when: tests,
};

/** For whatever is written as an order. */
export function checkOrder({ action = "", good, amount }: Partial<Read<typeof order>>, at: Spot, reader: Reader): void {
  const [first, second] = ["target", "site", "role"].filter((key) => at.has(key));
  if (first && second) at.at(second).report("conflicting-keys", `give ${quote(first)} or ${quote(second)}, not both.`);
  const takes = [reader.find("actions", action)?.goods ?? []].flat().map(String);
  if (takes.length === 0) return;
  requireOwn(at, reader, "good");
  requireOwn(at, reader, "amount");
  const kind = reader.find("goods", good ?? "")?.category;
  if (good && typeof kind === "string" && !takes.includes(kind))
    at.at("good").report("bad-category", `${quote(good)} is ${kind}; ${quote(action)} takes ${listed(takes)}.`);
  if (!reader.hasGood && (amount === "needed" || amount === "spare"))
    at.at("amount").report("bad-value", `${quote(amount)} needs a "topic" that says what is lacking.`);
}

const rule = bringingGood(
  "topic",
  record({ ...order, topic: maybe(topic), chance: or(whole(1, 100), 100) }, checkOrder),
);

const behaviour = { every: or(hours, 24), rules: list(rule), cue };

const option = bringingGood(
  "topic",
  record(
    {
      id: word,
      text,
      ...order,
      action: maybe(order.action),
      topic: maybe(topic),
      ends: flag(false),
    },
    (read, at, reader) => {
      checkOrder(read, at, reader);
      if (read.id === "leave")
        at.at("id").report("bad-value", '"leave" is the option that the engine adds. Choose another id.');
    },
  ),
);

const writtenAction = bringingGood(
  "goods",
  record({
    ...named,
    range: or(oneOf("here", "route", "realm"), "here" as const),
    self: flag(false),
    hidden: flag(false),
    goods: list(category("money", ...WARES)),
    when: tests,
    permission: tests,
    reserves: maybe(hours),
    cost: stock,
    effects,
    fact: maybe(ref("facts")),
    cue,
  }),
);

/** Regard cites the fact that changed it, so it waits until the action's fact has been recorded. */
function action(at: Spot, reader: Reader) {
  const read = writtenAction(at, reader);
  const afterwards = read.effects.filter(({ handler }) => handler === "regard");
  if (afterwards.length > 0) at.require("fact", ", which the change of regard must cite");
  return { ...read, effects: read.effects.filter((effect) => !afterwards.includes(effect)), afterwards };
}

/** A promise that was made or ended by the end of another could go on for ever. */
const consequences: typeof effects = or((at, reader) => {
  for (const item of at.oneOrMany()) {
    const { value } = item.at("effect");
    if (value === "promise" || value === "release")
      item.at("effect").report("bad-value", `${quote(value)} cannot be a consequence.`);
  }
  return effects(at, reader);
}, []);

export const DEFINITIONS = {
  goods: record(
    {
      ...named,
      category: category("money", ...WARES),
      price: or(whole(0, 10_000), 1),
      need: or(whole(0, 100_000), 0),
      spoils: perThousand,
      seasons: list(percent),
    },
    ({ category, need, spoils, seasons }, at) => {
      if (category === "money" && need + spoils > 0)
        at.at("category").report("bad-category", 'money is never used up, so it takes no "need" or "spoils".');
      if (seasons.length > 0 && seasons.length !== 4)
        at.at("seasons").report("bad-value", "give four percentages: spring, summer, autumn and winter.");
    },
  ),
  cohorts: record({
    ...named,
    role: ref("roles"),
    makes: table(ware, whole(0, 100_000)),
    births: perThousand,
    deaths: perThousand,
    leaves: perThousand,
  }),
  roles: record({ ...named, ...behaviour, offers: or(offers, ["talk", "tell", "give", "promise", "release"]) }),
  siteTypes: record({
    ...named,
    ...behaviour,
    offers,
    category: category("storage", "resource", "workshop", "animal", "enemy"),
    health: count,
    returns: maybe(days),
    stock,
  }),
  ranks: record({
    ...named,
    population: count,
    offers: or(offers, ["travel", "buy", "sell", "deliver", "meet", "tax", "relieve"]),
    posts: list(ref("roles")),
    builds: list(ref("siteTypes")),
    cue,
  }),
  facts: record({ id: word, text, witnesses: or(whole(0, 32), 0), regard: or(signed, 0), keep: or(days, 30), cue }),
  actions: action,
  situations: record({
    ...named,
    text,
    opens: tests,
    objective,
    evidence: ref("facts"),
    voice: maybe(ref("roles")),
    days: maybe(days),
    promiseDays: or(days, 14),
    supersedes: list(ref("situations")),
    onResolved: consequences,
    onSuperseded: consequences,
    onReleased: consequences,
    onFailed: consequences,
    onLapsed: consequences,
    cue,
  }),
  intents: bringingGood(
    "topic",
    record({
      id: word,
      text,
      priority: or(signed, 0),
      topic: maybe(topic),
      when: tests,
      said: or(oneOf("once", "each_talk", "always"), "each_talk" as const),
      tells: flag(false),
      options: list(option),
      cue,
    }),
  ),
  handlers: bringingGood(
    "reads",
    record(
      {
        id: word,
        kind: oneOf("test", "effect", "goal"),
        keys: table(word, oneOf("number", "text", "flag", ...FAMILIES)),
        reads: table(word, test),
        dice: list(whole(2, 100_000)),
      },
      ({ id, kind, keys, dice }, at, { mechanics }) => {
        if (own<unknown>(mechanics[HANDLER_TABLES[kind]], id))
          at.at("id").report("duplicate-id", `the engine already has the ${kind} ${quote(id)}. Choose another id.`);
        for (const [key] of keys)
          if (key === kind || (kind === "test" && (key === "cmp" || key === "value")))
            at.at("keys")
              .at(key)
              .pointing("key")
              .report("bad-value", `every ${kind} has ${quote(key)} already. Choose another key.`);
        if (kind !== "effect" && dice.length > 0)
          at.at("dice").report("dice-not-allowed", "only an effect can roll dice.");
      },
    ),
  ),
  cues: record({ id: word }),
  names: record(named),
  texts: record({ id: word, text }),
  polities: record({ ...named, stock, offers, duties: list(record(order, checkOrder)) }),
  settlements: record({
    ...named,
    x: or(signed, 0),
    y: or(signed, 0),
    polity: maybe(ref("polities")),
    cohorts: table(ref("cohorts"), whole(0, 10_000_000)),
    yields: table(ware, percent),
    prices: table(ware, whole(0, 10_000)),
    stock,
  }),
  routes: record({ id: word, from: settlement, to: settlement, hours }, ({ from, to }, at) => {
    if (from !== "" && from === to) at.at("to").report("bad-value", `this route leads from ${quote(from)} to itself.`);
  }),
  people: record({
    ...named,
    role: ref("roles"),
    home: settlement,
    stock,
    pinned: flag(true),
    group: maybe(ref("groups")),
  }),
  sites: record({ id: word, name: maybe(text), type: ref("siteTypes"), at: settlement, stock }),
  groups: record(
    {
      ...named,
      home: settlement,
      crew: table(ref("cohorts"), whole(0, 10_000_000)),
      stock,
      offers,
      stops: list(record({ at: settlement, rest: or(hours, 24), orders: list(record(order, checkOrder)) })),
      cue,
    },
    ({ stops }, at) => {
      if (stops.length === 0) at.report("missing-key", 'a group needs at least one of "stops".');
    },
  ),
} satisfies Record<Family, Field<{ readonly id: string }>>;

export type Def<F extends Family> = ReturnType<(typeof DEFINITIONS)[F]>;
export type Rule = ReturnType<typeof rule>;
export type Option = ReturnType<typeof option>;
export type Order = Def<"polities">["duties"][number];

/** The figures that hold for the whole region, with their defaults. */
export const BALANCE = { memory: 45, knowledge: 12, acquaintances: 6, weather: 20, famine: 10, locals: 0 };

export const balance = record({
  memory: maybe(days),
  knowledge: maybe(whole(1, 64)),
  acquaintances: maybe(whole(1, 64)),
  weather: maybe(whole(0, 100)),
  famine: maybe(days),
  locals: maybe(whole(0, 32)),
});

export type Lists = { readonly [F in Family]: readonly Def<F>[] };

/** A world's packs, checked and merged. It is plain data, so it can be stored and needs no second check. */
export interface Definitions extends Lists {
  readonly id: string;
  readonly name: string;
  /** The person whom the player plays; empty for a world that is only watched. */
  readonly player: string;
  readonly balance: typeof BALANCE;
  readonly aliases: readonly (readonly [family: Family, old: string, now: string])[];
  readonly overrides: readonly {
    readonly family: Family;
    readonly id: string;
    readonly by: string;
    readonly of: string;
  }[];
  readonly locales: readonly (readonly [language: string, texts: readonly (readonly [string, string])[]])[];
}
