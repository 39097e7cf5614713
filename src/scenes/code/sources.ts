// Which of a mod's code runs.
import { diagnostic, quote } from "../../kernel/diagnostics.ts";
import { readText, sourceFromValue } from "../../kernel/source.ts";
import { Spot } from "../../kernel/spot.ts";
import { foreignCodeKey, sourcesOf } from "../../packs/content/sources.ts";
import type { Mod } from "../../packs/discovery/manifest.ts";
import type { ModSet } from "../../packs/set.ts";
import { readSettings, type SettingDefinition } from "../../packs/settings.ts";
import { fold } from "../../packs/version.ts";
import type { ModData } from "../data.ts";
import type { ModSetup } from "./api.ts";
import { type Registration, register } from "./register.ts";

export interface CodeOptions {
  /** The mods whose JavaScript may run. By default none may. */
  readonly trust?: readonly string[];
  /** Also trusts the mods that came with the game, as opposed to those that the player installed. */
  readonly trustShipped?: boolean;
  /** Code that the host runs for a mod, such as its GDScript, by the mod's id. Give it only for trusted mods. */
  readonly code?: ReadonlyMap<string, ModSetup>;
}

export function isTrusted({ id, root }: Mod, { trust = [], trustShipped }: CodeOptions): boolean {
  return trust.some((other) => fold(other) === fold(id)) || Boolean(trustShipped && root.shipped);
}

export interface ModCode {
  readonly data: ModData;
  /** Absent when none of its code runs. */
  readonly registration: Registration | undefined;
  readonly hasUnrunCode: boolean;
}

function javascriptOf(mod: Mod, set: ModSet, options: CodeOptions): ModData["code"] | undefined {
  const files = sourcesOf(mod).filter((path) => /\.c?js$/i.test(path));
  const at = set.manifest(mod).at("sources");
  if (files.length === 0 && mod.sources.some((pattern) => /\.[cm]?[jt]s$/i.test(pattern))) {
    return void at.report(
      "unrun-code",
      "no .js file matches. TypeScript must be built, and the built file named here.",
    );
  }
  if (files.length > 0 && !isTrusted(mod, options)) {
    return void at.report("unrun-code", `the code of ${quote(mod.id)} is not run, because the mod is not trusted.`);
  }
  const { folder } = mod;
  return files.map((path) => [
    path,
    readText(folder.read(path, set.log) ?? "", folder.locationOf(path), set.log) ?? "",
  ]);
}

function settingsIn({ calls }: Registration, mod: Mod, file: string, { log }: ModSet): SettingDefinition[] {
  const given = calls.settings.flatMap(([definitions]) => definitions);
  const source = sourceFromValue(given, file, log);
  const defined = source ? readSettings(new Spot(source, log)) : [];
  return [...mod.settings.filter(({ key }) => !defined.some((other) => other.key === key)), ...defined];
}

/** `started` holds the code that has run already: loading starts over whenever it disables a mod. */
export function readCode(mod: Mod, set: ModSet, options: CodeOptions, started: Map<string, Registration>): ModCode {
  const { id, name, version, folder } = mod;
  const code = javascriptOf(mod, set, options);
  const hosted = options.code?.get(id);
  const manifest = set.manifest(mod);
  const lacksHost = mod.gdSources.length > 0 && !hosted;
  if (lacksHost) manifest.at("gd_sources").report("unrun-code", "GDScript runs only in Godot, for a trusted mod.");
  if (!started.has(folder.location) && (code?.length || hosted)) {
    started.set(folder.location, register({ id, code: code ?? [] }, hosted));
  }
  const registration = started.get(folder.location);
  const failure = registration?.failure;
  const fileOf = (path: string | undefined) => (path === undefined ? manifest.source.file : folder.locationOf(path));
  if (failure) {
    const position = { file: fileOf(failure.path), line: failure.line, column: 1 };
    set.log.push(diagnostic("bad-code", `the code of ${quote(id)} failed: ${failure.message}.`, position));
  }
  const settings = registration ? settingsIn(registration, mod, fileOf(code?.[0]?.[0]), set) : mod.settings;
  const values = settings.length > 0 ? set.settings(mod, settings) : {};
  return {
    data: { id, name, version, settings, values, code: code ?? [] },
    registration: failure ? undefined : registration,
    hasUnrunCode: !code || lacksHost || foreignCodeKey(mod) !== undefined,
  };
}

/** Records each action and condition that a mod's code takes over from an earlier mod's. */
export function recordReplacements(code: readonly ModCode[], set: ModSet): void {
  const holders = new Map<string, Mod>();
  for (const { data, registration } of code) {
    if (!registration) continue;
    const { action, command, condition } = registration.calls;
    const mod = set.mod(data.id) as Mod;
    const names = [
      ...[...action, ...command].map(([name]) => ({ kind: "action", key: fold(name) })),
      ...condition.map(([key]) => ({ kind: "condition", key })),
    ];
    for (const { kind, key } of names) {
      const earlier = holders.get(`${kind} ${key}`);
      if (earlier && earlier !== mod)
        set.contents.record().add({ type: "code", kind, key }, mod, earlier, mod.manifest);
      holders.set(`${kind} ${key}`, mod);
    }
  }
}
