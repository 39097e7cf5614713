import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { linkNumber } from "../kernel/expression/evaluate.ts";
import type { Machine } from "../kernel/machine.ts";
import { meta, number, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { State } from "../kernel/state.ts";
import { clamp, type Dict, dict, entries, own, plain } from "../kernel/value.ts";
import { type StatKind, statsOfKind } from "../kernel/vocabulary/references.ts";
import { CAP_TABLES, type Stat } from "../kernel/vocabulary/scope.ts";
import type { SheetStat } from "./stats.ts";

const SHEET_TABLES = ["attributes", "resources", "attribute_max", "resource_max"] as const;
type SheetTable = (typeof SHEET_TABLES)[number];

/** A character's numbers. Whatever is left out is rolled or defaulted. */
export type Sheet = Readonly<Record<SheetTable, Readonly<Dict<number>>>>;

/** A sheet as content and callers give it: by table, or flat. */
export type SheetInput = Partial<Sheet> | Readonly<Record<string, number>>;

const numbers = tableOf(() => number);
const sheetShape = z.looseObject({
  attributes: numbers,
  resources: numbers,
  attribute_max: numbers,
  resource_max: numbers,
  meta,
});
export const sheetSchema = z.lazy(() => z.union([z.record(z.string(), number), sheetShape]));

/** Drops what the ruleset lacks with a warning instead of an error: a portable book's sheet serves many rulesets. */
export type Strictness = "strict" | "lenient";

function readTable(at: Spot, stats: readonly Stat[], kind: StatKind, strictness: Strictness): Dict<number> {
  const table = dict<number>();
  const known = statsOfKind(stats, kind);
  for (const [key, item] of at.entries()) {
    if (key === "meta" && kind === "stat" && typeof item.value !== "number") continue;
    const stat = known.find((candidate) => candidate.key === key);
    const value = item.as(number);
    if (stat && value !== undefined && clamp(value, stat) !== value) {
      item.report("sheet-adjusted", `${quote(key)} cannot be ${value}, and starts at ${clamp(value, stat)}.`);
    }
    if (stat) table[key] = value;
    else if (strictness === "lenient") item.report("sheet-adjusted", `this ruleset has no ${quote(key)}.`);
    else {
      const what = kind === "resource" ? kind : "attribute";
      item.pointing("key").unknown(
        `unknown-${what}`,
        what,
        key,
        known.map((candidate) => candidate.key),
      );
    }
  }
  return table;
}

export function readSheet(at: Spot, stats: readonly Stat[], strictness: Strictness): Sheet | undefined {
  if (!at.given) return undefined;
  if (!SHEET_TABLES.some((table) => at.has(table))) {
    const flat = readTable(at, stats, "stat", strictness);
    const only = (kind: StatKind): Dict<number> =>
      plain(Object.fromEntries(statsOfKind(stats, kind).map(({ key }) => [key, flat[key]])));
    return { attributes: only("attribute"), resources: only("resource"), attribute_max: {}, resource_max: {} };
  }
  at.read(sheetShape, (stray) => {
    const stat = stats.find(({ key }) => key === stray.key);
    if (stat) stray.report("suspect-key", `${quote(stat.key)} does nothing here. Move it into ${quote(stat.table)}.`);
    return stat !== undefined;
  });
  const table = (name: SheetTable, kind: StatKind): Dict<number> => readTable(at.at(name), stats, kind, strictness);
  return {
    attributes: table("attributes", "attribute"),
    resources: table("resources", "resource"),
    attribute_max: table("attribute_max", "attribute"),
    resource_max: table("resource_max", "resource"),
  };
}

/** What a sheet says of one stat. One that is both an attribute and a resource may be given twice: the lower counts. */
function lookUp(sheet: Sheet, stat: Stat): { values: number[]; caps: number[] } {
  const tables = stat.table === "attributes" && stat.isResource ? (["attributes", "resources"] as const) : [stat.table];
  return {
    values: tables.flatMap((table) => own(sheet[table], stat.key) ?? []),
    caps: tables.flatMap((table) => own(sheet[CAP_TABLES[table]], stat.key) ?? []),
  };
}

/** `over`, with the stats that it says nothing of taken from `under`. */
export function overlaid(under: Sheet, over: Sheet, stats: readonly Stat[]): Sheet {
  const said = stats.filter((stat) => Object.values(lookUp(over, stat)).flat().length > 0).map(({ key }) => key);
  const table = (name: SheetTable): [SheetTable, Dict<number>] => [
    name,
    { ...Object.fromEntries(entries(under[name]).filter(([key]) => !said.includes(key))), ...over[name] },
  ];
  return Object.fromEntries(SHEET_TABLES.map(table)) as Sheet;
}

/** Gives every stat its starting value: from the first sheet that has it, or else by its ruleset's dice or default. */
export function fillSheet(machine: Machine, stats: readonly SheetStat[], sheets: readonly (Sheet | undefined)[]): void {
  const { state } = machine;
  for (const stat of stats) {
    const found = sheets.flatMap((sheet) => (sheet ? [lookUp(sheet, stat)] : []));
    const { values, caps } = found.find((said) => said.values.length + said.caps.length > 0) ?? {
      values: [],
      caps: [],
    };
    if (values.length === 0) values.push(caps[0] ?? linkNumber(stat.start, { systems: [] })(machine));
    if (caps.length === 0 && stat.tracked) caps.push(Math.max(...values));
    if (caps.length > 0) state[CAP_TABLES[stat.table]][stat.key] = clamp(Math.min(...caps), stat);
    state[stat.table][stat.key] = clamp(Math.min(...values, ...caps), stat);
  }
}

/** The sheet as it stands. A stat that is both an attribute and a resource appears as both. */
export function currentSheet(state: State, stats: readonly Stat[]): Sheet {
  const resources = dict(state.resources);
  const resourceMax = dict(state.resource_max);
  for (const { key, table, isResource } of stats) {
    if (table !== "attributes" || !isResource) continue;
    resources[key] = state.attributes[key];
    resourceMax[key] = state.attribute_max[key];
  }
  return {
    attributes: plain(state.attributes),
    resources: plain(resources),
    attribute_max: plain(state.attribute_max),
    resource_max: plain(resourceMax),
  };
}
