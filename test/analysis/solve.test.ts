import { describe, expect, test } from "vitest";
import { finish } from "../../src/analysis/job.ts";
import { simulate } from "../../src/analysis/simulate.ts";
import { solve } from "../../src/analysis/solver/solve.ts";
import { openMods } from "../../src/cli/open-mods.ts";
import { builtinDefinition, importRuleset } from "../../src/index.ts";
import { add, book, hurt, programOf } from "../helpers.ts";
import { ending, expectChances, flag, LOST, roll, rolling, solved, solvedProgram, to, WIN_OR_LOSE } from "./helpers.ts";

describe("chances equal fractions worked out by hand", () => {
  test("a choice and a test", () => {
    const check = { rule: "test", args: { attr: "SKILL" }, outcomes: WIN_OR_LOSE };
    const solution = solved(book([{ id: "a", choices: [{ id: "try", check }, to("lost")] }, LOST]));
    expectChances(solution, "end", 15 / 36, 30 / 36);
    expectChances(solution, "lost", 21 / 36, 1);
  });

  test("a rolled sheet, on which a double six always fails", () => {
    const content = rolling({ rule: "test", args: { attr: "SKILL" } }, { sheet: null });
    expectChances(solved(content), "end", (21 + 26 + 30 + 33 + 35 + 35) / 216);
    expectChances(solved(content, { sheet: { SKILL: 7 } }), "end", 21 / 36);
  });

  test("best play knows its sheet before it chooses", () => {
    const attempt = (attr) => ({ id: attr, check: { rule: "test", args: { attr }, outcomes: WIN_OR_LOSE } });
    const solution = solved(book([{ id: "a", choices: [attempt("SKILL"), attempt("LUCK")] }, LOST], { sheet: null }));
    // The higher of two dice is 1 to 6 in 1, 3, 5, 7, 9 and 11 ways.
    expectChances(solution, "end", 5 / 6, (21 + 3 * 26 + 5 * 30 + 7 * 33 + 9 * 35 + 11 * 35) / 36 / 36);
  });

  test("six rolled abilities, of which one is read", () => {
    const solution = solved(
      rolling({ rule: "ability-check", args: { ability: "STR", dc: 11 } }, { ruleset: "srd-d20" }),
    );
    // The modifiers of 3d6 average 0, and none is large enough to meet a natural 1 or 20.
    expectChances(solution, "end", 1 / 2);
    expect(solution.states).toBeLessThan(20);
  });

  test.each([
    ["2d20kh1", 20, 39 / 400],
    ["4d6kl3", 18, 1 / 1296],
    ["5d6>=5", 2, 131 / 243],
    ["1d6!", 13, 1 / 36],
    ["30d6 - 30d6 + 1d2", 2, 1 / 2],
    ["1d4", "1d4 + 1", 6 / 16],
  ])("%s against %s, as a check and as an amount", (expression, target, chance) => {
    expectChances(solved(rolling({ expression, target })), "end", chance);
    if (typeof target !== "number" || expression.includes("-")) return;
    const routes = [{ conditions: [`n >= ${target}`], goto: "end" }];
    expectChances(
      solved(book([{ id: "a", onEnter: [add("n", expression)], routes, goto: "lost" }, LOST])),
      "end",
      chance,
    );
  });

  test("a loop of rolls that the player has no say in", () => {
    const again = { id: "b", check: roll("1d6", 5, { goto: "lost" }, { goto: "a" }) };
    const solution = solved(book([{ id: "a", check: roll("1d6", 6, { goto: "end" }, { goto: "b" }) }, again, LOST]));
    expectChances(solution, "end", 1 / 6 / (1 - (5 / 6) * (4 / 6)));
  });

  test("a loop that is left once in ten million times", () => {
    const wait = { id: "wait", check: roll("9d6", 54, { goto: "end" }, { goto: "b" }) };
    const solution = solved(book([{ id: "a", choices: [to("lost"), wait] }, { id: "b", choices: [to("a")] }, LOST]));
    expect(solution.endings.end.best).toBe(1);
    expect(solution.endings.end.random / (6 ** -9 / (1 + 6 ** -9))).toBeCloseTo(1, 10);
  });

  test("the gambler's ruin, over 400 steps", () => {
    const bet = { id: "bet", check: roll("1d2", 2, { effects: [add("n")] }, { effects: [add("n", -1)] }) };
    const routes = [
      { conditions: ["n >= 400"], goto: "end" },
      { conditions: ["n <= 0"], goto: "lost" },
    ];
    expectChances(
      solved(book([{ id: "a", routes, choices: [bet] }, LOST], { init: { vars: { n: 100 } } })),
      "end",
      1 / 4,
    );
  });

  test("a walk in four dimensions, too tangled to eliminate", { timeout: 30_000 }, () => {
    const axes = ["w", "x", "y", "z"];
    const choices = axes.map((key) => ({
      id: key,
      check: roll("1d2", 2, { effects: [add(key)] }, { effects: [add(key, -1)] }),
    }));
    const routes = axes.flatMap((key) => [
      { conditions: [`${key} >= 5`], goto: "end" },
      { conditions: [`${key} <= -5`], goto: "lost" },
    ]);
    // By symmetry. A fair walk stays fair, but best play may give up on an axis near its losing end.
    const { complete, endings } = solved(book([{ id: "a", routes, choices }, LOST]));
    expect([complete, endings.end.random]).toEqual([true, 0.5]);
    expect(endings.end.best).toBeGreaterThan(0.9);
    expect(endings.end.best).toBeCloseTo(endings.lost.best, 10);
  });

  test("a fight to the first wound, in which luck cannot help", () => {
    const encounter = { enemies: [{ name: "Rat", skill: 8, stamina: 2 }], outcomes: { win: { goto: "end" } } };
    const solution = solved(book([{ id: "a", encounter }], { sheet: { SKILL: 9, STAMINA: 1, LUCK: 5 } }));
    // Of the 1,296 ways that four dice fall, a lead of 1 wins 721 and loses 435.
    expectChances(solution, "end", 721 / 1156);
    expectChances(solution, "defeat", 435 / 1156);
  });

  test.each([
    ["ff-2d6", { skill: 7, stamina: 5 }, { SKILL: 7, STAMINA: 5, LUCK: 7 }],
    ["srd-d20", { hp: "2d4", damage: "1d6+1" }, { STR: 12 }],
    ["pbta", { health: 5, harm: 2 }, {}],
  ])("a fight under %s is won as often as the simulator wins it", (ruleset, figures, sheet) => {
    const outcomes = { win: { goto: "end" }, lose: { goto: "lost" }, escape: { goto: "fled" } };
    const enemies = ["Rat", "Bat"].map((name) => ({ name, ...figures }));
    const content = book([{ id: "a", encounter: { enemies, outcomes } }, LOST, ending("fled")], { ruleset, sheet });
    const { endings } = finish(simulate(programOf(content), { runs: 4000 }));
    for (const [id, { random }] of Object.entries(solved(content).endings)) {
      expect(Math.abs(endings[id] / 4000 - random), id).toBeLessThan(4 * Math.sqrt((random * (1 - random)) / 4000));
    }
  });

  test.each([
    ["ff-2d6", { skill: 8, stamina: 3 }, { SKILL: 8, STAMINA: 3, LUCK: 2, provisions: 0 }],
    ["srd-d20", { hp: "1d4", damage: "1d3" }, { STR: 12, HP: 5 }],
  ])("a fight under %s has the same outcomes, whether they are recalled or worked out", (ruleset, figures, sheet) => {
    const gather = (key) => ({ id: key, once: true, effects: [add(key, "1d2")] });
    const win = { effects: [add("x"), { kind: "var", key: "y", op: "set", value: 1 }], goto: "c" };
    const enemies = ["Rat", "Bat"].map((name) => ({ name, ...figures }));
    const passages = [
      { id: "a", choices: [...["x", "y", "z"].map(gather), to("b")] },
      { id: "b", encounter: { enemies, outcomes: { win, escape: { goto: "c" } } } },
      { id: "c", routes: [{ conditions: ["x + y + z == 4"], goto: "end" }], goto: "lost" },
    ];
    const content = book([...passages, LOST], { ruleset, sheet });
    const recalled = solved(content);
    // With a system, however idle, every move is worked out.
    const { endings } = solved(content, { systems: [{ id: "idle", pure: true }] });
    for (const [id, { random, best }] of Object.entries(endings)) expectChances(recalled, id, random, best);
  });

  test("dice among a check's modifiers come between those of its two sides", () => {
    const { encounter, ...rest } = builtinDefinition("srd-d20");
    const reply = { ...encounter.reply, expression: "1d20 + foe:damage", target: "1d2 + foe:damage + 18" };
    const { ruleset } = importRuleset({ ...rest, encounter: { ...encounter, reply } });
    const fight = { enemies: [{ name: "Rat", hp: 9, damage: "1d3" }], outcomes: { win: { goto: "end" } } };
    const solution = solved(book([{ id: "a", encounter: fight }], { sheet: { STR: 3, HP: 2 } }), { ruleset });
    // Five abilities of three dice each, and then one round.
    expect(solution.endings.defeat.walkthrough.rolls).toHaveLength(15 + 6);
  });

  test("best play eats, and random play does not", () => {
    const sheet = { SKILL: 9, STAMINA: 8, LUCK: 9, provisions: 1 };
    const passages = [
      { id: "a", onEnter: [hurt(5)], choices: [to("b", { effects: [hurt(6)] })] },
      { id: "b", goto: "end" },
    ];
    const solution = solved(book(passages, { sheet }));
    expectChances(solution, "end", 0, 1);
    expect(solution.endings.end.walkthrough.choices).toEqual(["eat", "b"]);
  });

  test("a campaign that tries a module again, with what it has carried", () => {
    const module = (id, scenario) => ({ id, kind: "module", scenario });
    const trial = book([
      { id: "a", onEnter: [add("world.tries")], check: roll("1d2", 2, { goto: "end" }, { goto: "lost" }) },
      LOST,
    ]);
    const judge = book([
      { id: "a", routes: [{ conditions: ["variable:world.tries <= 2"], goto: "quick" }], goto: "end" },
      ending("quick"),
    ]);
    const modules = [{ module: module("trial", trial), next: { onFail: "trial" } }, { module: module("judge", judge) }];
    const solution = solved({ id: "c", type: "campaign", modules });
    expectChances(solution, "quick", 3 / 4);
    expect(Object.keys(solution.endings)).toEqual(["quick", "end"]);
  });
});

describe("the state stays small", () => {
  test("a counter that only rises is capped", () => {
    const solution = solved(
      book([{ id: "a", choices: [{ id: "dig", effects: [add("gold")] }, to("end", { conditions: ["gold >= 3"] })] }]),
    );
    expectChances(solution, "end", 1);
    expect(solution.states).toBeLessThan(40);
  });

  test("what can no longer be read is forgotten", () => {
    const passages = Array.from({ length: 40 }, (_, at) => {
      const next = at < 39 ? `p${at + 1}` : "end";
      const choices = [
        to(next, { id: "set", effects: [flag(`f${at + 1}`), add("score", at)] }),
        to(next),
        to(next, { id: "use", conditions: [`f${at}`] }),
      ];
      return { id: `p${at}`, text: "${score}", choices };
    });
    expect(solved(book(passages, { ruleset: "pbta" })).states).toBeLessThan(100);
  });
});

describe("limits", () => {
  test("a loop of rolls that may outlast what play allows is not called safe", () => {
    const content = book([{ id: "a", check: roll("4d6", 24, { goto: "end" }, { goto: "a" }) }]);
    const { limits, endings } = solved(content);
    const truth = 1 - (1295 / 1296) ** 10_000;
    expect([limits, endings.end.random < truth, endings.end.randomAtMost]).toEqual([["steps"], true, 1]);
  });

  const endless = book([
    {
      id: "a",
      choices: [
        { id: "up", effects: [add("n")] },
        { id: "down", effects: [add("n", -1)] },
        to("end", { conditions: ["n == 1"] }),
      ],
    },
  ]);

  test("a counter without bounds gives bounds", () => {
    const { complete, limits, endings, softLocks } = solved(endless, { maxStates: 500 });
    expect([complete, limits, softLocks]).toEqual([false, ["states"], []]);
    expect(endings.end).toMatchObject({ randomAtMost: 1, best: 1 });
    expect(endings.end.random).toBeLessThan(1);
  });

  test("a job that is stopped still answers", () => {
    const solution = finish(solve(programOf(endless)), (job) => job.progress.total > 2000 && job.stop());
    expect(solution).toMatchObject({ complete: false, limits: ["stopped"] });
  });

  test("dice that are too many to work through are not guessed at", () => {
    const { limits, endings } = solved(rolling({ expression: "100d1000", target: 50_000 }));
    expect([limits, endings.end.random, endings.end.randomAtMost]).toEqual([["dice"], 0, 1]);
  });

  test("of a step with too many outcomes, a few are followed to the end", () => {
    const effects = ["a", "b", "c"].map((key) => add(key, "1d1000"));
    const { limits, endings } = solved(
      book([{ id: "a", onEnter: effects, choices: [to("end", { conditions: ["a + b + c > 0"] })] }]),
    );
    expect([limits, endings.end.randomAtMost, endings.end.walkthrough.choices]).toEqual([["dice"], 1, ["end"]]);
    expect(endings.end.random).toBeLessThan(1e-6);
  });

  test("an ending may be called __proto__", () => {
    expect(Object.keys(solved(book([{ id: "a", goto: "__proto__" }, ending("__proto__")])).endings)).toEqual([
      "__proto__",
      "end",
    ]);
  });
});

describe("systems", () => {
  const system = (more) => ({ id: "vault", pure: true, initial: { turns: 0 }, ...more });

  test("their choices, dice and slices are explored", () => {
    const turn = (_, context) => {
      if (context.chance(25, 100)) return context.goto("end");
      context.set(context.data, "turns", context.data.turns + 1);
      if (context.data.turns + context.roll(2) > 2) context.end({ id: "caught", kind: "defeat" });
    };
    const vault = system({
      commands: { turn: { run: turn } },
      choices: () => [{ id: "turn", text: "Turn", command: "turn" }],
    });
    const solution = solved(book([{ id: "a", choices: [to("end", { conditions: ["false"] })] }]), { systems: [vault] });
    expectChances(solution, "end", 1 / 4 + (3 / 8) * (1 / 4));
    expectChances(solution, "caught", 3 / 8 + (3 / 8) * (3 / 4));
  });

  test.each([
    ["reads", ({ vars }) => vars.n === 3],
    ["lists", ({ vars }) => Object.values(vars).includes(3)],
  ])("a variable that only a system %s is kept, and is not capped", (_, holds) => {
    const vault = system({ conditions: { three: { run: (_, { state }) => holds(state) } } });
    const passages = [
      { id: "a", onEnter: [add("n", "1d4")], choices: [to("b", { conditions: ["n >= 1"] })] },
      { id: "b", choices: [to("c")] },
      { id: "c", routes: [{ conditions: [{ kind: "three" }], goto: "end" }], goto: "lost" },
    ];
    expectChances(solved(book([...passages, LOST]), { systems: [vault] }), "end", 1 / 4);
  });

  test("one that is not pure is never run, and leaves bounds", () => {
    const vault = system({ pure: false, effects: { alarm: { run: () => expect.unreachable() } } });
    const passages = [{ id: "a", choices: [to("end"), to("lost", { effects: [{ kind: "alarm" }] })] }, LOST];
    const { limits, endings } = solved(book(passages), { systems: [vault] });
    expect(limits).toEqual(["system"]);
    expect(endings.lost).toMatchObject({ random: 0, randomAtMost: 0.5, bestAtMost: 1, walkthrough: null });
  });
});

test("a game of mods, with its battle, is won as often as the simulator wins it", { timeout: 30_000 }, () => {
  const { program } = openMods("data/mods/tutorial", {});
  const { complete, endings } = solvedProgram(program);
  const [low, high] = finish(simulate(program, { runs: 500 })).intervals.crossed;
  expect([complete, low < endings.crossed.random, endings.crossed.random < high]).toEqual([true, true, true]);
});

test("a search that cannot finish still finds an ending that lies deep", () => {
  const wander = ["x", "y", "z"].flatMap((key) =>
    [1, -1].map((by) => ({ id: `${key}${by}`, effects: [add(key, by)] })),
  );
  const corridor = Array.from({ length: 60 }, (_, at) => ({
    id: `p${at}`,
    choices: [...wander, to(at < 59 ? `p${at + 1}` : "end", { conditions: ["x + y + z < 999"] })],
  }));
  const { complete, endings } = solved(book(corridor), { maxStates: 50_000 });
  expect([complete, endings.end.best]).toEqual([false, 1]);
});
