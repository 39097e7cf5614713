import { describe, expect, it } from "vitest";
import { timeOf } from "../../src/rpg/clock/time.ts";
import { ATTACK, fight, HERO, POTION, playing, WOLF } from "./game.ts";

/** A script that sets the variable `yes` to whether a condition holds. */
const asking = (name, condition) => `set yes false\nwhen "!(${condition})" -> :${name}_no\nset yes true\n:${name}_no`;
const holds = (play, name) => play.take(name).game.state.flags.yes;

describe("items", () => {
  const item = [POTION, { Id: "key", ItemType: "Quest, CantDrop" }, { Id: "__proto__", ItemType: 0x18, Weight: 2 }];
  const scripts = {
    add: "action item.add id=potion count=2",
    remove: "action item.remove id=potion count=3",
    hurt: "action party.hurt amount=8",
    ask: asking("ask", "item('potion') && item.count('potion') == 2"),
  };
  const start = (entry) => playing({ defs: { item }, scripts, entry });

  it("are added, and removed only when there are enough", () => {
    const play = start().take("add");
    expect(play.heard("inventory_changed")).toEqual([{ item_id: "potion", delta: 2, new_count: 2 }]);
    expect([play.take("remove").count("potion"), play.heard("inventory_changed")]).toEqual([2, []]);
    expect(holds(play, "ask")).toBe(true);
    expect(play.take("add", "remove").count("potion")).toBe(1);
    expect(holds(play, "ask")).toBe(false);
  });

  it("are offered only where they would help, and used up", () => {
    const play = start({ items: { potion: 1 } });
    expect(play.ids("use:")).toEqual([]);
    expect(play.command("item.use", { id: "potion" })).toBe("Potion would do nothing now.");
    play.take("hurt", "use:potion:hero");
    expect([play.member("hero").health, play.count("potion"), play.ids("use:")]).toEqual([18, 0, []]);
    expect(play.heard("item_used")).toEqual([{ item_id: "potion", character_id: "hero" }]);
    expect(play.command("item.use", { id: "potion" })).toBe("You lack Potion.");
  });

  it("can be dropped, unless they cannot", () => {
    const play = start({ items: ["key", { Id: "__proto__", Count: 3 }] });
    expect(play.command("item.drop", { id: "key" })).toBe("key cannot be dropped.");
    expect(play.command("item.drop", { id: "__proto__", count: 2 })).toBe(true);
    expect(play.view("inventory").items).toMatchObject([
      { id: "key", count: 1, canDrop: false },
      { id: "__proto__", count: 1, types: ["Food", "Resource"], properties: { Weight: 2 } },
    ]);
  });

  it("wait while a line is being spoken", () => {
    const play = playing({
      defs: { item },
      entry: { items: ["potion"] },
      scripts: { talk: `${scripts.hurt}\ntext "Ow."` },
    });
    play.game.choose("talk");
    expect([play.ids(), play.command("item.use", { id: "potion" })]).toEqual([["continue"], "That must wait."]);
  });
});

describe("crafting", () => {
  const item = [{ Id: "meat" }, { Id: "stew" }, { Id: "r", ItemType: "Recipe" }];
  const Input = [
    { Id: "meat", Count: 1 },
    { Id: "meat", Count: 2 },
  ];
  const recipe = { Id: "r", Name: "Stew", Time: 15, Input, Output: [{ Id: "stew", Count: 2 }] };
  const scripts = {
    leave: "switch_scene field\nend",
    learn: "action recipe.learn id=r",
    ask: asking("ask", "recipe.known('r')"),
  };
  const start = (entry, more) => playing({ defs: { item, recipe: [{ ...recipe, ...more }] }, scripts, entry });

  it("needs the recipe, swaps all at once and takes time", () => {
    const play = start({ items: { meat: 5, r: 1 } });
    expect(play.command("recipe.craft", { id: "r" })).toBe("You have not learned that recipe.");
    play.take("use:r", "craft:r");
    expect([["meat", "stew", "r"].map(play.count), play.view("clock").text]).toEqual([[2, 2, 0], "08:15"]);
    expect(play.heard("item_crafted")).toEqual([{ recipe_id: "r" }]);
    expect(play.view("crafting").recipes).toMatchObject([
      { available: false, reason: "Needs meat.", inputs: [{ count: 3, held: 2 }] },
    ]);
    expect([play.command("recipe.craft", { id: "r" }), play.count("meat")]).toEqual(["Needs meat.", 2]);
  });

  it("is taught by a script, and may be bound to a scene", () => {
    const play = start({ items: { meat: 3 } }, { Scene: "field" });
    expect([holds(play, "ask"), holds(play.take("learn"), "ask"), play.ids("craft:")]).toEqual([false, true, []]);
    expect(play.take("leave").ids("craft:")).toEqual(["craft:r"]);
  });
});

describe("the party", () => {
  const defs = {
    action: [
      { Id: "smite", Values: ["Attack=2"] },
      { Id: "rest", Type: "Active", Values: ["Heal=3", "ActiveCooldown=600"] },
    ],
    skill: [
      { Id: "holy", GrantsAction: "smite", Rare: 3, Effects: [{ Key: "fx/attack", Value: 1 }] },
      {
        Id: "calm",
        GrantsAction: "rest",
        Effects: [
          { Key: "fx/attack", Value: 2 },
          { Key: "fx/health", Value: 50, Percent: true },
        ],
      },
    ],
  };
  const scripts = {
    join: "action character.add_to_party type=wolf\naction character.send_notification type=wolf",
    add: "action party.add id=wolf",
    part: "action party.remove id=wolf",
    holy: "action character.add_skill skill_id=holy",
    calm: "action character.add_skill skill_id=calm",
    hurt: "action party.hurt amount=10",
    heal: "action party.heal id=hero",
    ask: asking("ask", "party.has('wolf') && party.size == 2 && party.health('wolf') == 10 && party.exp('wolf') == 5"),
    skilled: asking("skilled", "skill.has('holy')"),
  };
  const start = (more) => playing({ defs, scripts, ...more });
  const pool = (play) => play.view("party").pool.map(({ id }) => id);

  it("takes a member once, and lets them go", () => {
    const play = start().take("join");
    expect(play.cues("notify")).toEqual([{ text: "Wolf joins the party." }]);
    expect([holds(play.take("add"), "ask"), holds(play.take("part"), "ask")]).toEqual([true, false]);
  });

  it("is what the host asks for, in place of the collection's", () => {
    expect(
      start({ party: ["wolf"] })
        .view("party")
        .members.map(({ id }) => id),
    ).toEqual(["wolf"]);
  });

  it("gets a skill's card once, in the pool, and back there on a reset", () => {
    const play = start();
    expect([holds(play, "skilled"), holds(play.take("holy", "holy"), "skilled"), pool(play)]).toEqual([
      false,
      true,
      ["smite"],
    ]);
    expect(play.view("skills").owned).toMatchObject([{ rarity: "Epic", type: "Active", card: { id: "smite" } }]);
    play.take("equip:hero:smite");
    expect([play.member("hero").slots[2].id, pool(play)]).toEqual(["smite", []]);
    expect(play.command("party.equip", { id: "hero", card: "rest" })).toContain("not in the pool");
    expect([play.command("party.reset_cards"), pool(play)]).toEqual([true, ["smite"]]);
  });

  it("swaps a card into a full hand", () => {
    const play = start().take("holy", "calm", "equip:hero:smite");
    expect(play.command("party.equip", { id: "hero", card: "rest" })).toBe("Hero has no empty slot.");
    play.take("unequip:hero:physics/attack", "equip:hero:rest");
    play.command("party.equip", { id: "hero", card: "physics/attack", slot: 2 });
    expect(play.member("hero").slots.map(({ id }) => id)).toEqual(["rest", "physics/defence", "physics/attack"]);
  });

  it("loses the cards that a departing member brought", () => {
    const character = [HERO, { ...WOLF, Actions: ["smite"] }];
    const play = start({ defs: { ...defs, character } }).take("add");
    play.command("party.unequip", { id: "wolf", card: "smite" });
    expect([play.take("equip:hero:smite", "part").member("hero").slots[2], pool(play)]).toEqual([null, []]);
  });

  it("sums the bonuses of skills, and applies them", () => {
    const play = start({ entry: { skills: ["holy", "calm"] } });
    expect(play.view("skills").effects.map(({ text }) => text)).toEqual(["+3", "+50%"]);
    expect(play.member("hero")).toMatchObject({ attack: 8, health: 30, maxHealth: 30 });
  });

  it("uses an ability again only when the clock allows", () => {
    const play = start().take("calm", "hurt", "equip:hero:rest", "ability:hero:rest");
    expect(play.member("hero").health).toBe(23);
    play.command("time.advance", { minutes: 9 });
    expect(play.command("party.ability", { id: "hero", card: "rest" })).toBe("Ready in 1 min.");
    play.command("time.advance", { minutes: 1 });
    expect(play.take("ability:hero:rest").member("hero").health).toBe(26);
  });

  it("can die outside battle", () => {
    const play = start().take("add", "hurt");
    expect(play.heard("character_died")).toEqual([{ character_id: "wolf", character_name: "Wolf", source: "world" }]);
    expect(play.command("party.bench", { id: "hero" })).toContain("Somebody must be left");
    expect(play.take("heal", "hurt").member("wolf").health).toBe(0);
    expect(play.take("hurt").game.ending.id).toBe("defeat");
  });
});

describe("recruiting", () => {
  const character = [
    { ...HERO, Attack: 99 },
    { ...WOLF, Health: 15, RecruitmentChance: 50 },
  ];
  const skill = [
    { Id: "slave_master", Effects: [{ Key: "characters/skills/effects/recruit", Value: 10, Percent: true }] },
  ];
  const scripts = { go: fight("wolf"), part: "action party.remove id=wolf", ask: asking("ask", "recruit.has('wolf')") };
  const entry = { skills: ["slave_master"], items: ["meat"] };
  const defs = { character, skill, item: [{ Id: "meat", ItemType: "Food" }] };
  const won = (more) => playing({ defs, scripts, entry, depends: ["recruiting"], ...more }).take("go", ATTACK);

  it("rolls against the chance and its bonuses, once for each kind", () => {
    const play = won({ rolls: [61, 60] });
    expect(holds(play, "ask")).toBe(false);
    expect(play.take("go", ATTACK).heard("recruit_joined")).toEqual([{ recruit_id: "wolf", recruit_name: "Wolf" }]);
    expect(play.take("go", ATTACK).view("recruiting").recruits).toMatchObject([
      { id: "wolf", health: 10, active: false },
    ]);
    expect(holds(play, "ask")).toBe(true);
  });

  it("needs the skill", () => {
    expect(won({ entry: {} }).view("recruiting").recruits).toEqual([]);
  });

  it("is absent from a game that does not ask for it", () => {
    const play = won({ depends: [] });
    expect(holds(play, "ask")).toBe(false);
    expect([play.view("recruiting"), play.game.stateData().systems.recruiting, play.scene()]).toEqual([
      undefined,
      undefined,
      "camp",
    ]);
  });

  it("hears of any defeat", () => {
    const code = (mod) =>
      mod.action("trap", (game) => game.publish("characters_defeated", { source: "trap", character_ids: ["wolf"] }));
    const play = playing({ defs, entry, code, depends: ["recruiting"], scripts: { trap: "action trap" }, rolls: [1] });
    expect(play.take("trap").ids("enlist:")).toEqual(["enlist:wolf"]);
  });

  it("moves a recruit in and out of the party", () => {
    const play = won({ rolls: [1] }).take("enlist:wolf", "go");
    expect(play.health("party")).toEqual([20, 10]);
    expect(play.take(ATTACK, "bench:wolf").member("wolf")).toMatchObject({ active: false, exp: 7 });
    expect([play.take("part").heard("recruit_left").length, holds(play, "ask")]).toEqual([1, false]);
  });

  it("lets a recruit go", () => {
    const play = won({ rolls: [1] }).take("dismiss:wolf");
    expect([play.heard("recruit_left").length, play.member("wolf")]).toEqual([1, undefined]);
  });

  it("starves a recruit after four days without food", () => {
    const play = won({ rolls: [1] });
    play.command("time.advance", { minutes: 5760 + 4 });
    expect(play.take("feed:wolf:meat").view("recruiting").recruits).toMatchObject([{ health: 6, fullFor: 5760 }]);
    play.command("time.advance", { minutes: 1e9 });
    expect([play.heard("recruit_left").length, play.member("wolf"), play.count("meat")]).toEqual([1, undefined, 0]);
  });
});

describe("the clock", () => {
  it("has four phases", () => {
    const phases = [0, 359, 360, 599, 600, 1079, 1080, 1319, 1320].map((tick) => timeOf(tick).phase[0]);
    expect(phases.join("")).toBe("NNMMDDEEN");
  });

  it("advances by units, and only ever forwards", () => {
    const scripts = {
      far: "action time.advance years=1 months=2 days=3 hours=4 minutes=15",
      dawn: "action time.set time=morning",
      ask: asking("ask", "time.is_morning && time.hours == 6 && time.phase == 'Morning'"),
    };
    const play = playing({ scripts, entry: { clock: "9:15" } }).take("far");
    expect(play.view("clock")).toMatchObject({ years: 1, months: 2, days: 3, text: "13:30", normalized: 13.5 });
    expect(play.heard("time_tick")).toMatchObject([{ time_tick: play.view("clock").tick, normalized_time: 13.5 }]);
    expect([holds(play, "ask"), holds(play.take("dawn"), "ask"), play.view("clock").days]).toEqual([false, true, 4]);
    expect(play.command("time.advance", { minutes: -1 })).toContain("at least 0");
  });
});

describe("the map", () => {
  const zones = [
    { ID: "home", scene: "camp" },
    { ID: "meadow", scene: "field", locked: true, time: 30 },
    { ID: "secret", scene: "field", hidden: true },
    { ID: "future", scene: "moon" },
    { ID: "sea", title: "The Sea", label_pos: [0.1, 0.2] },
  ];
  const scripts = {
    open: "action map.open_zone zone_id=meadow\naction map.open_zone zone_id=future",
    close: "action map.close_zone zone_id=meadow",
    show: "action map.show_zone zone_id=secret",
    hide: "action map.hide_zone zone_id=meadow",
    reset: "action map.reset_zone zone_id=meadow",
    ask: asking("ask", "map.is_open('meadow') && map.is_visible('meadow')"),
  };

  it("offers travel to zones that are open, visible, real and elsewhere", () => {
    const play = playing({ zones, scripts });
    expect([play.ids("travel:"), play.command("map.travel", { id: "meadow" })]).toEqual([[], "The way is closed."]);
    expect(play.view("map").zones).toMatchObject([{ here: true }, { open: false }, { open: false }, { isLabel: true }]);
    expect(play.take("open").heard("map_zone_changed")).toEqual([{ zone_id: "meadow", change: "opened" }]);
    expect(play.take("show").ids("travel:")).toEqual(["travel:meadow", "travel:secret"]);
    expect([holds(play, "ask"), holds(play.take("hide"), "ask"), play.ids("travel:")]).toEqual([
      true,
      false,
      ["travel:secret"],
    ]);
    expect(play.take("reset", "open", "close").ids("travel:")).toEqual(["travel:secret"]);
    play.take("open", "travel:meadow");
    expect([play.scene(), play.view("clock").text, play.ids("travel:")]).toEqual(["field", "08:30", ["travel:home"]]);
  });

  it("names the place in a save: by its locale key, its zone or its id, and a battle after its scene", () => {
    const placeOf = (setup, ...moves) =>
      playing({
        scripts: { go: fight("wolf"), out: "switch_scene old_barn\nend" },
        ...setup,
        files: { ...barn, ...setup.files },
      })
        .take(...moves)
        .game.save().preview.title;
    const barn = { "barn.scenario": 'scene: old_barn\n---\nselect "Hay"\noption "Stay" -> :a\n:a' };
    const zones = [{ ID: "home", scene: "camp", title: "The Camp" }];
    const files = { "locale/en.properties": "scene_camp_name = By the Fire" };
    expect([
      placeOf({ zones, files }),
      placeOf({ zones }),
      placeOf({ zones }, "go"),
      placeOf({ zones }, "out"),
    ]).toEqual(["By the Fire", "The Camp", "The Camp", "Old barn"]);
  });

  it("saves only what scripts changed, so that new defaults reach the rest", () => {
    const saved = playing({ zones, scripts }).take("close").game.save();
    const later = playing({ zones: zones.map((zone) => ({ ...zone, locked: false, hidden: false })), scripts });
    expect(later.game.load(saved)).toEqual({ ok: true });
    expect(later.ids("travel:")).toEqual(["travel:secret"]);
  });
});
