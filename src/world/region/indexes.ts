import { byId, valuesOf } from "../../kernel/value.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { citedBy } from "../facts/citations.ts";
import { indexFact } from "../facts/facts.ts";
import type { Job, Person, WorldState } from "./records.ts";
import { Region } from "./region.ts";

export function recordsOf({ entities, facts, situations, commitments }: WorldState): Job[] {
  return [...valuesOf(entities).sort(byId), ...valuesOf(facts), ...valuesOf(situations), ...valuesOf(commitments)];
}

/** Builds a state's indexes. This is the only pass over the whole world, other than saving and totals. */
export function openRegion(catalog: Catalog, state: WorldState): Region {
  const region = new Region(catalog, state);
  const { contexts, members, citations } = region;
  const records = recordsOf(state);
  for (const { family, id } of records) {
    if (family === "settlements") contexts[id] = { people: [], sites: [], groups: [], residents: [] };
  }
  for (const record of records) {
    for (const fact of citedBy(record)) citations[fact] = (citations[fact] ?? 0) + 1;
    if (record.family === "facts") indexFact(region, record);
    if (record.family === "situations" && record.status === "open") region.evidenceOf[record.evidence] = record;
    if (record.family !== "people" && record.family !== "sites" && record.family !== "groups") continue;
    (contexts[record.at]?.[record.family] as Job[] | undefined)?.push(record);
    if (record.family !== "people") continue;
    (region.context(record.home).residents as Person[]).push(record);
    if (record.group !== "") members[record.group] = [...(members[record.group] ?? []), record] as Person[];
  }
  for (const job of records.filter(({ ticket }) => ticket > 0).sort((a, b) => a.ticket - b.ticket)) {
    region.calendar.enter(job);
    region.forget();
  }
  return region;
}
