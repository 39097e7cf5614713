// What a save knows of the mods that it was made with, and their settings.
import * as z from "zod/mini";
import { version as ENGINE_VERSION } from "../../../package.json";
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { isObject, own, type Value } from "../../kernel/value.ts";
import { compareVersions, fold } from "../../packs/version.ts";
import type { ModSystem } from "../contract.ts";
import type { ModData } from "../data.ts";

export const SETTING = "setting";

/** The value that a player has given a mod's setting since the game was loaded, if any. */
export type LiveSettings = (mod: string, key: string) => Value | undefined;

/** What a mod's code asks of a game that loads its saves. */
export type Needs = { readonly slot: "none" | "optional" | "required"; readonly minEngineVersion?: string };

type Entry = { readonly id: string; readonly version: string } & Partial<Needs>;

export function settingsOf(mods: readonly ModData[], live?: LiveSettings): LiveSettings {
  const byId = new Map(mods.map((mod) => [fold(mod.id), mod]));
  return (id, key) => {
    const mod = byId.get(fold(id));
    return mod && (live?.(mod.id, key) ?? own(mod.values, key));
  };
}

const keepsData = (entry: Entry | undefined): boolean => (entry?.slot ?? "none") !== "none";

function objection(saved: Entry, now: Entry | undefined): Fault | undefined {
  const { id, version, slot, minEngineVersion } = saved;
  if (minEngineVersion !== undefined && now && compareVersions(ENGINE_VERSION, minEngineVersion) < 0) {
    const message = `${quote(id)} saved for the engine ${minEngineVersion}, and this is ${ENGINE_VERSION}.`;
    return new Fault("save-newer", message);
  }
  if (slot === "required" && now?.slot === undefined) {
    const lack = now ? "whose code is not running. Trust the mod" : "which is not loaded";
    return new Fault("save-mod-missing", `the save needs the mod ${quote(id)}, ${lack}.`);
  }
  // Only code that reads its own saved data can be too old for it. All else in a save is fitted to the mods at hand.
  if (!now || !keepsData(saved) || !keepsData(now)) return undefined;
  if (version === "" || now.version === "" || compareVersions(version, now.version) <= 0) return undefined;
  return new Fault("save-newer", `the save has version ${version} of ${quote(id)}, and ${now.version} is installed.`);
}

/** `needs` is by the id of each mod whose code is running. */
export function modRecord(
  mods: readonly ModData[],
  needs: ReadonlyMap<string, Needs>,
  setting: LiveSettings,
): ModSystem {
  const present = new Map(
    mods.map(({ id, version }): [string, Entry] => [fold(id), { id, version, ...needs.get(id) }]),
  );
  const sorted = (table: ReadonlyMap<string, Entry>): Entry[] =>
    [...table.keys()].sort().map((id) => table.get(id) as Entry);
  return {
    id: "mods",
    pure: true,
    cosmetic: true,
    initial: sorted(present),
    questions: { [SETTING]: ([mod, key]) => setting(String(mod), String(key)) ?? false },
    restore(slice) {
      const isEntry = (entry: unknown): boolean =>
        isObject(entry) &&
        [entry.id, entry.version, entry.minEngineVersion ?? ""].every((text) => typeof text === "string");
      const saved = z.parse(z.array(z.custom<Entry>(isEntry)), slice);
      const [first, ...others] = saved.flatMap((entry) => objection(entry, present.get(fold(entry.id))) ?? []);
      if (first) throw new Fault(first.code, [first, ...others].map(({ message }) => message).join(" Also, "));
      // Data that no code reads now keeps its entry, so that its version is still checked when the mod comes back.
      const waiting = saved.filter((entry) => keepsData(entry) && present.get(fold(entry.id))?.slot === undefined);
      return sorted(new Map([...present, ...waiting.map((entry) => [fold(entry.id), entry] as const)]));
    },
  };
}
