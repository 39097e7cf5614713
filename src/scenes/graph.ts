// Every script and scene of a game, as the passages of one story.
import { quote } from "../kernel/diagnostics.ts";
import { fold } from "../packs/version.ts";
import type { Passage } from "../story/book.ts";
import { type Link, scenePassages } from "./chain.ts";
import { idleId, MENUS, sceneId } from "./ids.ts";
import type { Workshop } from "./language/context.ts";
import { passage } from "./language/layout.ts";
import { lower } from "./language/lower.ts";
import { readCondition } from "./language/unit.ts";
import type { Interactive, Part, Scene } from "./survey.ts";
import { ADD_INTERACTIVE } from "./systems/interactives.ts";

/** Stands for the systems' own ways between scenes, so that every scene needs one edge to them and not one each. */
const TRAVEL = "@@travel";

/** The interactives that a scene's scripts add, and those that clicking them adds in turn. */
function clickable(parts: readonly Part[], interactives: ReadonlyMap<string, Interactive>): Set<Interactive> {
  const found = new Set<Interactive>();
  const search = ({ script }: Part): void => {
    for (const statement of script.statements) {
      const id = statement.command === ADD_INTERACTIVE && (statement.positional[0] ?? statement.param("id"))?.text;
      const added = id && interactives.get(id);
      if (added) found.add(added);
    }
  };
  parts.forEach(search);
  for (const interactive of found) interactive.parts.forEach(search);
  return found;
}

function checkScene(
  { data, definition, at }: Scene,
  defined: readonly string[],
  { kit, checkAsset, nearMiss }: Workshop,
): void {
  if (MENUS.includes(fold(data.name)) || kit.routes.has(fold(data.name))) {
    at.report("duplicate-id", `${quote(fold(data.name))} is a built-in scene. Give this one another name.`);
  }
  for (const name of data.backgrounds) checkAsset("texture", ["backgrounds"], name, () => at.at("defaultBackground"));
  if (data.ambient !== "") checkAsset("audio", ["sounds"], data.ambient, () => at.at("defaultAmbient"));
  const near = definition ? undefined : nearMiss(data.name, defined);
  if (near !== undefined)
    at.report("unknown-name", `no scene ${quote(data.name)} is defined. Did you mean ${quote(near)}?`);
}

export function storyGraph(
  scenes: readonly Scene[],
  interactives: readonly Interactive[],
  shop: Workshop,
): Map<string, Passage> {
  const { kit } = shop;
  const passages = new Map<string, Passage>();
  const add = (list: readonly Passage[]): void => {
    for (const made of list) passages.set(made.id, made);
  };
  const destinations = kit.systems.flatMap((system) => system.destinations ?? []).filter((name) => kit.target(name));
  const travel = destinations.length > 0 ? [TRAVEL] : [];
  if (destinations.length > 0) add([passage(TRAVEL, { silent: true, leads: [...new Set(destinations)].map(sceneId) })]);
  for (const name of kit.routes.keys()) add(scenePassages(name, [], travel));

  const byId = new Map(interactives.map((interactive) => [interactive.data.id, interactive]));
  const homes = new Map<Interactive, string[]>(interactives.map((interactive) => [interactive, []]));
  const defined = scenes.flatMap(({ data, definition }) => (definition ? data.name : []));
  for (const scene of scenes) {
    const { name } = scene.data;
    checkScene(scene, defined, shop);
    const chain = scene.parts.map(({ id, script }): Link => {
      const { condition, once, saveAllowed } = script.header ?? {};
      add(lower(script, { script: id, chained: true, once, saveAllowed, homes: [idleId(name)] }, shop));
      return { script: id, once, when: condition && readCondition(condition, shop.scopeOf(script.mod)) };
    });
    const present = [...clickable(scene.parts, byId)];
    for (const interactive of present) homes.get(interactive)?.push(idleId(name));
    const gestures = present.flatMap(({ parts }) =>
      parts.filter(({ id }) => !parts.some(({ sequel }) => sequel === id)),
    );
    add(scenePassages(name, chain, [...gestures.map(({ id }) => id), ...travel]));
  }
  for (const [{ data, at, parts }, places] of homes) {
    const { texture } = data.look;
    if (texture) shop.checkAsset("texture", ["", "interactives"], texture as string, () => at.at("texture"));
    for (const { id, script, sequel } of parts) add(lower(script, { script: id, sequel, homes: places }, shop));
  }
  for (const menu of MENUS.filter((name) => shop.switchedTo.has(name))) {
    add([passage(sceneId(menu), { ending: { id: menu, kind: "end" } })]);
  }
  return passages;
}
