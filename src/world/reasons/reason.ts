// Traces are for authors and tests, so they are in English and name things by id.

import { compares } from "../../kernel/dice.ts";
import type { Call, Test } from "../catalog/calls.ts";
import { measure } from "../mechanics/handler.ts";
import type { Region } from "../region/region.ts";
import type { Scene } from "../region/scene.ts";

/** One step in the account of why something is so. */
export interface Reason {
  readonly text: string;
  /** For a test or a candidate: whether it passed. */
  readonly holds?: boolean;
  /** The fact that this step stands for. */
  readonly fact?: number;
  readonly because: readonly Reason[];
}

export const reason = (text: string, because: readonly Reason[] = [], holds?: boolean): Reason =>
  holds === undefined ? { text, because } : { text, holds, because };

export function formatCall({ handler, args }: Call): string {
  const given = Object.entries(args).filter(([, value]) => value !== undefined && typeof value !== "object");
  return `${handler}(${given.map(([key, value]) => `${key}: ${value}`).join(", ")})`;
}

export function measuredReason(test: Test, measured: number): Reason {
  const text = `${formatCall(test)} is ${measured}, wanted ${test.cmp} ${test.value}`;
  return reason(text, [], compares(measured, test.cmp, test.value));
}

export function testReasons(region: Region, tests: readonly Test[], scene: Scene): Reason[] {
  return tests.map((test) => measuredReason(test, measure(test, scene, region)));
}

export const allHold = (reasons: readonly Reason[]): boolean => reasons.every(({ holds }) => holds !== false);

/** One line for each step, indented by its depth. */
export function formatReason({ text, holds, because }: Reason, depth = 0): string[] {
  const mark = holds === undefined ? "" : holds ? "yes: " : "no: ";
  return ["  ".repeat(depth) + mark + text, ...because.flatMap((inner) => formatReason(inner, depth + 1))];
}
