// The commands that change the player's choices.
import { joinPath } from "../../adventure/files.ts";
import type { Diagnostic } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { hint } from "../../kernel/suggest.ts";
import {
  type Collection,
  type CollectionEdit,
  checkSetting,
  DISABLED_FILE,
  editCollection,
  ORDER_FILE,
  reorderMods,
  type Survey,
  settingsFile,
  settingsText,
  switchMods,
} from "../../packs/index.ts";
import { checkReadable, settingValues } from "../../packs/settings.ts";
import { fold } from "../../packs/version.ts";
import type { GameData } from "../../scenes/data.ts";
import { nodeFiles, writeAtomic } from "../files.ts";
import { table } from "../layout.ts";
import { printDiagnostics } from "../terminal.ts";
import { gameAt, surveyAt } from "./game.ts";
import type { ModFlags } from "./options.ts";
import { report } from "./report.ts";

export function saveList({ places, diagnostics }: Survey, name: string, ids: readonly string[]): void {
  const file = joinPath(places.state, name);
  checkReadable(file, diagnostics);
  writeAtomic(file, `${JSON.stringify(ids, null, 2)}\n`);
}

export function gameOf({ collection, collections }: Survey): Collection {
  if (collection) return collection;
  throw new Fault("refused", `there is no game here. Name a collection with --game.${hint("", collections.keys())}`);
}

function change(path: string, flags: ModFlags, save: (found: Survey) => void): number {
  const orderNow = (): string[] => gameAt(path, flags).set.mods.map(({ id }) => id);
  const found = surveyAt(path, flags);
  const before = orderNow();
  save(found);
  const order = orderNow();
  const [added, removed] = [order.filter((id) => !before.includes(id)), before.filter((id) => !order.includes(id))];
  return report(flags.json, { ok: true, order, added, removed }, () => [
    ...(added.length > 0 ? [`Now loaded: ${added.join(", ")}`] : []),
    ...(removed.length > 0 ? [`No longer loaded: ${removed.join(", ")}`] : []),
    `Load order: ${order.join(", ") || "none"}`,
  ]);
}

export const enable = async (path: string, ids: string[], flags: ModFlags): Promise<number> =>
  change(path, flags, (found) => saveList(found, DISABLED_FILE, switchMods(found, ids, true)));

export const disable = async (path: string, ids: string[], flags: ModFlags): Promise<number> =>
  change(path, flags, (found) => saveList(found, DISABLED_FILE, switchMods(found, ids, false)));

export const order = async (path: string, ids: string[], flags: ModFlags): Promise<number> =>
  change(path, flags, (found) => saveList(found, ORDER_FILE, reorderMods(found, ids)));

type EditFlags = ModFlags & Omit<CollectionEdit, "select"> & Partial<Record<"on" | "off", readonly string[]>>;

export async function edit(path: string, flags: EditFlags): Promise<number> {
  const { add = [], into, drop, on = [], off = [] } = flags;
  const select = [...on, ...off].map((id) => [id, on.includes(id)] as const);
  surveyAt(path, { ...flags, withMods: add });
  return change(path, flags, (found) => {
    for (const [file, content] of editCollection(found, gameOf(found), { add, into, drop, select }))
      writeAtomic(file, content);
  });
}

export async function settings(path: string, id: string, assignments: string[], flags: ModFlags): Promise<number> {
  const { set, program } = gameAt(path, flags);
  const { installed, places } = set.survey;
  const mod = installed.get(fold(id));
  if (!mod) throw Fault.unknown("mod", id, installed.keys());
  // A trusted mod's code may define more than its manifest does.
  const definitions =
    (program?.mods as GameData | undefined)?.mods.find((one) => one.id === mod.id)?.settings ?? mod.settings;
  const changes = assignments.map((text) => {
    const [key = "", ...value] = text.split("=");
    const setting = definitions.find((one) => one.key === key);
    if (!setting)
      throw Fault.unknown(
        "setting",
        key,
        definitions.map((one) => one.key),
      );
    const checked = checkSetting(setting, value.length > 0 ? value.join("=") : undefined);
    if (!checked.ok) throw new Fault("refused", checked.message);
    return [key, checked.value] as const;
  });
  const file = settingsFile(places.state, mod.id);
  const log: Diagnostic[] = [];
  if (changes.length > 0) {
    const text = settingsText(nodeFiles, file, Object.fromEntries(changes), log);
    checkReadable(file, log);
    writeAtomic(file, text);
  }
  const values = settingValues(definitions, nodeFiles, file, log);
  printDiagnostics(log);
  const rows = definitions.map(({ key, type, name }) => [key, JSON.stringify(values[key]), type, name]);
  return report(flags.json, { ok: true, definitions, values }, () =>
    rows.length > 0 ? table(rows) : [`${mod.id} has no settings.`],
  );
}
