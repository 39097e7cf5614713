import { describe, expect, it } from "vitest";
import { ATTACK, fight, HERO, playing, WOLF } from "./game.ts";

const hooked = (code, more = {}) => playing({ code, scripts: { go: fight("wolf") }, ...more });
const KILLER = [
  { ...HERO, Attack: 99 },
  { ...WOLF, RecruitmentChance: 100, Loot: [{ ItemId: "fang" }] },
];

describe("a mod's code", () => {
  it("executes an action, the core's own executor first", () => {
    const code = (mod) => {
      mod.hook("executor", "physics/attack", (_, { user }) => ({
        target_damage: user.attack_value - 1,
        source_defence: 2,
      }));
      mod.hook("executor", "ff_battle:physics/attack", () => ({ target_damage: 1 }));
    };
    expect(hooked(code).take("go", ATTACK).view("battle").enemies[0]).toMatchObject({ health: 6, shield: 2 });
    expect(
      hooked(code, { entry: { battle_core: "ff_battle" } })
        .take("go", ATTACK)
        .health("enemies"),
    ).toEqual([9]);
  });

  it("costs nothing when its executor fails", () => {
    const play = hooked((mod) => mod.hook("executor", "physics/attack", () => "oops")).take("go", ATTACK);
    expect(play.view("battle")).toMatchObject({ party: [{ points: 1 }], enemies: [{ health: 10 }] });
  });

  it("is told what is wrong with its answer, and changes nothing", () => {
    const refusal = (answer) => {
      const { game } = hooked((mod) => mod.hook("executor", "physics/attack", () => answer)).take("go");
      const before = game.hash();
      const { message } = game.choose(ATTACK);
      expect(game.hash()).toBe(before);
      return message;
    };
    expect(refusal({ target_damage: "4" })).toContain('"target_damage" takes a number');
    expect(refusal({ orders: [{ do: "heal", target: "party:0", amuont: 1 }] })).toContain('has no "amuont"');
    expect(refusal({ orders: [{ do: "heal", target: "wolf" }] })).toContain('names the fighter "wolf"');
  });

  it("hears every moment of a status", () => {
    const moments = [];
    const code = (mod) =>
      mod.hook("status", "my/rage", (_, { moment, damage, attack }) => {
        moments.push(moment);
        return {
          attributes: attack && { attack: attack + 1 },
          deal_damage: { damage: damage * 2 },
          take_damage: { damage: 1 },
        }[moment];
      });
    const defs = {
      character: [
        { ...HERO, Actions: ["physics/attack", "roar"] },
        { ...WOLF, Health: 13 },
      ],
      action: [{ Id: "roar", Type: "ToSelf", Values: ["Status=rage"] }],
      status_effect: [{ Id: "rage", Duration: 2, Actions: "my/rage" }],
    };
    const play = hooked(code, { defs }).take("go", "hero:roar:0", ATTACK);
    expect([play.health("party"), play.health("enemies")]).toEqual([[18], [1]]);
    expect(moments.join(" ")).toBe(
      "apply turn_end take_damage turn_start attributes attributes deal_damage turn_end take_damage turn_start final",
    );
    play.take("hero:roar:0", ATTACK);
    expect(moments.at(-1)).toBe("remove");
  });

  it("chooses an enemy's move", () => {
    const code = (mod) =>
      mod.hook("behaviour", "coward", (_, { user }) => ({ action: "physics/defence", target: user.ref }));
    const play = hooked(code, { defs: { character: [HERO, { ...WOLF, Behaviour: "coward" }] } }).take("go", "end_turn");
    expect(play.view("battle")).toMatchObject({ party: [{ health: 20 }], enemies: [{ shield: 4 }] });
  });

  it("uses an item, or declines and leaves it", () => {
    const code = (mod) =>
      mod.hook("item_action", "my/wish", (game, { item }) => {
        if (game.variable("wished")) return false;
        game.set("wished", item.ItemType);
        return { orders: [{ do: "shield", target: "party:0", amount: 3 }] };
      });
    const defs = { item: [{ Id: "lamp", ItemType: "Used,Quest", ItemAction: "my/wish" }] };
    const play = hooked(code, { defs, entry: { items: { lamp: 2 } } }).take("use:lamp", "use:lamp");
    expect([play.count("lamp"), play.game.state.flags.wished, play.member("hero").shield]).toEqual([1, 3, 3]);
    expect(play.cues("item_failed")).toEqual([{ id: "lamp" }]);
  });

  it("changes the spoils, and one listener's failure spoils nothing", () => {
    const code = (mod) => {
      mod.hook("winground_before_exp", "broken", (game) => {
        game.give("fang", 50);
        throw new Error("no");
      });
      mod.hook("winground_before_exp", "double", (_, spoils) => {
        spoils.exp_gained.hero *= 2;
      });
      mod.hook("winground_after_loot", "more", (_, { generated_loot }) => ({
        generated_loot: [...generated_loot, ...generated_loot],
      }));
      mod.hook("winground_before_show", "tip", (_, { exp_gained }) => ({ exp_gained: { hero: exp_gained.hero + 1 } }));
    };
    const play = hooked(code, { defs: { character: KILLER, item: [{ Id: "fang" }] } }).take("go", ATTACK);
    expect([play.member("hero").exp, play.count("fang")]).toEqual([11, 2]);
    expect(play.cues("log")).toMatchObject([{ level: "error", category: "BATTLE" }]);
  });

  it("is a whole battle core, whose data is undone with the rest", () => {
    const code = (mod) =>
      mod.hook("battle_core", "duel", (_, { step, data }) => {
        if (step === "start")
          return { data: { blows: 0 }, orders: [{ do: "auto_turn", target: "enemies:0" }], again: true };
        if (step === "continue") return { moves: [{ id: "lunge", text: "Lunge" }] };
        data.blows++;
        return { data, orders: [{ do: "damage", target: "enemies:0", amount: 4 * data.blows }] };
      });
    const play = playing({ code, scripts: { go: `action battle.set_core core=duel\n${fight("wolf")}` } }).take("go");
    expect([play.ids(), play.health("party")]).toEqual([["lunge"], [17]]);
    play.take("lunge").game.undo();
    expect(play.take("lunge").health("enemies")).toEqual([6]);
    expect(play.take("lunge").member("hero").exp).toBe(5);
  });

  it("is stopped when its core never lets the player move", () => {
    const play = hooked((mod) => mod.hook("battle_core", "card_battle", () => ({ again: true })));
    expect(play.game.choose("go").message).toContain("never gives the player a move");
  });

  it("bars recruits, and keeps its own figures on them", () => {
    const setup = { defs: { character: KILLER, item: [{ Id: "fang" }] }, depends: ["recruiting"] };
    const barred = hooked((mod) => mod.hook("recruit_condition", "cap", (_, { enemy }) => enemy.level > 1), setup);
    expect(barred.take("go", ATTACK).view("recruiting").recruits).toEqual([]);
    const code = (mod) =>
      mod.hook("recruit_behaviour", "loyalty", (_, { recruit, minutes }) => ({
        properties: { loyalty: (recruit.properties.loyalty ?? 50) + minutes, Health: 4 },
      }));
    const play = hooked(code, setup).take("go", ATTACK);
    play.command("time.advance", { minutes: 7 });
    expect(play.view("recruiting").recruits).toMatchObject([{ health: 4, properties: { loyalty: 57 } }]);
  });

  it("heals the party when a battle ends, or calls the battle off", () => {
    const healer = (mod) => mod.on("battle_ended", (game) => game.run("party.heal"));
    expect(hooked(healer).take("go", ATTACK, ATTACK).member("hero").health).toBe(20);
    const leaver = (mod) => mod.on("character_died", (game) => game.switchScene("field"));
    const play = playing({ code: leaver, scripts: { go: fight("wolf,wolf") } }).take("go", ATTACK, ATTACK);
    expect([play.scene(), play.view("battle"), play.ids()]).toEqual(["field", null, ["back"]]);
  });
});
