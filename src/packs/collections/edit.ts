import { strToU8 } from "fflate";
import { applyEdits, modify } from "jsonc-parser";
import { folderOf, joinPath } from "../../adventure/files.ts";
import { type Diagnostic, quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Path } from "../../kernel/source.ts";
import { dict } from "../../kernel/value.ts";
import type { Packed } from "../catalog/checksum.ts";
import { fileNameOf } from "../catalog/pack.ts";
import type { Dependency } from "../discovery/manifest.ts";
import { checkReadable } from "../settings.ts";
import { asWritten } from "../spelling.ts";
import type { Survey } from "../survey.ts";
import { fold } from "../version.ts";
import { ADDED, CHOICES_FILE, lists, readChoices } from "./choices.ts";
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

type Edit = Required<CollectionEdit>;

const modsOf = ({ mechanics }: Collection): Dependency[] => mechanics.flatMap(({ mods }) => mods);

/** The mods that stay, as they were written. */
const without = (mods: readonly Dependency[], drop: readonly string[]): unknown[] =>
  mods.filter(({ id }) => !drop.map(fold).includes(fold(id))).map(({ at }) => at.value);

/** Where each optional part is written, by its folded id. Of two with one id, the mechanic counts. */
function optionalParts({ mechanics, includes }: Collection): Map<string, Path> {
  const parts = [
    ...includes.map(({ ref, optional }) => ({ id: ref.id, optional, path: ref.at.path.slice(0, -1) })),
    ...mechanics.map(({ id, optional }, index) => ({ id, optional, path: ["mechanics", index] })),
  ];
  return new Map(parts.filter(({ optional }) => optional).map(({ id, path }) => [fold(id), path]));
}

/** Refuses unknown ids, and leaves out the mods that are listed already. */
function checked(collection: Collection, { add = [], into = ADDED, drop = [], select = [] }: CollectionEdit): Edit {
  const [mods, parts] = [modsOf(collection), optionalParts(collection)];
  const [listed, mechanics] = [mods.map(({ id }) => id), collection.mechanics.map(({ id }) => id)];
  for (const id of drop) if (!lists(mods, id)) throw Fault.unknown("listed mod", id, listed);
  if (into !== ADDED && !mechanics.includes(into)) throw Fault.unknown("mechanic", into, mechanics);
  for (const [id] of select) if (!parts.has(fold(id))) throw Fault.unknown("optional part", id, parts.keys());
  return { add: [...new Set(add)].filter((id) => !lists(mods, id)), into, drop, select };
}

function documentChanges(collection: Collection, { add, into, drop, select }: Edit): [Path, unknown][] {
  const { mechanics, at } = collection;
  const changes: [Path, unknown][] = [];
  mechanics.forEach(({ id, mods }, index) => {
    const [kept, added, path] = [without(mods, drop), id === into ? add : [], ["mechanics", index, "mods"]];
    if (kept.length < mods.length || added.length > 0) changes.push([path, [...kept, ...added]]);
  });
  if (add.length > 0 && !mechanics.some(({ id }) => id === into)) {
    const mechanic = { id: ADDED, mods: add };
    changes.push(at.has("mechanics") ? [["mechanics", mechanics.length], mechanic] : [["mechanics"], [mechanic]]);
  }
  const parts = optionalParts(collection);
  for (const [id, on] of select) changes.push([[...(parts.get(fold(id)) as Path), "selected"], on]);
  return changes;
}

function modified(text: string, path: Path, value: unknown): string {
  const [plain, formattingOptions] = [text.replace(/^\ufeff/, ""), { insertSpaces: true, tabSize: 2 }];
  return applyEdits(plain, modify(plain, [...path], value, { formattingOptions }));
}

const isPlayers = ({ places }: Survey, { folder }: Collection): boolean =>
  folder !== undefined && folderOf(folder.location) === joinPath(places.state, "collections");

/** Changes the player's own collection, or makes one from a catalog theirs. Comments stay. */
function editDocument({ places, options }: Survey, collection: Collection, edit: Edit): Packed {
  const { folder, id, at } = collection;
  const name = folder?.topLevel(COLLECTION_FILE) ?? COLLECTION_FILE;
  const home = folder?.location ?? joinPath(places.state, `collections/${fileNameOf(id)}`);
  if (options.files.stat(home) !== (folder && "folder")) {
    const message = `${quote(home)} is not a folder that holds this collection, so it cannot be edited there.`;
    throw new Fault("refused", message);
  }
  let text = folder?.provider.read(name) ?? JSON.stringify(at.value, null, 2);
  const written = folder?.json(name, [])?.value ?? at.value;
  for (const [path, value] of documentChanges(collection, edit)) text = modified(text, asWritten(written, path), value);
  return [[joinPath(home, name), strToU8(text)]];
}

/** Changes the player's choices about the game's collections, all of which are in one file. */
function editChoices({ places, options }: Survey, edits: readonly (readonly [Collection, Edit])[]): Packed {
  const [file, log]: [string, Diagnostic[]] = [joinPath(places.state, CHOICES_FILE), []];
  const all = readChoices(options.files, places.state, log);
  checkReadable(file, log);
  let text = options.files.stat(file) === undefined ? "{}\n" : options.files.read(file);
  for (const [collection, { add, into, drop, select }] of edits) {
    const before = all.get(fold(collection.id));
    const added = dict(Object.fromEntries(Array.from(before?.add ?? [], ([id, mods]) => [id, without(mods, drop)])));
    added[into] = [...(added[into] ?? []), ...add];
    // A mod that the player only added must not stay barred from a later version of the game.
    const own = modsOf(collection).filter(({ at }) => at.source.file !== file);
    text = modified(text, [fold(collection.id)], {
      add: added,
      drop: [...without(before?.drop ?? [], []), ...drop.filter((id) => lists(own, id))],
      select: Object.fromEntries([...(before?.select ?? []), ...select.map(([id, on]) => [fold(id), on])]),
    });
  }
  return [[file, strToU8(text)]];
}

const isShipped = (found: Survey, collection: Collection): boolean =>
  collection.origin === "game" && !isPlayers(found, collection);

/** The files to write, by their whole paths, for the player's edit. Throws a `Fault` for an unknown id. */
export function editCollection(found: Survey, collection: Collection, given: CollectionEdit): Packed {
  const edit = checked(collection, given);
  return isShipped(found, collection)
    ? editChoices(found, [[collection, edit]])
    : editDocument(found, collection, edit);
}

/** The files to write so that no game goes on asking for a mod that the player added to it and has now removed. */
export function withoutRemoved(found: Survey, id: string): Packed {
  if (found.installed.has(fold(id))) return [];
  const edit: Edit = { add: [], into: ADDED, drop: [id], select: [] };
  const all = [...found.collections.values()];
  const chosen = all.filter((collection) =>
    modsOf(collection).some((mod) => lists([mod], id) && mod.at.source.file !== collection.at.source.file),
  );
  const own = all.filter(
    (collection) =>
      isPlayers(found, collection) &&
      collection.mechanics.some((part) => part.id === ADDED && lists(part.mods, id)) &&
      found.options.files.stat(collection.folder?.location ?? "") === "folder",
  );
  const edits = chosen.map((collection) => [collection, edit] as const);
  // The mod is gone by now, so it is too late to refuse. A damaged file is left for the player, who is warned of it.
  const log: Diagnostic[] = [];
  readChoices(found.options.files, found.places.state, log);
  return [
    ...(edits.length > 0 && log.length === 0 ? editChoices(found, edits) : []),
    ...own.flatMap((collection) => editDocument(found, collection, edit)),
  ];
}
