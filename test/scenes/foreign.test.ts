// Mods as they are written for the C# kernel.
import { describe, expect, test } from "vitest";
import { cli, folderWith } from "../cli/run.ts";
import { base, begin, entities, load, mod, playing, script } from "./helpers.ts";

const quests = { "q.json": entities("quest", { Id: "Q" }, { Id: "R" }) };
const people = { "c.json": entities("character", { Id: "ann", Health: 9, Attack: 9 }, { Id: "bob" }, { Id: "rat" }) };

describe("a parameter that an action leaves out", () => {
  test("is the variable of its name as it then stands, and a written one does not outlive its action", () => {
    const body = [
      "set quest_id Q\nset tag early\naction quest.add_tag",
      'when "true" -> :on\nset tag never\n:on',
      "action quest.add_tag quest_id=R tag=own\naction quest.add_tag quest_id=R",
    ];
    const { game } = begin(base({ ...quests, a: script(body.join("\n")) })).go();
    expect(Object.keys(game.state.flags).filter((key) => key.startsWith("tag:"))).toEqual([
      ...["tag:Q:early", "tag:R:own", "tag:R:early"],
    ]);
  });

  test("comes from another script only where the action cannot do without it", () => {
    const { game } = begin(
      base({
        a: script("set id nail\nset count 5"),
        b: script("action item.add"),
        c: script("set count 2\naction item.add id=peg"),
      }),
    ).go();
    expect({ ...game.state.vars }).toEqual({ "item.nail": 1, "item.peg": 2 });
  });

  test("can set up a whole battle", () => {
    const fight = "set enemies rat\nset scene inn\nset quest_id Q\nset new_tag won\naction battle.init";
    const tree = base({
      ...quests,
      ...people,
      a: script(fight),
      b: script('text "Ale."', 'condition: Q.hasTag("won")', "inn"),
    });
    expect(
      begin(tree, { party: ["ann"] })
        .go("ann:physics/attack:0")
        .said()
        .pop(),
    ).toBe("Ale.");
  });

  test("is checked as far as the script has set it, and is no concern of a plain command", () => {
    const { lines } = load(
      base({ ...quests, a: script("set quest_id Z\naction quest.send_notification\nset id x\nsound") }),
    );
    expect(lines).toEqual([expect.stringContaining('no quest "Z"'), expect.stringContaining('"id" is missing')]);
  });

  test("is followed by the solver", () => {
    const body = [
      'select "?"\noption "a" -> :a\noption "b" -> :b\n:a\nset tag a\ngoto :go\n:b\nset tag b',
      ':go\ntext "…"\naction quest.add_tag quest_id=Q\nwhen "Q.hasTag(\'a\')" -> :won\nending lost\n:won\nending won',
    ];
    const folder = folderWith(base({ ...quests, a: script(body.join("\n")) }));
    expect(cli(folder, ["solve", ".", "--json"]).json.endings).toMatchObject({
      won: { random: 0.5 },
      lost: { random: 0.5 },
    });
    expect(cli(folder, ["check", ".", "--json"]).json.diagnostics).toEqual([]);
  });
});

describe("a manifest's entry", () => {
  const scenes = { ...people, a: script('text "a"', "", "a"), b: script('text "b"', "", "b") };
  const game = base(scenes, { Entry: { Scene: "b", party: ["ann"] } });
  const opening = (tree) => {
    const player = begin(tree).go();
    return [player.said(), player.game.view().systems.party.members.map(({ id }) => id)];
  };

  test("starts a game that has no collection, and a later mod patches it", () => {
    expect(opening(game)).toEqual([["b"], ["ann"]]);
    expect(opening({ ...game, ...mod("more", { depends: ["base"], entry: { party$add: ["bob"] } }) })).toEqual([
      ["b"],
      ["ann", "bob"],
    ]);
  });

  test("gives what the collection's leaves out", () => {
    const collection = { id: "g", entry: { scene: "a" }, mechanics: [{ mods: ["base"] }] };
    expect(opening({ ...game, "collections/g/collection.json": collection })).toEqual([["a"], ["ann"]]);
  });

  test.each([[{ scene: "nowhere" }], [{ party: ["nobody"] }], ["b"]])("%j disables its own mod alone", (entry) => {
    const { statuses, lines } = load({ ...game, ...mod("more", { depends: ["base"], entry }) });
    expect(statuses.map(({ state }) => state)).toEqual(["loaded", "broken"]);
    expect(lines).toEqual([expect.stringMatching(/^mods\/more\/manifest.json:\d+:\d+ error/)]);
  });
});

test.each([
  ["a folder of sources", { sources: ["src/"] }, "src/deep/Fx.cs"],
  ["every file of a folder", { sources: ["src/*"] }, "src/Fx.cs"],
  ["a built assembly", {}, "dll/Fx.dll"],
])("C# in %s gives one warning, and its action does nothing", (_, manifest, file) => {
  const tree = base({ [file]: "", a: script('action fx\ntext "on"', "condition: !fx.is_on") }, manifest);
  expect(
    begin(tree, { expected: ["unrun-code", "unrun-code", "unrun-code"] })
      .go()
      .said(),
  ).toEqual(["on"]);
});

describe("a script may use what an absent mod would add", () => {
  const body = 'text "on"\naction fishing.cast\nwhen "fishing.bites(1)" -> :x\nend\n:x\nswitch_scene jetty';

  test("where it is an optional dependency", () => {
    const expected = ["unrun-code", "unrun-code", "unknown-name"];
    expect(
      begin(base({ a: script(body) }, { depends: ["fishing?"] }), { expected })
        .go()
        .said(),
    ).toEqual(["on"]);
    expect(load(base({ a: script(body) })).codes).toEqual(["unknown-action", "unknown-reference", "unknown-scene"]);
  });

  test("where it is a part of the game that the player has switched off", () => {
    const mechanics = [{ mods: ["base"] }, { mods: ["fishing"], optional: true, selected: false }];
    const tree = { ...base({ a: script(body) }), ...mod("fishing", { sources: ["*.cs"] }) };
    expect(load({ ...tree, "collections/g/collection.json": { id: "g", mechanics } }).ok).toBe(true);
  });
});

test("a repeated definition and a missing script are errors that leave the mod playable", () => {
  const { ok, codes, program } = load(
    base({
      a: script("give key\ninteractive_add door"),
      "a.json": entities("item", { Id: "key", Name: "Old" }),
      "b.json": entities("item", { Id: "key", Name: "New" }),
      "scenes/x.json": { name: "x", defaultScenario: "gone.scenario" },
      "interactives/d.json": {
        id: "door",
        actions: { onClick: { scenario: "lost.scenario", commands: ['text "Shut."'] } },
      },
    }),
  );
  expect([ok, [...codes].sort()]).toEqual([false, ["duplicate-id", "missing-file", "missing-file"]]);
  const player = playing(program).go("click:door");
  expect([player.said(), player.game.view().systems.inventory.items[0].name]).toEqual([["Shut."], "New"]);
});

test("another program's JSON is left alone even where we cannot read it", () => {
  expect(load(base({ a: script(""), "model/rig.json": '{"Id": NaN, "Id": 2}' })).codes).toEqual([]);
});

test("several files add up to a playlist, whose tracks and types are checked", () => {
  const list = (MusicType) => ({ scene: "default", musics: [{ MusicType, MusicNames: ["Low Tide"] }] });
  const tree = (type) =>
    base({ a: script(""), "music/playlists/a.json": list(2), "music/playlists/b.json": list(type) });
  expect(load(tree("combat")).diagnostics.map(({ message }) => message)).toEqual([
    'no mod has the sound "music/Low Tide".',
  ]);
  expect(load(tree("Combt")).lines).toEqual([expect.stringMatching(/b\.json.*Did you mean "Combat"/)]);
});

test("lights may begin on the next line, with keys in any case, and a cursor may be a number", () => {
  const { stage, interactives } = begin(
    base({
      a: script('light_set\n[\n  {"X": 0.5, "Color": "#fff"}\n]\ninteractive_add door'),
      "interactives/d.json": { id: "door", Cursor: 2 },
    }),
  )
    .go()
    .game.view().systems;
  expect([stage.lights, interactives[0].cursor]).toEqual([[{ x: 0.5, color: "#fff" }], "PointingHand"]);
});

test.each([
  [{}, "g"],
  [{ name: "@title" }, "Low Tide"],
])("a collection with %j is called %s", (fields, name) => {
  const { program } = load({
    ...base({ a: script("") }),
    "collections/g/collection.json": { id: "g", ...fields, mechanics: [{ mods: ["base"] }] },
    "collections/g/locale/en.properties": "title = Low Tide",
  });
  expect(program.name).toBe(name);
});

test("the command line plays in the configured language, unless it is given another", () => {
  const folder = folderWith({
    ...base({ a: script('text "Yes" key=k'), "locale/fr.properties": "k=Oui", "locale/de.properties": "k=Ja" }),
    "config/game_config.json": { language: "fr-fr" },
  });
  const said = (...args) => cli(folder, ["play", ".", "--json", ...args]).json.transcript;
  expect([said(), said("--lang", "de")]).toEqual([["Oui"], ["Ja"]]);
});

test("the command line drops an item and resets the cards, though neither is listed", () => {
  const folder = folderWith(base({ ...people, "i.json": entities("item", { Id: "peg" }), a: script("give peg 2") }));
  const { json } = cli(folder, ["play", ".", "--party", "ann", "--json", "--choices", "drop:peg,reset_cards"]);
  expect([json.ok, json.choices, json.state.vars]).toEqual([true, [], { "item.peg": 1 }]);
});

test("comments in JSON hide neither text that looks like one nor a repeated key", () => {
  const file = (more) =>
    `// "a": {\r\n{"Kind": "item", // it's "odd\r"Items": [{"Id": "a\\\\", "Name": "x // y\\" // z"${more}}]} // end`;
  const { set, codes } = load(base({ a: script(""), "i.json": file("") }));
  expect([codes, set.entity("item", "a\\").at.value.Name]).toEqual([[], 'x // y" // z']);
  expect(load(base({ "i.json": file(', "Name": ""') })).codes).toEqual(["duplicate-key"]);
});

test("an effect that no mod has is a warning", () => {
  const { diagnostics } = load(base({ a: script("effect rain\neffect hail"), "effects/rain.tscn": "" }));
  expect(diagnostics).toMatchObject([{ severity: "warning", message: 'no mod has the Godot scene "effects/hail".' }]);
});

test.each([
  ["manifest.json", '{/**/ "entry": {"scene": {}}}'],
  ["manifest.json", '{/**/ "entry": {"ruleset": {}}}'],
  ["b.scenario", script('apply {/**/ "kind": "flag", "key": {}}')],
])("an object in place of a name in %s is an error", (file, text) => {
  expect(load(base({ a: script(""), [file]: text })).lines[0]).toMatch(/^mods\/base\/.* error /);
});
