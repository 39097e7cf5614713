import * as z from "zod/mini";
import { type Files, joinPath, openJson } from "../adventure/files.ts";
import type { Diagnostic } from "../kernel/diagnostics.ts";
import { once } from "../kernel/once.ts";
import { count, part, type Schema, type Shape } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { isObject } from "../kernel/value.ts";
import type { Places } from "./discovery/places.ts";
import { readPlayerFile } from "./settings.ts";
import { readKnown, readTexts, spelled } from "./spelling.ts";

const GAME_DEFAULTS = {
  audio: {
    sounds_enabled: true,
    musics_enabled: true,
    ambient_enabled: true,
    sounds_volume: 100,
    musics_volume: 100,
    ambient_volume: 100,
  },
  /** Empty for the source text. */
  language: "",
  display: {
    window_mode: 0,
    resolution_width: 1920,
    resolution_height: 1080,
    current_screen: 0,
    vsync_enabled: true,
    scale: 1,
  },
  logging: { enabled: true, console_enabled: true, minimum_level: "Warning", enabled_categories: [] as string[] },
};

const MOD_DEFAULTS = {
  use_assembly_cache: true,
  catalog_ignore_patterns: [".*"],
  catalog_urls: [] as string[],
  texture_extensions: [".png", ".jpg", ".jpeg", ".webp", ".svg"],
  audio_extensions: [".ogg", ".wav", ".mp3"],
  shader_extensions: [".gdshader", ".gdshaderinclude"],
  texture_groups: ["ui", "backgrounds", "avatars", "icons", "items", "characters", "effects", "skills"],
  cache: { root: "user://mod_cache/", max_sizes: {} as Record<string, number> },
};

export type GameConfig = Readonly<typeof GAME_DEFAULTS>;
export type ModConfig = Readonly<typeof MOD_DEFAULTS>;

/** The fields that take less than any value of their default's type. */
const narrower = once((): Record<string, Schema | undefined> => {
  const volume = z.number().check(z.gte(0), z.lte(100));
  const pixels = z.int().check(z.gte(1));
  return {
    sounds_volume: volume,
    musics_volume: volume,
    ambient_volume: volume,
    window_mode: count.check(z.lte(4)),
    resolution_width: pixels,
    resolution_height: pixels,
    current_screen: count,
    scale: z.number().check(z.gt(0)),
    minimum_level: z.enum(["Debug", "Message", "Warning", "Error"]),
    max_sizes: z.record(z.string(), count),
  };
});

const isSection = (key: string, value: unknown): value is Record<string, unknown> =>
  isObject(value) && !narrower()[key];

function shapeOf(defaults: object): Shape {
  const fields = Object.entries(defaults).map(([key, value]) => {
    if (isSection(key, value)) return [key, part(() => shapeOf(value))];
    const plain = Array.isArray(value) ? z.array(z.string()) : typeof value === "string" ? z.string() : z.boolean();
    return [key, z.optional(narrower()[key] ?? plain)];
  });
  return z.looseObject(Object.fromEntries(fields));
}

/** `defaults`, with each value that `written` gives properly in its place. */
function over<T extends object>(defaults: T, written: Spot | undefined): T {
  if (!written?.given) return defaults;
  const shape = shapeOf(defaults);
  const at = spelled(written, shape);
  const given: Record<string, unknown> = readKnown(at, shape);
  const values = Object.entries(defaults).map(([key, value]) => [
    key,
    isSection(key, value) ? over(value, at.at(key)) : (given[key] ?? value),
  ]);
  return Object.fromEntries(values) as T;
}

function configured<T extends object>(defaults: T, files: Files, path: string, log: Diagnostic[]): T {
  return over(defaults, typeof files.stat(path) === "number" ? openJson(files, path, log) : undefined);
}

export const DISABLED_FILE = "disabled_mods.json";
export const SETTINGS_FILE = "settings.json";
export const ORDER_FILE = "mod_load_order.json";

export interface Config {
  /** `config/game_config.json`, under the player's `settings.json`. */
  readonly game: GameConfig;
  readonly mods: ModConfig;
  readonly disabled: readonly string[];
  readonly order: readonly string[];
}

export function readConfig(
  files: Files,
  { game, state }: Places,
  log: Diagnostic[],
  display = GAME_DEFAULTS.display,
): Config {
  const shipped = configured({ ...GAME_DEFAULTS, display }, files, joinPath(game, "config/game_config.json"), log);
  const ids = (name: string): string[] => readPlayerFile(files, joinPath(state, name), log, readTexts) ?? [];
  return {
    game: readPlayerFile(files, joinPath(state, SETTINGS_FILE), log, (at) => over(shipped, at)) ?? shipped,
    mods: configured(MOD_DEFAULTS, files, joinPath(game, "config/mod_config.json"), log),
    disabled: ids(DISABLED_FILE),
    order: ids(ORDER_FILE),
  };
}
