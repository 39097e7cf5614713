// The JSON of scenes, interactives, quests and playlists.

import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { once } from "../kernel/once.ts";
import { id, listOf, maybeBoolean, maybeNumber, maybeText, part, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { JsonObject } from "../kernel/value.ts";
import type { Entity } from "../packs/content/entities.ts";
import { readKnown, readTexts, spelled } from "../packs/spelling.ts";
import type { InteractiveData, QuestData } from "./data.ts";
import type { Workshop } from "./language/context.ts";

/** Godot's `CursorShape`, for one that is given by its number. */
const CURSORS =
  "Arrow Ibeam PointingHand Cross Wait Busy Drag CanDrop Forbidden Vsize Hsize Bdiagsize Fdiagsize Move Vsplit Hsplit Help";

const texts = () => part(() => z.union([z.string(), z.array(z.string())]));

const sceneShape = once(() =>
  z.looseObject({ name: id, defaultBackground: texts(), defaultAmbient: maybeText, defaultScenario: maybeText }),
);
const pointShape = once(() => z.looseObject({ x: z.number(), y: z.number() }));
const hitAreaShape = once(() =>
  z.looseObject({
    type: z.optional(z.enum(["rect", "circle", "polygon"])),
    ...{ x: maybeNumber, y: maybeNumber, width: maybeNumber, height: maybeNumber, radius: maybeNumber },
    vertices: listOf(pointShape),
  }),
);
const highlightShape = once(() => z.looseObject({ color: maybeText, scale: maybeNumber, duration: maybeNumber }));
const clickShape = once(() => z.looseObject({ scenario: maybeText, commands: texts() }));
const gesturesShape = once(() =>
  z.looseObject({ onClick: part(clickShape), onHoverEnter: texts(), onHoverLeave: texts() }),
);
const interactiveShape = once(() =>
  z.looseObject({
    id,
    name: maybeText,
    texture: maybeText,
    layer: z.optional(z.enum(["background", "foreground", "ui"])),
    zIndex: z.optional(z.int()),
    enabled: maybeBoolean,
    visible: maybeBoolean,
    cursor: z.optional(z.union([z.string(), z.int()])),
    hitArea: part(hitAreaShape),
    highlight: part(highlightShape),
    actions: part(gesturesShape),
  }),
);
const questShape = once(() =>
  z.looseObject({ Id: id, Name: maybeText, StatusToDescription: tableOf(() => z.string()) }),
);
const musicShape = once(() =>
  z.looseObject({ MusicType: z.optional(z.enum(["Force", "Combat", "Ambient"])), MusicNames: texts() }),
);
const playlistShape = once(() => z.looseObject({ Scene: id, Musics: listOf(musicShape) }));

/** The fields of a part that may be left out; those that were are not there to hide a default. */
function fieldsOf(at: Spot, shape: Parameters<typeof readKnown>[1]): JsonObject {
  const fields = at.given ? Object.entries(readKnown(at, shape)) : [];
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as JsonObject;
}

export interface SceneDefinition {
  readonly at: Spot;
  readonly backgrounds: readonly string[];
  readonly ambient: string;
}

export function readScene(entity: Entity): SceneDefinition {
  const at = spelled(entity.at, sceneShape());
  const { defaultAmbient: ambient = "" } = readKnown(at, sceneShape());
  return { at, backgrounds: readTexts(at.at("defaultBackground")).filter(Boolean), ambient };
}

function readHitArea(at: Spot): JsonObject {
  const fields = fieldsOf(at, hitAreaShape());
  const corners = at.at("vertices").items();
  const vertices = corners.map((corner) => fieldsOf(corner, pointShape()));
  if (fields.type === "polygon" && corners.length < 3)
    at.report("ignored-command", 'a polygon needs three "vertices".');
  return { type: "rect", x: 0, y: 0, width: 0.1, height: 0.1, radius: 0.05, ...fields, vertices };
}

export interface InteractiveDefinition {
  readonly entity: Entity;
  readonly at: Spot;
  readonly data: InteractiveData;
}

export function readInteractive(entity: Entity): InteractiveDefinition {
  const at = spelled(entity.at, interactiveShape());
  const { name, enabled = true, visible = true, ...fields } = readKnown(at, interactiveShape());
  const { texture = "", layer = "foreground", zIndex = 0, cursor: shape = "" } = fields;
  const cursor = typeof shape === "number" ? (CURSORS.split(" ")[shape] ?? "") : shape;
  const gestures = at.at("actions");
  fieldsOf(gestures, gesturesShape());
  if (gestures.at("onClick").value !== "") fieldsOf(gestures.at("onClick"), clickShape());
  const highlight = {
    color: "#FFFF0033",
    scale: 1.02,
    duration: 0.15,
    ...fieldsOf(at.at("highlight"), highlightShape()),
  };
  const hovers = ["onHoverEnter", "onHoverLeave"].map((key) => readTexts(gestures.at(key)).join("").trim() !== "");
  const look = {
    ...at.extras(interactiveShape()),
    ...{ texture, layer, zIndex, cursor, highlight, hitArea: readHitArea(at.at("hitArea")) },
    ...{ onHoverEnter: hovers[0], onHoverLeave: hovers[1] },
  };
  return { entity, at, data: { id: entity.id, name: name || entity.id.replace(/_/g, " "), enabled, visible, look } };
}

export function readQuest(entity: Entity): QuestData {
  const at = spelled(entity.at, questShape());
  const { Name } = readKnown(at, questShape());
  const table = at.at("StatusToDescription");

  const stages = table.entries().flatMap(([stage, item]): [number, string][] => {
    if (/^-?\d+$/.test(stage.trim())) return [[Number(stage), item.as(z.string()) ?? ""]];
    item.pointing("key").report("bad-value", `a stage is a whole number, not ${quote(stage)}.`);
    return [];
  });
  return { id: entity.id, name: Name || entity.id, stages: stages.sort(([a], [b]) => a - b) };
}

/** The host plays these, and decides nothing by them. */
export function checkPlaylist(entity: Entity, { checkAsset }: Workshop): void {
  const at = spelled(entity.at, playlistShape());
  readKnown(at, playlistShape());
  for (const music of at.at("Musics").items()) {
    readKnown(music, musicShape());
    for (const track of music.at("MusicNames").oneOrMany()) {
      const name = track.as(z.string());
      if (name) checkAsset("audio", ["music"], name, () => track);
    }
  }
}
