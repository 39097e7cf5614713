import { ringItems, ringLast, type State } from "../kernel/state.ts";
import { copyJson, entries, plain } from "../kernel/value.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { currentSheet } from "../rules/sheet.ts";
import type { StateData } from "./format.ts";

export function stateData(state: State, ruleset: Ruleset): StateData {
  const taken = entries(state.taken).map(([key]) => key);
  return {
    ...currentSheet(state, ruleset.stats),
    vars: plain(state.vars),
    flags: plain(state.flags),
    current_passage: state.passage,
    passage_history: ringItems(state.history),
    roll_log: ringItems(state.rolls),
    last_check: ringLast(state.rolls) ?? null,
    ended: state.ending !== null,
    ending: state.ending,
    visits: plain(state.visits),
    taken: JSON.parse(`[${taken.sort().join()}]`),
    triggers: plain(state.triggers),
    stack: state.stack,
    fight: state.fight === null ? null : { enemy: state.fight, counters: plain(state.foe) },
    notes: state.notes,
    systems: copyJson(plain(state.systems)),
  };
}
