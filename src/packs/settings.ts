import * as z from "zod/mini";
import { type Files, joinPath, openJson } from "../adventure/files.ts";
import { type Diagnostic, listed, quote } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { once } from "../kernel/once.ts";
import { describe, id, maybeNumber, maybeText, scalar, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Value } from "../kernel/value.ts";
import { readKnown, spelled } from "./spelling.ts";
import { fold } from "./version.ts";

const TYPES = ["Bool", "Integer", "Float", "String", "Enum", "Slider"] as const;

export interface SettingDefinition {
  readonly key: string;
  /** A locale key, or the label itself. */
  readonly name: string;
  readonly type: (typeof TYPES)[number];
  readonly defaultValue: Value;
  /** For an `Enum`: each value with its label. */
  readonly options: readonly (readonly [value: string, name: string])[];
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
}

export type SettingValues = Readonly<Record<string, Value>>;
export type Checked = { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly message: string };

export const settingShape = once(() =>
  z.looseObject({
    key: id,
    name: maybeText,
    type: z.enum(TYPES),
    defaultValue: z.optional(scalar),
    options: tableOf(() => z.string()),
    min: maybeNumber,
    max: maybeNumber,
    step: z.optional(z.number().check(z.gt(0))),
  }),
);

/** A value for a setting, which may be given as text, in its proper type. A slider's goes to the nearest step. */
export function checkSetting(setting: Omit<SettingDefinition, "defaultValue">, given: unknown): Checked {
  const { key, type, options, min = -Infinity, max = Infinity, step } = setting;
  const text = ["string", "number", "boolean"].includes(typeof given) ? String(given) : undefined;
  const accept = (value: Value | undefined, wanted: string): Checked =>
    value === undefined
      ? { ok: false, message: `${quote(key)} takes ${wanted}, not ${describe(given)}.` }
      : { ok: true, value };
  if (type === "String") return accept(text, "text");
  if (type === "Bool")
    return accept(/^(true|false)$/i.test(text ?? "") ? /^t/i.test(text ?? "") : undefined, "true or false");
  if (type === "Enum") {
    const values = options.map(([value]) => value);
    const found = values.find((value) => value === text) ?? values.find((value) => fold(value) === fold(text ?? ""));
    return accept(found, `one of ${listed(values)}`);
  }
  let number = text?.trim() ? Number(text) : Number.NaN;
  const fits = (type === "Integer" ? Number.isSafeInteger : Number.isFinite)(number) && number >= min && number <= max;
  if (type === "Slider" && step !== undefined) {
    number = Math.min(max, Number((min + Math.round((number - min) / step) * step).toPrecision(12)));
  }
  const range = `${min > -Infinity ? ` from ${min}` : ""}${max < Infinity ? ` up to ${max}` : ""}`;
  return accept(fits ? number : undefined, `a ${type === "Integer" ? "whole " : ""}number${range}`);
}

function readSetting(at: Spot): SettingDefinition | undefined {
  const { key, name, type, defaultValue, min, max, step } = readKnown(at, settingShape());
  if (key === undefined || type === undefined) return undefined;
  const labels = at.at("options").entries();
  const options = labels.map(([value, label]) => [value, label.as(z.string()) ?? value] as const);
  const needed = type === "Enum" ? ["options"] : type === "Slider" ? ["min", "max"] : [];
  for (const field of needed) at.require(field, `, which a setting of the type ${type} needs`);
  if (!needed.every((field) => at.has(field))) return undefined;
  if (min !== undefined && max !== undefined && max < min)
    return void at.at("max").expected(`at least ${min}`, "bad-value");
  const setting = { key, name: name ?? key, type, options, min, max, step };
  const fallback = { Bool: false, String: "", Enum: options[0]?.[0] }[type as string] ?? min ?? Math.min(0, max ?? 0);
  const checked = checkSetting(setting, defaultValue ?? fallback);
  return checked.ok
    ? { ...setting, defaultValue: checked.value }
    : void at.at("defaultValue").report("bad-value", checked.message);
}

/** A list of definitions, from a manifest or from a mod's code. */
export function readSettings(at: Spot): SettingDefinition[] {
  const seen = new Set<string>();
  return at.items().flatMap((written) => {
    const item = spelled(written, settingShape());
    const setting = readSetting(item);
    return setting && item.at("key").claim(seen, "a setting", setting.key) ? [setting] : [];
  });
}

export function settingsFile(state: string, modId: string): string {
  return joinPath(state, `mod_settings/${modId.replace(/[\\/:*?"<>|]/g, "_")}.json`);
}

/** A file of the player's. It never stops a game: whatever is wrong with it becomes a warning. */
export function readPlayerFile<T>(files: Files, path: string, log: Diagnostic[], read: (at: Spot) => T): T | undefined {
  const found: Diagnostic[] = [];
  const at = typeof files.stat(path) === "number" ? openJson(files, path, found) : undefined;
  const result = at && read(at);
  for (const problem of found) {
    log.push({
      ...problem,
      severity: "warning",
      code: "ignored-setting",
      message: `${problem.message} It is ignored.`,
    });
  }
  return result;
}

/** A file that could not be read still holds someone's choices, so it is not written over. */
export function checkReadable(file: string, diagnostics: readonly Diagnostic[]): void {
  const damage = diagnostics.find((found) => found.file === file);
  if (damage)
    throw new Fault("refused", `${file}:${damage.line} cannot be read, so it is not changed. Mend or delete it.`);
}

/** A value for every definition: the player's where it is valid, and otherwise the default. */
export function settingValues(
  definitions: readonly SettingDefinition[],
  files: Files,
  file: string,
  log: Diagnostic[],
): SettingValues {
  const saved = readPlayerFile(files, file, log, (at) => {
    const given = new Map(at.entries());
    return definitions.flatMap((setting) => {
      const item = given.get(setting.key);
      const checked = item?.given ? checkSetting(setting, item.value) : undefined;
      if (checked && !checked.ok) item?.report("bad-value", checked.message);
      return checked?.ok ? [[setting.key, checked.value] as const] : [];
    });
  });
  return Object.fromEntries([...definitions.map(({ key, defaultValue }) => [key, defaultValue]), ...(saved ?? [])]);
}

/** The text of the settings file after some changes. Keys that the mod no longer defines are kept. */
export function settingsText(files: Files, file: string, changes: SettingValues, log: Diagnostic[] = []): string {
  const saved = readPlayerFile(files, file, log, (at) => at.entries().map(([key, item]) => [key, item.value]));
  return `${JSON.stringify(Object.fromEntries([...(saved ?? []), ...Object.entries(changes)]), null, 2)}\n`;
}
