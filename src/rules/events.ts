import * as z from "zod/mini";
import { id, maybeId, meta, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { nativeRoll } from "./check.ts";
import { type Arguments, argumentsField, checkArgument, readArguments } from "./rule.ts";
import type { RulesScope } from "./scope.ts";

/** A test that a passage can ask for by name, with its outcomes written as hidden choices. */
export interface TestEvent {
  readonly id: string;
  readonly rule: string;
  readonly args: Arguments;
  /** The argument that a passage's `test_stat` replaces. */
  readonly statArg: string | undefined;
  /** The band that each hidden choice stands for. */
  readonly outcomes: readonly (readonly [choice: string, band: string])[];
}

export const eventShape = z.strictObject({
  rule: id,
  args: argumentsField,
  statArg: maybeId,
  outcomes: tableOf(() => id),
  meta,
});

export function readEvents(at: Spot, scope: RulesScope): TestEvent[] {
  return at.entries().flatMap(([name, item]): TestEvent[] => {
    const { rule, statArg } = item.read(eventShape);
    item.require("outcomes");
    const args = item.at("args").entries();
    const bands =
      rule === undefined ? undefined : nativeRoll(rule, new Map(args), item, scope)?.bands.map((band) => band.id);
    if (rule === undefined || !bands) return [];
    const rolled = scope.rules.find((known) => known.id === rule);
    if (statArg !== undefined) checkArgument(item.at("statArg"), statArg, rolled, "attributeArg");
    const outcomes = item
      .at("outcomes")
      .entries()
      .map(([choice, given]): [string, string] => {
        const band = given.as(id) ?? "";
        if (band !== "" && !bands.includes(band)) given.unknown("unknown-band", "band", band, bands);
        return [choice, band];
      });
    return [{ id: name, rule, args: readArguments(item.at("args")), statArg, outcomes }];
  });
}
