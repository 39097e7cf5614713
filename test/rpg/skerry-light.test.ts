import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { simulateBattle } from "../../src/analysis/battles.ts";
import { finish } from "../../src/analysis/job.ts";
import { nodeFiles } from "../../src/cli/node.ts";
import { partyLine } from "../../src/cli/play/party.ts";
import { Game } from "../../src/play/game.ts";
import { loadGame } from "../../src/play/mods.ts";
import { driver } from "./game.ts";

const load = (options) => loadGame({ files: nodeFiles, path: "data/mods/skerry-light", ...options });
const full = load();
const plain = load({ disabled: ["storm_season", "recruiting"] });

const TO_THE_COVE = [
  "travel:cottage",
  "plan",
  "equip:wren:flare",
  "click:chest",
  "use:recipe/brightoil",
  "travel:cove",
];
const TO_THE_TOWER = ["travel:cottage", "craft:recipe/brightoil", "travel:lantern", "fight"];

function begin({ program }, seed) {
  const game = new Game(program, { seed });
  game.start();
  return driver(game);
}

/** Each move is the first on offer: a plain attack on the first enemy standing. */
function brawl(play) {
  while (play.view("battle")) play.take(play.ids()[0]);
  return play;
}

describe("The Skerry Light", () => {
  it("has no mistake, and all of its art and sound", () => {
    expect([full.diagnostics, plain.diagnostics]).toEqual([[], []]);
    expect(full.set.mods.map(({ id }) => id)).toEqual(["skerry_light", "storm_season"]);
  });

  it("is played to its best ending", () => {
    const play = begin(full, 1).take("click:crate", ...TO_THE_COVE, "click:wreck", "click:pool");
    expect(partyLine(play.game.view())).toBe("");
    expect(partyLine(brawl(play).game.view())).toMatch(/^20:30 {2}Wren \d+\/26 {2}Bosun \d+\/18$/);
    play.take("enlist:crab", ...TO_THE_TOWER);
    expect([play.health("party").length, play.health("enemies")]).toEqual([3, [8, 56, 8]]);
    brawl(play.take("wren:throw.rocket:1")).take("click:lamp");
    expect([play.game.ending.id, play.view("clock").text, play.count("brightoil")]).toEqual(["home", "22:00", 0]);
    expect(play.view("quests")).toMatchObject([{ id: "Light", status: "End", stage: 4 }]);
  });

  it("is played without the second mod and recruits, and ends otherwise after midnight", () => {
    const play = brawl(begin(plain, 1).take(...TO_THE_COVE, "click:wreck", "click:pool"));
    expect(play.ids("enlist:")).toEqual([]);
    play.take(...TO_THE_TOWER.slice(0, -1), "leave", "travel:lantern", "leave", "travel:lantern", "fight");
    expect(play.health("enemies")).toEqual([8, 42, 8]);
    expect(brawl(play.take("wren:flare:1")).take("click:lamp").game.ending.id).toBe("late");
  });

  // The fixtures are never written again. An edit of the sample changes what they lead to, but they must still open.
  it("opens the saves of an earlier engine, in a dialogue and in a battle, and plays on as that one did", () => {
    const resumed = (name) => {
      const text = readFileSync(`test/fixtures/saves/mods-${name}.json`, "utf8");
      const game = new Game(full.program);
      expect(game.load(text)).toEqual({ ok: true });
      expect(game.save().shortTerm).toMatchObject(JSON.parse(text).shortTerm);
      return driver(game);
    };
    const talk = resumed("dialogue");
    expect(talk.game.view().passage).toMatchObject({
      second: "odile/stern",
      text: expect.stringContaining("Common oil"),
    });
    const fight = resumed("battle");
    expect([fight.health("party"), fight.health("enemies")]).toEqual([[26, 18], [14]]);
    talk.take(...TO_THE_COVE.slice(2), "click:wreck", "click:pool");
    for (const play of [fight, talk.take(talk.ids()[0], "end_turn")]) {
      const { members } = brawl(play).view("party");
      expect(members.map(({ id, health, exp }) => `${id} ${health} ${exp}`)).toEqual([
        "wren 22 8",
        "bosun 18 8",
        "crab 10 12",
      ]);
      expect(["oatcake", "kelp_oil", "sea_amber", "rocket"].map(play.count)).toEqual([3, 2, 1, 1]);
    }
  });

  it("saves, undoes and never refuses an open choice, however it is played", () => {
    const endings = new Set();
    for (let seed = 0; seed < 6; seed++) {
      const { game } = begin(full, seed);
      for (let step = 0, draw = seed + 1; game.status === "playing" && step < 2000; step++) {
        const choices = game.choices();
        draw = (draw * 48271) % 2147483647;
        const before = step % 10 === 0 && game.save();
        expect(game.choose(choices[draw % choices.length].id)).toEqual({ ok: true });
        if (!before) continue;
        const after = game.save();
        game.undo();
        expect(game.save().shortTerm).toEqual(before.shortTerm);
        expect(game.load(JSON.stringify(after))).toEqual({ ok: true });
      }
      endings.add(game.ending?.id ?? game.status);
    }
    expect([...endings].filter((id) => !["home", "late", "defeat"].includes(id))).toEqual([]);
  });

  it("has a last battle that is kind to a novice, and kinder to a fighter", () => {
    const { program } = load({ party: ["wren", "bosun"] });
    const rate = (policy) =>
      finish(simulateBattle(program, { enemies: ["moth", "fog_mother", "moth"], runs: 300, policy })).winRate;
    expect(rate("random")).toBeGreaterThan(0.7);
    expect(rate("greedy")).toBeGreaterThan(rate("random"));
  });
});
