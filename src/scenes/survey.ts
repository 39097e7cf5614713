// What a game's scenes and interactives are, and which scripts belong to each, before any script is compiled.
import { once } from "../kernel/once.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Mod } from "../packs/discovery/manifest.ts";
import type { ModSet } from "../packs/set.ts";
import { chainOrder } from "./chain.ts";
import type { SceneData } from "./data.ts";
import { type InteractiveDefinition, readInteractive, readScene, type SceneDefinition } from "./definitions.ts";
import { defaultId, gestureId, scenarioId } from "./ids.ts";
import type { Owned } from "./language/lower.ts";
import type { Library, Scenario } from "./library.ts";

/** A script under the id that it has in one place. One file may serve in several. */
export interface Part {
  readonly id: string;
  readonly script: Owned;
  /** The id of the script that follows it. */
  readonly sequel?: string;
}

export interface Scene {
  readonly data: SceneData;
  readonly definition: SceneDefinition | undefined;
  /** Where it is first named. */
  readonly at: Spot;
  readonly parts: readonly Part[];
}

export interface Interactive extends InteractiveDefinition {
  readonly parts: readonly Part[];
}

/** A header may name a scene that no JSON defines: that scene has no background. */
export function surveyScenes(set: ModSet, library: Library): Scene[] {
  const definitions = new Map(set.entities("scene").map((entity) => [entity.id, readScene(entity)]));
  const targeting = new Map<string, Scenario[]>(Array.from(definitions.keys(), (name) => [name, []]));
  for (const scenario of library.scenarios) {
    const name = scenario.header?.scene?.value as string | undefined;
    if (name === undefined) continue;
    if (!targeting.has(name)) targeting.set(name, []);
    targeting.get(name)?.push(scenario);
  }
  const names = once(() => new Set(library.scenarios.map(({ name }) => name)));
  return Array.from(targeting, ([name, scenarios]) => {
    const definition = definitions.get(name);
    const fallback = definition && library.find(definition.at.at("defaultScenario"), scenarios.length === 0);
    const parts: Part[] = chainOrder(scenarios, names).map((script) => ({ id: scenarioId(script.name), script }));
    if (parts.length === 0 && fallback) parts.push({ id: defaultId(name), script: fallback });
    const { backgrounds = [], ambient = "" } = definition ?? {};
    const at = definition?.at ?? (scenarios[0]?.header?.scene as Spot);
    return { data: { name, backgrounds, ambient, chain: parts.map(({ id }) => id) }, definition, at, parts };
  });
}

export function surveyInteractives(set: ModSet, library: Library): Interactive[] {
  return set.entities("interactive").map((entity) => {
    const definition = readInteractive(entity);
    const gestures = definition.at.at("actions");
    const inline = (at: Spot): Owned | undefined => library.inline(at, entity.mod as Mod);
    const scenario = library.find(gestures.at("onClick").at("scenario"));
    const commands = inline(gestures.at("onClick").at("commands"));
    const click = gestureId("click", entity.id);
    const sequel = scenario && commands && `${click}@commands`;
    const scripts = [
      { id: click, script: scenario ?? commands, sequel },
      { id: sequel ?? "", script: sequel ? commands : undefined },
      { id: gestureId("enter", entity.id), script: inline(gestures.at("onHoverEnter")) },
      { id: gestureId("leave", entity.id), script: inline(gestures.at("onHoverLeave")) },
    ];
    return { ...definition, parts: scripts.filter((part) => part.script) as Part[] };
  });
}
