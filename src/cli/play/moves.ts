import { APPLIED, type Result } from "../../kernel/fault.ts";
import { MAX_HOPS } from "../../kernel/limits.ts";
import type { Game } from "../../play/game.ts";
import { refuse } from "../../play/refusals.ts";

/** Takes a choice by its id or, failing that, an action. */
export function take(game: Game, id: string): Result {
  const chosen = game.choose(id);
  if (chosen.ok || chosen.code !== "unknown-choice") return chosen;
  const used = game.act(id);
  return used.ok || used.code !== "unknown-action" ? used : chosen;
}

/** Goes on through whatever needs no decision: the start, and a campaign's next module. */
export function moveOn(game: Game): Result {
  for (let steps = 0; game.status === "ready" || game.status === "between"; steps++) {
    if (steps === MAX_HOPS) return refuse("endless-loop", `the story took ${MAX_HOPS} steps without the player.`);
    const result = game.start();
    if (!result.ok) return result;
  }
  return APPLIED;
}
