import { type Diagnostic, diagnostic, quote } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import { hint } from "../../kernel/suggest.ts";
import { implied, type Mod } from "../discovery/manifest.ts";
import type { ModOptions } from "../options.ts";
import { field } from "../spelling.ts";
import { fold } from "../version.ts";
import type { ConflictRecord } from "./conflicts.ts";
import { Draft } from "./draft.ts";
import { type Content, USUAL_KINDS, type Written } from "./read.ts";

export const EVERY = "*";
export const ENGINE = "(engine)";

/** Patches of these kinds apply when a book is read. */
export const BOOK_KINDS: readonly string[] = ["book", "scenario", "passage", "choice"];

/** A second definition of these adds to the first; this is what its lists do. */
const ACCUMULATING = new Map<string, "set" | "add">([
  ["scene", "set"],
  ["playlist", "add"],
]);

export interface Entity {
  /** In lower case. */
  readonly kind: string;
  readonly id: string;
  /** The mod whose definition counts; absent for the engine's own. */
  readonly mod: Mod | undefined;
  /** The definition after every patch, with its keys as they were written: read it through `spelled`. */
  readonly at: Spot;
}

export interface Drafted {
  readonly mod: Mod | undefined;
  readonly draft: Draft;
}

export interface Merged {
  /** By kind, then by id, in the order of first definition. */
  readonly drafts: ReadonlyMap<string, ReadonlyMap<string, Drafted>>;
  /** The definitions and patches of `BOOK_KINDS`, in load order. */
  readonly forBooks: Pick<Content, "definitions" | "patches">;
  /** For each mod, the others that patch or replace what it defines. */
  readonly meddlers: ReadonlyMap<Mod, ReadonlySet<Mod>>;
}

/** Every wildcard patch comes before every specific one; within each, load order holds. */
export function wildcardsFirst(patches: readonly Written[], isWild = (id: string): boolean => id === EVERY): Written[] {
  return [...patches.filter(({ id }) => isWild(id)), ...patches.filter(({ id }) => !isWild(id))];
}

export interface Logs {
  /** An error here disables the mod whose file it is in. */
  readonly log: Diagnostic[];
  /** For the errors that `check` must report, and that play can do with. */
  readonly flaws: Diagnostic[];
}

/** The later one counts. Several files may add up to one playlist. */
function reportRepeats({ definitions }: Content, flaws: Diagnostic[]): void {
  const seen = new Map<string, Map<string, Spot>>();
  for (const { kind, id, at } of definitions) {
    const ids = seen.get(kind) ?? new Map<string, Spot>();
    const earlier = kind === "playlist" ? undefined : ids.get(id)?.position;
    seen.set(kind, ids.set(id, at));
    if (!earlier) continue;
    const message = `this mod already has the ${kind} ${quote(id)}, at ${earlier.file}:${earlier.line}.`;
    flaws.push(diagnostic("duplicate-id", message, at.position, at.trail));
  }
}

export function mergeEntities(
  contents: readonly Content[],
  builtin: ModOptions["builtin"],
  record: ConflictRecord,
  { log, flaws }: Logs,
): Merged {
  const drafts = new Map<string, Map<string, Drafted>>();
  const tableOf = (kind: string): Map<string, Drafted> =>
    drafts.get(kind) ?? (drafts.set(kind, new Map()).get(kind) as Map<string, Drafted>);
  const meddlers = new Map<Mod, Set<Mod>>();
  const meddle = (owner: Mod | undefined, mod: Mod): void => {
    if (owner && owner !== mod) meddlers.set(owner, (meddlers.get(owner) ?? new Set<Mod>()).add(mod));
  };
  for (const [kind, items] of Object.entries(builtin ?? {})) {
    for (const at of implied(items, ENGINE, log).items()) {
      tableOf(fold(kind)).set(String(field(at, "Id").value), { mod: undefined, draft: new Draft(at) });
    }
  }

  for (const content of contents) reportRepeats(content, flaws);
  const definitions = contents.flatMap((content) => content.definitions);
  const patches = contents.flatMap((content) => content.patches);
  const forBook = ({ kind }: Written): boolean => BOOK_KINDS.includes(kind);
  for (const { kind, id, mod, at } of definitions.filter((written) => !forBook(written))) {
    const table = tableOf(kind);
    const earlier = table.get(id);
    meddle(earlier?.mod, mod);
    if (earlier && ACCUMULATING.has(kind)) earlier.draft.patch(at, { lists: ACCUMULATING.get(kind) });
    else {
      if (earlier?.mod && earlier.mod !== mod) record.add({ type: "entity", kind, key: id }, mod, earlier.mod, at);
      table.set(id, { mod, draft: new Draft(at, earlier?.draft) });
    }
  }

  for (const { kind, id, mod, at } of wildcardsFirst(patches.filter((written) => !forBook(written)))) {
    const table = drafts.get(kind);
    const target = table?.get(id);
    for (const { mod: owner, draft } of id === EVERY ? (table?.values() ?? []) : target ? [target] : []) {
      draft.patch(at, { skipped: ["id"], isWild: id === EVERY });
      meddle(owner, mod);
    }
    // A game may well have none of a usual kind, so a patch for all of them is no sign of a slip.
    if (!table && !USUAL_KINDS.includes(kind)) {
      const near = hint(kind, new Set([...drafts.keys(), ...USUAL_KINDS, ...BOOK_KINDS]));
      at.report("unused-patch", `nothing has the kind ${quote(kind)}, which this file's name gives.${near}`);
    } else if (!target && id !== EVERY) field(at, "Id").unknown("unused-patch", kind, id, table?.keys() ?? []);
  }
  return { drafts, forBooks: { definitions: definitions.filter(forBook), patches: patches.filter(forBook) }, meddlers };
}
