import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { id, meta } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { isObject } from "../kernel/value.ts";
import { keyPart, readLabel } from "../kernel/vocabulary/text.ts";
import { type Check, joinOutcomes, nativeRoll, type Outcome, outcomeShape, readOutcome } from "../rules/check.ts";
import type { TestEvent } from "../rules/events.ts";
import type { Encounter } from "./book.ts";
import { type FightResult, readEncounter } from "./encounter.ts";
import type { BookScope } from "./scope.ts";

const COMBAT = "combat";
const FIGHT_CHOICES: readonly (readonly [string, FightResult])[] = [
  ["_onwin", "win"],
  ["_ondeath", "lose"],
  ["_onescape", "escape"],
];

const hiddenShape = z.looseObject({ ...outcomeShape.shape, id, conditions: meta });

/** A passage's roll or fight, and the choices that are left for the player. */
export interface Challenge {
  readonly check?: Check;
  readonly encounter?: Encounter;
  readonly choices: readonly Spot[];
  /** True when it had a mistake, so that nothing can be said of where it leads. */
  readonly unsound?: boolean;
}

const isHidden = (choice: Spot): boolean => choice.at("id").written.startsWith("_on");

/** Says whether a choice is the outcome of an event that its passage does not have. */
function reportOrphan(choice: Spot, { setting }: BookScope): boolean {
  if (!isHidden(choice)) return false;
  const name = choice.at("id").written;
  const events = [{ id: COMBAT, outcomes: FIGHT_CHOICES }, ...setting.ruleset.events];
  const event = events.find(({ outcomes }) => outcomes.some(([hidden]) => hidden === name));
  const message = `${quote(name)} is not offered: it is an outcome, and the passage has no "event", such as`;
  if (event) choice.at("id").report("unused-event", `${message} ${quote(event.id)}.`);
  return event !== undefined;
}

function readHidden(
  hidden: readonly Spot[],
  meanings: readonly (readonly [string, string])[],
  scope: BookScope,
  key: string,
): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  const seen = new Set<string>();
  for (const item of hidden) {
    const { id = "", conditions } = item.read(hiddenShape);
    if (Array.isArray(conditions) ? conditions.length > 0 : conditions) {
      item.at("conditions").report("conflicting-keys", `${quote(id)} is an outcome, and cannot have conditions.`);
    }
    const meaning = meanings.find(([choice]) => choice === id)?.[1];
    if (meaning === undefined)
      item.at("id").unknown(
        "unknown-band",
        "outcome",
        id,
        meanings.map(([choice]) => choice),
      );
    const outcome = readOutcome(item, scope, `${key}/choices/${keyPart(id)}`);
    if (meaning !== undefined && item.at("id").claim(seen, "a choice", id)) outcomes.set(meaning, outcome);
  }
  return outcomes;
}

function readTest(
  at: Spot,
  scope: BookScope,
  event: TestEvent,
  outcomes: Map<string, Outcome>,
  key: string,
): Check | undefined {
  const args = new Map(event.args.map(([name, value]) => [name, at.at("event").holding(value)]));
  const { value: stat } = at.at("test_stat");
  if (event.statArg !== undefined && typeof stat === "string" && stat !== "") {
    const known = scope.stats.find((candidate) => candidate.key.toLowerCase() === stat.toLowerCase());
    args.set(event.statArg, at.at("test_stat").holding(known?.key ?? stat));
  }
  const roll = nativeRoll(event.rule, args, at, scope);
  const { value: prompt } = at.at("test_prompt");
  const label =
    typeof prompt === "string" && prompt !== "" && readLabel(prompt, at.at("test_prompt"), scope, `${key}/prompt`);
  return roll && joinOutcomes(label ? { ...roll, label } : roll, outcomes);
}

/** Reads a passage's `encounter`, or its `event`: a test or a fight whose outcomes are written as hidden choices. */
export function readChallenge(at: Spot, scope: BookScope, key: string): Challenge {
  const all = at.at("choices").items();
  const { value: name } = at.at("event");
  const hasEvent = typeof name === "string" && name !== "";
  const fight = at.at("encounter");
  if (!hasEvent && !fight.filled) return { choices: all.filter((choice) => !reportOrphan(choice, scope)) };
  const hidden = all.filter(isHidden);
  const choices = all.filter((choice) => !isHidden(choice));
  if (hasEvent && hidden.length === 0 && !fight.has("outcomes")) {
    at.at("event").report(
      "unused-event",
      `the event ${quote(name)} has no hidden "_on…" choices, so it is not played.`,
    );
    return { choices };
  }
  if (!hasEvent || name === COMBAT || fight.has("outcomes")) {
    const outcomes = Object.fromEntries(readHidden(hidden, FIGHT_CHOICES, scope, key));
    if (isObject(fight.value)) return { choices, encounter: readEncounter(fight, scope, key, outcomes) };
    if (fight.given) fight.expected("an object");
    at.require("encounter");
    return { choices, unsound: true };
  }
  const { events } = scope.setting.ruleset;
  const event = events.find(({ id }) => id === name);
  if (!event) at.at("event").unknown("unknown-event", "event", name, [...events.map(({ id }) => id), COMBAT]);
  const check = event && readTest(at, scope, event, readHidden(hidden, event.outcomes, scope, key), key);
  return { choices, check, unsound: !check };
}
