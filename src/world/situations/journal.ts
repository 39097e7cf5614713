import type { Fact } from "../region/records.ts";
import type { Region } from "../region/region.ts";

/** The player has learnt a fact. If it is the evidence of an open situation, that situation has been found. */
export function noteInJournal(region: Region, fact: Fact): void {
  const { state } = region;
  const situation = region.evidenceOf[fact.id]?.id;
  if (situation === undefined || state.journal.some((entry) => entry.situation === situation)) return;
  region.set(state, "journal", [...state.journal, { situation, found: state.now, tracked: false }]);
}

/** Says whether the journal has that situation. */
export function track(region: Region, situation: number, tracked: boolean): boolean {
  const { state } = region;
  if (!state.journal.some((entry) => entry.situation === situation)) return false;
  const journal = state.journal.map((entry) => (entry.situation === situation ? { ...entry, tracked } : entry));
  region.set(state, "journal", journal);
  return true;
}
