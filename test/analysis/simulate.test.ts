import { expect, test } from "vitest";
import { complete, finish } from "../../src/analysis/job.ts";
import { diceOdds, ruleOdds } from "../../src/analysis/odds.ts";
import { addTally, emptyTally, Runner } from "../../src/analysis/runs.ts";
import { interval, simulate, summarise } from "../../src/analysis/simulate.ts";
import { builtinRuleset, Game } from "../../src/index.ts";
import { book, hurt, programOf, take } from "../helpers.ts";
import { ending, follow, roll, to } from "./helpers.ts";

const simulated = (content, options) => finish(simulate(programOf(content), options));
const PERILS = book(
  [
    {
      id: "a",
      choices: [
        to("end"),
        to("pit"),
        to("cell"),
        to("maze"),
        to("spin"),
        { id: "leap", check: roll("1d2", 2, { goto: "end" }, { goto: "dead" }) },
      ],
    },
    { id: "pit", onEnter: [hurt(30)], goto: "end" },
    { id: "cell", choices: [to("end", { conditions: ["false"] })] },
    { id: "maze", choices: [to("maze")] },
    { id: "spin", choices: [{ id: "return", return: true }, to("end", { call: "attic", conditions: ["false"] })] },
    { id: "attic", goto: "end" },
    ending("dead", "death"),
  ],
  { sheet: null },
);

test("every run is accounted for", () => {
  const result = simulated(PERILS, { runs: 1200, maxSteps: 20 });
  const { endings, stuck, unfinished, failures } = result;
  expect(endings.end + endings.dead + endings.defeat + stuck + unfinished).toBe(1200);
  expect(failures.map(({ kind, passage }) => `${kind} ${passage}`).sort()).toEqual([
    "refused spin",
    "stuck cell",
    "unfinished maze",
  ]);
  expect(stuck).toBe(result.traffic.cell + result.traffic.spin);
  expect(result.choices).toBe(1200 + 19 * unfinished + result.traffic.spin);
  expect(result.length).toMatchObject({ least: 1, median: 1, most: 20 });
  expect(result.coverage).toEqual({ passages: 8, visited: 7, unvisited: ["attic"] });
  expect(result.deadliest).toEqual([
    { passage: "pit", deaths: endings.defeat },
    { passage: "a", deaths: endings.dead },
  ]);
});

test("a failure replays by its rolls, and by its seed", () => {
  const program = programOf(PERILS);
  const failure = finish(simulate(program, { runs: 100, maxSteps: 20 })).failures.find(({ kind }) => kind === "stuck");
  const seeded = new Game(program, { seed: failure.seed });
  seeded.start();
  take(seeded, ...failure.choices);
  expect(seeded.status).toBe("stuck");
  expect(follow(program, failure).game.state.attributes).toEqual(seeded.state.attributes);
});

test("a refusal is listed once for each choice, however its message varies", () => {
  const spin = (id, other) => ({ id, check: roll("1d2", 2, { goto: id }, { goto: other }) });
  const content = book([{ id: "a", choices: [to("x"), to("y")] }, spin("x", "y"), spin("y", "x")]);
  expect(
    simulated(content, { runs: 12 })
      .failures.map(({ choices }) => choices[0])
      .sort(),
  ).toEqual(["x", "y"]);
});

test("the seed decides the runs", () => {
  const runs = (seed) => simulated(PERILS, { runs: 200, maxSteps: 5, seed });
  expect(runs(1)).toEqual(runs("1"));
  expect(runs(1).endings).not.toEqual(runs(2).endings);
});

test("batches add up to the same, in any order", () => {
  const runner = new Runner(programOf(PERILS), { maxSteps: 5 });
  const total = emptyTally();
  for (const from of [200, 0, 100]) {
    const batch = emptyTally();
    complete(runner.play(from, from + 100, batch));
    addTally(total, batch);
  }
  expect(JSON.stringify(complete(summarise(runner, total)))).toBe(
    JSON.stringify(simulated(PERILS, { runs: 300, maxSteps: 5 })),
  );
});

test("a job that is stopped reports the runs that it played", () => {
  const { runs } = finish(
    simulate(programOf(PERILS), { runs: 1e9, maxSteps: 5 }),
    (job) => job.progress.done > 100 && job.stop(),
  );
  expect(runs).toBeLessThan(200);
});

/** Long enough for runs to be played side by side. A run may die, stick or be refused anywhere along it. */
const LONG_ROAD = book([
  ...Array.from({ length: 450 }, (_, index) => ({
    id: index === 0 ? "a" : `p${index}`,
    choices: [
      to(`p${index + 1}`),
      to(`p${index + 2}`),
      ...(index % 100 === 50 ? [to("pit"), to("cell"), to("spin")] : []),
    ],
  })),
  { id: "p450", goto: "p451" },
  { id: "p451", check: roll("1d2", 2, { goto: "end" }, { goto: "pit" }) },
  ...PERILS.passages.filter(({ id }) => id !== "a" && id !== "end"),
]);

test("runs that are played side by side come to the same as one at a time", () => {
  const runner = new Runner(programOf(LONG_ROAD), {});
  const tally = emptyTally();
  for (let run = 0; run < 63; run++) complete(runner.play(run, run + 1, tally));
  const together = simulated(LONG_ROAD, { runs: 63 });
  expect(runner.abreast).toBe(5);
  expect(together.length.most).toBeGreaterThan(250);
  expect(together.failures.length).toBeGreaterThan(1);
  expect(together).toEqual(complete(summarise(runner, tally)));
});

test("stopping among runs that are side by side keeps the first runs, and not the shortest", () => {
  for (let slices = 1; slices < 12; slices++) {
    let left = slices;
    const stopped = finish(simulate(programOf(LONG_ROAD), { runs: 1e9 }), (job) => --left === 0 && job.stop());
    expect(stopped).toEqual(simulated(LONG_ROAD, { runs: stopped.runs }));
  }
});

test("intervals are Wilson's", () => {
  expect(interval(50, 100).map((bound) => bound.toFixed(4))).toEqual(["0.4038", "0.5962"]);
  expect(interval(0, 100).map((bound) => bound.toFixed(4))).toEqual(["0.0000", "0.0370"]);
});

test.each([
  ["pbta", "move", {}, { miss: 15 / 36, partial: 15 / 36, full: 6 / 36 }],
  ["ff-2d6", "test-luck", {}, { success: 5 / 6, failure: 1 / 6 }],
  [
    "ff-2d6",
    "attack-round",
    { args: { skill: 9 }, sheet: { SKILL: 9 } },
    { wounded: 575 / 1296, tie: 146 / 1296, hit: 575 / 1296 },
  ],
  [
    "srd-d20",
    "skill-test",
    { args: { difficulty: "hard" }, sheet: { STR: 14 } },
    { critSuccess: 0.05, success: 0.1, failure: 0.8, critFailure: 0.05 },
  ],
])("the odds of %s %s", (ruleset, rule, options, expected) => {
  const close = Object.entries(expected).map(([band, chance]) => [band, expect.closeTo(chance, 11)]);
  expect(ruleOdds(builtinRuleset(ruleset), rule, options).bands).toEqual(Object.fromEntries(close));
});

test("the odds of dice", () => {
  const { mean, totals } = diceOdds("4d6kh3 + 1");
  expect(mean).toBeCloseTo(1 + 15869 / 1296, 8);
  expect(totals[15]).toEqual({
    total: 19,
    chance: expect.closeTo(21 / 1296, 11),
    atLeast: expect.closeTo(21 / 1296, 11),
  });
  expect(() => diceOdds("2d6 + luk")).toThrow("neither dice nor a number");
  expect(() => ruleOdds(builtinRuleset("pbta"), "mvoe")).toThrow('Did you mean "move"?');
});

test("a death is not blamed on a subroutine that had returned", () => {
  const passages = [
    { id: "a", call: "weather", choices: [{ id: "jump", text: "Jump", goto: "dead" }] },
    { id: "weather", return: true },
    { id: "dead", ending: { kind: "death" } },
  ];
  expect(simulated(book(passages), { runs: 3 }).deadliest).toEqual([{ passage: "a", deaths: 3 }]);
});
