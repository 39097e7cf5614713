import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { encodeProgram } from "../../src/adventure/encode.ts";
import { Game } from "../../src/play/game.ts";
import { decodeProgram } from "../../src/play/mods.ts";
import { mutated } from "../mutate.ts";
import { ATTACK, driver, fight, HERO, loaded, POTION, playing, WOLF } from "./game.ts";

const wolf = (more) => ({ defs: { character: [HERO, { ...WOLF, ...more }], item: [POTION] } });
const patched = (keys, Id = "wolf") => ({ files: { "patches/character.json": { Items: [{ Id, ...keys }] } } });
const action = (...Values) => ({ defs: { action: [{ Id: "zap", Values }] } });
const script = (go) => ({ scripts: { go }, defs: { item: [POTION] } });

describe("a mistake is located", () => {
  it.each([
    [wolf({ Health: "ten" }), /character.json:\d+:17 error wrong-type: "Health" takes a (whole )?number/],
    [wolf({ Health: undefined, Helth: 3 }), /warning suspect-key: .*Did you mean "Health"/],
    [
      wolf({ Actions: ["physics/atack"] }),
      /character.json:\d+:9 warning unknown-name: .*Did you mean "physics\/attack"/,
    ],
    [wolf({ Loot: [{ ItemId: "potoin" }] }), /warning unknown-name: no item "potoin". Did you mean "potion"/],
    [wolf({ Loot: [{ ItemId: "potion", MinCount: 3, MaxCount: 2 }] }), /error bad-value: "MaxCount" is less/],
    [wolf({ Loot: [{ ItemId: "potion", Probability: 150 }] }), /error bad-value: "Probability" takes at most 100/],
    [wolf({ Loot: [{ ItemId: "potion", Probability: 0.25 }] }), /warning ignored-value: .*percent.*Did you mean 25/],
    [wolf({ RecruitmentChance: 0.5 }), /warning ignored-value: .*percent.*Did you mean 50/],
    [wolf({ Loot: [{ ItemId: "potion", Chance: 5 }] }), /warning suspect-key: .*Did you mean "Probability"/],
    [wolf({ Health: undefined, HP: 3 }), /warning suspect-key: .*Did you mean "Health"/],
    [patched({ Helth: 3 }), /patches.character.json:5:7 warning suspect-key: .*Did you mean "Health"/],
    [patched({ Action$add: ["physics/stun"] }), /patches.character.json:5:\d+ warning .*Did you mean "Actions"/],
    [patched({ $add: ["physics/stun"] }), /patches.character.json:5:7 warning suspect-key: .*"Actions\$add"/],
    [patched({ "Actions.0": "physics/stun" }), /patches.character.json:5:7 warning suspect-key: .*"Actions\$add"/],
    [{ defs: { items: [POTION] } }, /items.json:2:11 warning suspect-key: .*kind "items". Did you mean "item"/],
    [{ defs: { status: [{ Id: "a" }] } }, /warning suspect-key: .*Did you mean "status_effect"/],
    [{ defs: { item: [{ Id: "a", heal: 3 }] } }, /warning ignored-value: "heal" does nothing without "ItemAction"/],
    [{ defs: { status_effect: [{ Id: "a", Damage: 3 }] } }, /ignored-value: "Damage" does nothing without "Actions"/],
    [{ files: { "inn.scenario.txt": "" } }, /inn.scenario.txt:1:1 warning ignored-value: this file is not loaded/],
    [{ files: { "locales/fr.properties": "" } }, /fr.properties:1:1 warning ignored-value: .*the folder "locale"/],
    [{ files: { "scenes/inn.json": { name: "inn", background: "a" } } }, /Did you mean "defaultBackground"/],
    [{ files: { "manifest.json": { dependencies: ["a"] } } }, /warning suspect-key: .*Did you mean "depends"/],
    [script("add potion -1"), /warning ignored-command: this changes a variable, and not the item "potion"/],
    [wolf({ Image: "wolf" }), /warning missing-asset: .* "wolf" in characters/],
    [wolf({ Behaviour: "bass" }), /warning unknown-name: no behaviour "bass". Did you mean "base"/],
    [action("Attack=1,5", "Heal=1"), /action.json:7:9 warning ignored-value: "Attack" takes a number, such as 1.5/],
    [action("Heal=1", "Attack 2"), /action.json:8:9 warning ignored-value: .*"Key=Value"/],
    [action("Heal=1", "RequiredPoints=2"), /warning suspect-key: .*Did you mean "RequiredPoint"/],
    [action("Heal=1", "Status=poison"), /warning unknown-name: no status effect "poison"/],
    [action("AttackType=Fire"), /warning unknown-name: no executor runs "zap"/],
    [{ defs: { item: [{ Id: "a", ItemType: "Food,Resorce" }] } }, /warning ignored-value: .*Did you mean "Resource"/],
    [{ defs: { item: [{ Id: "a", ItemType: "Recipe" }] } }, /warning unknown-name: no recipe "a"/],
    [{ defs: { item: [{ Id: "a", ItemAction: "basic/effect" }] } }, /warning ignored-value: this needs "Heal"/],
    [{ defs: { recipe: [{ Id: "a" }] } }, /error missing-key: "Output" is missing/],
    [{ defs: { skill: [{ Id: "a", Rare: "Epik" }] } }, /error bad-value: .*Did you mean "Epic"/],
    [{ zones: [{ ID: "a", points: [[1, 2], [3]] }] }, /map.json:\d+:9 error wrong-type: expected a pair of numbers/],
    [{ zones: [{ ID: "a", scene: "feild" }] }, /warning unknown-name: no scene "feild". Did you mean "field"/],
    [{ entry: { party: ["hreo"] } }, /collection.json:\d+:7 error unknown-reference: .*Did you mean "hero"/],
    [{ party: ["hreo"] }, /^--party.* error unknown-reference: .*Did you mean "hero"/],
    [{ entry: { clock: "25:00" } }, /error bad-value: "25:00" is not a time of day/],
    [{ entry: { battle_core: "ff" } }, /warning unknown-name: no battle core "ff"/],
    [script(fight("wolf,wlof")), /camp.scenario:\d+:\d+ error unknown-reference: .*Did you mean "wolf"/],
    [script(fight("wolf", "scene=feild")), /error unknown-scene: .*Did you mean "field"/],
    [script(fight("wolf", "new_tag=won")), /warning ignored-command: without "quest_id"/],
    [script(fight("wolf", "quest_id=Hnut new_tag=won")), /warning unknown-name: no quest "Hnut". Did you mean "Hunt"/],
    [script("action battle.set_core core=Card_Battle"), /warning .*Did you mean "card_battle"/],
    [script("action item.add id=potion count=-1"), /error bad-value: "count" takes at least 0/],
    [script("action time.set time=noon"), /error bad-value: "noon" is neither/],
    [script("action time.advance"), /error missing-key: "minutes" is missing/],
    [script("action map.open_zone zone_id=moon"), /warning .*no zone "moon"/],
  ])("in case %#", (setup, expected) => {
    expect(loaded(setup).lines).toContainEqual(expect.stringMatching(expected));
  });
});

describe("definitions", () => {
  it("may have kinds and keys of a mod's own, and a slip in a patch for all is told once", () => {
    const own = { character: [HERO, { ...WOLF, Attacks: 2, HP: 1 }], faction: [{ Id: "a" }], guest: [{ Id: "a" }] };
    expect(loaded({ defs: own, ...patched({ Health: 3, "my.luck": 1, $comment: "" }) }).lines).toEqual([]);
    expect(loaded(patched({ Helth: 3 }, "*")).lines).toHaveLength(1);
  });

  it("that disable their mod are not drowned by the ids that the collection then lacks", () => {
    expect(loaded(wolf({ Health: "ten" })).lines.filter((line) => line.includes('"hero"'))).toEqual([]);
  });

  it("take keys in any case, enums as numbers, and at least 1 health and 1 point", () => {
    const character = [HERO, { id: "wolf", NAME: "Grey", health: 0, point: -2, actions: ["bite"], "My/Luck": 7 }];
    const action = [{ ID: "bite", type: 2, values: [" attack = 2 "] }];
    const play = playing({ defs: { character, action }, party: ["wolf"] });
    expect(play.member("wolf")).toMatchObject({
      name: "Grey",
      maxHealth: 1,
      maxPoints: 1,
      properties: { "My/Luck": 7 },
    });
    expect(play.member("wolf").slots[0]).toMatchObject({ type: "ToEnemy", cost: 1, values: { attack: "2" } });
  });

  it("may name a scene that only a scenario's header makes", () => {
    const files = { "barn.scenario": 'scene: barn\r\n---\r\ntext "Wide."' };
    const defs = { item: [POTION], recipe: [{ Id: "r", Scene: "barn", Output: [{ Id: "potion" }] }] };
    const play = playing({ files, defs, zones: [{ ID: "z", scene: "barn" }], entry: { items: ["potion"] } });
    expect([play.ids("travel:"), play.game.view().sheet.items[0].name]).toEqual([["travel:z"], "Potion"]);
  });

  it("aim a card without a Type at whoever it is meant for", () => {
    const status_effect = ["Buff", "Debuff"].map((Type) => ({ Id: Type, Type }));
    const action = ["Status=Buff", "Status=Debuff", "Damage=2"].map((line) => ({ Id: line, Values: [line] }));
    const character = [{ ...HERO, Actions: action.map(({ Id }) => Id) }];
    const { slots } = playing({ defs: { status_effect, action, character } }).member("hero");
    expect(slots.map(({ type }) => type)).toEqual(["ToSelf", "ToEnemy", "ToEnemy"]);
  });

  it("include the stock cards, which a mod may patch", () => {
    const files = { "patches/action.json": { Items: [{ Id: "physics/attack", Values$add: ["Attack=1.6"] }] } };
    expect(
      playing({ files, scripts: { go: fight("wolf") } })
        .take("go", ATTACK)
        .health("enemies"),
    ).toEqual([2]);
  });

  it("are worded in the player's language, which the state does not depend on", () => {
    const files = {
      "locale/fr.properties": "Wolf=Loup\nrpg/action/attack=Frapper\nrpg/battle/move_at={0} : {1} ({2})",
    };
    const [english, french] = ["", "fr"].map((language) => {
      const play = playing({ files, scripts: { go: fight("wolf") } }).take("go");
      play.game.setLanguage(language);
      return play.take(ATTACK).game;
    });
    expect([french.choices()[0].text, french.hash()]).toEqual(["Hero : Frapper (Loup)", english.hash()]);
  });

  it("survive being compiled and stored", () => {
    const { game } = playing({ scripts: { go: fight("wolf") }, seed: 1 }).take("go", ATTACK);
    const { head, parts } = encodeProgram(game.program);
    const revived = new Game(
      decodeProgram(head, (index) => parts[index]),
      { seed: 1 },
    );
    revived.start();
    expect(driver(revived).take("go", ATTACK).game.hash()).toBe(game.hash());
  });

  it("give a located diagnostic or a playable game, whatever is wrong with them", () => {
    const sound = {
      defs: {
        character: [
          { ...HERO, Point: 2, Actions: ["physics/attack", "hex"] },
          { ...WOLF, RecruitmentChance: 50, Loot: [{ ItemId: "potion", MinCount: 1, MaxCount: 2, Probability: 50 }] },
        ],
        action: [{ Id: "hex", Type: "ToEnemy", Values: ["Status=ill", "Turn=2"] }],
        status_effect: [{ Id: "ill", Type: "Debuff", Duration: 2, Actions: "basic/effect", Damage: 1, Attack: -1 }],
        item: [POTION, { Id: "brew", ItemType: "Recipe,Food" }],
        recipe: [{ Id: "brew", Time: 5, Input: [{ Id: "potion", Count: 1 }], Output: [{ Id: "potion", Count: 2 }] }],
        skill: [{ Id: "wit", GrantsAction: "physics/stun", Effects: [{ Key: "attack", Value: 1, Percent: false }] }],
      },
      zones: [{ ID: "out", scene: "field", time: 5, points: [[0, 1]], image_pos: [0, 0], locked: false }],
      entry: { skills: ["wit"], items: { potion: 2, brew: 1 }, clock: "07:00", battle_core: "ff_battle" },
    };
    const property = fc.property(mutated(JSON.stringify(sound)), (changed) => {
      const { defs, zones, entry } = (typeof changed === "string" ? JSON.parse(changed) : changed) ?? {};
      fc.pre(typeof defs === "object" && defs !== null && Object.values(defs).every(Array.isArray));
      const { program, diagnostics } = loaded({
        defs,
        zones,
        entry,
        scripts: { go: fight("wolf") },
        depends: ["recruiting"],
      });
      for (const { line } of diagnostics) expect(line).toBeGreaterThan(0);
      if (!program) return void expect(diagnostics).not.toEqual([]);
      const game = new Game(program);
      game.start();
      for (let step = 1; step < 25 && game.status === "playing"; step++) {
        const { choices } = game.view();
        expect(game.choose(choices[(step * 7) % choices.length].id).code).not.toBe("callback-failed");
      }
      expect(new Game(program).load(game.save())).toEqual({ ok: true });
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
  });
});

describe("a save", () => {
  const setup = { scripts: { join: "action party.add id=wolf\naction party.hurt amount=4", go: fight("wolf") } };
  const under = (saved, later) => {
    const play = playing(later);
    expect(play.game.load(saved)).toEqual({ ok: true });
    return play;
  };

  it("takes up a patch to a character", () => {
    const saved = playing(setup).take("join").game.save();
    const character = [{ ...HERO, Health: 50, Actions: ["physics/stun"] }, WOLF];
    expect(under(saved, { ...setup, defs: { character } }).member("hero")).toMatchObject({
      health: 46,
      slots: [{ id: "physics/stun" }, null, null],
    });
  });

  it("keeps a member whose mod is gone, until it is back", () => {
    const without = under(playing(setup).take("join").game.save(), { defs: { character: [HERO] } });
    expect(without.member("wolf")).toBeUndefined();
    expect(under(without.take("wait").game.save(), setup).member("wolf").health).toBe(6);
  });

  it("finishes a battle against an enemy that is no longer defined", () => {
    const scripts = { go: fight("hero") };
    const play = under(playing(setup).take("go").game.save(), { defs: { character: [HERO] }, scripts });
    expect(play.take(ATTACK, ATTACK).scene()).toBe("camp");
  });
});
