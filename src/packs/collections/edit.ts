import { strToU8 } from "fflate";
import { applyEdits, modify } from "jsonc-parser";
import { folderOf, joinPath } from "../../adventure/files.ts";
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Path } from "../../kernel/source.ts";
import { hint } from "../../kernel/suggest.ts";
import { contentOf, ignoring, type Packed } from "../catalog/checksum.ts";
import { fileNameOf } from "../catalog/pack.ts";
import { asWritten } from "../spelling.ts";
import type { Survey } from "../survey.ts";
import { fold } from "../version.ts";
import type { Collection } from "./collection.ts";
import { COLLECTION_FILE } from "./store.ts";

export interface CollectionEdit {
  /** Mods to list, in the mechanic `into`; by default in one called `added`, which is made if need be. */
  readonly add?: readonly string[];
  readonly into?: string;
  /** Mods to take out of the collection's own mechanics. */
  readonly drop?: readonly string[];
  /** Optional mechanics or blocks to switch on or off, by id. */
  readonly select?: readonly (readonly [id: string, on: boolean])[];
}

const ADDED = "added";

function changesOf({ mechanics, includes, at }: Collection, edit: CollectionEdit): [Path, unknown][] {
  const { add = [], into = ADDED, drop = [], select = [] } = edit;
  const unknown = (what: string, id: string, known: readonly string[]): Fault =>
    new Fault("refused", `the collection has no ${what} ${quote(id)}.${hint(id, known)}`);
  const listed = mechanics.flatMap(({ mods }) => mods.map(({ id }) => fold(id)));
  for (const id of drop) if (!listed.includes(fold(id))) throw unknown("mod", id, listed);
  const target = mechanics.findIndex(({ id }) => id === into);
  if (target < 0 && into !== ADDED)
    throw unknown(
      "mechanic",
      into,
      mechanics.map(({ id }) => id),
    );
  const fresh = [...new Set(add)].filter((id) => !listed.includes(fold(id)));
  const changes = mechanics.flatMap(({ mods }, index): [Path, unknown][] => {
    const kept = mods.filter(({ id }) => !drop.map(fold).includes(fold(id))).map((need) => need.at.value);
    const added = index === target ? fresh : [];
    return kept.length < mods.length || added.length > 0
      ? [
          [
            ["mechanics", index, "mods"],
            [...kept, ...added],
          ],
        ]
      : [];
  });
  if (target < 0 && fresh.length > 0) {
    const mechanic = { id: ADDED, mods: fresh };
    changes.push(at.has("mechanics") ? [["mechanics", mechanics.length], mechanic] : [["mechanics"], [mechanic]]);
  }
  const slots = [
    ...mechanics.map(({ id, optional }, index) => ({ id, optional, path: ["mechanics", index] })),
    ...includes.map(({ ref, optional }) => ({ id: ref.id, optional, path: ref.at.path.slice(0, -1) })),
  ].filter(({ optional }) => optional);
  for (const [id, on] of select) {
    const slot = slots.find((one) => fold(one.id) === fold(id));
    if (!slot)
      throw unknown(
        "optional part",
        id,
        slots.map((one) => one.id),
      );
    changes.push([[...slot.path, "selected"], on]);
  }
  return changes;
}

const isPlayers = ({ places }: Survey, { folder }: Collection): boolean =>
  folder !== undefined && folderOf(folder.location) === joinPath(places.state, "collections");

/** The files to write so that no game goes on asking for a mod that the player added to it and has now removed. */
export function withoutRemoved(found: Survey, id: string): Packed {
  if (found.installed.has(fold(id))) return [];
  const hasAdded = ({ mechanics }: Collection): boolean =>
    mechanics.some((part) => part.id === ADDED && part.mods.some((mod) => fold(mod.id) === fold(id)));
  const isFolder = ({ folder }: Collection): boolean => found.options.files.stat(folder?.location ?? "") === "folder";
  return [...found.collections.values()]
    .filter((collection) => isPlayers(found, collection) && hasAdded(collection) && isFolder(collection))
    .flatMap((collection) => editCollection(found, collection, { drop: [id] }));
}

/**
 * The files to write, by their whole paths, so that the player's copy of a collection has an edit. Comments stay.
 * A collection that is not yet the player's is copied with its cover and texts. Throws a `Fault` for an unknown id.
 */
export function editCollection(found: Survey, collection: Collection, edit: CollectionEdit): Packed {
  const { places, options } = found;
  const { folder, id, at } = collection;
  const name = folder?.topLevel(COLLECTION_FILE) ?? COLLECTION_FILE;
  const isOwn = folder !== undefined && isPlayers(found, collection);
  const home = isOwn ? folder.location : joinPath(places.state, `collections/${fileNameOf(id)}`);
  if (options.files.stat(home) !== (isOwn ? "folder" : undefined)) {
    throw new Fault(
      "refused",
      `${quote(home)} is not a folder that holds this collection, so it cannot be edited there.`,
    );
  }
  let text = (folder?.provider.read(name) ?? JSON.stringify(at.value, null, 2)).replace(/^\ufeff/, "");
  const written = folder?.json(name, [])?.value ?? at.value;
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  for (const [path, value] of changesOf(collection, edit)) {
    text = applyEdits(text, modify(text, [...asWritten(written, path)], value, { formattingOptions }));
  }
  const rest = folder && !isOwn ? contentOf(folder.provider, ignoring([])).filter(([path]) => path !== name) : [];
  return [...rest, [name, strToU8(text)] as const].map(([path, content]) => [joinPath(home, path), content]);
}
