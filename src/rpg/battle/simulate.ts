// Fights a battle with nobody at the controls.
import type { Acting } from "../../kernel/system.ts";
import type { Impact } from "../impact.ts";
import { Battle } from "./battle.ts";
import type { Move } from "./cores.ts";
import type { Fighter, Outcome } from "./fight.ts";
import { type BattleSystem, openFight, outcomeOf } from "./system.ts";

/** Neither ever tries to escape. */
const POLICIES = ["random", "greedy"] as const;
export type Policy = (typeof POLICIES)[number];

export interface Bout {
  /** Nothing if it was still going on after the most moves allowed. */
  readonly outcome: Outcome | undefined;
  readonly moves: number;
  readonly rounds: number;
  /** The share of its full health that the party has left. */
  readonly health: number;
}

/** Below this share of their health, healing a member comes before anything else. */
const DANGER = 0.4;

function impactOf({ rpg }: Battle, { kind, uses }: Move): Impact | undefined {
  return (kind === "action" ? rpg.actions : kind === "item" ? rpg.items : undefined)?.get(uses)?.impact;
}

/** Damage for each point spent, with a slight leaning to the enemy who is nearest to falling. */
function worth(battle: Battle, move: Move): number {
  const impact = impactOf(battle, move);
  if (!impact) return 0;
  const target = battle.fight[move.side][move.target] as Fighter;
  if (move.side === "party") return impact.heal && target.health < DANGER * target.maxHealth ? Infinity : 0;
  const blow = (impact.attack ?? 0) * (battle.fight.party[move.actor] as Fighter).attack + (impact.damage ?? 0);
  const left = target.health + target.shield;
  return blow > 0 ? blow / Math.max(1, move.cost) + 0.5 / left : 0;
}

function choose(battle: Battle, moves: readonly Move[], policy: Policy): Move {
  let best: Move | undefined;
  let most = 0;
  for (const move of policy === "greedy" ? moves : []) {
    const value = worth(battle, move);
    if (value <= most) continue;
    best = move;
    most = value;
  }
  best ??= battle.pick(moves.filter(({ kind }) => kind !== "escape" && kind !== "end_turn"));
  return best ?? (moves[moves.length - 1] as Move);
}

/** It stops short of the spoils, and leaves its writes for the caller to take back. */
export function fightOut(
  { rpg, cores }: BattleSystem,
  context: Acting,
  enemies: readonly string[],
  policy: Policy,
  mostMoves: number,
): Bout {
  const fight = openFight(rpg, context, { enemies, scene: "", quest: "", tag: "" });
  const battle = new Battle(rpg, context, fight, true);
  const core = cores.get(fight.core);
  core.start(battle);
  let moves = 0;
  for (; moves < mostMoves && outcomeOf(battle) === undefined; moves++)
    core.play(battle, choose(battle, core.moves(context, fight), policy));
  const total = (key: "health" | "maxHealth"): number => fight.party.reduce((sum, member) => sum + member[key], 0);
  return { outcome: outcomeOf(battle), moves, rounds: battle.rounds, health: total("health") / total("maxHealth") };
}
