import type { Event } from "../../kernel/events.ts";
import { APPLIED, type Result } from "../../kernel/fault.ts";
import { MAX_HOPS } from "../../kernel/limits.ts";
import { isObject } from "../../kernel/value.ts";
import type { Game } from "../../play/game.ts";
import { refuse } from "../../play/refusals.ts";
import type { ChoiceView } from "../../story/menu.ts";

const DROP = "drop:";

/** What a party can always do and seldom wants to, which would only crowd the list of choices. */
function takeUnlisted(game: Game, id: string): Result | undefined {
  if (!game.state.systems.party) return undefined;
  if (id.startsWith(DROP)) return game.command("item.drop", { id: id.slice(DROP.length) });
  return id === "reset_cards" ? game.command("party.reset_cards", {}) : undefined;
}

/** Takes a choice by its id or, failing that, an action. */
export function take(game: Game, id: string): Result {
  const chosen = game.choose(id);
  if (chosen.ok || chosen.code !== "unknown-choice") return chosen;
  const used = game.act(id);
  return used.ok || used.code !== "unknown-action" ? used : (takeUnlisted(game, id) ?? chosen);
}

/** The choice that goes on past a line of dialogue, if play is at one. */
export const advanceOf = (choices: readonly ChoiceView[]): ChoiceView | undefined =>
  choices.find(({ advance }) => advance === true);

/** Goes on through whatever needs no decision: the start, a campaign's next module, and perhaps lines of dialogue. */
export function moveOn(game: Game, pastLines = false): Result {
  for (let steps = 0; ; steps++) {
    const line = pastLines ? advanceOf(game.choices()) : undefined;
    if (!line && game.status !== "ready" && game.status !== "between") return APPLIED;
    if (steps === MAX_HOPS) return refuse("endless-loop", `the story took ${MAX_HOPS} steps without the player.`);
    const result = line ? game.choose(line.id) : game.start();
    if (!result.ok) return result;
  }
}

/** A line of a mod's log, for the standard error. */
export function logOf(event: Event): string | undefined {
  if (event.type !== "cue" || event.id !== "log" || !isObject(event.data)) return undefined;
  const { level, category, message } = event.data;
  return `${level === "message" ? "" : `${level}: `}[${category}] ${message}`;
}
