import type { Seed } from "../kernel/random.ts";
import { type Ending, ITEM_PREFIX, type State } from "../kernel/state.ts";
import { copyJson, type Dict, entries, type Json, own, plain, type Value } from "../kernel/value.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { currentSheet } from "../rules/sheet.ts";
import type { Book } from "../story/book.ts";
import { type Campaign, type Member, type Stage, WORLD_PREFIX } from "./campaign.ts";
import { CHARACTER_PREFIX, type Character } from "./character.ts";
import type { Exit, Module, Verdict } from "./module.ts";
import type { Program } from "./program.ts";

export interface ModuleRecord {
  readonly module: string;
  readonly ending: string;
  readonly kind: string;
}

/** What a campaign remembers between modules. It is replaced whole and never changed, and saved as it is. */
export interface LongTerm {
  readonly campaignId: string;
  readonly masterSeed: Seed;
  readonly status: "active" | "complete" | "failed";
  readonly progress: {
    /** The module in play or the one to come; empty once the campaign is over. */
    readonly currentModule: string;
    readonly completedModules: readonly string[];
    readonly moduleHistory: readonly ModuleRecord[];
  };
  readonly campaignVars: Readonly<Record<string, number>>;
  readonly campaignFlags: Readonly<Record<string, Value>>;
  readonly roster: readonly Member[];
  /** Each system's data, as the last module left it. */
  readonly systems?: Readonly<Record<string, Json>>;
}

export function newLongTerm(campaignId: string, campaign: Campaign, masterSeed: Seed): LongTerm {
  return {
    campaignId,
    masterSeed,
    status: "active",
    progress: { currentModule: campaign.start, completedModules: [], moduleHistory: [] },
    campaignVars: campaign.vars,
    campaignFlags: campaign.flags,
    roster: campaign.roster,
  };
}

export function currentStage(campaign: Campaign, store: LongTerm): Stage | undefined {
  return campaign.stages.find(({ module }) => module === store.progress.currentModule);
}

/** The module in play or the one to come. Without a campaign there is only one. */
export function currentModule({ modules }: Program, store: LongTerm | undefined): Module {
  return (store ? modules.find(({ id }) => id === store.progress.currentModule) : modules[0]) as Module;
}

export function protagonistOf(campaign: Campaign, store: LongTerm): Character | undefined {
  const slot = currentStage(campaign, store)?.protagonist;
  return store.roster.find((member) => member.slot === slot)?.character;
}

/** Each visit to a module has its own dice, which do not depend on how many were rolled before it. */
export function moduleSeed({ masterSeed, progress }: LongTerm): string {
  return `${masterSeed}/${progress.moduleHistory.length}`;
}

/** Gives a state a book's starting values, and lays what is carried over them. */
export function carryIn(state: State, book: Book, character: Character | undefined, store: LongTerm | undefined): void {
  for (const [key, value] of book.vars) state.vars[key] = value;
  for (const [key, value] of book.flags) state.flags[key] = value;
  Object.assign(state.vars, store?.campaignVars, character?.vars);
  Object.assign(state.flags, store?.campaignFlags, character?.flags);
  // Carried items add to those that the book hands out.
  for (const [item, count] of Object.entries(character?.items ?? {})) {
    state.vars[ITEM_PREFIX + item] = (state.vars[ITEM_PREFIX + item] ?? 0) + count;
  }
}

/** The keys under `prefix`, and those that were carried in, as they now stand. */
function carried<T>(table: Dict<T>, prefix: string, before: Readonly<Record<string, T>>): Record<string, T> {
  return Object.fromEntries(entries(table).filter(([key]) => key.startsWith(prefix) || own(before, key) !== undefined));
}

export function heldItems(state: State): [string, number][] {
  const held = entries(state.vars).filter(([key, count]) => key.startsWith(ITEM_PREFIX) && count > 0);
  return held.map(([key, count]) => [key.slice(ITEM_PREFIX.length), count]);
}

/** The store after a module has ended. Whatever is not the world's or the character's is left behind. */
export function carryOut(
  store: LongTerm,
  stage: Stage,
  state: State,
  ruleset: Ruleset,
  exit: Exit & { readonly outcome: Verdict },
): LongTerm {
  const { id: ending, kind } = state.ending as Ending;
  const record = { module: stage.module, ending, kind };
  const capture = (character: Character): Character => ({
    ...character,
    sheet: currentSheet(state, ruleset.stats),
    vars: carried(state.vars, CHARACTER_PREFIX, character.vars),
    items: Object.fromEntries(heldItems(state)),
    flags: carried(state.flags, CHARACTER_PREFIX, character.flags),
    history: [...character.history, record],
    materialized: true,
  });
  const { completedModules, moduleHistory } = store.progress;
  const completed = exit.outcome === "complete";
  const next = exit.goto ?? stage.next[exit.outcome];
  return {
    ...store,
    status: next !== undefined ? "active" : completed ? "complete" : "failed",
    progress: {
      currentModule: next ?? "",
      completedModules: completed ? [...new Set([...completedModules, stage.module])] : completedModules,
      moduleHistory: [...moduleHistory, record],
    },
    campaignVars: carried(state.vars, WORLD_PREFIX, store.campaignVars),
    campaignFlags: carried(state.flags, WORLD_PREFIX, store.campaignFlags),
    ...(entries(state.systems).length > 0 && { systems: copyJson(plain(state.systems)) }),
    roster: store.roster.map((member) =>
      member.slot === stage.protagonist ? { ...member, character: capture(member.character) } : member,
    ),
  };
}
