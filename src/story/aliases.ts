import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { id, meta, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { takenKey } from "../kernel/state.ts";
import { NAME_KINDS } from "../kernel/vocabulary/references.ts";
import type { NameKind } from "../kernel/vocabulary/scope.ts";

/** Old ids with today's, chains already followed. */
export type Renames = readonly (readonly [old: string, current: string])[];

/** Renames of the keys of the state's tables, and of passages. */
export interface Aliases {
  readonly passages: Renames;
  readonly vars: Renames;
  readonly flags: Renames;
  readonly taken: Renames;
  readonly triggers: Renames;
}

export const renames = tableOf(() => id);
export const nameAliasFields = { vars: renames, items: renames, flags: renames, codewords: renames, quests: renames };
export const aliasesShape = z.strictObject({
  passages: renames,
  choices: tableOf(() => z.record(z.string(), id)),
  actions: renames,
  triggers: renames,
  ...nameAliasFields,
  meta,
});

/** `current` holds today's ids, where they can be listed. */
export function readRenames(
  at: Spot,
  what: string,
  current?: { has(id: string): boolean; keys(): Iterable<string> },
): Renames {
  const given = new Map(at.entries().map(([old, item]) => [old, item.as(id)]));
  return [...given.keys()].flatMap((old): [string, string][] => {
    const item = at.at(old);
    const chain = new Set([old]);
    let now = given.get(old);
    for (; now !== undefined && given.has(now) && !chain.has(now); now = given.get(now)) chain.add(now);
    if (now === undefined) return [];
    // Each link now leads straight to the end, so that no chain is followed twice.
    for (const link of chain) given.set(link, now);
    if (current?.has(old))
      item.pointing("key").report("bad-alias", `the ${what} ${quote(old)} still exists. Write "OLD ID": "NEW ID".`);
    else if (chain.has(now)) item.report("bad-alias", `the aliases of ${quote(old)} go round in a circle.`);
    else if (current && !current.has(now)) item.unknown("bad-alias", what, now, current.keys());
    return [[old, now]];
  });
}

/** Renames of variables, items, flags, codewords and quests, as keys of the two tables that hold them. */
export function readNameAliases(
  at: Spot,
  inUse: (kind: NameKind, id: string) => boolean,
): Pick<Aliases, "vars" | "flags"> {
  const of = (kind: NameKind): Renames => {
    const { prefix } = NAME_KINDS[kind];
    const table = at.at(`${kind}s`);
    return readRenames(table, kind).map(([old, now]) => {
      if (inUse(kind, old))
        table
          .at(old)
          .pointing("key")
          .report("bad-alias", `${quote(old)} is still in use.`);
      return [prefix + old, prefix + now];
    });
  };
  return { vars: [...of("var"), ...of("item")], flags: [...of("flag"), ...of("codeword"), ...of("quest")] };
}

export interface CurrentIds {
  readonly passages: ReadonlyMap<string, { readonly choices: readonly { readonly id: string }[] }>;
  readonly actions: readonly { readonly id: string }[];
  readonly triggers: readonly { readonly id: string }[];
  inUse(kind: NameKind, id: string): boolean;
}

export function readAliases(at: Spot, current: CurrentIds): Aliases {
  if (at.given) at.read(aliasesShape);
  const ids = (list: readonly { readonly id: string }[]): Set<string> => new Set(list.map((item) => item.id));
  const moves = (table: Spot, passage: string, what: string, list: CurrentIds["actions"]): Renames =>
    readRenames(table, what, ids(list)).map(([old, now]) => [takenKey(passage, old), takenKey(passage, now)]);
  const choices = at
    .at("choices")
    .entries()
    .flatMap(([name, table]) => {
      const passage = current.passages.get(name);
      if (!passage) table.pointing("key").unknown("unknown-passage", "passage", name, current.passages.keys());
      return passage ? moves(table, name, "choice", passage.choices) : [];
    });
  return {
    passages: readRenames(at.at("passages"), "passage", current.passages),
    ...readNameAliases(at, current.inUse),
    taken: [...choices, ...moves(at.at("actions"), "", "action", current.actions)],
    triggers: readRenames(at.at("triggers"), "trigger", ids(current.triggers)),
  };
}
