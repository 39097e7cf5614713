// The engine's own cores: a party phase and an enemy phase by turns, party first.
import type { Reading } from "../../kernel/system.ts";
import { heldItems } from "../items/inventory.ts";
import type { Item } from "../items/item.ts";
import { aims, hasEffect, useItem } from "../items/use.ts";
import type { Rpg } from "../rpg.ts";
import { endTurn } from "../status/queue.ts";
import type { Battle } from "./battle.ts";
import type { Core, Move } from "./cores.ts";
import type { Fight, Fighter } from "./fight.ts";
import { announce, beginTurn, perform, playableCards, takeTurn, targetsOf } from "./turns.ts";

export interface Options {
  readonly items: boolean;
  /** Whether the `IgnoreArmor` passive counts. */
  readonly piercing: boolean;
  /** In percent. Without it there is no escape. */
  readonly escapeChance?: number;
}

const END_TURN: Move = { id: "end_turn", kind: "end_turn", uses: "", actor: -1, side: "party", target: -1, cost: 0 };

/** A party that stays stunned for longer is asked to end its turn, so that a command always returns. */
const MOST_IDLE_ROUNDS = 50;

function moveOf(kind: Move["kind"], word: string, uses: string, cost: number, actor: Fighter, target: Fighter): Move {
  return {
    id: `${actor.id}:${word}:${target.index}`,
    kind,
    uses,
    actor: actor.index,
    side: target.side,
    target: target.index,
    cost,
  };
}

function sameLineup(a: Fight, b: Fight): boolean {
  const alike = ({ id, cards }: Fighter, at: number): boolean => {
    const other = b.party[at] as Fighter;
    return (
      id === other.id && cards.length === other.cards.length && cards.every((card, slot) => card === other.cards[slot])
    );
  };
  return a.enemies.length === b.enemies.length && a.party.length === b.party.length && a.party.every(alike);
}

const hasPoints = ({ points }: Fighter): boolean => points > 0;

function partyPhase(battle: Battle): void {
  battle.rounds++;
  battle.cue("battle_phase", { side: "party" });
  for (const member of battle.fight.party) beginTurn(battle, member);
}

function enemyPhase(battle: Battle): void {
  const { party, enemies } = battle.fight;
  for (const member of party) {
    battle.setPoints(member, 0);
    endTurn(battle, member);
  }
  battle.cue("battle_phase", { side: "enemies" });
  for (const enemy of enemies) takeTurn(battle, enemy);
}

/** Plays whole rounds until a member can act. */
function nextRound(battle: Battle): void {
  for (let idle = 0; idle < MOST_IDLE_ROUNDS && battle.outcome === undefined; idle++) {
    enemyPhase(battle);
    if (battle.outcome === undefined) partyPhase(battle);
    if (battle.fight.party.some(hasPoints)) break;
  }
}

export function phasedCore(rpg: Rpg, { items, piercing, escapeChance }: Options): Core {
  /** All that each member's cards could do in the latest fight, whoever is left standing. */
  let latest: { readonly fight: Fight; readonly moves: readonly Move[][] } | undefined;

  function repertoire(fight: Fight, actor: Fighter): Move[] {
    const cards = playableCards(rpg, actor).flatMap((action) =>
      targetsOf(fight, action, actor).map((target) =>
        moveOf("action", action.id, action.id, action.cost, actor, target),
      ),
    );
    return escapeChance === undefined ? cards : [...cards, moveOf("escape", "escape", "", 1, actor, actor)];
  }

  function itemMoves(usable: readonly Item[], fight: Fight, actor: Fighter, into: Move[]): void {
    for (const item of usable) {
      for (const target of aims(rpg, fight, item, actor)) {
        const word = `${target.side === "party" ? "use" : "throw"}.${item.id}`;
        into.push(moveOf("item", word, item.id, 1, actor, target));
      }
    }
  }

  function movesOf(context: Reading, fight: Fight, withItems: boolean): Move[] {
    if (latest?.fight !== fight) {
      const known = latest && sameLineup(latest.fight, fight) ? latest.moves : undefined;
      latest = { fight, moves: known ?? fight.party.map((actor) => repertoire(fight, actor)) };
    }
    const all = latest.moves;
    const moves: Move[] = [];
    const usable = withItems && heldItems(rpg, context).filter((item) => hasEffect(rpg, item));
    for (const actor of fight.party) {
      const { points } = actor;
      if (points === 0) continue;
      for (const move of all[actor.index] as Move[]) {
        if (move.cost <= points && (fight[move.side][move.target] as Fighter).health > 0) moves.push(move);
      }
      if (usable) itemMoves(usable, fight, actor, moves);
    }
    moves.push(END_TURN);
    return moves;
  }

  /** False if the move came to nothing, and so costs nothing. */
  function make(battle: Battle, { kind, uses }: Move, actor: Fighter, target: Fighter): boolean {
    if (kind === "action") return perform(battle, rpg.actions.need(uses), actor, target);
    if (kind === "item") {
      const item = rpg.items.need(uses);
      announce(battle, kind, uses, item.name, actor, target);
      return useItem(battle, item, actor, target);
    }
    const escaped = battle.context.chance(escapeChance as number, 100);
    battle.cue("battle_escape", { side: actor.side, index: actor.index, escaped });
    if (escaped) battle.outcome = "escape";
    else battle.tell("battle/caught", actor);
    return true;
  }

  return {
    start: partyPhase,
    moves: (context, fight) => movesOf(context, fight, items),
    find(context, fight, id) {
      const named = (move: Move): boolean => move.id === id;
      return movesOf(context, fight, false).find(named) ?? movesOf(context, fight, items).find(named);
    },
    play(battle, move) {
      const { fight } = battle;
      const actor = fight.party[move.actor];
      battle.piercing = piercing;
      if (actor && make(battle, move, actor, fight[move.side][move.target] as Fighter))
        battle.setPoints(actor, actor.points - move.cost);
      if (battle.outcome === undefined && !(actor && fight.party.some(hasPoints))) nextRound(battle);
    },
  };
}
