import { expect, test } from "vitest";
import { finish } from "../../src/analysis/job.ts";
import { lint } from "../../src/analysis/lint/lint.ts";
import { simulate } from "../../src/analysis/simulate.ts";
import { compile, importRuleset } from "../../src/index.ts";
import { programOf } from "../helpers.ts";
import { generatedBook, generatedCampaign, TINY_RULESET } from "./generated.ts";
import { ending, expectChances, solvedProgram } from "./helpers.ts";
import { reference } from "./reference.ts";

const { ruleset } = importRuleset(TINY_RULESET);
/** Set this higher for a longer hunt. */
const SCALE = Number(process.env.SOLVER_SCALE ?? 1);
const seeds = (count) => Array.from({ length: count * SCALE }, (_, seed) => seed);

test.each([
  ["books", generatedBook, 70],
  ["campaigns", generatedCampaign, 15],
])(
  "on generated %s, the solver agrees with one that forgets nothing",
  { timeout: 60_000 * SCALE },
  (_, generate, count) => {
    let compared = 0;
    for (const seed of seeds(count)) {
      const program = programOf(generate(seed), { ruleset });
      const expected = reference(program, 1200);
      if (!expected) continue;
      compared++;
      const { complete, endings, softLocks } = solvedProgram(program);
      expect(complete).toBe(true);
      for (const id of ["won", "lost", "defeat"]) {
        const [random, best] = expected.chances(id);
        expect(endings[id]?.random ?? 0, `seed ${seed}, ${id}`).toBeCloseTo(random, 9);
        expect(endings[id]?.best ?? 0, `seed ${seed}, ${id}`).toBeCloseTo(best, 9);
      }
      const shut = softLocks.flatMap(({ passages }) => passages);
      expect(shut.length > 0, `seed ${seed}`).toBe(expected.doomed.size > 0);
      expect(shut, `seed ${seed}`).toEqual(expect.arrayContaining([...expected.stuck]));
      expect([...expected.doomed], `seed ${seed}`).toEqual(expect.arrayContaining(shut));
    }
    expect(compared).toBeGreaterThan(count * SCALE * 0.5);
  },
);

test("a round that is stored before the enemy's reply loses nothing", () => {
  const wound = { effects: [{ kind: "resource", key: "HP", value: "-1d2" }] };
  const encounter = {
    ...TINY_RULESET.encounter,
    choices: [
      { id: "hit", effects: [{ kind: "foe", key: "hp", value: "1 - 1d6" }] },
      { id: "flee", escape: true, effects: [{ kind: "resource", key: "HP", value: "1d6 - 6" }] },
    ],
    reply: { expression: "1d2", target: 2, outcomes: { success: wound, failure: {} } },
  };
  const enemies = [4, 3].map((hp) => ({ name: "Rat", hp }));
  const fight = { enemies, outcomes: { win: { goto: "won" }, escape: { goto: "lost" } } };
  const passages = [{ id: "a", encounter: fight }, ending("won"), ending("lost", "defeat")];
  const program = programOf({ id: "b", start: "a", passages }, importRuleset({ ...TINY_RULESET, encounter }));
  const [solution, expected] = [solvedProgram(program), reference(program, 1200)];
  for (const id of ["won", "lost", "defeat"]) expectChances(solution, id, ...expected.chances(id));
});

test("on generated books and campaigns, the simulator agrees with the solver", { timeout: 60_000 * SCALE }, () => {
  const runs = 600;
  for (const seed of seeds(16)) {
    const program = programOf((seed % 4 === 3 ? generatedCampaign : generatedBook)(seed + 1000), { ruleset });
    const { endings } = finish(simulate(program, { runs, maxSteps: 300 }));
    for (const [id, { random }] of Object.entries(solvedProgram(program).endings)) {
      const margin = 4.5 * Math.sqrt((random * (1 - random)) / runs) + 2 / runs;
      expect(Math.abs((endings[id] ?? 0) / runs - random), `seed ${seed}, ${id}`).toBeLessThan(margin);
    }
  }
});

test("a search that is cut short brackets the true chances, and finds only real soft locks", {
  timeout: 60_000 * SCALE,
}, () => {
  let partial = 0;
  for (const seed of seeds(20)) {
    const program = programOf(generatedCampaign(seed), { ruleset });
    const whole = solvedProgram(program);
    const cut = solvedProgram(program, { maxStates: 20 });
    if (!cut.complete) partial++;
    for (const [id, { random, randomAtMost, best, bestAtMost }] of Object.entries(cut.endings)) {
      const truth = whole.endings[id];
      expect(
        Math.max(random - truth.random, truth.random - randomAtMost, best - truth.best, truth.best - bestAtMost),
      ).toBeLessThan(1e-11);
    }
    expect(whole.softLocks.flatMap(({ passages }) => passages)).toEqual(
      expect.arrayContaining(cut.softLocks.map(({ passage }) => passage)),
    );
  }
  expect(partial).toBeGreaterThan(5);
});

test("an ending that lint calls out of reach is, in books and in campaigns", { timeout: 60_000 * SCALE }, () => {
  let lost = 0;
  for (const seed of seeds(60)) {
    const content = (seed % 4 === 3 ? generatedCampaign : generatedBook)(seed + 2000);
    const { program, diagnostics } = lint((options) => compile(content, { ...options, ruleset }));
    const last = content.modules ? `modules[${content.modules.length - 1}]` : "";
    const won = ({ code, path, message }) =>
      code === "unreachable-passage" && path.startsWith(last) && message.includes('"won"');
    if (!diagnostics.some(won)) continue;
    lost++;
    expect(solvedProgram(program).endings.won.best, `seed ${seed}`).toBe(0);
  }
  expect(lost).toBeGreaterThan(1);
});

test("a choice that lint calls shut can be deleted without changing a chance", { timeout: 60_000 * SCALE }, () => {
  let shut = 0;
  for (const seed of seeds(40)) {
    const content = generatedBook(seed);
    const { program, diagnostics } = lint((options) => compile(content, { ...options, ruleset }));
    const gates = diagnostics.flatMap(({ code, path }) =>
      code === "closed-gate" && /^passages\[(\d+)\]\.choices\[(\d+)\]/.exec(path)?.[0] ? [path.match(/\d+/g)] : [],
    );
    if (gates.length === 0) continue;
    shut += gates.length;
    for (const [passage, choice] of gates) content.passages[passage].choices[choice].conditions = ["false"];
    const chances = (each) =>
      Object.values(solvedProgram(each).endings).map(({ random, best }) => [random.toFixed(9), best.toFixed(9)]);
    expect(chances(programOf(content, { ruleset })), `seed ${seed}`).toEqual(chances(program));
  }
  expect(shut).toBeGreaterThan(3);
});
