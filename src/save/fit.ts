// Fits a save to its book as that is today, which may have been edited since.
import type { Campaign, Member } from "../adventure/campaign.ts";
import type { Character } from "../adventure/character.ts";
import type { Module } from "../adventure/module.ts";
import type { Program } from "../adventure/program.ts";
import { carryIn, currentModule, type LongTerm, protagonistOf } from "../adventure/store.ts";
import { listed, quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { Machine } from "../kernel/machine.ts";
import { diceFromHex, SeededDice } from "../kernel/random.ts";
import { emptyState, ITEM_PREFIX, type State, takenKey } from "../kernel/state.ts";
import type { System } from "../kernel/system.ts";
import { copyJson, type Dict, dict, type Json, own, plain } from "../kernel/value.ts";
import { exprRange } from "../rules/range.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { fillSheet, type Sheet } from "../rules/sheet.ts";
import type { Save, ShortTerm } from "./format.ts";
import { renamed, renamer, triggerRenames } from "./renames.ts";

export interface Fitted {
  readonly longTerm: LongTerm | undefined;
  /** Absent between modules. */
  readonly session: { readonly module: Module; readonly state: State } | undefined;
}

function gone(what: string, id: string): Fault {
  const message = `the save needs the ${what} ${quote(id)}, which the book no longer has. An alias can name its successor.`;
  return new Fault("save-place-gone", message);
}

function checkBelongs({ saveKind, longTerm, shortTerm }: Save, program: Program): void {
  const saved = saveKind === "campaign" ? longTerm?.campaignId : shortTerm?.moduleId;
  const wanted = program.campaign ? program.id : (program.modules[0] as Module).id;
  if ((saveKind === "campaign") === Boolean(program.campaign) && (saved === wanted || saved === "")) return;
  const name = (campaign: boolean, id = ""): string => `${campaign ? "the campaign" : "the book"} ${quote(id)}`;
  const message = `the save belongs to ${name(saveKind === "campaign", saved)}, not to ${name(Boolean(program.campaign), wanted)}.`;
  throw new Fault("save-foreign", message);
}

/** A save that does not name its ruleset is known by its attributes. */
function checkRuleset({ ruleset: saved, longTerm, shortTerm }: Save, { id, stats }: Ruleset): void {
  if (saved === id) return;
  if (saved !== "") throw new Fault("save-ruleset", `the save uses the ruleset ${quote(saved)}, not ${quote(id)}.`);
  const sheets = [shortTerm?.state, ...(longTerm?.roster ?? []).map(({ character }) => character.sheet)];
  const keys = [...new Set(sheets.flatMap((sheet) => Object.keys(sheet?.attributes ?? {})))];
  if (keys.length === 0 || stats.some(({ key }) => keys.includes(key))) return;
  throw new Fault("save-ruleset", `the save has the attributes ${listed(keys)}, which ${quote(id)} does not.`);
}

/** A number that had no cap when it was saved gets the widest, so that a wound does not become its limit. */
function withCaps(sheet: Sheet, { stats }: Ruleset): Sheet {
  const caps = { attributes: dict(sheet.attribute_max), resources: dict(sheet.resource_max) };
  for (const { key, tracked, table, max, start } of stats) {
    const value = own(sheet[table], key);
    if (!tracked || value === undefined || caps.resources[key] !== undefined) continue;
    const [, highestStart] = exprRange(start, stats);
    caps[table][key] ??= max ?? (Number.isFinite(highestStart) ? Math.max(value, highestStart) : value);
  }
  return { ...sheet, attribute_max: plain(caps.attributes), resource_max: plain(caps.resources) };
}

function fitRoster(saved: readonly Member[], { roster, aliases }: Campaign, ruleset: Ruleset): Member[] {
  const slotOf = renamer(aliases.slots);
  const members = saved.map(({ slot: old, character }): Member => {
    const slot = slotOf(old);
    const defined = roster.find((member) => member.slot === slot)?.character;
    const played = character.sheet && character.materialized ? withCaps(character.sheet, ruleset) : character.sheet;
    const fitted: Character = {
      ...character,
      sheet: played ?? defined?.sheet ?? null,
      vars: { ...defined?.vars, ...renamed(character.vars, aliases.vars) },
      items: renamed(character.items, aliases.vars, { prefix: ITEM_PREFIX }),
      flags: { ...defined?.flags, ...renamed(character.flags, aliases.flags) },
    };
    return { slot, character: fitted };
  });
  return [...members, ...roster.filter(({ slot }) => !members.some((member) => member.slot === slot))];
}

function fitLongTerm(saved: LongTerm, campaign: Campaign, program: Program): LongTerm {
  const { aliases } = campaign;
  const moduleOf = renamer(aliases.modules);
  const current = moduleOf(saved.progress.currentModule);
  if (saved.status === "active" && !campaign.stages.some(({ module }) => module === current)) {
    throw gone("module", current);
  }
  return {
    ...saved,
    progress: {
      currentModule: current,
      completedModules: saved.progress.completedModules.map(moduleOf),
      moduleHistory: saved.progress.moduleHistory.map((record) => ({ ...record, module: moduleOf(record.module) })),
    },
    campaignVars: { ...campaign.vars, ...renamed(saved.campaignVars, aliases.vars) },
    campaignFlags: { ...campaign.flags, ...renamed(saved.campaignFlags, aliases.flags) },
    roster: fitRoster(saved.roster, campaign, program.ruleset),
    ...(saved.systems && { systems: plain(restoreSystems(saved.systems, program.systems)) }),
  };
}

/** The data of a system that is absent today is kept as it is. */
function restoreSystems(saved: Readonly<Record<string, Json>>, systems: readonly System[]): Dict<Json> {
  const slices = dict(saved);
  for (const system of systems) {
    const slice = slices[system.id];
    try {
      if (slice !== undefined && system.restore) slices[system.id] = system.restore(slice);
    } catch (error) {
      if (error instanceof Fault) throw error;
      throw new Fault("save-damaged", `${quote(system.id)} cannot use its part of the save: ${String(error)}`);
    }
  }
  return slices;
}

/** Gives each system its slice: the one that is carried or saved, or else its first. */
export function fillSystems(state: State, systems: readonly System[], slices: Readonly<Dict<Json>>): void {
  Object.assign(state.systems, slices);
  for (const { id, initial } of systems) {
    if (state.systems[id] === undefined && initial !== undefined) state.systems[id] = copyJson(initial);
  }
}

function fitState(
  { dice_state, state: saved }: ShortTerm,
  { book }: Module,
  program: Program,
  store?: LongTerm,
): State {
  const { ruleset, campaign } = program;
  const { aliases } = book;
  const passageOf = renamer(aliases.passages);
  const place = (old: string): string => {
    if (book.passages.has(passageOf(old))) return passageOf(old);
    for (const system of program.systems) {
      const successor = system.relocate?.(old, state);
      if (successor !== undefined) return successor;
    }
    throw gone("passage", old);
  };
  const history = aliases.passages.length > 0 ? saved.passage_history.map(passageOf) : saved.passage_history;
  const state = emptyState(diceFromHex(dice_state), history, saved.roll_log);
  const character = campaign && store ? protagonistOf(campaign, store) : program.character;
  fillSheet(new Machine(state, new SeededDice()), ruleset.stats, [
    withCaps(saved, ruleset),
    character?.sheet ?? undefined,
    book.sheet,
  ]);
  carryIn(state, book, character && { ...character, items: {} }, store);
  const vars = [...(campaign?.aliases.vars ?? []), ...aliases.vars];
  const flags = [...(campaign?.aliases.flags ?? []), ...aliases.flags];
  Object.assign(state.vars, renamed(saved.vars, vars));
  Object.assign(state.flags, renamed(saved.flags, flags));
  Object.assign(state.visits, renamed(saved.visits, aliases.passages, { counts: true }));
  const unnamed = triggerRenames(Object.keys(saved.triggers), [
    ["vars", vars],
    ["flags", flags],
    ["visits", aliases.passages],
  ]);
  Object.assign(state.triggers, renamed(saved.triggers, [...unnamed, ...aliases.triggers]));
  const moveOf = renamer(aliases.taken);
  for (const [passage, id] of saved.taken) state.taken[moveOf(takenKey(passageOf(passage), id))] = 1;
  fillSystems(state, program.systems, restoreSystems(saved.systems, program.systems));
  const begun = saved.current_passage !== "" || saved.ending !== null;
  state.passage = begun ? place(saved.current_passage) : "";
  state.stack = saved.stack.map(({ passage, enter }) => ({ passage: place(passage), enter }));
  state.notes = saved.notes;
  state.ending = saved.ending;
  const enemies = saved.fight && book.passages.get(state.passage)?.encounter?.enemies;
  if (saved.fight && enemies) {
    state.fight = Math.min(saved.fight.enemy, enemies.length - 1);
    Object.assign(state.foe, saved.fight.counters);
  }
  return state;
}

/** Throws a fault that names the cause, if the save cannot be played with this program. */
export function fitSave(save: Save, program: Program): Fitted {
  checkBelongs(save, program);
  checkRuleset(save, program.ruleset);
  const { campaign } = program;
  const longTerm = campaign && fitLongTerm(save.longTerm as LongTerm, campaign, program);
  if (!save.shortTerm || (longTerm && longTerm.status !== "active")) return { longTerm, session: undefined };
  const module = currentModule(program, longTerm);
  return { longTerm, session: { module, state: fitState(save.shortTerm, module, program, longTerm) } };
}
