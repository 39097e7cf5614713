// What presenters are given of facts, situations, the journal and dialogue. None of it is stored.
import { conversationOf } from "../dialogue/conversation.ts";
import { repliesTo } from "../dialogue/selection.ts";
import { sceneAbout } from "../mechanics/topics.ts";
import type { Prose } from "../prose/prose.ts";
import { dayOf, type Fact, type Situation, type Subject } from "../region/records.ts";
import { commitmentsOf } from "../situations/commitments.ts";

export function factView(prose: Prose, fact: Fact) {
  const { id, type, hour, place, actor, target, good, amount, causes } = fact;
  return {
    id,
    type,
    day: dayOf(hour),
    hour,
    place,
    actor,
    target,
    good,
    amount,
    causes: [...causes],
    text: prose.fact(fact),
  };
}

export function situationView(prose: Prose, situation: Situation) {
  const { region } = prose;
  const { id, type, place, status, evidence, outcome } = situation;
  const def = region.catalog.get("situations", type);
  const scene = sceneAbout(region, undefined, undefined, { fact: evidence, situation: id, commitment: 0 });
  const ending = region.state.facts[outcome];
  return {
    id,
    type,
    place,
    status,
    name: prose.label(def.name),
    text: ending ? prose.fact(ending) : prose.say(def.text, scene),
    opened: dayOf((scene.fact as Fact).hour),
    good: scene.good,
    lacking: ending ? 0 : scene.amount,
    evidence,
    outcome,
    commitments: commitmentsOf(region, situation).map(({ id, by, to, status, due, helped }) => ({
      id,
      by,
      to,
      status,
      helped,
      /** The day on which an active one fails. */
      due: status === "active" ? dayOf(due) : 0,
    })),
  };
}

/** The situations that the player has found, each with the status of the player's latest promise, if any. */
export function journalView(prose: Prose) {
  const { state, player } = prose.region;
  return state.journal.map(({ situation, found, tracked }) => {
    const view = situationView(prose, state.situations[situation] as Situation);
    const promise = view.commitments.filter(({ by }) => by === player?.id).pop();
    return { ...view, found: dayOf(found), tracked, promise: promise?.status ?? "", due: promise?.due ?? 0 };
  });
}

export function dialogueView(prose: Prose) {
  const { region } = prose;
  const conversation = conversationOf(region);
  if (!conversation) return null;
  const { player, speaker, line } = conversation;
  const { intent, ...subject } = line;
  return {
    speaker: speaker.id,
    name: prose.name(speaker),
    intent,
    subject: subject as Readonly<Record<keyof Subject, number>>,
    text: prose.say(region.catalog.get("intents", intent).text, sceneAbout(region, player, speaker, line)),
    options: repliesTo(region, conversation, line).map(({ id, option, scene, command, denial }) => ({
      id,
      text: prose.say(option.text, scene),
      action: command?.action ?? "",
      available: denial === undefined,
      reason: denial === undefined ? "" : prose.stock(denial, scene),
    })),
  };
}

export type FactView = ReturnType<typeof factView>;
export type SituationView = ReturnType<typeof situationView>;
export type JournalView = ReturnType<typeof journalView>;
export type DialogueView = NonNullable<ReturnType<typeof dialogueView>>;
