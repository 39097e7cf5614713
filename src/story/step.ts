import type { Event } from "../kernel/events.ts";
import type { Linker } from "../kernel/expression/evaluate.ts";
import { sharing } from "../kernel/expression/share.ts";
import type { RollRecord } from "../kernel/state.ts";
import { type Dict, dict, interned } from "../kernel/value.ts";
import type { Effect } from "../kernel/vocabulary/effects.ts";
import { type Action, linkEffects } from "../kernel/vocabulary/perform.ts";
import { linkText, type Words } from "../kernel/vocabulary/render.ts";
import type { Check, Outcome } from "../rules/check.ts";
import { resolverOf } from "../rules/memo.ts";
import type { Resolver } from "../rules/resolve.ts";
import type { Roll } from "../rules/roll.ts";
import type { Route } from "../rules/route.ts";
import { linkRollEvent } from "./roll-event.ts";

/** Effects, then perhaps a check or some text, then perhaps a route: a choice, an outcome or a trigger, ready to run. */
export interface Step {
  readonly effects: Action | undefined;
  readonly text: Words;
  readonly trial: Trial | undefined;
  readonly route: Route | undefined;
}

/** A check, ready to run. */
export interface Trial {
  readonly resolver: Resolver;
  readonly post: Action | undefined;
  /** By band id. */
  readonly outcomes: Dict<Step>;
  readonly shown: (record: RollRecord) => Event;
}

interface Steppable {
  readonly effects: readonly Effect[];
  readonly check?: Check;
  readonly route?: Route;
}

export function linkStep({ effects, check, route }: Steppable, linker: Linker, text: Words = ""): Step {
  // Most steps that are offered are never taken, so their effects are linked only as they first run.
  const firstRun: Action = (m) => {
    step.effects = linkEffects(effects, linker);
    step.effects?.(m);
  };
  const step = {
    effects: effects.length > 0 ? firstRun : undefined,
    text,
    trial: check && linkTrial(check, linker),
    route: route?.goto === undefined ? route : { goto: interned(route.goto), call: route.call },
  };
  return step;
}

export function linkOutcome(outcome: Outcome, linker: Linker): Step {
  return linkStep(outcome, linker, linkText(outcome.text, linker));
}

const sharedRoll = sharing((roll: Roll, linker) => ({
  resolver: resolverOf(roll, linker),
  shown: linkRollEvent(roll, linker),
  post: linkEffects(roll.post, linker),
}));

export function linkTrial({ roll, outcomes }: Check, linker: Linker): Trial {
  const steps = dict<Step>();
  roll.bands.forEach((band, index) => {
    const outcome = outcomes[index];
    if (outcome) steps[band.id] = linkOutcome(outcome, linker);
  });
  return { ...sharedRoll(roll, linker), outcomes: steps };
}
