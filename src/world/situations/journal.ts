import type { Denial } from "../mechanics/handler.ts";
import type { Fact } from "../region/records.ts";
import type { Region } from "../region/region.ts";

export function isInJournal({ state }: Region, situation: number): boolean {
  return state.journal.some((entry) => entry.situation === situation);
}

/** The player has learnt a fact. If it is the evidence of an open situation, that situation has been found. */
export function noteInJournal(region: Region, fact: Fact): void {
  const { state } = region;
  const situation = region.evidenceOf[fact.id]?.id;
  if (situation === undefined || isInJournal(region, situation)) return;
  region.set(state, "journal", [...state.journal, { situation, found: state.now, tracked: false }]);
}

export function track(region: Region, situation: number, tracked: boolean): Denial | undefined {
  const { state } = region;
  if (!isInJournal(region, situation)) return "unknown-target";
  const journal = state.journal.map((entry) => (entry.situation === situation ? { ...entry, tracked } : entry));
  region.set(state, "journal", journal);
  return undefined;
}
