import type { Position } from "../kernel/diagnostics.ts";
import { Fault } from "../kernel/fault.ts";
import { isObject } from "../kernel/value.ts";
import { builtBook } from "./book.ts";
import { type Draft, identityOf } from "./content/draft.ts";
import { BOOK_KINDS, ENGINE } from "./content/entities.ts";
import type { ModSet } from "./set.ts";
import { asName } from "./spelling.ts";
import { fold } from "./version.ts";

export interface Origin extends Position {
  readonly value: unknown;
  /** The id of the mod or collection that wrote it. */
  readonly mod: string;
}

export interface Explanation extends Origin {
  /** The way to the value, such as `Loot[0].Probability`. */
  readonly path: string;
  /** What it replaced, latest first. */
  readonly replaced: readonly Origin[];
}

function originOf(set: ModSet, value: unknown, position: Position): Origin {
  const holds = ({ folder }: { folder?: { location: string } }) =>
    folder && position.file.startsWith(`${folder.location}/`);
  return {
    value,
    mod: (set.survey.scheme?.blocks.find(holds) ?? set.ownerOf(position.file)?.mod)?.id ?? ENGINE,
    ...position,
  };
}

const history = (draft: Draft | undefined): Draft[] => (draft ? [draft, ...history(draft.previous)] : []);

/** A value, after the ones that it replaced. */
interface Part {
  readonly path: string;
  readonly drafts: readonly Draft[];
}

function partsOf({ path, drafts }: Part): (Part & { readonly names: readonly string[] })[] {
  const [draft] = drafts as [Draft];
  const { value } = draft;
  if (Array.isArray(value)) {
    return value.map((item, index) => {
      const key = identityOf(item);
      const names = [String(index), ...(key === undefined ? [] : [asName(item[key])])];
      return { path: `${path}[${index}]`, drafts: history(draft.peek(index)), names };
    });
  }
  return Object.keys(isObject(value) ? value : {}).map((key) => ({
    path: path === "" ? key : `${path}.${key}`,
    drafts: drafts.flatMap((one) => history(one.peek(key))),
    names: [key],
  }));
}

function leavesOf(set: ModSet, part: Part): Explanation[] {
  const inner = partsOf(part);
  if (inner.length > 0) return inner.flatMap((one) => leavesOf(set, one));
  const [now, ...replaced] = part.drafts.map(({ value, at }) => originOf(set, value, at.position));
  return [{ path: part.path, ...(now as Origin), replaced }];
}

/** A key may hold dots itself, so each is tried whole against the start of what is left. */
function follow(part: Part, path: string): Part {
  if (path === "") return part;
  const inner = partsOf(part);
  for (const one of inner) {
    const name = one.names.find((option) => fold(`${path}.`).startsWith(fold(`${option}.`)));
    if (name !== undefined) return follow(one, path.slice(name.length + 1));
  }
  throw Fault.unknown(
    "key or item",
    path.split(".")[0] as string,
    inner.flatMap(({ names }) => names),
  );
}

function explainText(set: ModSet, key: string): Explanation[] {
  const { files, languages } = set.locale;
  const found = languages.flatMap((language) => {
    const lines = files.flatMap((file) => (file.language === language ? file.properties : []));
    const given = lines.filter((line) => line.key === key && line.value !== "").reverse();
    const [now, ...replaced] = given.map(({ value, at }) => originOf(set, value, at.position));
    return now ? [{ path: language, ...now, replaced }] : [];
  });
  if (found.length > 0) return found;
  throw Fault.unknown("text", key, new Set(files.flatMap(({ properties }) => properties.map((line) => line.key))));
}

function explainFile(set: ModSet, path: string): Explanation[] {
  const winner = set.asset("texture", path) ?? set.asset("audio", path) ?? set.asset("shader", path) ?? set.file(path);
  if (!winner)
    throw Fault.unknown(
      "file",
      path,
      set.mods.flatMap(({ folder }) => folder.paths()),
    );
  const losers = set.mods.flatMap((mod) => (mod === winner.mod ? [] : { mod, path: mod.folder.find(path) }));
  const [now, ...replaced] = [winner, ...losers.reverse()].flatMap(({ mod, path: own }) =>
    own === undefined ? [] : originOf(set, own, { file: mod.folder.locationOf(own), line: 1, column: 1 }),
  );
  return [{ path, ...(now as Origin), replaced }];
}

/**
 * Which mod and line set each value of an entity, or of a book's passage or choice, at or under `path`.
 * The kind `locale` explains a text by its key, and `file` a file by its path. Throws a `Fault` if there is none.
 */
export function explain(set: ModSet, kind: string, id: string, path = ""): Explanation[] {
  const entities = set.contents.merged().drafts.get(fold(kind));
  if (!entities && fold(kind) === "locale") return explainText(set, id);
  if (!entities && fold(kind) === "file") return explainFile(set, id);
  const drafts = BOOK_KINDS.includes(fold(kind))
    ? builtBook(set)?.drafts.get(fold(kind))
    : entities && new Map(Array.from(entities, ([key, { draft }]) => [key, draft]));
  if (!drafts) throw Fault.unknown("kind", kind, [...set.kinds, "locale", "file"]);
  if (!drafts.has(id)) throw Fault.unknown(kind, id, drafts.keys());
  const steps = path.replace(/\[([^\]]*)\]/g, ".$1").replace(/^\./, "");
  return leavesOf(set, follow({ path: "", drafts: history(drafts.get(id)) }, steps));
}
