import * as z from "zod/mini";
import { once } from "../../kernel/once.ts";
import { listOf, maybeBoolean, maybeText, number, part } from "../../kernel/shape.ts";
import type { Spot } from "../../kernel/spot.ts";
import { nearMiss } from "../../kernel/suggest.ts";
import { type Entity, type ModSet, readKnown, spelled } from "../../packs/index.ts";
import { amount, idsOf, readPicture } from "../reading.ts";

/** Fractions of the map's width and height. */
export type Point = readonly [x: number, y: number];

export type Zone = {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  readonly scene: string;
  readonly image: string;
  readonly points: readonly Point[];
  readonly imageAt: Point | null;
  readonly labelAt: Point | null;
  /** Only a caption, with nowhere to go. */
  readonly isLabel: boolean;
  readonly locked: boolean;
  readonly hidden: boolean;
  /** How long the journey there takes. */
  readonly minutes: number;
};

const point = () => z.tuple([number, number]);

const zoneShape = once(() =>
  z.looseObject({
    ID: maybeText,
    points: listOf(point),
    title: maybeText,
    scene: maybeText,
    description: maybeText,
    image: maybeText,
    image_pos: part(point),
    label_pos: part(point),
    locked: maybeBoolean,
    hidden: maybeBoolean,
    time: z.optional(amount()),
  }),
);

function readPoint(at: Spot): Point | null {
  if (!at.given || (Array.isArray(at.value) && at.value.length === 0)) return null;
  const read = z.safeParse(point(), at.value).data;
  if (!read) at.expected("a pair of numbers, such as [0.5, 0.25]");
  return read ?? null;
}

export function readZone(set: ModSet, entity: Entity): Zone {
  const at = spelled(entity.at, zoneShape());
  const { title, description = "", scene = "", locked = false, hidden = false, time = 0 } = readKnown(at, zoneShape());
  // A scene that is still to be written only keeps its zone closed, but a slip of the pen should not pass for one.
  const meant = scene === "" || set.entity("scene", scene) ? undefined : nearMiss(scene, idsOf(set, "scene"));
  if (meant !== undefined) at.at("scene").unknown("unknown-name", "scene", scene, [meant]);
  const image = readPicture(set, at.at("image"), ["map", "icons", "ui"]);
  const labelAt = readPoint(at.at("label_pos"));
  return {
    id: entity.id,
    title: title || entity.id,
    description,
    scene,
    image,
    points: at
      .at("points")
      .items()
      .map(readPoint)
      .filter((corner) => corner !== null),
    imageAt: readPoint(at.at("image_pos")),
    labelAt,
    isLabel: labelAt !== null && image === "" && scene === "",
    locked,
    hidden,
    minutes: time,
  };
}
