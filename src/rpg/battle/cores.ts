import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Reading } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { Hook } from "../../scenes/contract.ts";
import type { Rpg } from "../rpg.ts";
import type { Battle } from "./battle.ts";
import type { Fight, Side } from "./fight.ts";
import { askMod, sides } from "./hooks.ts";
import { phasedCore } from "./phases.ts";

export const CARD_CORE = "card_battle";
export const FF_CORE = "ff_battle";

/** Something that the player may do in a battle. Its `id` is that of its choice. */
export type Move = {
  readonly id: string;
  readonly kind: "action" | "item" | "escape" | "end_turn" | "custom";
  /** The id of the action or item; for a mod's core, the text of the move. */
  readonly uses: string;
  /** Places in the party and on the side of the target; -1 where there is none. */
  readonly actor: number;
  readonly side: Side;
  readonly target: number;
  readonly cost: number;
};

/** The rules of a battle: who acts when, and what they may do. It is over once the `Battle` has an outcome. */
export interface Core {
  /** Plays up to the player's first move. */
  start(battle: Battle): void;
  moves(context: Reading, fight: Fight): readonly Move[];
  /** One of those, by its id, without the cost of listing them all. */
  find(context: Reading, fight: Fight, id: unknown): Move | undefined;
  /** Makes one of those moves, and plays up to the player's next. */
  play(battle: Battle, move: Move): void;
}

const MOST_STEPS = 1_000;

function modCore(hook: Hook): Core {
  const run = (battle: Battle, first: JsonObject): void => {
    const { context, fight } = battle;
    for (let step = 0, call = first; battle.outcome === undefined; step++, call = { step: "continue" }) {
      const answer = askMod(battle, hook, { ...call, ...sides(battle), data: fight.data });
      if (answer?.data !== undefined) context.set(fight, "data", answer.data);
      if (answer?.moves) context.set(fight, "offer", answer.moves);
      if (battle.outcome !== undefined || (!answer?.again && fight.offer.length > 0)) return;
      if (!answer?.again || step === MOST_STEPS)
        throw new Fault("callback-failed", `the battle core ${quote(fight.core)} never gives the player a move.`);
    }
  };
  const moves: Core["moves"] = (_, { offer }) =>
    offer.map(({ id, text }) => ({ id, kind: "custom", uses: text, actor: -1, side: "party", target: -1, cost: 0 }));
  return {
    start: (battle) => run(battle, { step: "start" }),
    moves,
    find: (context, fight, id) => moves(context, fight).find((move) => move.id === id),
    play: (battle, { id }) => run(battle, { step: "play", move: id }),
  };
}

/** The engine's two cores, and those that mods register, which may take their place. */
export class Cores {
  private readonly builtin: ReadonlyMap<string, Core>;

  constructor(private readonly rpg: Rpg) {
    this.builtin = new Map([
      [CARD_CORE, phasedCore(rpg, { items: false, piercing: false })],
      [FF_CORE, phasedCore(rpg, { items: true, piercing: true, escapeChance: 70 })],
    ]);
  }

  private get hooks(): ReadonlyMap<string, Hook> {
    return this.rpg.kit.hooks("battle_core");
  }

  has(id: string): boolean {
    return this.builtin.has(id) || this.hooks.has(id);
  }

  keys(): string[] {
    return [...this.builtin.keys(), ...this.hooks.keys()];
  }

  /** A saved battle whose core has gone with its mod is finished under the usual one. */
  get(id: string): Core {
    const hook = this.hooks.get(id);
    return hook ? modCore(hook) : (this.builtin.get(id) ?? (this.builtin.get(CARD_CORE) as Core));
  }
}
