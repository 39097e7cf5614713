import { Fault } from "../kernel/fault.ts";
import { isEngineMod, withDependencies } from "./order.ts";
import type { Survey } from "./survey.ts";
import { fold } from "./version.ts";

function checkKnown(ids: readonly string[], known: ReadonlySet<string>): void {
  const unknown = ids.find((id) => !known.has(fold(id)) && !isEngineMod(id));
  if (unknown !== undefined) throw Fault.unknown("mod", unknown, known);
}

/**
 * The new content of `disabled_mods.json`. Switching a mod on switches on what it needs. Switching it off lists it
 * alone: those that need it stop loading for that reason, and return with it.
 */
export function switchMods({ installed, config }: Survey, ids: readonly string[], on: boolean): string[] {
  checkKnown(ids, new Set([...installed.keys(), ...(on ? config.disabled.map(fold) : [])]));
  const touched = new Set([...ids, ...(on ? withDependencies(ids, installed).map(({ id }) => id) : [])].map(fold));
  const others = config.disabled.filter((id) => !touched.has(fold(id)));
  return on ? others : [...others, ...new Set(ids.map((id) => installed.get(fold(id))?.id ?? id))];
}

/** The new content of `mod_load_order.json`: `ids`, then the rest of the saved order that is still installed. */
export function reorderMods({ installed, config }: Survey, ids: readonly string[]): string[] {
  checkKnown(ids, new Set(installed.keys()));
  return [...new Set([...ids, ...config.order].flatMap((id) => installed.get(fold(id))?.id ?? []))];
}
