// Passages that only lead to one another.
import type { Program } from "../../adventure/program.ts";
import { quote } from "../../kernel/diagnostics.ts";
import { type Expr, leaves } from "../../kernel/expression/expr.ts";
import { once } from "../../kernel/once.ts";
import { finalEndings } from "../content.ts";
import type { Way } from "../links.ts";
import { someOf } from "../wording.ts";
import { type Chart, linkedFrom, type Stretch } from "./reach.ts";
import type { Spots } from "./spots.ts";

/** Whether these ways, or the mere entering of passages and rolling of dice, could change what a condition comes to. */
function disturb(ways: readonly Way[], condition: Expr | undefined): boolean {
  const keys = new Set(ways.flatMap(({ effects }) => effects.flatMap((effect) => ("key" in effect ? effect.key : []))));
  return (condition ? leaves(condition) : []).some(
    (leaf) => leaf.op === "band" || (leaf.op === "get" && (leaf.table === "visits" || keys.has(leaf.key))),
  );
}

/** Whether neither a link, a return, a fight, a trigger, an action nor defeat can take play out of a loop. */
function isTrap(loop: readonly Stretch[], anywhere: readonly Way[], waits: boolean, defeat: Expr | undefined): boolean {
  const inside = new Set(loop.map(({ passage }) => passage?.id));
  const ways = loop.flatMap((stretch) => stretch.ways);
  const leaving = ({ targets, returns }: Way): boolean => returns || targets.some(({ to }) => !inside.has(to));
  if (ways.some(leaving) || loop.some(({ passage }) => passage?.encounter)) return false;
  const triggers = anywhere.filter(({ kind }) => kind === "trigger");
  const actions = waits ? anywhere.filter(({ kind }) => kind === "action") : [];
  const changing = [...ways, ...triggers, ...actions];
  const rescued = actions.some(leaving) || triggers.some((way) => leaving(way) && disturb(changing, way.gate));
  return !rescued && !disturb([...ways, ...triggers], defeat);
}

export function checkLoops(program: Program, { stretches, loops }: Chart, spots: Spots): void {
  // A system may send play anywhere.
  if (program.systems.length > 0) return;
  const { module, ways: anywhere } = stretches.get("") as Stretch;
  const endless = once(() => finalEndings(program).size === 0);
  // A trigger's call waits for the player's turn, so what set it off may lie before the loop.
  const mayBeCalledAway = once(() => {
    const targets = anywhere.flatMap((way) => (way.kind === "trigger" ? way.targets : []));
    const called = targets.flatMap(({ to, kind }) => (kind === "call" ? to : []));
    return [...linkedFrom(stretches, called)].some((id) => stretches.get(id)?.passage?.ending);
  });
  for (const ids of loops) {
    const loop = ids.map((id) => stretches.get(id) as Stretch);
    const waits = loop.some(({ passage }) => passage?.choices.some(({ fallback }) => !fallback));
    if (!isTrap(loop, anywhere, waits, program.ruleset.defeat) || (waits && (endless() || mayBeCalledAway()))) continue;
    const written = ids.map((id) => spots.passage(module, id)).sort((a, b) => Number(a.key) - Number(b.key));
    const names = someOf(written.map((at) => quote(at.at("id").written)));
    const message = waits ? `nothing leads out of ${names}.` : `play goes round ${names} for ever, without the player.`;
    written[0]?.at("id").report("no-way-out", message);
  }
}
