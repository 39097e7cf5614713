import type { Acting, Reading } from "../../kernel/system.ts";
import type { Rpg } from "../rpg.ts";

export const HOUR = 60;
export const DAY = 24 * HOUR;
export const MONTH = 30 * DAY;
export const YEAR = 12 * MONTH;

/** The hour at which each begins. */
export const PHASES = { Morning: 6, Day: 10, Evening: 18, Night: 22 };
export type Phase = keyof typeof PHASES;

export type Time = {
  readonly tick: number;
  readonly years: number;
  readonly months: number;
  readonly days: number;
  readonly hours: number;
  readonly minutes: number;
  readonly text: string;
  readonly phase: Phase;
  /** The hour with its fraction. */
  readonly normalized: number;
};

type Clock = { tick: number };

const clockOf = ({ state }: Reading): Clock => state.systems.clock as Clock;

export const tickOf = (context: Reading): number => clockOf(context).tick;

export function timeOf(tick: number): Time {
  const [hours, minutes] = [Math.floor((tick % DAY) / HOUR), tick % HOUR];
  const begun = (Object.keys(PHASES) as Phase[]).filter((phase) => hours >= PHASES[phase]);
  return {
    tick,
    years: Math.floor(tick / YEAR),
    months: Math.floor((tick % YEAR) / MONTH),
    days: Math.floor((tick % MONTH) / DAY),
    hours,
    minutes,
    text: [hours, minutes].map((part) => String(part).padStart(2, "0")).join(":"),
    phase: begun.pop() ?? "Night",
    normalized: hours + minutes / HOUR,
  };
}

/** Of `"18:30"`, or of the start of a phase. */
export function minuteOfDay(text: string): number | undefined {
  const phase = Object.entries(PHASES).find(([name]) => name.toLowerCase() === text.trim().toLowerCase());
  if (phase) return phase[1] * HOUR;
  const [, hours, minutes] = /^\s*([01]?\d|2[0-3]):([0-5]\d)\s*$/.exec(text) ?? [];
  return hours === undefined ? undefined : Number(hours) * HOUR + Number(minutes);
}

/** One event tells of the whole span, so that a year passes as quickly as a minute. */
export function advance(rpg: Rpg, context: Acting, minutes: number): void {
  const tick = tickOf(context) + minutes;
  if (minutes < 0) context.refuse("time cannot go back.");
  if (!Number.isSafeInteger(tick)) context.refuse(`the clock cannot go on by ${minutes} minutes.`);
  if (minutes === 0) return;
  context.set(clockOf(context), "tick", tick);
  rpg.kit.publish(context, "time_tick", { time_tick: tick, normalized_time: timeOf(tick).normalized, minutes });
}
