// Slips that show within one passage.
import { quote } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import { ITEM_PREFIX } from "../../kernel/state.ts";
import type { Stat } from "../../kernel/vocabulary/scope.ts";
import type { Move } from "../../rules/move.ts";
import { exprRange } from "../../rules/range.ts";
import type { Way } from "../links.ts";
import type { Stretch } from "./reach.ts";
import type { Spots } from "./spots.ts";
import { mayBe, Possible } from "./values.ts";

const NONE_HELD = new Possible();
NONE_HELD.allow(0);

/** The first item that a move uses up though it is open to a player who has none. */
function takenOnTrust({ gate }: Way, { effects }: Move, stats: readonly Stat[]): string | undefined {
  if (!effects.some(({ op }) => op === "consume")) return undefined;
  const granted = new Set<string>();
  for (const effect of effects) {
    if (!("table" in effect) || effect.table !== "vars" || !effect.key.startsWith(ITEM_PREFIX)) continue;
    if (effect.op !== "consume") granted.add(effect.key);
    // An amount that may come to nothing, such as all that is held, asks for nothing.
    if (granted.has(effect.key) || exprRange(effect.value, stats)[0] <= 0) continue;
    const without = (table: string, key: string) => (table === "vars" && key === effect.key ? NONE_HELD : undefined);
    if (!gate || mayBe(gate, true, without, stats)) return effect.key.slice(ITEM_PREFIX.length);
  }
  return undefined;
}

export function checkStretch(stretch: Stretch, spots: Spots, stats: readonly Stat[]): void {
  const { module, passage, ways } = stretch;
  for (const way of ways) {
    const { move } = way;
    if (!move) continue;
    const at = (): Spot | undefined => spots.way(stretch, way);
    const item = takenOnTrust(way, move, stats);
    if (item !== undefined) {
      const message = `${quote(move.id)} consumes ${quote(item)} but is open without it. Make the item a "cost", or add a condition.`;
      at()?.report("unguarded-consume", message);
    }
    if (move.text.length === 0 && !move.fallback)
      at()?.report("idle-choice", `${quote(move.id)} has no "text" to show.`);
    if (!move.route && !move.check && move.effects.length === 0 && !move.extras) {
      at()?.report("idle-choice", `${quote(move.id)} does nothing: it has no "goto", "effects" or "check".`);
    }
    if (move.locked && !move.when) {
      at()
        ?.at("locked")
        .pointing("key")
        .report("never-used", `${quote(move.id)} has no "conditions" or "cost", so it is never locked.`);
    }
  }
  if (!passage) return;
  const { id, ending, choices, routes, check, encounter, exit } = passage;
  const unused = (key: string, why: string): void =>
    spots
      .passage(module, id)
      .at(key)
      .pointing("key")
      .report("never-used", `${quote(key)} is never used, because ${why}.`);
  if (ending) {
    const parts = { choices: choices.length, routes: routes.length, check, encounter, goto: exit?.goto };
    for (const [key, given] of Object.entries(parts)) if (given) unused(key, `the story ends at ${quote(id)}`);
    return;
  }
  const open = exit && choices.find((choice) => !choice.when && !choice.visible && !choice.fallback);
  if (open)
    unused(exit?.return ? "return" : "goto", `it waits until no choice is open, and ${quote(open.id)} always is`);
}
