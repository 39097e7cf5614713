import type { Spot } from "../kernel/spot.ts";
import type { Scope } from "../kernel/vocabulary/scope.ts";
import type { Portability } from "./portability.ts";
import type { Rule } from "./rule.ts";

/** A scope in which checks can be compiled. */
export interface RulesScope extends Scope {
  readonly rulesetId: string;
  readonly rules: readonly Rule[];
  readonly portability: Portability | undefined;
  /** What the player knows a variable, an item or an enemy's figure as, if that has been given a name. */
  labelOf?(key: string): string | undefined;
  /** Notes a subroutine's `call` or `return`, where those are allowed. */
  jump(kind: "call" | "return", at: Spot): void;
}
