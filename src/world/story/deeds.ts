// What a book has the player, or someone else, do in its world.
import { perform } from "../actions/command.ts";
import { commandOf } from "../actions/orders.ts";
import { checkOrder, order } from "../catalog/definitions.ts";
import { maybe, record, ref, whole } from "../catalog/fields.ts";
import { type Denial, passes } from "../mechanics/handler.ts";
import { DAY, YEAR_DAYS } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { placeOf, type Scene, sceneOf } from "../region/scene.ts";
import { passTime } from "../schedule/clock.ts";
import { runNextJob } from "../schedule/jobs.ts";

/** Undo keeps every write of a command, so a book moves time by a year at most in one go. */
const MOST_HOURS = YEAR_DAYS * DAY;

export const span = record({ days: maybe(whole(0)), hours: maybe(whole(0)) }, ({ days, hours = 0 }, at) => {
  if (days === undefined) at.require("hours", ', or else "days"');
  if ((days ?? 0) * DAY + hours > MOST_HOURS) at.report("bad-value", `at most ${YEAR_DAYS} days can pass in one go.`);
});

export const deed = record({ ...order, actor: maybe(ref(["people", "groups", "sites", "polities"])) }, checkOrder);

type Deed = ReturnType<typeof deed>;

export function playerScene(region: Region, actor = region.player?.id ?? ""): Scene {
  const entity = region.state.entities[actor];
  return sceneOf(entity, undefined, entity?.at ?? "");
}

export function live(region: Region, hours: number): void {
  passTime(region, hours);
  while (runNextJob(region));
}

/** Like `perform`, for a deed as a book writes it. */
export function give(region: Region, given: Deed, trial = false): Denial | undefined {
  const scene = playerScene(region, given.actor);
  if (!scene.actor) return "unknown-actor";
  if (!passes(given.when, scene, region)) return "unavailable";
  const command = commandOf(region, given, scene);
  return command ? perform(region, command, trial) : "unknown-target";
}

/** A book has no page for the road, so the player is off it by the next one. */
export function endTrip(region: Region): void {
  const trip = region.player?.trip;
  if (trip) live(region, trip.arrives - region.state.now);
}

/** A journey of several routes is made whole, or refused whole. */
export function carryThrough(region: Region, given: Deed): Denial | undefined {
  const { player } = region;
  const goal = placeOf(given.target ?? "here", playerScene(region), region);
  let denial = give(region, given);
  while (!denial && player?.trip) {
    endTrip(region);
    if (player.at !== goal) denial = give(region, { ...given, target: goal, when: [] });
  }
  return denial;
}
