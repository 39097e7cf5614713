import ff from "../../data/rulesets/ff-2d6.json";
import nox from "../../data/rulesets/nox-2d10.json";
import pbta from "../../data/rulesets/pbta.json";
import srd from "../../data/rulesets/srd-d20.json";
import type { Diagnostic } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { type Source, sourceFromValue } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";
import { freeze } from "../kernel/value.ts";
import { type Ruleset, readRuleset } from "./ruleset.ts";

const DEFINITIONS: readonly { readonly id: string }[] = [ff, srd, pbta, nox];

/** The first of them plays a portable book when the caller names none. */
export const BUILTIN_RULESETS: readonly string[] = DEFINITIONS.map(({ id }) => id);

const compiled = new Map<string, Ruleset>();

/** The JSON of a built-in ruleset, to copy and change. */
export function builtinDefinition(id: string): object | undefined {
  return freeze(DEFINITIONS.find((definition) => definition.id === id));
}

export function builtinRuleset(id: string): Ruleset | undefined {
  const definition = compiled.has(id) ? undefined : builtinDefinition(id);
  if (definition) {
    const log: Diagnostic[] = [];
    const ruleset = readRuleset(new Spot(sourceFromValue(definition, id, log) as Source, log), []);
    if (log.length > 0) throw Fault.of(log);
    compiled.set(id, ruleset);
  }
  return compiled.get(id);
}
