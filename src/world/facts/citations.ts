import type { Job } from "../region/records.ts";
import type { Region } from "../region/region.ts";

/** The facts that a record refers to. None of them may be rolled up while the record lasts. */
export function citedBy(record: Job): readonly number[] {
  switch (record.family) {
    case "people":
      return [...record.knows, ...record.regards].map(({ fact }) => fact);
    case "facts":
      return record.causes;
    case "situations":
      return [record.evidence, record.outcome].filter(Boolean);
    case "commitments":
      return [record.made, record.outcome].filter(Boolean);
    default:
      return [];
  }
}

export function cite(region: Region, fact: number): void {
  region.add(region.citations, fact, 1);
}

export function uncite(region: Region, fact: number): void {
  region.add(region.citations, fact, -1);
}

/** For a record that is being removed. */
export function unciteAll(region: Region, record: Job): void {
  for (const fact of citedBy(record)) uncite(region, fact);
}
