import * as z from "zod/mini";
import { id, listOf, maybeId, maybeNumber, maybeText, meta, number, part, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { clamp, type Dict, dict, isObject, own, plain } from "../kernel/value.ts";
import { statsOfKind } from "../kernel/vocabulary/references.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import { type Files, inlineOrFile } from "./files.ts";

const termShape = z.strictObject({
  path: id,
  weight: maybeNumber,
  map: tableOf(() => number),
  default: maybeNumber,
  meta,
});
const formulaShape = z.strictObject({
  base: maybeNumber,
  terms: listOf(() => termShape),
  round: z.optional(z.enum(["nearest", "floor", "ceil"])),
  min: maybeNumber,
  max: maybeNumber,
  from: maybeId,
  const: maybeNumber,
  meta,
});
const formulas = tableOf(() => formulaShape);
const deriveShape = z.looseObject({ attributes: formulas, resources: formulas, meta });
export const companionShape = z.looseObject({
  ref: maybeText,
  interchange: meta,
  interchangeRef: maybeText,
  derive: part(() => deriveShape),
  meta,
});

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

const AGGREGATES: Record<string, (values: readonly number[]) => number | undefined> = {
  max: (values) => (values.length > 0 ? values.reduce((a, b) => Math.max(a, b)) : undefined),
  min: (values) => (values.length > 0 ? values.reduce((a, b) => Math.min(a, b)) : undefined),
  avg: (values) => (values.length > 0 ? sum(values) / values.length : undefined),
  sum,
};

const ROUNDINGS = {
  nearest: (value: number): number => Math.sign(value) * Math.round(Math.abs(value)),
  floor: Math.floor,
  ceil: Math.ceil,
};

function walk(value: unknown, path: string): unknown {
  const names = path.split(".").filter((name) => name !== "");
  return names.reduce(
    (here, name) => (typeof here === "object" && here !== null ? own(here as Dict<unknown>, name) : undefined),
    value,
  );
}

/** One term of a formula: a weight times what its path leads to in the companion's document. */
function termValue(at: Spot, document: unknown): number {
  const { path = "", weight = 1, default: missing = 0 } = at.read(termShape);
  const categories = new Map(
    at
      .at("map")
      .entries()
      .map(([name, item]) => [name, item.as(number)]),
  );
  const leaf = (value: unknown): number | undefined => {
    if (!isObject(value) && !Array.isArray(value) && categories.has(String(value)))
      return categories.get(String(value));
    return typeof value === "number" || typeof value === "boolean" ? Number(value) : undefined;
  };
  const [, way = "", aggregate, field = ""] = /^([^#]*)(?:#([^:]*):?(.*))?$/s.exec(path) ?? [];
  const found = walk(document, way);
  if (aggregate === undefined) return weight * (leaf(found) ?? missing);
  const combine = own(AGGREGATES, aggregate);
  if (!combine && aggregate !== "count") {
    at.at("path").unknown("unknown-reference", "aggregate", aggregate, [...Object.keys(AGGREGATES), "count"]);
  }
  if (!Array.isArray(found) && !isObject(found)) return weight * missing;
  const members = Object.values(found);
  return (
    weight *
    ((combine ? combine(members.flatMap((member) => leaf(walk(member, field)) ?? [])) : members.length) ?? missing)
  );
}

function formulaValue(at: Spot, document: unknown, attributes: Dict<number>): number {
  const { base = 0, round = "nearest", from, min, max, const: fixed } = at.read(formulaShape);
  if (from !== undefined && attributes[from] === undefined) {
    at.at("from").unknown("unknown-attribute", "derived attribute", from, Object.keys(attributes));
  }
  const start = fixed ?? (from === undefined ? base : (attributes[from] ?? 0) + base);
  const total =
    start +
    sum(
      at
        .at("terms")
        .items()
        .map((item) => termValue(item, document)),
    );
  // Decimal weights are inexact in binary: without this, 0.1 * 30 would round up to 4.
  return clamp(ROUNDINGS[round](Number(total.toFixed(9))), { min, max }) + 0;
}

/** A companion's sheet, worked out from its interchange document, which is only ever read. */
export function deriveSheet(at: Spot, ruleset: Ruleset, files: Files): Sheet {
  at.read(companionShape);
  if (!at.has("interchangeRef")) at.require("interchange");
  at.require("derive");
  const document = inlineOrFile(files, at, "interchange")?.value;
  const derive = at.at("derive");
  if (derive.given) derive.read(deriveShape);
  const tables = { attribute: dict<number>(), resource: dict<number>() };
  for (const kind of ["attribute", "resource"] as const) {
    const stats = statsOfKind(ruleset.stats, kind);
    for (const [key, item] of derive.at(`${kind}s`).entries()) {
      const stat = stats.find((known) => known.key === key);
      if (!stat)
        item.pointing("key").unknown(
          `unknown-${kind}`,
          kind,
          key,
          stats.map((known) => known.key),
        );
      tables[kind][key] = clamp(formulaValue(item, document, tables.attribute), stat ?? {});
    }
  }
  return {
    attributes: plain(tables.attribute),
    resources: plain(tables.resource),
    attribute_max: {},
    resource_max: {},
  };
}
