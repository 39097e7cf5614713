import { isNewsTo } from "../knowledge/knowledge.ts";
import type { Entity, Knowledge, Subject } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { type Scene, sceneOf } from "../region/scene.ts";
import { commitmentsOf } from "../situations/commitments.ts";
import { lackOf } from "../situations/situations.ts";
import type { Mechanics, Topic } from "./handler.ts";

/** A conversation offers this many subjects of a topic at most. */
const MOST_SUBJECTS = 3;

const knownTo = (owner: Entity): readonly Knowledge[] => (owner.family === "people" ? owner.knows : []);

export const TOPICS: Mechanics["topics"] = {
  situation(owner, _, region) {
    const subjects: Subject[] = [];
    for (const { fact } of knownTo(owner)) {
      const open = region.evidenceOf[fact];
      if (open) subjects[open.place === owner.at ? "unshift" : "push"]({ fact, situation: open.id, commitment: 0 });
    }
    return subjects;
  },
  news(owner, other, region) {
    if (other?.family !== "people") return [];
    const fresh = knownTo(owner).filter(({ fact }) => isNewsTo(region, other, fact));
    return fresh
      .slice(-MOST_SUBJECTS)
      .reverse()
      .map(({ fact }) => ({ fact, situation: 0, commitment: 0 }));
  },
  commitment(owner, other, region) {
    const shared = owner.family === "people" ? commitmentsOf(region, owner) : [];
    return shared
      .filter(({ by, to }) => !other || by === other.id || to === other.id)
      .slice(-MOST_SUBJECTS)
      .reverse()
      .map(({ id, situation, made, outcome }) => ({ fact: outcome || made, situation, commitment: id }));
  },
};

const NO_SUBJECT: Subject = { fact: 0, situation: 0, commitment: 0 };
const WITHOUT_TOPIC = [NO_SUBJECT];

export function subjectsOf(region: Region, topic: string | undefined, owner: Entity, other: Entity | undefined) {
  return topic === undefined ? WITHOUT_TOPIC : (region.catalog.mechanics.topics[topic] as Topic)(owner, other, region);
}

/** A scene about a subject. A situation brings its place, and what it lacks as the good and the amount. */
export function sceneAbout(
  region: Region,
  actor: Entity | undefined,
  target: Entity | undefined,
  subject: Subject,
): Scene {
  const here = actor?.at || target?.at || "";
  if (subject === NO_SUBJECT) return sceneOf(actor, target, here);
  const { facts, situations, commitments } = region.state;
  const [fact, situation] = [facts[subject.fact], situations[subject.situation]];
  const { good, amount } = situation ? lackOf(region, situation.type, situation.place) : { good: "", amount: 0 };
  const place = situation?.place ?? here;
  return { actor, target, place, good, amount, fact, situation, commitment: commitments[subject.commitment] };
}
