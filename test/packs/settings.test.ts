import { describe, expect, test } from "vitest";
import { checkSetting, settingsText } from "../../src/packs/index.ts";
import { filesOf, loaded, mod } from "./fixtures.ts";

describe("mod settings", () => {
  const settings = [
    { Key: "volume", Type: "slider", DefaultValue: "1.0", Min: 0, Max: 2, Step: 0.1 },
    { key: "on", type: 0, defaultValue: "True" },
    { key: "level", type: "Enum", options: { easy: "a/easy", hard: "a/hard" } },
    { key: "lives", type: "Integer", min: 1 },
    { key: "motto", type: "String" },
  ];
  const tree = mod("a", { settings });

  test("take the player's valid values, and defaults for the rest", () => {
    const { set } = loaded({ ...tree, "me/mod_settings/a.json": { volume: 9, level: "hard", old: 1 } }, { user: "me" });
    expect(set.settings(set.mod("a"))).toEqual({ volume: 1, on: true, level: "hard", lives: 1, motto: "" });
    expect(set.log).toMatchObject([
      { severity: "warning", line: 2, message: '"volume" takes a number from 0 up to 2, not 9. It is ignored.' },
    ]);
  });

  test.each([
    ["volume", "0.33", 0.3],
    ["volume", "", undefined],
    ["on", "FALSE", false],
    ["on", 1, undefined],
    ["level", "Hard", "hard"],
    ["level", "mad", undefined],
    ["lives", "3", 3],
    ["lives", 1.5, undefined],
    ["lives", 0, undefined],
    ["motto", 7, "7"],
    ["motto", [], undefined],
  ])("%s given %j is %j", (key, given, expected) => {
    const setting = loaded(tree)
      .set.mod("a")
      .settings.find((one) => one.key === key);
    expect(checkSetting(setting, given).value).toBe(expected);
  });

  test.each([
    [{ key: "a", type: "Slider" }, "missing-key"],
    [{ key: "a", type: "Bol" }, "bad-value"],
    [{ key: "a", type: "Enum", options: { x: "X" }, defaultValue: "y" }, "bad-value"],
    [{ key: "a", type: "Float", min: 2, max: 1 }, "bad-value"],
  ])("the definition %j is an error", (setting, code) => {
    expect(loaded(mod("a", { settings: [setting] })).codes[0]).toBe(code);
  });

  test("saving keeps the keys that the mod no longer has", () => {
    expect(JSON.parse(settingsText(filesOf({ "a.json": { old: 1, on: true } }), "a.json", { on: false }))).toEqual({
      old: 1,
      on: false,
    });
  });
});

describe("configuration", () => {
  test("is the defaults, under the game's files, under the player's settings", () => {
    const game = loaded({
      ...mod("a", {}, { "ui/a.tga": "" }),
      "config/game_config.json": {
        Audio: { musics_volume: 15, sounds_volume: 50 },
        language: "en-en",
        logging: { minimum_level: 0 },
      },
      "config/mod_config.json": { texture_extensions: ["tga"], cache: { max_sizes: { ui: 8 } } },
      "settings.json": { audio: { musics_volume: 40, sounds_volume: 500 } },
    });
    expect(game.set.survey.config).toMatchObject({
      game: {
        audio: { musics_volume: 40, sounds_volume: 50, ambient_volume: 100 },
        language: "en-en",
        logging: { minimum_level: "Debug" },
      },
      mods: { catalog_ignore_patterns: [".*"], cache: { root: "user://mod_cache/", max_sizes: { ui: 8 } } },
    });
    expect([game.codes, game.set.asset("texture", "ui/a").path]).toEqual([["ignored-setting"], "ui/a.tga"]);
  });

  test("a mistake in the game's is an error; a damaged file of the player's only a warning", () => {
    const game = loaded({
      ...mod("a"),
      "config/game_config.json": { display: { window_mode: 7 } },
      "disabled_mods.json": "[",
    });
    expect([game.order, game.codes]).toEqual([["a"], ["bad-value", "ignored-setting"]]);
  });
});
