import { quote } from "../kernel/diagnostics.ts";
import type { Spot } from "../kernel/spot.ts";

/** Keys that authors reach for, under the key that does the job. */
const MEANT = {
  scenario: { init: ["vars", "items", "flags"] },
  catalog: { variables: ["vars"] },
  passage: {
    onEnter: ["effects"],
    encounter: ["fight", "combat", "enemies"],
    routes: ["conditions"],
    "check.outcomes": ["outcomes"],
  },
  choice: {
    text: ["label"],
    conditions: ["if", "when", "requires"],
    effects: ["onEnter"],
    "check.outcomes": ["outcomes"],
    goto: ["target", "to", "next", "ending"],
  },
  module: { "entry.requires": ["requires"], "entry.onEntry": ["onEntry"], "entry.start": ["start"] },
  "module's entry": { requires: ["conditions"], onEntry: ["effects"] },
  "module's exit": { default: ["outcome", "effects", "goto"] },
  campaign: { campaignVars: ["vars", "init"], campaignFlags: ["flags"], roster: ["character", "characterRef"] },
};

/** A key that the engine does not know is the host's, but these are far more often slips that would go unseen. */
export function checkMisplaced(at: Spot, place: keyof typeof MEANT): void {
  const meant: Readonly<Record<string, readonly string[]>> = MEANT[place];
  for (const right in meant) {
    const wrong = at.has(right) ? undefined : meant[right]?.find((key) => at.has(key));
    if (wrong === undefined) continue;
    const message = `${quote(wrong)} does nothing on a ${place}. Did you mean ${quote(right)}?`;
    at.at(wrong).pointing("key").report("suspect-key", message);
  }
}
