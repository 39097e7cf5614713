import { type Code, type Diagnostic, diagnostic, quote } from "../kernel/diagnostics.ts";
import { hint } from "../kernel/suggest.ts";
import type { Dependency, Mod } from "./discovery/manifest.ts";
import { byText, fold, requirementText, satisfies } from "./version.ts";

/** The engine meets a dependency on any of these. A mod of that id, if there is one, adds its data. */
export const ENGINE_MODS: readonly string[] = [
  "shell2d_base",
  "dialog_base",
  "interactive_base",
  "audio_base",
  "ui_base",
  "items_base",
  "quests_base",
  "skills_base",
  "map_base",
  "time_base",
  "characters_base",
  "turn_battle_base",
  "card_battle",
  "ff_battle",
  "recruiting",
];

export const isEngineMod = (id: string): boolean => ENGINE_MODS.includes(fold(id));

/** Why mods cannot load, by folded id. A mod that the player switched off has an empty list. */
export type Reasons = Map<string, readonly Diagnostic[]>;

const MOST_NAMED = 8;

const isRequired = ({ id, optional }: Dependency): boolean => !optional && !isEngineMod(id);

/** `ids`, and all that they cannot do without. */
export function withDependencies(ids: Iterable<string>, mods: ReadonlyMap<string, Mod>): Mod[] {
  const wanted = new Set(Array.from(ids, fold));
  for (const id of wanted)
    for (const need of mods.get(id)?.depends ?? []) if (!need.optional) wanted.add(fold(need.id));
  return [...wanted].flatMap((id) => mods.get(id) ?? []);
}

/** The folded ids in `off`, with those of the mods that cannot do without them. */
export function switchedOff(mods: readonly Mod[], off: ReadonlySet<string>): Set<string> {
  const all = new Set(off);
  const follow = (mod: Mod): void => {
    if (mod.depends.some((need) => isRequired(need) && all.has(fold(need.id)))) all.add(fold(mod.id));
  };
  if (off.size > 0) inDependencyOrder(mods, follow, () => {});
  return all;
}

/** Calls `place` for each mod once all that it `needs` is placed; `unstick` names a mod to place when none is ready. */
function inTurn(
  mods: readonly Mod[],
  needs: (mod: Mod) => readonly Mod[],
  place: (mod: Mod) => void,
  unstick: (waiting: ReadonlySet<Mod>) => readonly Mod[],
): void {
  const waiting = new Set(mods);
  const counts = new Map(mods.map((mod) => [mod, needs(mod).length]));
  const dependents = new Map(mods.map((mod) => [mod, [] as Mod[]]));
  for (const mod of mods) for (const need of needs(mod)) dependents.get(need)?.push(mod);
  for (let ready = mods.filter((mod) => counts.get(mod) === 0); waiting.size > 0; ready = []) {
    if (ready.length === 0) ready.push(...unstick(waiting));
    for (const mod of ready) {
      if (!waiting.delete(mod)) continue;
      place(mod);
      for (const dependent of dependents.get(mod) ?? []) {
        counts.set(dependent, (counts.get(dependent) as number) - 1);
        if (counts.get(dependent) === 0) ready.push(dependent);
      }
    }
  }
}

/** Every waiting mod needs another, so following them must come round. */
function cycleAmong(waiting: ReadonlySet<Mod>, needs: (mod: Mod) => readonly Mod[]): Mod[] {
  const trail = new Set<Mod>();
  let mod = waiting.values().next().value as Mod;
  while (trail.size < trail.add(mod).size) mod = needs(mod).find((need) => waiting.has(need)) as Mod;
  return [...trail].slice([...trail].indexOf(mod));
}

function among(mods: readonly Mod[], counts: (need: Dependency) => boolean): (mod: Mod) => Mod[] {
  const byId = new Map(mods.map((mod) => [fold(mod.id), mod]));
  return (mod) => mod.depends.flatMap((need) => (counts(need) && byId.get(fold(need.id))) || []);
}

const because = (code: Code, message: string, { at }: Dependency): Diagnostic =>
  diagnostic(code, message, at.position, "depends");

function checkNeed(mod: Mod, need: Dependency, all: ReadonlyMap<string, Mod>, reasons: Reasons): Diagnostic[] {
  const [other, failed] = [all.get(fold(need.id)), reasons.get(fold(need.id))];
  const needs = `${quote(mod.id)} needs ${quote(requirementText(need))}`;
  if (isEngineMod(need.id) || (need.optional && (!other || failed))) return [];
  if (!other) {
    const known = [...all.values()].flatMap(({ id }) => (id === mod.id ? [] : id));
    const near = reasons.size < 200 ? hint(need.id, [...known, ...ENGINE_MODS]) : "";
    return [because("missing-dependency", `${needs}, which is not installed.${near}`, need)];
  }
  if (!satisfies(other.version, need)) {
    const has = other.version === "" ? "gives no version" : `is version ${other.version}`;
    return [because("wrong-version", `${needs}, and the installed one ${has}.`, need)];
  }
  const state = failed?.length === 0 ? "is switched off" : "is not loaded";
  return failed ? [because("disabled-dependency", `${needs}, which ${state}.`, need)] : [];
}

function refuseCycle(cycle: readonly Mod[], reasons: Reasons): void {
  const names = cycle.slice(0, MOST_NAMED).map(({ id }) => id);
  const message = `these mods need each other: ${[...names, cycle.length > MOST_NAMED ? "…" : names[0]].join(" → ")}.`;
  cycle.forEach((mod, index) => {
    const next = fold((cycle[(index + 1) % cycle.length] as Mod).id);
    const need = mod.depends.find(({ id }) => fold(id) === next) as Dependency;
    reasons.set(fold(mod.id), [...(reasons.get(fold(mod.id)) ?? []), because("dependency-cycle", message, need)]);
  });
}

/** Visits each mod after its dependencies, optional ones too, unless an optional one closes a circle. */
function inDependencyOrder(mods: readonly Mod[], place: (mod: Mod) => void, onCycle: (cycle: Mod[]) => void): void {
  const [needs, required] = [among(mods, () => true), among(mods, isRequired)];
  inTurn(mods, needs, place, (waiting) => {
    const blocks = (mod: Mod): Mod[] => required(mod).filter((need) => waiting.has(need));
    const cycle = cycleAmong(waiting, (mod) => [...blocks(mod), ...needs(mod)]);
    const free = cycle.find((mod) => blocks(mod).length === 0);
    if (!free) onCycle(cycle);
    return free ? [free] : cycle;
  });
}

/**
 * The `wanted` mods that can load, in load order: by depth of dependency, then by `manual`, then by id.
 * `reasons` comes with the mods already known to be out, and leaves with every one that is.
 */
export function loadOrder(
  wanted: readonly Mod[],
  all: ReadonlyMap<string, Mod>,
  reasons: Reasons,
  manual: readonly string[],
): Mod[] {
  const byId = (a: Mod, b: Mod): number => byText(fold(a.id), fold(b.id));
  const mods = wanted.filter(({ id }) => reasons.get(fold(id))?.length !== 0).sort(byId);
  const inGame = new Set(wanted.map(({ id }) => fold(id)));
  const cyclic = new Set<string>();
  const check = (mod: Mod): void => {
    const needs = mod.depends.filter(({ id, optional }) =>
      optional ? inGame.has(fold(id)) : !(cyclic.has(fold(mod.id)) && cyclic.has(fold(id))),
    );
    const found = needs.flatMap((need) => checkNeed(mod, need, all, reasons));
    if (found.length > 0) reasons.set(fold(mod.id), [...(reasons.get(fold(mod.id)) ?? []), ...found]);
  };
  inDependencyOrder(mods, check, (cycle) => {
    for (const { id } of cycle) cyclic.add(fold(id));
    refuseCycle(cycle, reasons);
  });

  const sound = mods.filter(({ id }) => !reasons.has(fold(id)));
  const depths = new Map<string, number>();
  const depthOf = ({ id }: { readonly id: string }): number => depths.get(fold(id)) ?? 0;
  const measure = (mod: Mod): void =>
    void depths.set(fold(mod.id), 1 + mod.depends.reduce((most, need) => Math.max(most, depthOf(need)), 0));
  inDependencyOrder(sound, measure, () => {});
  const ranks = new Map(manual.map((id, index) => [fold(id), index]));
  const rankOf = ({ id }: Mod): number => ranks.get(fold(id)) ?? manual.length;
  return sound.sort((a, b) => depthOf(a) - depthOf(b) || rankOf(a) - rankOf(b) || byId(a, b));
}

/** Tells whether one of `mods` depends on another, directly or not. */
export function linksAmong(mods: readonly Mod[]): (mod: Mod, other: Mod) => boolean {
  const needs = among(mods, () => true);
  const reached = new Map<Mod, Set<Mod>>();
  return (mod, other) => {
    let found = reached.get(mod);
    if (!found) {
      found = new Set(needs(mod));
      if (found.has(other)) return true;
      for (const next of found) for (const need of needs(next)) found.add(need);
      reached.set(mod, found);
    }
    return found.has(other);
  };
}
