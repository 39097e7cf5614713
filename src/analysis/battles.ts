// Fights one battle many times, with the party that a new game starts with.
import type { Program } from "../adventure/program.ts";
import { Fault } from "../kernel/fault.ts";
import { sha256 } from "../kernel/hash.ts";
import { type Seed, SeededDice } from "../kernel/random.ts";
import { askSystem } from "../kernel/system.ts";
import { Session } from "../play/session.ts";
import { battlesOf } from "../rpg/battle/fight.ts";
import { type Bout, fightOut, type Policy } from "../rpg/battle/simulate.ts";
import type { BattleSystem } from "../rpg/battle/system.ts";
import { giveOpeningItems } from "../rpg/items/inventory.ts";
import { type Job, job } from "./job.ts";
import { beginningOf } from "./player.ts";

export interface BattleOptions {
  readonly enemies: readonly string[];
  readonly runs: number;
  readonly seed?: Seed;
  /** By default the game's own. */
  readonly core?: string;
  /** By default `random`. */
  readonly policy?: Policy;
  /** A battle that takes more moves than this is unfinished. */
  readonly maxSteps?: number;
}

export interface BattleOdds {
  readonly runs: number;
  readonly victories: number;
  readonly defeats: number;
  readonly escapes: number;
  readonly unfinished: number;
  readonly winRate: number;
  /** The party's moves, in all. */
  readonly choices: number;
  /** The mean of a battle. */
  readonly rounds: number;
  /** The mean share of its health that the party has after a victory. */
  readonly healthLeft: number;
}

const MOVES_IN_A_SLICE = 200;

/** Throws a `Fault` if the options do not suit the program. */
export function simulateBattle(program: Program, options: BattleOptions): Job<BattleOdds> {
  const { enemies, runs, seed = 0, core, policy = "random", maxSteps = 1_000 } = options;
  const system = program.systems.find((found): found is BattleSystem => found.id === "battle" && "cores" in found);
  if (!system) throw new Fault("refused", "only a game of mods has battles.");
  const { rpg, cores } = system;
  for (const id of enemies) rpg.characters.need(id);
  if (core !== undefined && !cores.has(core)) throw Fault.unknown("battle core", core, cores.keys());
  const session = new Session(program, { ...beginningOf(program, {}, new SeededDice(), sha256), seed });
  session.prepare();
  const { state } = session;

  function fight(): Bout {
    let { dice } = state;
    const bout = askSystem(system as BattleSystem, "simulate", session, (context) => {
      if (core !== undefined) context.set(battlesOf(context), "core", core);
      giveOpeningItems(rpg, context);
      const fought = fightOut(system as BattleSystem, context, enemies, policy, maxSteps);
      dice = state.dice;
      return fought;
    });
    // All else has been taken back, but the next battle needs new rolls.
    state.dice = dice;
    return bout;
  }

  return job("playing", function* (control) {
    const counts = { victory: 0, defeat: 0, escape: 0, unfinished: 0 };
    let [done, choices, rounds, health, due] = [0, 0, 0, 0, MOVES_IN_A_SLICE];
    while (done < runs && !control.stopped) {
      const bout = fight();
      done++;
      counts[bout.outcome ?? "unfinished"]++;
      choices += bout.moves;
      rounds += bout.rounds;
      if (bout.outcome === "victory") health += bout.health;
      if (choices + done < due) continue;
      due = choices + done + MOVES_IN_A_SLICE;
      control.progress = { stage: "playing", done, total: runs };
      yield;
    }
    const { victory: victories, defeat: defeats, escape: escapes, unfinished } = counts;
    const mean = (sum: number, of: number): number => (of === 0 ? 0 : sum / of);
    const means = { winRate: mean(victories, done), rounds: mean(rounds, done), healthLeft: mean(health, victories) };
    return { runs: done, victories, defeats, escapes, unfinished, choices, ...means };
  });
}
