import type { Sha256 } from "../kernel/hash.ts";
import { diceFromSeed, diceToHex } from "../kernel/random.ts";
import { dict, isObject, plain } from "../kernel/value.ts";

type Loose = Record<string, unknown>;

/** Changes an object, and leaves anything else for the schema to refuse. */
const within = (value: unknown, change: (object: Loose) => unknown): unknown =>
  isObject(value) ? change(value) : value;
const each = (list: unknown, change: (object: Loose) => unknown): unknown =>
  Array.isArray(list) ? list.map((item) => within(item, change)) : list;

/** Version 1 wrote an empty object for "none". */
const orNull = (value: unknown): unknown =>
  isObject(value) && Object.keys(value).length === 0 ? null : (value ?? null);

const flagsOf = (flags: unknown = {}): unknown =>
  within(flags, (table) => Object.fromEntries(Object.entries(table).map(([key, value]) => [key, value ?? false])));

const NO_SHEET = { attributes: {}, resources: {}, attribute_max: {}, resource_max: {} };

function rollFrom1(roll: Loose): Loose {
  const modifiers = roll.modifier ? [{ name: "", value: roll.modifier }] : [];
  const defaults = { label: "", faces: [], total: 0, target: null, band: "", band_label: roll.band ?? "" };
  return { ...defaults, modifiers, targets: [], ...roll, crit: roll.crit || "" };
}

function stateFrom1(state: Loose): Loose {
  const history = state.passage_history ?? [];
  const visits = dict<number>();
  for (const id of Array.isArray(history) ? history : []) visits[String(id)] = (visits[String(id)] ?? 0) + 1;
  const ending = orNull(state.ending) ?? (state.ended === true ? {} : null);
  return {
    ...NO_SHEET,
    vars: {},
    visits: plain(visits),
    taken: [],
    triggers: {},
    stack: [],
    fight: null,
    notes: [],
    systems: {},
    ...state,
    flags: flagsOf(state.flags),
    passage_history: history,
    roll_log: each(state.roll_log ?? [], rollFrom1),
    ending: within(ending, (given) => ({ id: state.current_passage, kind: "end", ...given })),
  };
}

function characterFrom1(character: Loose): Loose {
  const defaults = { name: character.id, tier: "sheet", vars: {}, items: {}, history: [], materialized: false };
  const sheet = within(orNull(character.sheet), (given) => ({ ...NO_SHEET, ...given }));
  return { ...defaults, ...character, sheet, flags: flagsOf(character.flags) };
}

function longTermFrom1(store: Loose): Loose {
  const roster = each(store.roster ?? [], (member) => ({
    ...member,
    character: within(member.character, characterFrom1),
  }));
  const progress = within(store.progress, (given) => ({ completedModules: [], moduleHistory: [], ...given }));
  return { campaignVars: {}, ...store, progress, campaignFlags: flagsOf(store.campaignFlags), roster };
}

/** Version 1 is the GDScript engine's. Its generator was another, so its position serves as a seed. */
function from1(save: Loose, sha256: Sha256): Loose {
  return {
    ruleset: "",
    ...save,
    longTerm: within(orNull(save.longTerm), longTermFrom1),
    shortTerm: within(orNull(save.shortTerm), (session) => ({
      moduleId: "",
      seed: 0,
      ...session,
      dice_state: diceToHex(diceFromSeed(String(session.dice_state ?? session.seed), sha256)),
      state: within(session.state, stateFrom1),
    })),
  };
}

/** Entry N takes a save from version N + 1 to the next. */
const MIGRATIONS = [from1];

export function migrate(save: Loose, version: number, sha256: Sha256): Loose {
  const migrated = MIGRATIONS.slice(version - 1).reduce((so, step) => step(so, sha256), save);
  return { ...migrated, saveVersion: MIGRATIONS.length + 1 };
}
