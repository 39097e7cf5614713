// A commitment is a promise between two people. It reserves nothing, and it ends exactly once.
import { cite, unciteAll } from "../facts/citations.ts";
import { recordFact } from "../facts/facts.ts";
import { knows } from "../knowledge/knowledge.ts";
import { applyConsequences, type Denial } from "../mechanics/handler.ts";
import {
  type Commitment,
  DAY,
  type Entity,
  type Fact,
  type Outcome,
  type Person,
  type Situation,
} from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { type Scene, sceneOf } from "../region/scene.ts";
import { track } from "./journal.ts";
import { isVoice, lackOf } from "./situations.ts";

export const CONSEQUENCES = {
  resolved: "onResolved",
  superseded: "onSuperseded",
  released: "onReleased",
  failed: "onFailed",
} as const;

/** Oldest first. */
export function commitmentsOf({ state }: Region, holder: Person | Situation): Commitment[] {
  return holder.commitments.map((id) => state.commitments[id] as Commitment);
}

const situationOf = ({ state }: Region, { situation }: Commitment): Situation =>
  state.situations[situation] as Situation;

function holdersOf(region: Region, commitment: Commitment): (Person | Situation)[] {
  const { entities } = region.state;
  return [situationOf(region, commitment), entities[commitment.by] as Person, entities[commitment.to] as Person];
}

function activeBy(region: Region, situation: Situation, by: Entity | undefined): Commitment | undefined {
  return commitmentsOf(region, situation).find((one) => one.status === "active" && one.by === by?.id);
}

export function promise(region: Region, { actor, target, situation }: Scene): Denial | undefined {
  if (!situation) return "bad-argument";
  if (actor?.family !== "people" || !target || situation.status !== "open" || activeBy(region, situation, actor))
    return "unavailable";
  if (!isVoice(region, target, situation) || !knows(actor, situation.evidence)) return "not-permitted";
  const lack = lackOf(region, situation.type, situation.place);
  const scene = { ...sceneOf(actor, target, situation.place), ...lack, situation };
  const made = recordFact(region, "promised", scene, [situation.evidence]);
  const commitment: Commitment = {
    family: "commitments",
    id: region.nextSerial(),
    due: 0,
    ticket: 0,
    situation: situation.id,
    by: actor.id,
    to: target.id,
    status: "active",
    made: made.id,
    outcome: 0,
    owed: lack.amount,
    helped: 0,
  };
  region.set(region.state.commitments, String(commitment.id), commitment);
  cite(region, made.id);
  for (const holder of holdersOf(region, commitment))
    region.set(holder, "commitments", [...holder.commitments, commitment.id]);
  region.calendar.book(commitment, region.catalog.get("situations", situation.type).promiseDays * DAY);
  if (actor === region.player) track(region, situation.id, true);
  return undefined;
}

/** Only an active commitment comes here, and it leaves with another status: that is what makes it exactly once. */
function end(region: Region, commitment: Commitment, outcome: Outcome, cause?: Fact): void {
  const { entities } = region.state;
  const situation = situationOf(region, commitment);
  region.set(commitment, "status", outcome);
  const scene = {
    ...sceneOf(entities[commitment.by], entities[commitment.to], situation.place),
    situation,
    commitment,
  };
  const fact = recordFact(region, `promise_${outcome}`, scene, [commitment.made, ...(cause ? [cause.id] : [])]);
  region.set(commitment, "outcome", fact.id);
  cite(region, fact.id);
  region.calendar.book(commitment, region.catalog.definitions.balance.memory * DAY);
  applyConsequences(
    region.catalog.get("situations", situation.type)[CONSEQUENCES[outcome]],
    { ...scene, fact },
    region,
  );
}

export function release(region: Region, { actor, target, situation }: Scene): Denial | undefined {
  if (!situation) return "bad-argument";
  const commitment = activeBy(region, situation, actor);
  return commitment && commitment.to === target?.id ? void end(region, commitment, "released") : "unavailable";
}

/** A promise is kept by whoever finished the job with a net gain, or made good at least half of what was lacking. */
export function settleCommitments(region: Region, situation: Situation, fact: Fact, by: Entity | undefined): void {
  for (const commitment of commitmentsOf(region, situation)) {
    const { status, helped, owed } = commitment;
    if (status !== "active") continue;
    const kept = situation.status === "resolved" && helped > 0 && (commitment.by === by?.id || helped * 2 >= owed);
    end(region, commitment, kept ? "resolved" : situation.status === "lapsed" ? "failed" : "superseded", fact);
  }
}

type Stake = readonly [commitment: Commitment, lacking: number];

function lacking(region: Region, commitment: Commitment): number {
  const { type, place } = situationOf(region, commitment);
  return lackOf(region, type, place).amount;
}

/** What an actor's promises still lack, taken before a command so that `creditHelp` can tell what it did. */
export function stakesOf(region: Region, actor: Entity): Stake[] | undefined {
  if (actor.family !== "people" || actor.commitments.length === 0) return undefined;
  const own = commitmentsOf(region, actor).filter(({ status, by }) => status === "active" && by === actor.id);
  return own.map((commitment) => [commitment, lacking(region, commitment)]);
}

/** Making things worse counts against, so that buying a town's own grain to give it back earns nothing. */
export function creditHelp(region: Region, stakes: readonly Stake[]): void {
  for (const [commitment, before] of stakes) {
    const gain = before - lacking(region, commitment);
    if (gain !== 0) region.set(commitment, "helped", commitment.helped + gain);
  }
}

/** An active commitment has run out of time. One that has ended is removed, unless it is the player's to remember. */
export function commitmentDue(region: Region, commitment: Commitment): void {
  if (commitment.status === "active") {
    end(region, commitment, "failed");
  } else if (commitment.by === region.catalog.definitions.player) {
    region.set(commitment, "ticket", 0);
  } else {
    for (const holder of holdersOf(region, commitment)) {
      const others = holder.commitments.filter((id) => id !== commitment.id);
      region.set(holder, "commitments", others);
    }
    unciteAll(region, commitment);
    region.drop(region.state.commitments, commitment.id);
  }
}
