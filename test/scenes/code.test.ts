import { describe, expect, test } from "vitest";
import { encodeProgram } from "../../src/adventure/encode.ts";
import { decodeProgram, loadGameCached } from "../../src/play/mods.ts";
import { filesOf } from "../packs/fixtures.ts";
import { base, begin, entities, load, mod, playing, script } from "./helpers.ts";

const coded = (code, id = "code") =>
  mod(id, { sources: ["*.js"] }, { "m.js": `exports.default = (mod) => { ${code} };` });
const trust = ["code"];
const running = (code, body, options = {}) =>
  begin({ ...base({ a: script(body) }), ...coded(code) }, { trust, ...options });

describe("trust", () => {
  const tree = { ...base({ a: script("action hi") }), ...coded('globalThis.ran = true; mod.action("hi", () => {});') };
  const ran = (files, options) => {
    globalThis.ran = false;
    const { program } = load(files, options);
    decodeProgram(encodeProgram(program).head, () => "{}");
    return globalThis.ran;
  };

  test("code runs neither on loading nor from a compiled game unless its mod is trusted", () => {
    expect(
      [{}, { trust: ["base"] }, { trust: ["CODE"] }, { trustShipped: true }].map((options) => ran(tree, options)),
    ).toEqual([false, false, true, true]);
    expect(load(tree).codes).toEqual(["unrun-code", "unrun-code"]);
  });

  test("a player's copy of a shipped mod is not trusted with it", () => {
    const copy = Object.entries(coded("globalThis.ran = true;")).map(([path, content]) => [`user/${path}`, content]);
    expect(ran({ ...tree, ...Object.fromEntries(copy) }, { user: "user", trustShipped: true })).toBe(false);
  });
});

test.each([
  ["exports.default = () => { throw new Error('boom') }", "boom"],
  ["export default () => {}", "it is an ES module"],
  ["require('fs')", "cannot import"],
  ["exports.other = 1", "default export"],
  ["module.exports = (mod) => mod.action('x')", "mod.action() takes a name, a function"],
  ["module.exports = (mod) => mod.action('x', () => {}, null)", "mod.action()"],
  ["module.exports = (mod) => mod.system({})", "mod.system()"],
  ["module.exports = async () => {}", "async"],
])("%s disables its mod alone", (text, reason) => {
  const tree = { ...base({ a: script("") }), ...mod("code", { sources: ["m.js"] }, { "m.js": text }) };
  const { statuses, lines, program } = load(tree, { trust });
  expect(statuses.map(({ state }) => state)).toEqual(["loaded", "broken"]);
  expect(lines).toEqual([expect.stringMatching(/^mods\/code\/m\.js:1:1 error bad-code: the code of "code" failed/)]);
  expect(lines[0]).toContain(reason);
  expect(program).toBeDefined();
});

describe("the API", () => {
  test("actions and commands get their parameters, and fall back to variables", () => {
    const code = `mod.action("My.Act", (g, args) => g.say(JSON.stringify(args) + g.param("Who") + g.param("v") + g.param("none")));
      mod.command("shake", (g, args) => g.say(JSON.stringify(args)));
      mod.command("hop", (g, args) => g.say(JSON.stringify(args)),
        { positional: ["times"], params: { times: { type: "int" }, mood: { oneOf: ["Calm"], default: "Calm" } } });`;
    expect(running(code, 'set v 4\naction my.act WHO="a b"\nshake 1 x y=2\nhop 3').go().said()).toEqual([
      '{"who":"a b"}a b4',
      '{"0":"1","1":"x","y":"2"}',
      '{"times":3,"mood":"Calm"}',
    ]);
  });

  test("conditions are asked with their arguments, and may give numbers", () => {
    const code = `mod.condition("sky.is", (g, [what]) => g.variables().sky === what); mod.condition("sky.rain", () => 3);`;
    const body = 'set sky grey\nwhen "sky.is(\'grey\') && !sky.is(blue) && sky.rain > 2" -> :a\nend\n:a\ntext "yes"';
    expect(running(code, body).go().said()).toEqual(["yes"]);
  });

  test("the context reaches variables, items, quests, the stage and scenes", () => {
    const code = `mod.action("all", (g) => {
      g.set("n", "2"); g.give("key", 2); g.run("background", { image: "sky" });
      g.run("quest.set_status", { quest_id: "Q", status: "Completed" }); g.switchScene("b");
      g.say(JSON.stringify([g.variable("n"), g.give("key", -3), g.itemCount("key"), g.quest("Q"), g.quest("R"), g.scene(), g.mods()]));
    });`;
    const tree = base({
      a: script('action all\ntext "never"'),
      b: script('text "b"', "", "b"),
      "q.json": entities("quest", { Id: "Q" }),
    });
    const player = begin({ ...tree, ...coded(code) }, { trust }).go();
    expect(player.cues("background")).toEqual([{ image: "sky" }]);
    expect(player.said()).toEqual([
      '[2,false,2,{"status":"End","stage":0,"tags":[]},null,"start",["base","code"]]',
      "b",
    ]);
  });

  test.each([
    ["throw new Error('boom')", "boom"],
    ["g.set('x', {})", "a variable holds"],
    ["g.store(1)", "save slot"],
    ["return Promise.resolve()", "async"],
  ])("an action that does %s takes its command back and names the mod", (fault, reason) => {
    const player = running(
      `mod.action("bad", (g) => { g.roll(6); g.say("x"); ${fault} });`,
      'text "a"\nset y 1\naction bad',
    );
    player.game.start();
    const hash = player.game.hash();
    const result = player.game.choose("continue");
    expect(result).toMatchObject({ code: "callback-failed", message: expect.stringContaining('"bad" of "mod:code"') });
    expect([result.message.includes(reason), player.game.hash(), player.said()]).toEqual([true, hash, ["a"]]);
  });

  test("a context is closed once its handler returns, and a slot changes only through store", () => {
    const code = `mod.slot({ initial: { n: 1 } }); mod.action("a", (g) => { globalThis.kept = g; g.data().n = 2; });`;
    const { game } = running(code, "action a").go();
    expect(() => globalThis.kept.set("x", 1)).toThrow("after its handler had returned");
    expect(game.state.systems["mod:code"].data).toEqual({ n: 1 });
  });

  test("settings come from the player's file, or live from the host", () => {
    const code = `mod.settings([{ key: "n", type: "Integer", defaultValue: 1 }]); mod.action("a", (g) => g.say(g.setting("n")));`;
    const tree = { ...base({ a: script("action a\nptext \"${setting('code', 'n')}\"") }), ...coded(code) };
    const chosen = { ...tree, "mod_settings/code.json": { n: 2 } };
    const said = (files, settings) => begin(files, { trust, settings }).go().said().join();
    expect([said(tree), said(chosen), said(chosen, () => 3)]).toEqual(["1,1", "2,2", "3,3"]);
  });

  test("code runs once though loading starts over, brings a scanner, and hears when loading is done", () => {
    globalThis.heard = [];
    const code = `heard.push("run"); mod.onModLoaded((id) => heard.push(id)); mod.onReady(() => heard.push("ready"));
      mod.scanner({ name: "Far", roots: () => [{ url: "far", priority: 2 }], accepts: () => true, discover: () => [{ url: "far/x", name: "x" }] });`;
    const tree = {
      ...coded(code),
      ...mod("bad", {}, { "b.scenario": script("goto :x") }),
      "far/x/manifest.json": {},
      "far/x/a.scenario": script('text "far"'),
    };
    expect(playing(load(tree, { trust }).program).go().said()).toEqual(["far"]);
    expect(globalThis.heard).toEqual(["run", "code", "x", "ready"]);
  });

  test("a host forwards hooks of its own through the same API", () => {
    const tree = base({ a: script("action gd.hello") }, { gd_sources: ["*.gd"] });
    const code = new Map([["base", (api) => api.action("gd.hello", (game) => game.say("hello"))]]);
    expect(begin(tree, { code }).go().said()).toEqual(["hello"]);
    expect(load(tree).codes).toEqual(["unrun-code", "unrun-code"]);
  });

  test("a JSON book uses the actions and systems of its mods' code", () => {
    const onEnter = [{ kind: "action", name: "hi" }, { kind: "bow" }];
    const book = { id: "b", start: "p", passages: [{ id: "p", onEnter, ending: {} }] };
    const code = `mod.action("hi", (g) => g.say("hi")); mod.system({ id: "s", effects: { bow: { run: (_, c) => c.say("bow") } } });`;
    expect(
      begin({ "mods/b/scenario.json": book, ...coded(code) }, { trust })
        .go()
        .said(),
    ).toEqual(["hi", "bow"]);
  });
});

describe("the event bus", () => {
  test("delivers by priority, and a listener that fails loses only its own changes", () => {
    const code = `mod.on("ping", (g, { n }) => g.say("late " + n), 5);
      mod.on("ping", (g) => { g.set("lost", 1); g.say("lost"); throw new Error("boom"); });
      mod.on("ping", (g) => g.say("early"), -1);
      mod.action("ping", (g) => g.publish("ping", { n: 1 }));`;
    const player = running(code, "action ping").go();
    expect(player.cues("log")).toEqual([
      { level: "error", category: "EVENT_BUS", message: '"ping" of "mod:code" failed: Error: boom' },
    ]);
    expect([player.said(), player.game.state.flags.lost]).toEqual([["early", "late 1"], undefined]);
  });

  test("tells of scenes, scripts, variables and items", () => {
    const tree = base({ a: script("set x 1\nset x 1\ngive k 2\nswitch_scene b"), "scenes/b.json": { name: "b" } });
    expect(
      begin(tree)
        .go()
        .cues("event")
        .map(({ name, data }) => [name, ...Object.values(data)].join(" ")),
    ).toEqual([
      ...[
        "new_game_started",
        "scene_entered start",
        "dialog_started a ",
        "flag_changed x 1",
        "inventory_changed k 2 2",
      ],
      ...["dialog_ended a", "scene_exited start", "scene_entered b"],
    ]);
  });

  test("a listener can send play on to another scene", () => {
    const code = `mod.on("scene_entered", (g, { scene_name }) => scene_name === "start" && g.switchScene("b"));`;
    const tree = { ...base({ a: script('text "a"'), b: script('text "b"', "", "b") }), ...coded(code) };
    expect(begin(tree, { trust }).go().said()).toEqual(["b"]);
  });

  test("events that set one another off are refused", () => {
    const code = `mod.on("flag_changed", (g) => { g.publish("flag_changed"); g.publish("flag_changed"); });`;
    expect(running(code, "set x 1").game.start().code).toBe("endless-loop");
  });
});

describe("a compiled game", () => {
  const code = `mod.settings([{ key: "n", type: "Integer" }]); mod.action("a", (g) => g.say(g.setting("n") + " " + g.roll(1000)));`;
  const tree = { ...base({ a: script('text "a" key=k\naction a'), "locale/fr.properties": "k = à" }), ...coded(code) };
  const outcome = (program) => {
    const player = playing(program, { language: "fr" }).go();
    return [player.said(), player.game.hash()];
  };

  test("plays as the one that it was made from", () => {
    const { program } = load(tree, { trust });
    const { head, parts } = encodeProgram(program);
    expect(outcome(decodeProgram(head, (index) => parts[index]))).toEqual(outcome(program));
  });

  test("is taken from the cache with today's settings, but not once trust is withdrawn", () => {
    const cached = (files, options, stored) => loadGameCached({ files: filesOf(files), path: ".", ...options }, stored);
    const { head, parts } = cached(tree, { trust }).encode();
    const stored = { head, part: (index) => parts[index] };
    const changed = { ...tree, "mod_settings/code.json": { n: 9 } };
    const again = cached(changed, { trust }, stored);
    expect([again.fromCache, outcome(again.program)]).toEqual([true, outcome(load(changed, { trust }).program)]);
    const distrusted = cached(tree, {}, stored);
    expect([distrusted.fromCache, outcome(distrusted.program)[0]]).toEqual([false, ["à"]]);
  });
});

test("a slip in the name of an event or an extension point is located, and a mod's own event is none", () => {
  const code =
    'mod.on("stones_skimmed", () => {});\nmod.on("scene_enterd", () => {});\nmod.hook(`executer`, "a", () => {});';
  expect(load({ ...base({ a: script("") }), ...coded(code) }, { trust }).lines).toEqual([
    'mods/code/m.js:2:8 warning unknown-name: the engine has no event "scene_enterd". Did you mean "scene_entered"?',
    'mods/code/m.js:3:10 warning unknown-name: the engine has no extension point "executer". Did you mean "executor"?',
  ]);
});

test.each([
  ["{ paid: game.data().payd + 1 }", '"paid" is NaN, which a save cannot hold'],
  ["{ seen: [new Set([1])] }", '"0" is a Map or a Set'],
  ["1 / 0", "the data is Infinity"],
])("storing %s is refused, and not saved as something else", (data, message) => {
  const code = `mod.slot({ initial: { paid: 0 } }); mod.action("pay", (game) => game.store(${data}));`;
  const { game } = running(code, 'text "a"\naction pay');
  game.start();
  expect(game.choose("continue")).toMatchObject({ code: "callback-failed", message: expect.stringContaining(message) });
});
