// Under an interpreter, parsing and patching thousands of files is what takes the time. Manifests and the lists of
// files are read on every start, since they tell whether the cache still holds; the rest is decoded when asked for.

import { version } from "../../package.json";
import type { EncodedProgram } from "../adventure/encode.ts";
import type { Files } from "../adventure/files.ts";
import type { Diagnostic } from "../kernel/diagnostics.ts";
import { once } from "../kernel/once.ts";
import type { Source } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";
import { Assets } from "./content/assets.ts";
import { type Conflict, ConflictRecord } from "./content/conflicts.ts";
import type { Entity } from "./content/entities.ts";
import { readLocale } from "./content/read.ts";
import type { ModFolder } from "./discovery/folder.ts";
import type { Mod } from "./discovery/manifest.ts";
import { type LoadedMods, loadMods, loadSurveyed, statusesOf, translationsOf } from "./load.ts";
import type { ModOptions } from "./options.ts";
import { ModSet } from "./set.ts";
import { type Survey, survey } from "./survey.ts";
import { fold } from "./version.ts";

const FORMAT = 2;

/** Only the names of these matter to loading. */
const MEDIA = /\.(png|jpe?g|webp|svg|ogg|wav|mp3|ttf|otf)$/i;

/** A cache as a host keeps it: `part` is called only for what is needed. */
export interface StoredMods {
  readonly head: string;
  part(index: number): string;
}

/** How to cache what is built from the mods, such as a compiled program, along with them. */
export interface Codec<T> {
  /** Whatever else the result depends on. A cache made under another key is not used. */
  readonly key: string;
  build(set: ModSet): T;
  encode(built: T): readonly string[];
  decode(part: (index: number) => string, set: ModSet): T;
}

export interface CachedMods<T> extends LoadedMods<T> {
  readonly fromCache: boolean;
  /** Present when the cache was not used and one can be made: gives what the host should store. */
  readonly encode?: () => EncodedProgram;
}

interface Head {
  readonly stamp: string;
  /** The paths outside the mods that were looked at, each with its stamp. */
  readonly outside: readonly (readonly [path: string, stamp: string])[];
  readonly ok: boolean;
  readonly order: readonly string[];
  readonly reasons: readonly (readonly [string, readonly Diagnostic[]])[];
  readonly diagnostics: readonly Diagnostic[];
  /** Each has the part of its index; the conflicts follow, and then the codec's parts. */
  readonly kinds: readonly string[];
}

type Row = readonly [id: string, mod: string | null, file: string, value: unknown];

function folderStamp(folder: ModFolder): string {
  const stamps = folder.paths().map((path) => {
    const stamp = MEDIA.test(path) ? "" : folder.provider.stamp?.(path);
    if (stamp === undefined) throw new Error("no stamp");
    return `${path}\t${stamp}`;
  });
  return [folder.location, ...stamps].join("\n");
}

function pathStamp(files: Files, path: string): string {
  const found = files.stat(path);
  return String(typeof found === "number" ? files.stamp?.(path) : found);
}

/** All that the result is known to depend on beforehand; nothing when that cannot be known, as for a book whose files are not listed. */
function stampOf(found: Survey, key: string): string | undefined {
  const { options, places, config, wanted, scheme, off } = found;
  if ((options.book ?? places.book) !== undefined) return undefined;
  try {
    return JSON.stringify([
      [FORMAT, version, key, options.builtin, options.order ?? config.order, config.mods, [...off], found.diagnostics],
      Array.from(found.installed.values(), ({ id, version, root, problems }) => [id, version, root.shipped, problems]),
      scheme?.blocks.map(({ at, folder }) => [at.value, folder && folderStamp(folder)]),
      scheme?.mods.map(({ id }) => id),
      wanted.map(({ id, folder }) => (off.has(fold(id)) ? id : folderStamp(folder))),
    ]);
  } catch {
    return undefined;
  }
}

function encode<T>(
  { ok, set, built, statuses, diagnostics }: LoadedMods<T>,
  stamps: Pick<Head, "stamp" | "outside">,
  codec: Codec<T>,
): EncodedProgram {
  const reasons = statuses.flatMap(({ mod, state, reasons }) =>
    state !== "unused" && reasons.length > 0 ? [[fold(mod.id), reasons] as const] : [],
  );
  const head: Head = {
    ...stamps,
    ok,
    order: set.mods.map(({ id }) => fold(id)),
    reasons,
    diagnostics,
    kinds: set.kinds,
  };
  const rowOf = ({ id, mod, at }: Entity): Row => [id, mod ? fold(mod.id) : null, at.source.file, at.value];
  const tables = set.kinds.map((kind) => JSON.stringify(set.entities(kind).map(rowOf)));
  return { head: JSON.stringify(head), parts: [...tables, JSON.stringify(set.conflicts), ...codec.encode(built)] };
}

function decode<T>(found: Survey, head: Head, { part }: StoredMods, codec: Codec<T>): LoadedMods<T> {
  const { options, installed, config } = found;
  const { ok, order, kinds, diagnostics } = head;
  const mods = order.map((id) => installed.get(id) as Mod);
  const log: Diagnostic[] = [];
  // Lines and columns are not cached: the rare report that needs one loads the mods for real.
  const disabled = [...(options.disabled ?? []), ...head.reasons.map(([id]) => id)];
  const real = once(() => loadMods({ ...options, disabled }).set);
  const tableOf = (kind: string, index: number): Map<string, Entity> => {
    const entities = new Map<string, Entity>();
    for (const [id, mod, file, value] of JSON.parse(part(index)) as Row[]) {
      const locate: Source["locate"] = (path, focus) => {
        const at = real().entity(kind, id)?.at;
        return at?.source.locate([...at.path, ...path], focus) ?? { file, line: 1, column: 1 };
      };
      entities.set(id, {
        kind,
        id,
        mod: mod === null ? undefined : installed.get(mod),
        at: new Spot({ file, value, locate }, log),
      });
    }
    return entities;
  };
  const tables = new Map(kinds.map((kind, index) => [kind, once(() => tableOf(kind, index))]));
  const set = new ModSet(
    found,
    mods,
    {
      kinds,
      entities: (kind) => tables.get(kind)?.() ?? new Map(),
      assets: once(() => new Assets(mods, config.mods)),
      locale: once(() =>
        translationsOf(
          found,
          mods.flatMap(({ folder }) => readLocale(folder, log)),
          log,
        ),
      ),
      record: once(() => new ConflictRecord(mods, JSON.parse(part(kinds.length)) as Conflict[])),
      merged: () => real().contents.merged(),
    },
    { log, flaws: [] },
  );
  const built = codec.decode((index) => part(kinds.length + 1 + index), set);
  return { ok, set, built, statuses: statusesOf(found, mods, new Map(head.reasons)), diagnostics };
}

function headOf(stored: StoredMods | undefined): Head | undefined {
  try {
    return stored && (JSON.parse(stored.head) as Head);
  } catch {
    return undefined;
  }
}

const NOTHING: Codec<undefined> = { key: "", build: () => undefined, encode: () => [], decode: () => undefined };

/** `loadMods`, from `stored` if no file, choice or version has changed since it was made. */
export function loadModsCached(options: ModOptions, stored?: StoredMods): CachedMods<undefined>;
export function loadModsCached<T>(options: ModOptions, stored: StoredMods | undefined, codec: Codec<T>): CachedMods<T>;
export function loadModsCached(
  options: ModOptions,
  stored?: StoredMods,
  codec: Codec<unknown> = NOTHING,
): CachedMods<unknown> {
  const found = survey(options);
  // Taken before any content is read, so that a file saved meanwhile spoils the cache instead of hiding in it.
  const stamp = stampOf(found, codec.key);
  const head = headOf(stored);
  const isUnchanged = ([path, was]: Head["outside"][number]): boolean => pathStamp(options.files, path) === was;
  if (stored && stamp !== undefined && head?.stamp === stamp && head.outside.every(isUnchanged))
    return { ...decode(found, head, stored, codec), fromCache: true };
  const outside = new Map<string, string>();
  const onOutside = (path: string): void => {
    if (!outside.has(path)) outside.set(path, pathStamp(options.files, path));
  };
  const loaded = loadSurveyed({ ...found, onOutside }, (set) => codec.build(set));
  if (stamp === undefined) return { ...loaded, fromCache: false };
  return { ...loaded, fromCache: false, encode: () => encode(loaded, { stamp, outside: [...outside] }, codec) };
}
