// Chooses what is said from the state of two people. It rolls no dice, changes nothing, and reads no one else.
import { type ActionCommand, perform } from "../actions/command.ts";
import { commandOf } from "../actions/orders.ts";
import type { Def, Option } from "../catalog/definitions.ts";
import { type Denial, passes } from "../mechanics/handler.ts";
import { sceneAbout, subjectsOf } from "../mechanics/topics.ts";
import type { Person, Said, Subject } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import type { Scene } from "../region/scene.ts";

/** In a conversation's scenes the player is the actor, and the speaker the target. */
export interface Pair {
  readonly player: Person;
  readonly speaker: Person;
}

export function wasSaid({ id, said: how }: Def<"intents">, subject: Subject, speaker: Person, said: readonly Said[]) {
  const same = (line: Said): boolean => line.intent === id && line.fact === subject.fact;
  return how !== "always" && (said.some(same) || speaker.said.some(same));
}

/** The intent of highest priority whose tests pass for some subject that it has not been said about. */
export function selectLine(region: Region, { player, speaker }: Pair, said: readonly Said[]): Said | undefined {
  const topics = new Map<string | undefined, readonly (readonly [Subject, Scene])[]>();
  for (const intent of region.catalog.intents) {
    const subjects =
      topics.get(intent.topic) ??
      subjectsOf(region, intent.topic, speaker, player).map(
        (subject) => [subject, sceneAbout(region, player, speaker, subject)] as const,
      );
    topics.set(intent.topic, subjects);
    for (const [subject, scene] of subjects)
      if (!wasSaid(intent, subject, speaker, said) && passes(intent.when, scene, region))
        return { intent: intent.id, ...subject };
  }
  return undefined;
}

export interface Reply {
  readonly id: string;
  readonly option: Option;
  readonly scene: Scene;
  readonly command: ActionCommand | undefined;
  /** Why its command would be refused. It is then shown locked. */
  readonly denial: Denial | undefined;
}

/** Each way that an option could be offered: about the line's subject, or about each subject of its own topic. */
export function scenesOf(region: Region, { player, speaker }: Pair, line: Said, { id, topic }: Option) {
  const subjects = topic === undefined ? [line] : subjectsOf(region, topic, player, speaker);
  return subjects.map((subject) => ({
    id: topic === undefined ? id : `${id}:${subject.fact}`,
    scene: sceneAbout(region, player, speaker, subject),
  }));
}

function replyOf(region: Region, id: string, option: Option, scene: Scene): Reply {
  const { action } = option;
  if (action === undefined) return { id, option, scene, command: undefined, denial: undefined };
  const mark = region.top;
  const command = commandOf(region, { ...option, action }, scene);
  const denial = command ? perform(region, command, true) : "unknown-target";
  region.revert(mark);
  const amount = command?.amount || scene.amount;
  return { id, option, scene: { ...scene, good: command?.good ?? scene.good, amount }, command, denial };
}

export function repliesTo(region: Region, pair: Pair, line: Said): Reply[] {
  const { catalog } = region;
  const { options } = catalog.get("intents", line.intent);
  const replies: Reply[] = [];
  for (const option of options) {
    for (const { id, scene } of scenesOf(region, pair, line, option))
      if (passes(option.when, scene, region)) replies.push(replyOf(region, id, option, scene));
  }
  const add = (id: string, ends: boolean): void => {
    const option = { id, text: catalog.get("texts", id).text, ends, when: [] } as unknown as Option;
    replies.push(replyOf(region, id, option, sceneAbout(region, pair.player, pair.speaker, line)));
  };
  // Whatever content offers, the player can go on from a plain line and can always walk away.
  if (options.length === 0) add("go_on", false);
  if (!replies.some(({ option, denial }) => option.ends && !denial)) add("leave", true);
  return replies;
}
