import { maybeBoolean, maybeText } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { RulesScope } from "./scope.ts";

/** Where play goes next. With both `call` and `goto`, the subroutine runs first and returns to `goto`. */
export interface Route {
  readonly goto?: string;
  readonly call?: string;
  readonly return?: boolean;
}

export const routeFields = { goto: maybeText, call: maybeText, return: maybeBoolean };

/** A passage's id; an empty one is the same as none. */
export function readTarget(at: Spot, scope: RulesScope): string | undefined {
  if (typeof at.value !== "string" || at.value === "") return undefined;
  scope.passage(at.value, at);
  return at.value;
}

export function readRoute(at: Spot, scope: RulesScope): Route | undefined {
  const goto = readTarget(at.at("goto"), scope);
  const call = readTarget(at.at("call"), scope);
  if (call !== undefined) scope.jump("call", at.at("call"));
  if (at.at("return").value !== true) return goto === undefined && call === undefined ? undefined : { goto, call };
  scope.jump("return", at.at("return"));
  if (goto !== undefined || call !== undefined) {
    at.at("return").report("conflicting-keys", '"return" cannot stand beside "goto" or "call".');
  }
  return { return: true };
}

/** The route with its `goto` replaced, if there is one to replace it with. */
export function redirected(route: Route | undefined, goto: string | undefined): Route | undefined {
  return goto === undefined ? route : { goto, call: route?.call };
}
