import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { readAmount } from "../kernel/expression/check.ts";
import { constant, type Expr, get, leaves } from "../kernel/expression/expr.ts";
import { id, maybeBoolean, maybeNumber, maybeText, meta, number, part } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { clamp } from "../kernel/value.ts";
import type { Scope, Stat } from "../kernel/vocabulary/scope.ts";
import { keyPart, readLabel } from "../kernel/vocabulary/text.ts";

export interface SheetStat extends Stat {
  /** Its value when the sheet leaves it out. */
  readonly start: Expr;
}

/** The field for dice: notation, or a bare number. */
export const diceField = part(() => z.union([z.string(), number]));

const common = {
  key: id,
  label: maybeText,
  name: maybeText,
  description: maybeText,
  gen: diceField,
  default: maybeNumber,
  min: maybeNumber,
  max: maybeNumber,
  trackMax: maybeBoolean,
  meta,
};
export const attributeShape = z.looseObject(common);
export const resourceShape = z.looseObject({ ...common, from: maybeText });

export const statKey = (key: string): string => `rules/stats/${keyPart(key)}`;

/** Compiles dice notation. It may name a number on the sheet, but a bare word is never taken for a variable. */
export function readDice(at: Spot, scope: Scope): Expr | undefined {
  const expr = readAmount(at, scope, true);
  const stray = expr && leaves(expr).find((leaf) => leaf.op === "get" && leaf.table === "vars");
  if (stray?.op !== "get" || at.written.includes(":")) return expr;
  return void at.report("bad-dice", `${quote(stray.key)} is neither dice nor a number.`);
}

function readStat(at: Spot, scope: Scope, table: Stat["table"]): (SheetStat & { from?: string }) | undefined {
  const fields = at.read(table === "resources" ? resourceShape : attributeShape);
  const { key, max, min = table === "resources" ? 0 : undefined, trackMax = false } = fields;
  if (min !== undefined && max !== undefined && min > max) {
    at.report("bad-value", `"min" (${min}) is above "max" (${max}).`);
  } else if (fields.default !== undefined && clamp(fields.default, { min, max }) !== fields.default) {
    at.at("default").report("bad-value", `"default" (${fields.default}) is outside "min" and "max".`);
  }
  const rolled = at.has("gen") && fields.gen !== "" ? readDice(at.at("gen"), scope) : undefined;
  if (key === undefined) return undefined;
  return {
    key,
    label: readLabel(fields.label || fields.name || key, at, scope, statKey(key)),
    table,
    isResource: table === "resources",
    tracked: trackMax,
    min,
    max,
    start: rolled ?? constant(fields.default ?? 0),
    from: typeof fields.from === "string" && fields.from !== "" ? fields.from : undefined,
  };
}

const tighter = (pick: (...bounds: number[]) => number, a?: number, b?: number): number | undefined =>
  a === undefined || b === undefined ? (a ?? b) : pick(a, b);

/** The numbers on a ruleset's sheet, in the order that they are rolled. Each may start from earlier ones. */
export function readStats(at: Spot, outer: Scope): SheetStat[] {
  const stats: SheetStat[] = [];
  const scope = { ...outer, stats };
  for (const table of ["attributes", "resources"] as const) {
    const seen = new Set<string>();
    for (const item of at.at(table).items()) {
      const read = readStat(item, scope, table);
      if (!read || !item.at("key").claim(seen, table === "resources" ? "a resource" : "an attribute", read.key))
        continue;
      const { from, ...stat } = read;
      const attributes = stats.filter((known) => known.table === "attributes");
      const origin = table === "resources" ? attributes.find(({ key }) => key === from) : undefined;
      if (origin?.key === stat.key) {
        stats[stats.indexOf(origin)] = {
          ...origin,
          isResource: true,
          tracked: origin.tracked || stat.tracked,
          min: tighter(Math.max, origin.min, stat.min),
          max: tighter(Math.min, origin.max, stat.max),
        };
        continue;
      }
      if (table === "resources" && from !== undefined && !origin) {
        item.at("from").unknown(
          "unknown-attribute",
          "attribute",
          from,
          attributes.map(({ key }) => key),
        );
      }
      stats.push(origin ? { ...stat, start: get("attributes", origin.key) } : stat);
    }
  }
  return stats;
}
