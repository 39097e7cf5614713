// A situation is open for as long as its condition is unresolved. It holds no copy of that condition.
import type { Def } from "../catalog/definitions.ts";
import { cite, unciteAll } from "../facts/citations.ts";
import { recordFact } from "../facts/facts.ts";
import { learn } from "../knowledge/knowledge.ts";
import { applyConsequences, call, type Lack, measure, passes } from "../mechanics/handler.ts";
import { DAY, type Entity, type Fact, type Settlement, type Situation } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { type Scene, sceneOf } from "../region/scene.ts";
import { settleCommitments } from "./commitments.ts";
import { isInJournal } from "./journal.ts";

export function openAt({ state }: Region, place: Settlement): Situation[] {
  return place.situations.map((id) => state.situations[id] as Situation);
}

export function lackOf(region: Region, type: string, place: string): Lack {
  const { catalog } = region;
  const scene = sceneOf(undefined, region.settlement(place), place);
  return call(catalog.mechanics.objectives, catalog.get("situations", type).objective, scene, region);
}

/** Whether someone speaks for a situation: they hear of it first, and take promises of help. */
export function isVoice(region: Region, person: Entity | undefined, { type, place }: Situation): boolean {
  if (person?.family !== "people" || person.home !== place) return false;
  return person.role === (region.catalog.get("situations", type).voice ?? person.role);
}

function close(region: Region, situation: Situation, status: Situation["status"], by?: Entity, cause?: Fact): void {
  const place = region.settlement(situation.place);
  const still = place.situations.filter((id) => id !== situation.id);
  region.set(place, "situations", still);
  region.set(situation, "status", status);
  region.drop(region.evidenceOf, situation.evidence);
  const scene: Scene = { ...sceneOf(by, place, place.id), situation };
  const fact = recordFact(region, `situation_${status}`, scene, [situation.evidence, ...(cause ? [cause.id] : [])]);
  region.set(situation, "outcome", fact.id);
  cite(region, fact.id);
  region.calendar.book(situation, region.catalog.definitions.balance.memory * DAY);
  settleCommitments(region, situation, fact, by);
  if (status === "lapsed")
    applyConsequences(region.catalog.get("situations", situation.type).onLapsed, { ...scene, fact }, region);
}

function open(region: Region, def: Def<"situations">, scene: Scene, lack: Lack, cause: Fact | undefined): void {
  const place = region.settlement(scene.place);
  const situation: Situation = {
    family: "situations",
    id: region.nextSerial(),
    due: 0,
    ticket: 0,
    type: def.id,
    place: place.id,
    status: "open",
    // The evidence is the very next record.
    evidence: region.state.serial + 1,
    measured: def.opens.map((test) => measure(test, scene, region)),
    outcome: 0,
    commitments: [],
  };
  region.set(region.state.situations, String(situation.id), situation);
  region.set(region.evidenceOf, String(situation.evidence), situation);
  const others = openAt(region, place);
  region.set(place, "situations", [...place.situations, situation.id]);
  const fact = recordFact(region, def.evidence, { ...scene, ...lack, situation }, cause ? [cause.id] : []);
  cite(region, fact.id);
  if (def.days) region.calendar.book(situation, def.days * DAY);
  region.cue(def.cue, place.id, "", place.id);
  alertVoice(region, situation);
  for (const lesser of others)
    if (def.supersedes.includes(lesser.type)) close(region, lesser, "superseded", undefined, fact);
}

function alertVoice(region: Region, situation: Situation): void {
  if (region.catalog.get("situations", situation.type).voice === undefined) return;
  const voice = region.context(situation.place).people.find((person) => isVoice(region, person, situation));
  if (voice) learn(region, voice, region.state.facts[situation.evidence] as Fact, "");
}

function isCovered(region: Region, place: Settlement, type: string): boolean {
  const { situations } = region.state;
  for (const id of place.situations) {
    const other = (situations[id] as Situation).type;
    if (other === type || region.catalog.get("situations", other).supersedes.includes(type)) return true;
  }
  return false;
}

/** Closes the situations whose condition is resolved. `by` and `cause` are who last changed the place, and how. */
export function resolveAt(region: Region, place: Settlement, by?: Entity, cause?: Fact): void {
  for (const id of place.situations) {
    const situation = region.state.situations[id] as Situation;
    if (lackOf(region, situation.type, place.id).amount === 0) close(region, situation, "resolved", by, cause);
  }
}

/** Brings a place's situations into line with its state. */
export function watchPlace(region: Region, place: Settlement, by?: Entity, cause?: Fact): void {
  resolveAt(region, place, by, cause);
  // One who came to their post after the trouble began learns of it with the day's business.
  if (!by) for (const situation of openAt(region, place)) alertVoice(region, situation);
  const scene = sceneOf(undefined, place, place.id);
  for (const def of region.catalog.definitions.situations) {
    if (isCovered(region, place, def.id) || !passes(def.opens, scene, region)) continue;
    const lack = lackOf(region, def.id, place.id);
    if (lack.amount > 0) open(region, def, scene, lack, cause);
  }
}

/** An open situation has run out of time; a closed one is removed, unless the journal or a commitment needs it. */
export function situationDue(region: Region, situation: Situation): void {
  if (situation.status === "open") {
    close(region, situation, "lapsed");
  } else if (isInJournal(region, situation.id)) {
    region.set(situation, "ticket", 0);
  } else if (situation.commitments.length > 0) {
    region.calendar.book(situation, region.catalog.definitions.balance.memory * DAY);
  } else {
    unciteAll(region, situation);
    region.drop(region.state.situations, situation.id);
  }
}
