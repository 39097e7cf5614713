import { beforeEach, expect, test } from "vitest";
import { encodeProgram } from "../../src/adventure/encode.ts";
import { decodeProgram } from "../../src/play/mods.ts";
import { base, begin, entities, load, mod, playing, script } from "./helpers.ts";

const coded = (id, code, manifest = {}) =>
  mod(id, { sources: ["m.js"], ...manifest }, { "m.js": `module.exports = (mod) => { ${code} };` });
const story = base({
  a: script('action quest.add_tag quest_id=Q tag=met\ntext "a" first=me/calm second=owl/cross\ntext "b"'),
  "q.json": entities("quest", { Id: "Q" }),
});
const trust = ["one", "two"];

beforeEach(() => {
  globalThis.heard = [];
});

test("each mod is announced and then the end of loading, by priority, and also from a compiled game", () => {
  const { program, codes } = load(
    {
      ...story,
      ...coded(
        "one",
        'mod.on("mod_loaded", (_, { mod_id }) => heard.push(mod_id)); mod.onReady(() => heard.push("late"));',
      ),
      ...coded("two", 'mod.on("mod_resources_ready", (game) => heard.push(game.mods().length), -1);'),
    },
    { trust },
  );
  const once = ["base", "one", "two", 3, "late"];
  expect([codes, heard]).toEqual([[], once]);
  const { head, parts } = encodeProgram(program);
  playing(decodeProgram(head, (index) => parts[index])).go();
  expect(heard).toEqual([...once, ...once]);
});

test("a host announces its shell, and a listener that needs a game in play is a warning", () => {
  const tree = {
    ...story,
    ...coded("one", 'mod.on("shell_ready", (game) => game.set("x", 1));'),
    ...coded("two", 'mod.on("shell_ready", (_, { root }) => heard.push(root));'),
  };
  expect(load(tree, { trust }).announce("shell_ready", { root: "Shell" })).toMatchObject([
    { severity: "warning", file: "mods/one/manifest.json", message: expect.stringContaining("before play") },
  ]);
  expect(heard).toEqual(["Shell"]);
});

test("quest_state_restored shows the loaded quests, cannot change the save, and does not follow a refusal", () => {
  const code = `mod.on("quest_state_restored", (game) => { game.log(game.quest("Q").tags.join()); });
    mod.on("quest_state_restored", (game) => game.set("x", 1));`;
  const tree = { ...story, ...coded("one", code) };
  const [first, second] = [begin(tree, { trust }), begin(tree, { trust })];
  first.game.start();
  expect([second.game.load("{}").ok, first.cues("log"), second.events]).toEqual([false, [], []]);
  expect(second.game.load(first.game.save())).toEqual({ ok: true });
  expect(second.cues("event", "log")).toMatchObject([
    { name: "quest_state_restored" },
    { message: "met" },
    { level: "error", message: expect.stringContaining("not change it") },
  ]);
  expect(second.game.hash()).toBe(first.game.hash());
});

test("a dialogue names its speaker", () => {
  const started = begin(story)
    .go()
    .cues("event")
    .find(({ name }) => name === "dialog_started");
  expect(started.data).toEqual({ dialog_id: "a", speaker: "owl" });
});

test.each([
  ["", "b"],
  ['game.switchScene("c")', "c"],
])("travel from a menu ends its dialogue once, and a listener that does %j leads to %s", (deed, scene) => {
  const tree = {
    ...base({
      a: script('select "?"\noption "x" -> :x\n:x'),
      b: script('select "b"\noption "x" -> :x\n:x', "", "b"),
      c: script('select "c"\noption "x" -> :x\n:x', "", "c"),
      "map/m.json": { Items: [{ ID: "b", scene: "b" }] },
    }),
    ...coded("one", `mod.on("dialog_ended", (game, { dialog_id }) => { heard.push(dialog_id); ${deed} });`),
  };
  expect([begin(tree, { trust }).go("travel:b").said(), heard]).toEqual([["?", scene], ["a"]]);
});

test("an action that a later mod's code takes over is a conflict, and an error without a dependency", () => {
  const both = (manifest) =>
    load(
      {
        ...story,
        ...coded("one", 'mod.action("a.b", () => {});'),
        ...coded("two", 'mod.action("A.b", () => {});', manifest),
      },
      { trust },
    );
  expect(both({}).lines).toEqual([expect.stringContaining('error mod-conflict: "one" also has the action "a.b"')]);
  const linked = both({ depends: ["one"] });
  expect([linked.codes, linked.set.conflicts]).toMatchObject([[], [{ key: "a.b", winner: "two", loser: "one" }]]);
});

test("a compiled game does not tell where its code lay", () => {
  const { program } = load({ ...story, ...coded("one", "") }, { trust });
  expect(JSON.stringify(encodeProgram(program))).not.toContain("mods/one");
});
