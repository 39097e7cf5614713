// People know a fact only by seeing it or being told, and what they know decides whom they think well of.
import { cite, uncite } from "../facts/citations.ts";
import { DAY, type Fact, type Knowledge, type Person } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { noteInJournal } from "../situations/journal.ts";
import { changeRegard } from "./regard.ts";

export function knows({ knows: known }: Person, fact: number): boolean {
  for (let index = 0; index < known.length; index++) if ((known[index] as Knowledge).fact === fact) return true;
  return false;
}

function forget(region: Region, person: Person, gone: Knowledge): void {
  const kept = person.knows.filter((known) => known !== gone);
  region.set(person, "knows", kept);
  if (gone.fact > person.forgot) region.set(person, "forgot", gone.fact);
  uncite(region, gone.fact);
}

/** Trouble that is still going on is the last thing that anyone forgets. */
function oldest(region: Region, person: Person): Knowledge | undefined {
  for (const known of person.knows) if (region.evidenceOf[known.fact] === undefined) return known;
  return undefined;
}

export function learn(region: Region, person: Person, fact: Fact, from: string): void {
  if (knows(person, fact.id)) return;
  const later = person.knows.findIndex((known) => known.fact > fact.id);
  const known = person.knows.slice();
  known.splice(later < 0 ? known.length : later, 0, { fact: fact.id, from });
  region.set(person, "knows", known);
  cite(region, fact.id);
  const { regard } = region.catalog.get("facts", fact.type);
  if (regard !== 0 && fact.id > person.forgot) changeRegard(region, person, fact.actor, regard, fact);
  if (person === region.player) noteInJournal(region, fact);
  if (known.length > region.catalog.definitions.balance.knowledge)
    forget(region, person, oldest(region, person) ?? (known[0] as Knowledge));
}

export function forgetOldNews(region: Region, person: Person): void {
  const before = region.state.now - region.catalog.definitions.balance.memory * DAY;
  for (let old = oldest(region, person); old; old = oldest(region, person)) {
    if ((region.state.facts[old.fact] as Fact).hour > before) return;
    forget(region, person, old);
  }
}

/** The parties to a fact always know it. The bystanders are taken in turn, so that it is not always the same few. */
export function witness(region: Region, fact: Fact, bystanders: number): void {
  const { people } = region.context(fact.place);
  for (const id of [fact.actor, fact.target]) {
    const party = region.state.entities[id];
    if (party?.family === "people") learn(region, party, fact, "");
  }
  for (let seen = 0; seen < Math.min(bystanders, people.length); seen++)
    learn(region, people[(fact.id + seen) % people.length] as Person, fact, "");
}

function toldOfTrouble({ state, catalog }: Region, id: number): boolean {
  const { type, about } = state.facts[id] as Fact;
  return about !== "" && catalog.by.situations.get(about)?.evidence === type;
}

/** Open trouble is news to whoever does not know of it. Trouble that is over is not, nor what they have forgotten. */
export function isNewsTo(region: Region, listener: Person, fact: number): boolean {
  if (region.evidenceOf[fact] !== undefined) return !knows(listener, fact);
  return fact > listener.forgot && !knows(listener, fact) && !toldOfTrouble(region, fact);
}

/** What a teller would pass on first: open trouble, or else the latest news. */
export function bestNews(region: Region, { knows: known }: Person, listener: Person): Fact | undefined {
  let best = 0;
  for (let index = known.length - 1; index >= 0; index--) {
    const { fact } = known[index] as Knowledge;
    const urgent = region.evidenceOf[fact] !== undefined;
    if ((best !== 0 && !urgent) || !isNewsTo(region, listener, fact)) continue;
    best = fact;
    if (urgent) break;
  }
  return region.state.facts[best];
}
