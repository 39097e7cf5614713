import type { Linker } from "../kernel/expression/evaluate.ts";
import type { RollRecord, Term } from "../kernel/state.ts";
import { type Dict, dict, interned } from "../kernel/value.ts";
import type { Effect } from "../kernel/vocabulary/effects.ts";
import { type Action, linkEffects } from "../kernel/vocabulary/perform.ts";
import { linkText, translate, type Words } from "../kernel/vocabulary/render.ts";
import type { Check, Outcome } from "../rules/check.ts";
import { resolverOf } from "../rules/memo.ts";
import type { Resolver } from "../rules/resolve.ts";
import { type Roll, type Side, termsOf } from "../rules/roll.ts";
import type { Route } from "../rules/route.ts";
import { statKey } from "../rules/stats.ts";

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
  /** Puts a record into the words that the player sees, where those are not the log's. */
  readonly localise: ((record: RollRecord) => RollRecord) | undefined;
}

interface Steppable {
  readonly effects: readonly Effect[];
  readonly check?: Check;
  readonly route?: Route;
}

export function linkStep({ effects, check, route }: Steppable, linker: Linker, text: Words = ""): Step {
  const way = route?.goto === undefined ? route : { ...route, goto: interned(route.goto) };
  return { effects: linkEffects(effects, linker), text, trial: check && linkTrial(check, linker), route: way };
}

export function linkOutcome(outcome: Outcome, linker: Linker): Step {
  return linkStep(outcome, linker, linkText(outcome.text, linker));
}

function linkLocalise(roll: Roll, linker: Linker): Trial["localise"] {
  const relabel = (side: Side | undefined): ((term: Term, index: number) => Term) => {
    const names = (side?.terms ?? []).map(({ name, label = name }) =>
      translate({ key: statKey(name), text: label }, linker),
    );
    return ({ value }, index) => ({ name: names[index] as string, value });
  };
  const [modifier, target] = [relabel(roll.own), relabel(roll.against)];
  const bands = dict<string>();
  for (const band of roll.bands) bands[band.id] = translate(band.label, linker);
  const label = translate(roll.label, linker);
  return (record) => ({
    ...record,
    label,
    band_label: bands[record.band] ?? record.band_label,
    modifiers: record.modifiers.map(modifier),
    targets: record.targets.map(target),
  });
}

export function linkTrial({ roll, outcomes }: Check, linker: Linker): Trial {
  const steps = dict<Step>();
  roll.bands.forEach((band, index) => {
    const outcome = outcomes[index];
    if (outcome) steps[band.id] = linkOutcome(outcome, linker);
  });
  const reworded = linker.translations || termsOf(roll).some(({ label }) => label !== undefined);
  return {
    resolver: resolverOf(roll, linker),
    post: linkEffects(roll.post, linker),
    outcomes: steps,
    localise: reworded ? linkLocalise(roll, linker) : undefined,
  };
}
