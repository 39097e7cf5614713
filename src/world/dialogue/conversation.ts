// A conversation is state like any other: who it is with, and the ids of what has been said.
import { perform } from "../actions/command.ts";
import { knows, learn } from "../knowledge/knowledge.ts";
import type { Denial } from "../mechanics/handler.ts";
import type { Person, Said } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { type Pair, repliesTo, selectLine } from "./selection.ts";

export interface Conversation extends Pair {
  readonly said: readonly Said[];
  readonly line: Said;
}

/** Nothing once either of the two has left. */
export function conversationOf(region: Region): Conversation | undefined {
  const { player, state } = region;
  const speaker = state.talk && (state.entities[state.talk.with] as Person);
  if (!state.talk || !player || !speaker || speaker.at !== player.at || player.at === "") return undefined;
  const { said } = state.talk;
  return { player, speaker, said, line: said[said.length - 1] as Said };
}

export function endTalk(region: Region): void {
  if (region.state.talk) region.set(region.state, "talk", null);
}

export function hear(region: Region, { player, speaker }: Pair, line: Said): void {
  const fact = region.state.facts[line.fact];
  const { tells } = region.catalog.get("intents", line.intent);
  if (tells && fact && knows(speaker, fact.id)) learn(region, player, fact, speaker.id);
}

function speak(region: Region, pair: Pair, said: readonly Said[]): void {
  const { player, speaker } = pair;
  const line = selectLine(region, pair, said);
  if (!line) {
    endTalk(region);
    return;
  }
  const intent = region.catalog.get("intents", line.intent);
  const earlier = said.filter((other) => other.intent !== line.intent || other.fact !== line.fact);
  region.set(region.state, "talk", { with: speaker.id, said: [...earlier, line] });
  if (intent.said === "once") region.set(speaker, "said", [...speaker.said, line]);
  hear(region, pair, line);
  region.cue(intent.cue, speaker.at, speaker.id, player.id);
}

/** Whoever the player has spoken to is pinned from then on. */
export function startTalk(region: Region, id: string): Denial | undefined {
  const { player } = region;
  const speaker = region.state.entities[id];
  if (!player) return "unknown-actor";
  if (speaker?.family !== "people") return "unknown-target";
  const denial = perform(region, { actor: player.id, action: "talk", target: id });
  if (denial) return denial;
  region.set(speaker, "pinned", true);
  speak(region, { player, speaker }, []);
  return undefined;
}

export function reply(region: Region, id: string): Denial | undefined {
  const conversation = conversationOf(region);
  const chosen = conversation && repliesTo(region, conversation, conversation.line).find((one) => one.id === id);
  if (!conversation || !chosen) return "unknown-option";
  const denial = chosen.denial ?? (chosen.command && perform(region, chosen.command));
  if (denial) return denial;
  if (chosen.option.ends || !conversationOf(region)) endTalk(region);
  else speak(region, conversation, conversation.said);
  return undefined;
}
