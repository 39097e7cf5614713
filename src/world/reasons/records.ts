// Why a fact, a situation or a commitment is as it is.
import type { Prose } from "../prose/prose.ts";
import { type Commitment, dayOf, type Fact, type Situation } from "../region/records.ts";
import { CONSEQUENCES, commitmentsOf } from "../situations/commitments.ts";
import { lackOf } from "../situations/situations.ts";
import { formatCall, measuredReason, type Reason, reason } from "./reason.ts";

export function factReason(prose: Prose, id: number): Reason {
  const fact = prose.region.state.facts[id] as Fact;
  const text = `fact ${id} (${fact.type}), day ${dayOf(fact.hour)}: ${prose.fact(fact)}`;
  return { text, fact: id, because: fact.causes.map((cause) => factReason(prose, cause)) };
}

export function commitmentReason(prose: Prose, commitment: Commitment): Reason {
  const { id, by, to, status, made, outcome, owed, helped, due } = commitment;
  const { catalog, state } = prose.region;
  const def = catalog.get("situations", (state.situations[commitment.situation] as Situation).type);
  const ending =
    status === "active"
      ? [reason(`fails on day ${dayOf(due)}`)]
      : [
          factReason(prose, outcome),
          ...def[CONSEQUENCES[status]].map((effect) => reason(`then ${formatCall(effect)}`)),
        ];
  return reason(`commitment ${id} of ${by} to ${to} is ${status}`, [
    factReason(prose, made),
    reason(`${by} made good ${helped} of the ${owed} that was lacking`),
    ...ending,
  ]);
}

export function situationReason(prose: Prose, situation: Situation): Reason {
  const { region } = prose;
  const { id, type, place, status, measured, evidence, outcome } = situation;
  const { opens, objective } = region.catalog.get("situations", type);
  const tests = opens.slice(0, measured.length).map((test, index) => measuredReason(test, measured[index] as number));
  return reason(`situation ${id} (${type}) at ${place} is ${status}`, [
    reason("when it opened", tests),
    factReason(prose, evidence),
    status === "open"
      ? reason(`${formatCall(objective)} still lacks ${lackOf(region, type, place).amount}`)
      : factReason(prose, outcome),
    ...commitmentsOf(region, situation).map((commitment) => commitmentReason(prose, commitment)),
  ]);
}

/** Facts, situations and commitments are numbered in one series. */
export function recordReason(prose: Prose, id: number): Reason | undefined {
  const { facts, situations, commitments } = prose.region.state;
  const [situation, commitment] = [situations[id], commitments[id]];
  if (situation) return situationReason(prose, situation);
  if (commitment) return commitmentReason(prose, commitment);
  return facts[id] && factReason(prose, id);
}
