import type { Commitment, Entity, Fact, Situation } from "./records.ts";
import type { Region } from "./region.ts";

/** The parties to an action, a line of dialogue or a consequence: what tests, effects and texts refer to. */
export interface Scene {
  readonly actor: Entity | undefined;
  target: Entity | undefined;
  /** The settlement in question: a topic's, or else where it all happens. */
  readonly place: string;
  good: string;
  amount: number;
  fact: Fact | undefined;
  readonly situation: Situation | undefined;
  readonly commitment: Commitment | undefined;
}

export function sceneOf(actor: Entity | undefined, target: Entity | undefined, place: string): Scene {
  return { actor, target, place, good: "", amount: 0, fact: undefined, situation: undefined, commitment: undefined };
}

export function homeOf(entity: Entity | undefined): string {
  return entity?.family === "people" || entity?.family === "groups" ? entity.home : (entity?.at ?? "");
}

/** Who is meant by one of the words in `PARTIES`, or by an id. */
export function partyOf(name: string, scene: Scene, region: Region): Entity | undefined {
  const { entities } = region.state;
  switch (name) {
    case "actor":
      return scene.actor;
    case "target":
      return scene.target;
    case "place":
      return entities[scene.place];
    case "here":
      return entities[scene.actor?.at ?? scene.place];
    case "home":
      return entities[homeOf(scene.actor)];
    case "polity":
      return entities[region.settlement(scene.place)?.polity ?? ""];
    case "player":
      return region.player;
    default:
      return entities[name];
  }
}

/** The settlement that a party is, or is in. */
export function placeOf(name: string, scene: Scene, region: Region): string {
  return partyOf(name, scene, region)?.at ?? "";
}
