import { once } from "../../kernel/once.ts";
import type { Reading, SystemChoice } from "../../kernel/system.ts";
import { freeze, type JsonObject } from "../../kernel/value.ts";
import { cardView } from "../party/view.ts";
import type { Named } from "../reading.ts";
import type { Rpg } from "../rpg.ts";
import { isStunned } from "../status/queue.ts";
import type { Words } from "../words.ts";
import { characterOf, labelOf } from "./battle.ts";
import type { Move } from "./cores.ts";
import type { Fight, Fighter } from "./fight.ts";

const KEPT_OFFERS = 500;

function usedBy(rpg: Rpg, { kind, uses }: Move): Named {
  if (kind === "action") return rpg.actions.need(uses);
  if (kind === "item") return rpg.items.need(uses);
  return {
    id: uses,
    name: kind === "custom" ? uses : `rpg/battle/${kind}`,
    description: "",
    image: "",
    properties: {},
  };
}

function textOf(rpg: Rpg, context: Reading, fight: Fight, move: Move): string {
  const words = rpg.words(context);
  const name = words.text(usedBy(rpg, move).name);
  const [actor, target] = [fight.party[move.actor], fight[move.side][move.target]];
  if (!actor) return name;
  const label = (fighter: Fighter): string => labelOf(rpg, words, fight, fighter);
  if (!target || target === actor) return words.phrase("battle/move", label(actor), name);
  return words.phrase("battle/move_at", label(actor), name, label(target));
}

function moveView(rpg: Rpg, words: Words, move: Move): JsonObject {
  const { id, kind, actor, side, target, cost } = move;
  const shown = words.shown(usedBy(rpg, move));
  return { ...shown, id, uses: shown.id, kind, actor, targetSide: side, target, cost };
}

export interface Offered {
  readonly choices: readonly SystemChoice[];
  readonly views: () => readonly JsonObject[];
}

/** Gives the same frozen lists whenever the same moves come up again, which spares the kernel and the host their work. */
export function offerMaker(rpg: Rpg): (context: Reading, fight: Fight, moves: readonly Move[]) => Offered {
  const offers = new Map<string, Offered>();
  const lineups = new WeakMap<Fight, string>();
  return (context, fight, moves) => {
    let key = lineups.get(fight);
    if (key === undefined) {
      key = JSON.stringify([fight.party, fight.enemies].map((side) => side.map(({ id }) => id)));
      lineups.set(fight, key);
    }
    key += context.language;
    for (const move of moves) key += move.kind === "custom" ? `\n${move.id}\n${move.uses}` : `\n${move.id}`;
    let offered = offers.get(key);
    if (offered === undefined) {
      const choices = moves.map((move) => {
        const { id } = move;
        return { id, text: textOf(rpg, context, fight, move), command: "battle.move", args: { id } };
      });
      const words = rpg.words(context);
      const views = once(() =>
        freeze(moves.map((move, at) => ({ ...moveView(rpg, words, move), text: choices[at]?.text }))),
      );
      offered = { choices: freeze(choices), views };
      if (offers.size === KEPT_OFFERS) offers.clear();
      offers.set(key, offered);
    }
    return offered;
  };
}

/** How everybody stands, in one line. */
export function standing(rpg: Rpg, context: Reading, fight: Fight): string {
  const words = rpg.words(context);
  const line = (fighters: readonly Fighter[]): string => {
    let text = "";
    for (const fighter of fighters) {
      const { health, maxHealth, shield } = fighter;
      if (health === 0) continue;
      const name = labelOf(rpg, words, fight, fighter);
      text += `${text === "" ? "" : ", "}${name} ${health}/${maxHealth}${shield > 0 ? ` +${shield}` : ""}`;
    }
    return text;
  };
  return words.phrase("battle/standing", line(fight.party), line(fight.enemies));
}

export function battleView(rpg: Rpg, context: Reading, fight: Fight, moves: readonly JsonObject[]): JsonObject {
  const fighterView = (fighter: Fighter): JsonObject => {
    const { side, index, health, maxHealth, shield, attack, points, maxPoints } = fighter;
    const character = characterOf(rpg, fighter);
    const statuses = fighter.statuses.flatMap(({ id, turns }) =>
      rpg.statuses.among([id]).map((status) => ({ ...rpg.words(context).shown(status), type: status.type, turns })),
    );
    return {
      ...rpg.words(context).shown(character),
      name: labelOf(rpg, rpg.words(context), fight, fighter),
      ...{ side, index, level: character.level, health, maxHealth, shield, attack, points, maxPoints },
      stunned: isStunned(rpg, fighter),
      statuses,
      cards: rpg.actions.among(fighter.cards).map((action) => cardView(rpg, context, action)),
    };
  };
  const { core, scene, party, enemies } = fight;
  return { core, scene, party: party.map(fighterView), enemies: enemies.map(fighterView), moves };
}
