import { EFFECTS } from "./effects.ts";
import type { Mechanics } from "./handler.ts";
import { MEASURES } from "./measures.ts";
import { OBJECTIVES } from "./objectives.ts";
import { TOPICS } from "./topics.ts";

/** The engine's handlers, and a game's own. */
export function withMechanics({ measures, effects, objectives, topics }: Partial<Mechanics> = {}): Mechanics {
  return {
    measures: { ...MEASURES, ...measures },
    effects: { ...EFFECTS, ...effects },
    objectives: { ...OBJECTIVES, ...objectives },
    topics: { ...TOPICS, ...topics },
  };
}
