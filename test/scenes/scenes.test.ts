import { describe, expect, test } from "vitest";
import { base, begin, entities, load, mod, script } from "./helpers.ts";

const says = (text, header, scene) => script(`text "${text}"`, header, scene);
const clicks = (commands) => ({
  "interactives/all.json": {
    Items: Object.entries(commands).map(([id, lines]) => ({ id, actions: { onClick: { commands: lines } } })),
  },
  add: script(
    Object.keys(commands)
      .map((id) => `interactive_add ${id}`)
      .join("\n"),
    "priority: -9",
  ),
});

describe("the chain", () => {
  test("runs by priority, then name, with after targets moved ahead, and skips what does not hold", () => {
    const player = begin(
      base({
        a: says("a", "priority: 2\nafter: z, y.scenario"),
        c: says("c", "priority: 1"),
        b: says("b", "priority: 1"),
        no: says("no", "condition: false"),
        x: says("x", "priority: 3"),
        y: says("y", "priority: 8"),
        z: says("z", "priority: 9"),
      }),
    );
    expect(player.go().said().join("")).toBe("bczyax");
    expect(player.game.status).toBe("stuck");
  });

  test("a circle of after is a warning, and all of it runs", () => {
    const tree = base({ a: says("a", "after: b"), b: says("b", "after: a") });
    expect(
      begin(tree, { expected: ["ignored-command"] })
        .go()
        .said(),
    ).toEqual(["b", "a"]);
  });

  test("is scanned from the top between scenarios", () => {
    const tree = base({ a: says("a", "condition: x"), b: script('text "b"\nset x true'), c: says("c") });
    expect(begin(tree).go().said()).toEqual(["b", "a", "c"]);
  });

  test("a scenario runs again in a visit only after its condition was false, and a one-run one never", () => {
    const switches = clicks({ on: ["set x true"], off: ["set x false"], again: ["switch_scene start"] });
    const player = begin(
      base({ ...switches, a: says("a", "condition: x"), o: says("o", "condition: x\nis_one_run: true") }),
    );
    expect(player.go("click:on").said()).toEqual(["a", "o"]);
    expect(player.go("click:on", "click:off").said()).toEqual([]);
    expect(player.go("click:on").said()).toEqual(["a"]);
    expect(player.go("click:again").said()).toEqual(["a"]);
  });

  test("a host's change wakes a scenario of an idle scene", () => {
    const player = begin(base({ a: says("a", "condition: item('key')") })).go();
    player.game.apply([{ kind: "item", key: "key" }]);
    expect(player.said()).toEqual(["a"]);
  });

  test("switch_scene waits for the next wait, drops the chain, and counts as a one-run script's end", () => {
    const a = script('switch_scene inn\nset x 1\ngoto :on\n:on\ntext "never"', "is_one_run: true");
    const player = begin(base({ a, b: says("b"), inn: script('ptext "x=${x}"\nswitch_scene start', "", "inn") }));
    expect(player.go().said()).toEqual(["x=1", "b"]);
  });

  test("a one-run script that is left at a select runs again", () => {
    const a = script('select "?"\noption "Stay" -> :a\n:a', "is_one_run: true");
    const player = begin(base({ a })).go();
    player.game.apply([{ kind: "action", name: "switch_scene", args: { scene: "start" } }]);
    expect(player.said()).toEqual(["?", "?"]);
  });

  test.each(["menu", "MainMenu"])("switching to %s ends the game", (name) => {
    const { game } = begin(base({ a: script(`switch_scene ${name}`) })).go();
    expect([game.status, game.ending.id]).toEqual(["ended", name.toLowerCase()]);
  });

  test("defaultScenario runs only when no scenario targets the scene", () => {
    const files = {
      "scenes/s.json": { Name: "start", DefaultScenario: "scenarios/d.scenario" },
      d: '# plain\ntext "d"',
    };
    expect(begin(base(files)).go().said()).toEqual(["d"]);
    expect(
      begin(base({ ...files, a: says("a", "condition: false") }))
        .go()
        .said(),
    ).toEqual([]);
  });

  test("a later mod replaces a scenario by its name", () => {
    const tree = { ...base({ a: says("old") }), ...mod("new", { depends: ["base"] }, { "x/a.scenario": says("new") }) };
    expect(begin(tree).go().said()).toEqual(["new"]);
  });

  test("a game starts where the host or else the collection says", () => {
    const collection = { id: "g", entry: { scene: "b" }, mechanics: [{ mods: ["base"] }] };
    const tree = { ...base({ a: says("a"), b: says("b", "", "b") }), "collections/g/collection.json": collection };
    expect([begin(tree), begin(tree, { scene: "start" })].map((player) => player.go().said())).toEqual([["b"], ["a"]]);
    expect(load(tree, { scene: "strat" })).toMatchObject({ program: undefined, codes: ["unknown-scene"] });
  });
});

describe("interactives", () => {
  test("a click runs its scenario and then its commands, even past a switch of scene", () => {
    const Items = [
      { id: "door", actions: { onClick: { scenario: "scenarios/door.scenario", commands: ["set x 1"] } } },
    ];
    const door = 'text "creak"\nswitch_scene hall\nend';
    const hall = script('ptext "${x}"', "", "hall");
    const player = begin(base({ "interactives/a.json": { Items }, a: script("interactive_add door"), door, hall }));
    expect(player.go("click:door").said()).toEqual(["creak", "1"]);
    expect(player.game.view().systems.interactives).toEqual([]);
  });

  test("they are offered only while idle, enabled and visible", () => {
    const tree = base({
      ...clicks({
        a: ["interactive_set b enabled=false", "interactive_set c visible=false", "interactive_add b"],
        b: ["empty"],
        c: ["interactive_remove c"],
        d: ["interactive_clear"],
      }),
      talk: script('text "line"\nselect ""\noption "ok" -> :ok\n:ok'),
    });
    const player = begin(tree);
    player.game.start();
    expect(player.ids()).toEqual(["continue"]);
    expect(player.game.command("interactive.click", { id: "a" }).ok).toBe(false);
    expect(player.go().ids()).toEqual(["ok"]);
    expect(player.go("ok").ids()).toEqual(["click:a", "click:b", "click:c", "click:d"]);
    expect(player.go("click:a").ids()).toEqual(["click:a", "click:d"]);
    expect(player.go("click:d").ids()).toEqual([]);
  });

  test("the view has a definition with its defaults, and a hover runs its commands", () => {
    const Items = [
      { ID: "old_lamp", HitArea: { Type: 1, radius: 0.2 }, actions: { onHoverEnter: "sound tick" }, glow: 2 },
    ];
    const player = begin(base({ "interactives/a.json": { Items }, a: script("interactive_add old_lamp") })).go();
    expect(player.game.view().systems.interactives).toMatchObject([
      {
        id: "old_lamp",
        name: "old lamp",
        layer: "foreground",
        hitArea: { type: "circle", x: 0, radius: 0.2 },
        glow: 2,
      },
    ]);
    expect(player.game.command("interactive.hover", { id: "old_lamp", over: true })).toEqual({ ok: true });
    expect(player.cues("sound")).toEqual([{ id: "tick" }]);
  });
});

describe("the stage", () => {
  test.each([
    ['background "a/b"', { image: "a/b" }],
    ["background_color #1a1a2e", { color: "#1a1a2e" }],
    ["background_show_hide", { visible: true, duration: 1, wait: false }],
    ["background_show_hide HIDE duration=0.5 wait=true", { visible: false, duration: 0.5, wait: true }],
    ['foreground ""', { image: "" }],
    ["effect rain", { id: "rain" }],
    ['title "One two"', { text: "One two" }],
    ["notify Got it", { text: "Got it" }],
    ["music theme", { track: "theme" }],
    ["music_play", {}],
    ["music_pause", {}],
    ["sound ui/click", { id: "ui/click" }],
    ["light_set", { lights: [] }],
    ['light_set [\n{"x":0.5},\n# dim\n{"color":"#ff0"}\n]', { lights: [{ x: 0.5 }, { color: "#ff0" }] }],
    ["light_use_time false", { enabled: false }],
    ["delay", { seconds: 1, hidden: false, text: "" }],
    ["delay 1.5 hidden", { seconds: 1.5, hidden: true, text: "" }],
    ['delay 3 "hidden"', { seconds: 3, hidden: false, text: "hidden" }],
    ['delay "Later"', { seconds: 1, hidden: false, text: "Later" }],
    ["animation walk count=6 speed=8.0", { base: "walk", start: 0, count: 6, speed: 8, loop: true }],
    ["animation sprites=a,b loop=false", { sprites: ["a", "b"], start: 0, count: 1, speed: 1, loop: false }],
    ["show_dialog", {}],
    ["hide_dialog", {}],
  ])("%s is a cue", (line, data) => {
    expect(
      begin(base({ a: script(line) }))
        .go()
        .cues(line.split(" ")[0]),
    ).toEqual([data]);
  });

  test("what lasts is in the view after a load, is undone, and is cleared by the next scene", () => {
    const a = script(
      'text "1"\nforeground fog\nmusic theme\nhide_dialog\naction scene.instantiate path=p name=n\ntext "2"\nswitch_scene b speed=2',
      "light_use_time: true",
    );
    const tree = base({
      a,
      "scenes/a.json": { name: "start", defaultBackground: "bg", defaultAmbient: "wind" },
      "scenes/b.json": { name: "b" },
    });
    const player = begin(tree);
    const { game } = player;
    game.start();
    const first = game.view().systems.stage;
    game.choose("continue");
    const loaded = begin(tree).game;
    loaded.load(JSON.stringify(game.save()));
    expect(loaded.view().systems.stage).toEqual({
      ...first,
      ...{ backgrounds: ["bg"], ambient: "wind", lightUseTime: true, foreground: "fog", music: "theme" },
      ...{ dialogVisible: false, nodes: [{ path: "p", name: "n" }] },
    });
    game.undo();
    expect(game.view().systems.stage).toEqual(first);
    expect(player.go().game.view().systems.stage).toEqual({
      ...first,
      backgrounds: [],
      ambient: "",
      lightUseTime: null,
    });
    expect(player.cues("scene").pop()).toEqual({ scene: "b", backgrounds: [], ambient: "", speed: 2, hidden: false });
  });
});

test("quests fill the journal and the sheet, and publish only real changes", () => {
  const steps = [
    ...[
      "set_status status=Progress",
      "set_status status=1",
      "set_data_status level=1",
      "add_tag tag=b",
      "add_tag tag=b",
    ],
    ...["add_tag tag=a", "add_tag tag=c", "remove_tag tag=c", "send_notification"],
  ];
  const player = begin(
    base({
      a: script(steps.map((step) => `action quest.${step} quest_id=Q`).join("\n")),
      "q.json": entities(
        "quest",
        { id: "Q", name: "q", statusToDescription: { 2: "q/2", 0: "q/0", 1: "Plain" } },
        { Id: "Unseen" },
      ),
      "locale/ru.properties": "q = Колокол\nq/0 = Начало\nq/tag/a = А",
    }),
  ).go();
  const { systems, sheet } = player.game.view();
  expect(systems.quests).toEqual([
    {
      ...{ id: "Q", name: "Колокол", status: "Progress", failed: false, stage: 1 },
      entries: [
        { stage: 0, text: "Начало" },
        { stage: 1, text: "Plain" },
      ],
      tags: [
        { id: "a", name: "А" },
        { id: "b", name: "b" },
      ],
    },
  ]);
  expect(sheet.quests).toEqual([{ id: "Q", name: "Колокол", description: "Plain", value: "active" }]);
  const published = player.cues("event").filter(({ name }) => name.startsWith("quest"));
  expect(published.map(({ data }) => Object.values(data).join())).toEqual([
    "Q,NotStarted,Progress",
    "Q,0,1",
    "Q,b,true",
    "Q,a,true",
    "Q,c,true",
    "Q,c,false",
  ]);
  expect(player.said()).toEqual(["New journal entry - Колокол"]);
});

test("Godot scenes that are added without names all stay on the stage", () => {
  const body = 'action scene.instantiate path=fog\naction scene.instantiate path=rain\ntext "Wet"';
  const { game } = begin(base({ a: script(body) }));
  game.start();
  expect(game.view().systems.stage.nodes.map(({ path }) => path)).toEqual(["fog", "rain"]);
});
