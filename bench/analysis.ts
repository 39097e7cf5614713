// The solver and the simulator. Rates are by this process's CPU time, which a busy machine moves least.
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { Program } from "../src/adventure/program.ts";
import { finish } from "../src/analysis/job.ts";
import { simulate } from "../src/analysis/simulate.ts";
import { type SolveOptions, solve } from "../src/analysis/solver/solve.ts";
import { nodeFiles } from "../src/cli/node.ts";
import { compile, load } from "../src/index.ts";
import { root } from "../tools/paths.ts";
import { makeBook } from "./book.ts";
import { atLeast, atMost, type Row } from "./row.ts";

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Twice, because buffers are freed one collection late. */
function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc(); gc()");
}

function simulating(name: string, program: Program, runs: number): Row {
  const began = cpuSeconds();
  const { choices } = finish(simulate(program, { runs }));
  return atLeast(`simulate, ${name}, one core`, choices / (cpuSeconds() - began), "choices/s", 500_000);
}

function solving(name: string, program: Program, options: SolveOptions): Row[] {
  const held = (): number => process.memoryUsage().arrayBuffers + process.memoryUsage().heapUsed;
  collectGarbage();
  const [began, before] = [cpuSeconds(), held()];
  let explored: number | undefined;
  let peak = 0;
  let slices = 0;
  const { states, complete } = finish(solve(program, options), ({ progress }) => {
    if (progress.stage === "solving") explored ??= cpuSeconds();
    if (++slices % 256 === 0) peak = Math.max(peak, held());
  });
  return [
    atLeast(`solve, ${name}: exploring`, states / ((explored ?? cpuSeconds()) - began), "states/s", 200_000),
    {
      measure: `solve, ${name}: with the chances worked out`,
      value: states / (cpuSeconds() - began),
      unit: "states/s",
    },
    atMost(`solve, ${name}: peak memory, garbage included`, (peak - before) / states, "bytes/state", 300),
    ...(options.maxStates
      ? []
      : [
          atMost(
            `solve, ${name}: all ${states.toLocaleString("en")} states`,
            complete ? cpuSeconds() - began : Infinity,
            "s",
            30,
          ),
        ]),
  ];
}

/** Thirty rooms, with a fight in every third, and gold and flags that are carried through them all. */
function dungeon(ruleset: string, figures: (room: number) => object, test: object, sheet?: object): Program {
  const ROOMS = 30;
  const passages = Array.from({ length: ROOMS }, (_, room) => {
    const on = (by: number) => ({ goto: room + by < ROOMS ? `p${room + by}` : "end" });
    const enemies = [room, room + 1].map((each) => ({ name: "Guard", ...figures(each) }));
    const win = { effects: [{ kind: "var", key: "gold", value: "1d3" }], ...on(1) };
    const success = { effects: [{ kind: "flag", key: `f${room % 4}` }], ...on(2) };
    const choices = [
      { id: "walk", ...on(1) },
      { id: "search", check: { ...test, outcomes: { success, _default: on(1) } } },
      { id: "bribe", conditions: [`f${(room + 1) % 4}`, "gold >= 4"], ...on(3) },
    ];
    return {
      id: `p${room}`,
      ...(room % 3 === 1 ? { encounter: { enemies, outcomes: { win, escape: on(2) } } } : { choices }),
    };
  });
  const end = { id: "end", ending: { kind: "victory" } };
  return compile({ id: "dungeon", ruleset, sheet, start: "p0", passages: [...passages, end] }).program as Program;
}

export default async function (): Promise<Row[]> {
  const sample = load(join(root, "data", "books", "sample"), { files: nodeFiles }).program as Program;
  const generated = compile(makeBook(400).scenario).program as Program;
  const duels = dungeon("ff-2d6", (room) => ({ skill: 5 + (room % 4), stamina: 4 + (room % 5) }), {
    rule: "test-luck",
  });
  const brawls = dungeon(
    "srd-d20",
    () => ({ hp: "2d6", damage: "1d4" }),
    { rule: "ability-check", args: { ability: "DEX" } },
    { HP: 30 },
  );
  return [
    ...solving("the sample book", sample, {}),
    ...solving("400 generated passages", generated, { maxStates: 1_000_000 }),
    ...solving("a dungeon under ff-2d6", duels, { maxStates: 1_000_000 }),
    ...solving("a dungeon under srd-d20, with rolled damage", brawls, { maxStates: 300_000 }),
    simulating("the sample book", sample, 50_000),
    simulating("400 generated passages", generated, 20_000),
    simulating("10,000 generated passages", compile(makeBook(10_000).scenario).program as Program, 1000),
  ];
}
