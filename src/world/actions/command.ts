// The one command by which the player, everyone else, groups, beasts and polities all act.
import type { Def } from "../catalog/definitions.ts";
import { MAX_AMOUNT } from "../catalog/fields.ts";
import { consume, held, transfer } from "../economy/stock.ts";
import { recordFact } from "../facts/facts.ts";
import { applyConsequences, applyEffects, type Denial, passes } from "../mechanics/handler.ts";
import type { Entity } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import type { Scene } from "../region/scene.ts";
import { creditHelp, stakesOf } from "../situations/commitments.ts";
import { resolveAt, watchPlace } from "../situations/situations.ts";

/** Plain data, the same from a host, a book, a line of dialogue or a person's own rules. */
export interface ActionCommand {
  readonly actor: string;
  readonly action: string;
  readonly target: string;
  readonly good?: string;
  readonly amount?: number;
  /** The fact to tell, or the situation to promise help with; zero for none. */
  readonly fact?: number;
  readonly situation?: number;
  /** The command is refused unless its target is still at this revision. */
  readonly revision?: number;
}

export type Action = Def<"actions">;
type Act = Scene & { readonly actor: Entity; target: Entity };

/** Whether nobody but `actor` has it reserved. */
export function isFreeFor({ state }: Region, { hold }: Entity, actor: Entity): boolean {
  return hold === null || hold.by === actor.id || hold.until <= state.now;
}

export function inRange(region: Region, { range }: Action, actor: Entity, target: Entity): boolean {
  if (range === "realm") return region.settlement(target.at)?.polity === actor.id;
  if (range === "route") return region.catalog.roads.between(actor.at, target.id) !== undefined;
  return actor.at !== "" && actor.at === target.at;
}

function fitsGoods(region: Region, { goods }: Action, { good, amount }: Act): boolean {
  if (goods.length === 0) return true;
  const category = region.catalog.by.goods.get(good)?.category ?? "";
  return goods.includes(category) && Number.isInteger(amount) && amount >= 1 && amount <= MAX_AMOUNT;
}

function canPay({ cost }: Action, actor: Entity): boolean {
  for (const pair of cost) if (held(actor, pair[0]) < pair[1]) return false;
  return true;
}

type Check = (region: Region, action: Action, act: Act, revision: number | undefined) => boolean;

/** Whatever was advertised or chosen earlier, all of these are asked again, in this order, as the command applies. */
export const CHECKS: readonly { readonly denial: Denial; readonly holds: Check }[] = [
  {
    denial: "not-offered",
    holds: (region, { id, self }, { actor, target }) =>
      self ? actor === target : actor !== target && region.catalog.kindOf(target)?.offers.includes(id) === true,
  },
  { denial: "bad-argument", holds: fitsGoods },
  {
    denial: "stale-revision",
    holds: (_, __, { target }, revision) => (revision ?? target.revision) === target.revision,
  },
  { denial: "out-of-range", holds: (region, action, { actor, target }) => inRange(region, action, actor, target) },
  { denial: "unavailable", holds: (region, { when }, act) => passes(when, act, region) },
  {
    denial: "reserved",
    holds: (region, { reserves }, { actor, target }) => reserves === undefined || isFreeFor(region, target, actor),
  },
  { denial: "not-permitted", holds: (region, { permission }, act) => passes(permission, act, region) },
  { denial: "cannot-pay", holds: (_, action, { actor }) => canPay(action, actor) },
];

/** A command's parties, or why it has none. */
export function actOf(region: Region, command: ActionCommand): Act | Denial {
  const { entities, facts, situations } = region.state;
  const actor = entities[command.actor];
  const target = entities[command.target];
  if (actor === undefined) return "unknown-actor";
  if (target === undefined) return "unknown-target";
  const fact = command.fact ? facts[command.fact] : undefined;
  const situation = command.situation ? situations[command.situation] : undefined;
  if ((command.fact && !fact) || (command.situation && !situation)) return "bad-argument";
  const { good = "", amount = 0 } = command;
  return { actor, target, place: actor.at || target.at, good, amount, fact, situation, commitment: undefined };
}

function change(region: Region, action: Action, act: Act): Denial | undefined {
  const { catalog, state } = region;
  const { actor, target } = act;
  // Without `goods` an action takes neither from its command, so nothing unchecked can reach an effect.
  if (action.goods.length === 0) {
    act.good = "";
    act.amount = 0;
  }
  for (const [good, amount] of action.cost) {
    if (good === catalog.money) transfer(region, actor, region.settlement(act.place), good, amount);
    else consume(region, actor, good, amount);
  }
  if (action.reserves !== undefined) region.set(target, "hold", { by: actor.id, until: state.now + action.reserves });
  region.touch(target);
  return applyEffects(action.effects, act, region);
}

/** The change comes first, then its fact, then whatever follows from that. */
function conclude(region: Region, action: Action, act: Act, target: Entity): void {
  region.cue(action.cue, act.place, act.actor.id, target.id);
  const causes = act.situation ? [act.situation.evidence] : undefined;
  const fact = action.fact === undefined ? undefined : recordFact(region, action.fact, act, causes);
  if (action.afterwards.length > 0) applyConsequences(action.afterwards, { ...act, fact }, region);
  const place = region.settlement(act.place);
  // Trouble that routine work causes is noticed at the end of the day, but trouble that it ends is over at once.
  if (fact) watchPlace(region, place, act.actor, fact);
  else if (place.situations.length > 0 && target.family !== "people") resolveAt(region, place, act.actor);
}

/** Applies a command whole, or changes nothing and says why. With `trial`, it only finds that out. */
export function perform(region: Region, command: ActionCommand, trial = false): Denial | undefined {
  const action = region.catalog.by.actions.get(command.action);
  if (action === undefined) return "unknown-action";
  const act = actOf(region, command);
  if (typeof act === "string") return act;
  for (let index = 0; index < CHECKS.length; index++) {
    const check = CHECKS[index] as (typeof CHECKS)[number];
    if (!check.holds(region, action, act, command.revision)) return check.denial;
  }
  const mark = region.top;
  const shown = region.cues.length;
  const { target } = act;
  const stakes = trial ? undefined : stakesOf(region, act.actor);
  const denial = change(region, action, act);
  if (denial || trial) {
    region.revert(mark);
    if (region.cues.length !== shown) region.cues.length = shown;
    return denial;
  }
  if (stakes) creditHelp(region, stakes);
  conclude(region, action, act, target);
  return undefined;
}
