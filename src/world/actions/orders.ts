// Turns an order, as content writes it, into a command.
import type { Order } from "../catalog/definitions.ts";
import { held } from "../economy/stock.ts";
import { passes } from "../mechanics/handler.ts";
import type { Entity } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { partyOf, type Scene } from "../region/scene.ts";
import { type ActionCommand, isFreeFor, perform } from "./command.ts";

function targetOf(region: Region, order: Order, scene: Scene, actor: Entity): Entity | undefined {
  const { catalog, state } = region;
  // A polity is nowhere, and looks in the settlement that it is doing its duty to.
  const around = region.contexts[actor.family === "polities" ? scene.place : actor.at];
  if (order.site !== undefined)
    return around?.sites.find((site) => site.type === order.site && isFreeFor(region, site, actor));
  if (order.role !== undefined) return around?.people.find((person) => person.role === order.role && person !== actor);
  if (order.target === "neighbour") {
    const people = around?.people ?? [];
    const picked = people[region.roll(people.length) - 1];
    // Nobody tells the player anything unasked: what the player knows, the player has seen or found out.
    return picked === region.player ? undefined : picked;
  }
  const action = catalog.get("actions", order.action);
  if (order.target === undefined) return action.self ? actor : (scene.target ?? state.entities[actor.at]);
  const named = partyOf(order.target, scene, region);
  if (!named || action.range !== "route") return named;
  return named.at === actor.at ? undefined : state.entities[catalog.roads.towards(actor.at, named.at)?.to ?? ""];
}

function amountOf({ amount = "needed" }: Order, { actor, amount: needed }: Scene, good: string): number {
  if (typeof amount === "number") return amount;
  if (amount === "needed") return needed;
  return amount === "held" ? held(actor, good) : Math.min(needed, held(actor, good));
}

/** The same command with the greatest amount that there are goods and money for. */
function affordable(region: Region, command: ActionCommand): ActionCommand {
  const denial = perform(region, command, true);
  if (denial !== "not-enough" && denial !== "cannot-pay") return command;
  let [fits, fails] = [0, command.amount ?? 0];
  while (fails - fits > 1) {
    const amount = Math.floor((fits + fails) / 2);
    if (perform(region, { ...command, amount }, true)) fails = amount;
    else fits = amount;
  }
  return fits > 0 ? { ...command, amount: fits } : command;
}

/** Nothing when there is no such target. */
export function commandOf(region: Region, order: Order, scene: Scene): ActionCommand | undefined {
  const actor = scene.actor as Entity;
  const target = targetOf(region, order, scene, actor);
  if (!target) return undefined;
  const good = order.good ?? scene.good;
  const command = {
    actor: actor.id,
    action: order.action,
    target: target.id,
    good,
    amount: amountOf(order, scene, good),
    fact: scene.fact?.id ?? 0,
    situation: scene.situation?.id ?? 0,
  };
  return order.upTo ? affordable(region, command) : command;
}

/** Says whether the order's tests passed and its command applied. */
export function carryOut(region: Region, order: Order, scene: Scene): boolean {
  const command = passes(order.when, scene, region) ? commandOf(region, order, scene) : undefined;
  return command !== undefined && perform(region, command) === undefined;
}
