import * as z from "zod/mini";
import { quote } from "../../kernel/diagnostics.ts";
import { count } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import type { Acting } from "../../kernel/system.ts";
import type { JsonObject } from "../../kernel/value.ts";
import type { ModSystem, Question } from "../../scenes/contract.ts";
import { type Rpg, restoring } from "../rpg.ts";
import { advance, DAY, HOUR, MONTH, minuteOfDay, PHASES, type Time, tickOf, timeOf, YEAR } from "./time.ts";

const UNITS = Object.entries({ years: YEAR, months: MONTH, days: DAY, hours: HOUR, minutes: 1 });
const PARTS = ["tick", "years", "months", "days", "hours", "minutes", "text", "phase"] as const;

const notATime = (text: unknown): string => `${quote(String(text))} is neither a time, such as "18:30", nor a phase.`;

function checkSpan(at: Spot): void {
  if (!UNITS.some(([unit]) => at.has(unit))) at.at("minutes").report("missing-key", '"minutes" is missing.');
  for (const [unit] of UNITS)
    if (Number(at.at(unit).value) < 0) at.at(unit).report("bad-value", "time cannot go back.");
}

export function clockSystem(rpg: Rpg): ModSystem {
  const { tick, clockSpeed } = rpg.definitions.opening;
  const pass = (span: JsonObject, context: Acting): void =>
    advance(
      rpg,
      context,
      UNITS.reduce((sum, [unit, minutes]) => sum + Number(span[unit] ?? 0) * minutes, 0),
    );
  const ask =
    (answer: (time: Time) => ReturnType<Question>): Question =>
    (_, context) =>
      answer(timeOf(tickOf(context)));
  return {
    id: "clock",
    pure: true,
    initial: { tick },
    restore: restoring(() => z.object({ tick: count })),
    actions: {
      "time.advance": {
        params: Object.fromEntries(UNITS.map(([unit]) => [unit, { type: "int", optional: true }])),
        check: checkSpan,
        run: pass,
      },
      "time.set": {
        params: { time: {} },
        check(at) {
          const { value } = at.at("time");
          if (typeof value === "string" && minuteOfDay(value) === undefined)
            at.at("time").report("bad-value", notATime(value));
        },
        run({ time }, context) {
          const minute = minuteOfDay(String(time)) ?? context.refuse(notATime(time));
          advance(rpg, context, (minute + DAY - (tickOf(context) % DAY)) % DAY);
        },
      },
    },
    questions: Object.fromEntries([
      ...PARTS.map((part) => [`time.${part}`, ask((time) => time[part])]),
      ...Object.keys(PHASES).map((name) => [`time.is_${name.toLowerCase()}`, ask(({ phase }) => phase === name)]),
    ]),
    commands: { "time.advance": { shape: z.strictObject({ minutes: count }), run: pass } },
    view: (context) => ({ ...timeOf(tickOf(context)), speed: clockSpeed }),
  };
}
