import type { Handler, System } from "../../kernel/system.ts";

/** The names of a game's own conditions and effects, from its project settings. */
export interface OwnKinds {
  readonly conditions: readonly string[];
  readonly effects: readonly string[];
}

/** Stands in for a game's code, which the editor does not run: its conditions fail, and its effects do nothing. */
export function standIns({ conditions, effects }: OwnKinds): System[] {
  const all = <T>(names: readonly string[], answer: T): Record<string, Handler<unknown, T>> =>
    Object.fromEntries(names.map((name) => [name, { run: () => answer }]));
  if (conditions.length + effects.length === 0) return [];
  return [{ id: "editor", conditions: all(conditions, false), effects: all(effects, undefined) }];
}
