import { describe, expect, it } from "vitest";
import { Game } from "../../src/play/game.ts";
import { ATTACK, driver, fight, HERO, POTION, playing, WOLF } from "./game.ts";

const MAGE = { Id: "mage", Name: "Mage", Health: 8, Attack: 2, Point: 2, Actions: ["physics/attack", "physics/stun"] };
const QUESTED = "scene=field quest_id=Hunt new_tag=won";

function battle({ hero = {}, wolf = {}, enemies = "wolf", defs = {}, scripts = {}, ...rest } = {}) {
  const character = [{ ...HERO, ...hero }, { ...WOLF, ...wolf }, MAGE];
  return playing({ defs: { character, ...defs }, scripts: { go: fight(enemies, QUESTED), ...scripts }, ...rest }).take(
    "go",
  );
}

const tagged = ({ game }) => Object.entries(game.state.flags).some(([key, set]) => set && key.includes("won"));

describe("a battle", () => {
  it("offers each card at each target, and nothing of the story", () => {
    const play = battle({ enemies: "wolf,wolf" });
    expect(play.game.choices().map(({ id, text }) => [id, text])).toEqual([
      [ATTACK, "Hero: Attack → Wolf 1"],
      ["hero:physics/attack:1", "Hero: Attack → Wolf 2"],
      ["hero:physics/defence:0", "Hero: Defend"],
      ["end_turn", "End the turn"],
    ]);
    expect(play.heard("battle_started")).toEqual([{ core: "card_battle", party: ["hero"], enemies: ["wolf", "wolf"] }]);
    expect(play.said()).toEqual(["Hero 20/20 against Wolf 1 10/10, Wolf 2 10/10."]);
  });

  it("begins when the script ends, if that switches nowhere, and not before its last line", () => {
    const play = playing({ scripts: { go: 'action battle.init enemies=wolf\ntext "It leaps."\nend' } });
    play.game.choose("go");
    expect([play.game.passage.text, play.view("battle")]).toEqual(["It leaps.", null]);
    expect(play.take(ATTACK, ATTACK).scene()).toBe("camp");
  });

  it("gives the enemies their phase once the party has no points", () => {
    const play = battle({ hero: { Point: 2 }, wolf: { Health: 30 } }).take(ATTACK);
    expect([play.health("party"), play.health("enemies")]).toEqual([[20], [25]]);
    play.take(ATTACK);
    expect([play.health("party"), play.health("enemies"), play.view("battle").party[0].points]).toEqual([
      [17],
      [20],
      2,
    ]);
    expect(play.take("end_turn").health("party")).toEqual([14]);
  });

  it("rolls an enemy's action and then its target, among the living", () => {
    const wolf = { Attack: 8, Actions: ["physics/defence", "physics/attack"] };
    const play = battle({ wolf, entry: { party: ["hero", "mage"] }, rolls: [2, 2, 2, 1] }).take("end_turn");
    expect(play.health("party")).toEqual([20, 0]);
    expect(play.heard("character_died")).toEqual([{ character_id: "mage", character_name: "Mage", source: "battle" }]);
    expect(play.ids("mage")).toEqual([]);
    expect(play.take("end_turn").health("party")).toEqual([12, 0]);
    expect(play.take("end_turn").view("battle").enemies[0].shield).toBe(4);
    expect(play.sides).toEqual([2, 2, 2, 2]);
  });

  it("rounds damage, and uses a shield up", () => {
    const action = [{ Id: "slash", Type: 2, Values: ["Attack=1.5"] }];
    const play = battle({ hero: { Actions: ["slash", "physics/defence"] }, wolf: { Defence: 2 }, defs: { action } });
    expect(play.take("hero:slash:0").cues("battle_damage")[0]).toMatchObject({ amount: 6, absorbed: 2, health: 4 });
    expect(play.take("hero:physics/defence:0").view("battle").party[0]).toMatchObject({ health: 17, shield: 1 });
  });

  it("keeps the places of fallen enemies", () => {
    expect(
      battle({ enemies: "wolf,wolf", hero: { Attack: 99 } })
        .take(ATTACK)
        .ids("hero:physics/attack"),
    ).toEqual(["hero:physics/attack:1"]);
  });

  it("sets the tag and returns only on victory, keeping health and shield", () => {
    const play = battle().take(ATTACK, "hero:physics/defence:0");
    expect(tagged(play)).toBe(false);
    play.take(ATTACK);
    expect([tagged(play), play.scene(), play.view("battle")]).toEqual([true, "field", null]);
    expect(play.member("hero")).toMatchObject({ health: 17, shield: 1, exp: 5 });
    expect(play.heard("characters_defeated")).toEqual([{ source: "battle", character_ids: ["wolf"] }]);
    expect(play.heard("battle_ended")).toEqual([{ result: "victory", core: "card_battle", enemies: ["wolf"] }]);
  });

  it("shares each kill's experience among those who were standing", () => {
    const setup = { hero: { Attack: 99 }, wolf: { Level: 3, Attack: 8 }, entry: { party: ["hero", "mage"] } };
    const play = battle({ ...setup, enemies: "wolf,wolf", rolls: [2] });
    play.take(ATTACK, "end_turn", "hero:physics/attack:1");
    expect([play.member("hero").exp, play.member("mage").exp]).toEqual([7 + 15, 7]);
  });

  it("drops loot on a d100 up to its probability, in a rolled count", () => {
    const item = ["fang", "pelt", "bone"].map((Id) => ({ Id }));
    const Loot = [
      { ItemId: "fang", Probability: 40, MinCount: 2, MaxCount: 4 },
      { ItemId: "pelt", Probability: 40 },
      { ItemId: "bone" },
    ];
    const play = battle({ hero: { Attack: 99 }, wolf: { Loot }, defs: { item }, rolls: [40, 3, 41] }).take(ATTACK);
    expect([["fang", "pelt", "bone"].map(play.count), play.sides]).toEqual([
      [4, 0, 1],
      [100, 3, 100],
    ]);
    expect(play.cues("battle_report")[0]).toMatchObject({ exp: [{ gained: 5 }], loot: [{ count: 4 }, { id: "bone" }] });
  });

  it("ends the game on defeat", () => {
    const play = battle({ wolf: { Attack: 50 } }).take("end_turn");
    expect([play.game.status, play.game.ending.id, tagged(play)]).toEqual(["ended", "defeat", false]);
    expect(play.heard("battle_ended")[0].result).toBe("defeat");
  });

  it("is refused without a party, and refuses the party's other business", () => {
    const empty = playing({ entry: { party: [] }, scripts: { go: fight("wolf") } });
    expect(empty.game.choose("go").message).toContain("a battle needs a party");
    const play = battle({ defs: { item: [POTION] }, entry: { items: ["potion"] } });
    expect(play.command("item.drop", { id: "potion" })).toBe("That must wait.");
    expect(play.command("battle.move", { id: "hero:physics/atack:0" })).toContain(`Did you mean "${ATTACK}"?`);
  });

  it("is saved in the middle, and undone", () => {
    const play = battle({ wolf: { Health: 40, Actions: ["physics/attack", "physics/defence"] }, seed: 5 }).take(ATTACK);
    const [hash, view] = [play.game.hash(), play.view("battle")];
    const other = driver(new Game(play.game.program));
    expect(other.game.load(JSON.stringify(play.game.save()))).toEqual({ ok: true });
    expect(other.view("battle")).toEqual(view);
    expect(other.take(ATTACK, ATTACK).game.hash()).toBe(play.take(ATTACK, ATTACK).game.hash());
    play.game.undo();
    play.game.undo();
    expect([play.game.hash(), play.view("battle")]).toEqual([hash, view]);
  });
});

describe("stun", () => {
  it("costs 2 points and skips two turns", () => {
    const play = battle({ entry: { party: ["mage"] } });
    expect(play.take("mage:physics/stun:0").health("party")).toEqual([8]);
    expect(play.take("end_turn").health("party")).toEqual([8]);
    expect(play.take("end_turn").health("party")).toEqual([5]);
    expect(play.take("mage:physics/attack:0").ids()).toEqual(["mage:physics/attack:0", "end_turn"]);
  });

  it("binds the party too", () => {
    const play = battle({ wolf: { Actions: ["physics/attack", "physics/stun"] }, rolls: [2, 1, 1] }).take("end_turn");
    expect([play.cues("battle_skip").length, play.health("party")]).toEqual([2, [14]]);
  });

  it("hands back control even when it never ends", () => {
    expect(
      battle({ wolf: { Actions: ["physics/stun"] } })
        .take("end_turn")
        .ids(),
    ).toEqual(["end_turn"]);
  });
});

describe("status effects", () => {
  function afflicted(status, Type = "ToEnemy") {
    const status_effect = [{ Id: "hex", Type: "Debuff", Duration: 2, Actions: "basic/effect", ...status }];
    const action = [
      { Id: "cast", Type, Values: ["Status=hex"] },
      { Id: "lift", Type, Values: ["Cure=hex"] },
    ];
    const hero = { Actions: ["physics/attack", "cast", "lift"] };
    return battle({ hero, wolf: { Health: 30, Defence: 1 }, defs: { status_effect, action } }).take("hero:cast:0");
  }

  it("hurt past a shield at the start of each turn, until they run out", () => {
    const play = afflicted({ Damage: 4 });
    expect(play.view("battle").enemies[0]).toMatchObject({
      health: 26,
      shield: 1,
      statuses: [{ id: "hex", turns: 1 }],
    });
    expect(play.take("end_turn", "end_turn").view("battle").enemies[0]).toMatchObject({ health: 22, statuses: [] });
  });

  it("can win a battle in the enemies' phase", () => {
    const play = afflicted({ Damage: 30 });
    expect([play.scene(), play.member("hero").health]).toEqual(["field", 20]);
  });

  it("last for ever with no duration, do not stack, and can be cured", () => {
    const play = afflicted({ Duration: 0, Attack: -2 }).take("hero:cast:0", "end_turn");
    expect(play.health("party")).toEqual([17]);
    expect(play.take("hero:lift:0").health("party")).toEqual([14]);
  });

  it("heal, add points and scale damage both ways", () => {
    const play = afflicted({ Duration: 5, Heal: 1, Point: 1, DamageDealt: 200, DamageTaken: 200 }, "ToSelf");
    expect(play.view("battle").party[0]).toMatchObject({ health: 15, points: 2 });
    expect(play.take(ATTACK).health("enemies")).toEqual([21]);
  });
});

describe("ff_battle", () => {
  const BOMB = { Id: "bomb", ItemAction: "basic/effect", Damage: 4 };
  const entry = { battle_core: "ff_battle", items: ["potion", "bomb"] };
  const defs = { item: [POTION, BOMB], action: [{ Id: "keen", Type: "Passive", Values: ["IgnoreArmor=true"] }] };

  it("is chosen by battle.set_core", () => {
    const play = playing({ scripts: { go: `action battle.set_core core=ff_battle\n${fight("wolf")}` } }).take("go");
    expect(play.ids()).toContain("hero:escape:0");
  });

  it("uses an item for a point, where it would do something", () => {
    const play = battle({ entry, defs });
    expect(play.ids().filter((id) => id.includes("."))).toEqual(["hero:throw.bomb:0"]);
    play.take("hero:throw.bomb:0", "hero:use.potion:0");
    expect([play.health("party"), play.health("enemies"), play.count("potion"), play.count("bomb")]).toEqual([
      [17],
      [6],
      0,
      0,
    ]);
  });

  it("alone honours IgnoreArmor", () => {
    const setup = { hero: { Actions: ["physics/attack", "keen"] }, wolf: { Defence: 9 }, defs };
    expect(
      battle({ ...setup, entry })
        .take(ATTACK)
        .view("battle").enemies[0],
    ).toMatchObject({ health: 5, shield: 9 });
    expect(battle(setup).take(ATTACK).view("battle").enemies[0]).toMatchObject({ health: 10, shield: 4 });
  });

  it("escapes on 70 or less, with no tag, loot or experience", () => {
    const wolf = { Health: 5, Loot: [{ ItemId: "bomb" }] };
    const play = battle({ entry, defs, wolf, enemies: "wolf,wolf", rolls: [71, 70] }).take(ATTACK, "hero:escape:0");
    expect(play.health("party")).toEqual([14]);
    play.take("hero:escape:0");
    expect([play.scene(), tagged(play), play.count("bomb")]).toEqual(["field", false, 1]);
    expect(play.member("hero")).toMatchObject({ health: 14, exp: 0 });
    expect([play.heard("battle_ended")[0].result, play.heard("characters_defeated")]).toEqual(["escape", []]);
  });
});
