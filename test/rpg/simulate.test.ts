import { describe, expect, it } from "vitest";
import { simulateBattle } from "../../src/analysis/battles.ts";
import { finish } from "../../src/analysis/job.ts";
import { HERO, loaded, POTION, WOLF } from "./game.ts";

function odds(hero, wolf, options, entry) {
  const character = [
    { ...HERO, ...hero },
    { ...WOLF, ...wolf },
  ];
  const { program } = loaded({ defs: { character, item: [POTION] }, entry });
  return finish(simulateBattle(program, { enemies: ["wolf"], runs: 4000, ...options }));
}

describe("simulated battles", () => {
  it("find a chance that can be worked out", () => {
    // The first attack wins, and defending first loses.
    const { winRate, victories, defeats, choices } = odds({ Attack: 10 }, { Attack: 99 });
    expect(winRate).toBeCloseTo(0.5, 1);
    expect([victories + defeats, choices]).toEqual([4000, 4000]);
    expect(odds({ Attack: 10 }, { Attack: 99 }, { policy: "greedy" })).toMatchObject({
      winRate: 1,
      rounds: 1,
      healthLeft: 1,
    });
  });

  it("depend on the seed alone", () => {
    const [first, again, other] = [1, 1, 2].map((seed) => odds({}, { Attack: 8 }, { seed, runs: 500 }));
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it("give each battle the opening items, under a core that allows them", () => {
    const rate = (core) =>
      odds({ Health: 8 }, { Health: 15, Attack: 3 }, { core, policy: "greedy", runs: 5 }, { items: ["potion"] });
    expect([rate("card_battle").choices, rate("ff_battle").choices]).toEqual([15, 20]);
  });

  it("count a battle that nobody can win as unfinished", () => {
    expect(odds({ Attack: 0 }, { Attack: 0 }, { runs: 3, maxSteps: 20 })).toMatchObject({ unfinished: 3, winRate: 0 });
  });

  it("name what they were wrongly given", () => {
    expect(() => odds({}, {}, { enemies: ["wlof"] })).toThrow('Did you mean "wolf"?');
    expect(() => odds({}, {}, { core: "ff_batle" })).toThrow('Did you mean "ff_battle"?');
    expect(() => odds({}, {}, {}, { party: [] })).toThrow("a battle needs a party");
  });
});
