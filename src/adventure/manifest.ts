import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { id, maybeText, meta, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { copyJson, type JsonObject } from "../kernel/value.ts";
import { type Files, resolvePath } from "./files.ts";

const FORMAT_VERSION = 1;

/** A `book.json`: what a shelf shows of a book, and where its pictures are. */
export interface Manifest {
  /** Every key of the file, as it was written. */
  readonly about: JsonObject;
  /** The path of the cover, if its file exists. */
  readonly cover: string | undefined;
  /** The paths of the images that exist, by slot. */
  readonly images: readonly (readonly [slot: string, path: string])[];
}

export const manifestShape = z.looseObject({
  formatVersion: z.optional(z.number()),
  id: maybeText,
  title: maybeText,
  author: maybeText,
  blurb: maybeText,
  ruleset: maybeText,
  cover: maybeText,
  entry: id,
  slots: tableOf(() => z.string()),
  worldRef: maybeText,
  version: meta,
  difficulty: meta,
  map: meta,
  meta,
});

export function readManifest(at: Spot, files: Files): { manifest: Manifest; slots: Set<string> } {
  const { formatVersion = FORMAT_VERSION, cover = "" } = at.read(manifestShape);
  if (formatVersion > FORMAT_VERSION) {
    at.at("formatVersion").report(
      "bad-value",
      `this book has format ${formatVersion}; this engine reads ${FORMAT_VERSION}.`,
    );
  }
  const image = (item: Spot): string | undefined => {
    const reference = item.given ? item.as(z.string()) : undefined;
    if (!reference) return undefined;
    const path = resolvePath(files, at.source.file, reference);
    return files.stat(path) === undefined
      ? void item.report("missing-image", `there is no image ${quote(path)}.`)
      : path;
  };
  const slots = new Map(
    at
      .at("slots")
      .entries()
      .map(([slot, item]) => [slot, image(item)]),
  );
  const manifest: Manifest = {
    about: copyJson(at.value) as JsonObject,
    cover: slots.has(cover) || cover === "" ? slots.get(cover) : image(at.at("cover")),
    images: [...slots].flatMap(([slot, path]) => (path === undefined ? [] : [[slot, path] as const])),
  };
  return { manifest, slots: new Set(slots.keys()) };
}
