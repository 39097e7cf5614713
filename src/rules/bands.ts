import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { id, maybeNumber, maybeText, meta } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Compare } from "../kernel/state.ts";
import type { Bounds } from "../kernel/value.ts";
import type { Label, Scope } from "../kernel/vocabulary/scope.ts";
import { keyPart, readLabel } from "../kernel/vocabulary/text.ts";
import type { Range } from "./range.ts";

const WHENS = ["success", "fail", "critSuccess", "critFail"] as const;
export type When = (typeof WHENS)[number];

/** One result of a rule: picked by `when` in the two binary modes, and by its bounds in `threshold-bands`. */
export interface Band extends Bounds {
  readonly id: string;
  readonly label: Label;
  readonly when?: When;
}

export const bandShape = z.looseObject({
  id,
  label: maybeText,
  when: z.optional(z.enum(WHENS)),
  min: maybeNumber,
  max: maybeNumber,
  meta,
});

const bandKey = (rule: string, band: string): string => `rules/${keyPart(rule)}/bands/${keyPart(band)}`;

interface Placed extends Band {
  readonly at: Spot;
}

function checkBinary(at: Spot, bands: readonly Placed[]): void {
  for (const band of bands) {
    band.at.require("when");
    const first = bands.find(({ when }) => when === band.when);
    if (band.when && first && first !== band) {
      band.at.report("overlapping-bands", `${quote(band.id)} and ${quote(first.id)} are both for ${quote(band.when)}.`);
    }
  }
  if (bands.some(({ when }) => when === undefined)) return;
  for (const needed of ["success", "fail"]) {
    if (!bands.some(({ when }) => when === needed)) at.report("uncovered-result", `no band has "when": "${needed}".`);
  }
}

function checkThresholds(bands: readonly Placed[]): void {
  let reach: Placed | undefined;
  for (const band of bands) {
    const { min = -Infinity, max = Infinity } = band;
    const covered = reach?.max ?? Infinity;
    if (min > max) band.at.report("bad-value", `"min" (${min}) is above "max" (${max}).`);
    else if (reach && min <= covered) {
      band.at.report("overlapping-bands", `the bands ${quote(reach.id)} and ${quote(band.id)} overlap.`);
    } else if (reach && min > covered + 1)
      band.at.report("uncovered-result", `no band covers a total of ${covered + 1}.`);
    if (!reach || max > covered) reach = band;
  }
}

/** Reports totals in `range` that lie beyond the lowest or the highest band. */
export function checkReach(at: Spot, bands: readonly Band[], [low, high]: Range): void {
  const min = bands[0]?.min ?? -Infinity;
  const max = Math.max(...bands.map((band) => band.max ?? Infinity));
  if (low < min) at.report("uncovered-result", `no band covers a total below ${min}, which this roll can give.`);
  if (bands.length > 0 && high > max) {
    at.report("uncovered-result", `no band covers a total above ${max}, which this roll can give.`);
  }
}

/** Threshold bands come back from lowest to highest. */
export function readBands(at: Spot, scope: Scope, rule: string, compare: Compare | undefined): Band[] {
  const seen = new Set<string>();
  const bands = at.items().flatMap((item): Placed[] => {
    const { id, label, when, min, max } = item.read(bandShape);
    if (id === undefined) return [];
    // A crit and its plain result may share a band; two ranges may not.
    if (compare === "threshold-bands") item.at("id").claim(seen, "a band", id);
    return [{ id, label: readLabel(label || id, item, scope, bandKey(rule, id)), when, min, max, at: item }];
  });
  if (compare === "threshold-bands") {
    bands.sort((a, b) => (a.min ?? -Number.MAX_VALUE) - (b.min ?? -Number.MAX_VALUE));
    if (bands.length === 0) at.report("uncovered-result", "the rule has no bands.");
    checkThresholds(bands);
  } else if (compare) checkBinary(at, bands);
  return bands.map(({ at: _, ...band }) => band);
}
