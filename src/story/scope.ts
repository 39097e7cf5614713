import { once } from "../kernel/once.ts";
import type { Spot } from "../kernel/spot.ts";
import { ITEM_PREFIX } from "../kernel/state.ts";
import type { System } from "../kernel/system.ts";
import { isObject, own } from "../kernel/value.ts";
import { NAME_KINDS } from "../kernel/vocabulary/references.ts";
import type { NameKind, Scope } from "../kernel/vocabulary/scope.ts";
import { type Ruleset, rulesetScope } from "../rules/ruleset.ts";
import type { RulesScope } from "../rules/scope.ts";
import type { Book, Lookup, Passage } from "./book.ts";
import { CATALOG_LISTS, type Catalog } from "./catalog.ts";

/** A text that can be translated, with the scope that its translations' references are checked in. */
export interface SourceText {
  readonly source: string;
  readonly at: Spot;
  readonly scope: Scope;
}

/** Most content has no translation, so its texts are filed under their keys only when they are asked for. */
export class SourceTexts {
  /** The files that they are written in. */
  readonly files = new Set<string>();
  private readonly filed = new Map<string, SourceText>();
  private readonly unfiled: (SourceText & { readonly key: string })[] = [];

  add(key: string, source: string, at: Spot, scope: Scope): void {
    this.unfiled.push({ key, source, at, scope });
    this.files.add(at.source.file);
  }

  get byKey(): ReadonlyMap<string, SourceText> {
    for (const text of this.unfiled.splice(0)) this.filed.set(text.key, text);
    return this.filed;
  }
}

export type NameUse = readonly [kind: NameKind, id: string];

/** Lets an editor, which reads a book again after each change, pass over the passages that are as they were. */
export interface Memory {
  /** Takes the place of `readPassage`, for one scenario. */
  reader(scope: BookScope, bookKey: string): (at: Spot) => Passage;
  /** What `searchNames` finds in a passage. */
  names(passage: unknown): readonly NameUse[];
}

/** Hears where things are written as the compiler reads them, even in content that has errors. */
export interface Observer {
  use?(kind: NameKind, id: string, at: Spot, access: "read" | "write", scope: Scope): void;
  scenario?(at: Spot, book: Book, scope: BookScope): void;
  character?(at: Spot): void;
  /** The text that names the content's ruleset. */
  rulesetName?(at: Spot): void;
  readonly memory?: Memory;
}

/** What a book is compiled against. */
export interface Setting {
  readonly ruleset: Ruleset;
  readonly systems: readonly System[];
  /** Collects the texts that can be translated. */
  readonly texts?: SourceTexts;
  /** The image slots of the book's manifest, if it has one. */
  readonly slots?: ReadonlySet<string>;
  /** Whether the book is written for other rulesets too. */
  readonly portable?: boolean;
  readonly observer?: Observer;
}

export interface Names {
  readonly passages: Omit<Lookup<unknown>, "get">;
  readonly catalog: Catalog | undefined;
  kindsOf(name: string): readonly NameKind[];
}

export interface BookScope extends RulesScope {
  readonly setting: Setting;
  /** Where subroutines were called and returned from. */
  readonly jumps: Readonly<Record<"call" | "return", Spot[]>>;
}

export function bookScope(setting: Setting, { passages, catalog, kindsOf }: Names): BookScope {
  const declared = new Map(
    Object.entries(catalog ?? {}).map(([kind, list]) => [kind, new Set(list.map(({ id }) => id))]),
  );
  const scope: BookScope = {
    ...rulesetScope(setting.ruleset),
    setting,
    systems: setting.systems,
    jumps: { call: [], return: [] },
    kindsOf,
    labelOf(key) {
      const [kind, id] = key.startsWith(ITEM_PREFIX)
        ? (["item", key.slice(ITEM_PREFIX.length)] as const)
        : (["var", key] as const);
      return catalog?.[kind]?.find((declared) => declared.id === id)?.name.text || id;
    },
    use(kind, id, at, access) {
      setting.observer?.use?.(kind, id, at, access, scope);
      const ids = declared.get(kind);
      if (ids && !ids.has(id))
        at.unknown("undeclared-id", `entry of the catalog's "${CATALOG_LISTS[kind]}" is`, id, ids);
    },
    passage(id, at) {
      if (!passages.has(id)) at.unknown("unknown-passage", "passage", id, passages.keys());
    },
    jump: (kind, at) => void scope.jumps[kind].push(at),
    text: (key, source, at) => setting.texts?.add(key, source, at, scope),
  };
  return scope;
}

/** Reports each name that some content uses or declares, and what for. */
export function searchNames(content: unknown, found: (kind: NameKind, id: string) => void, memory?: Memory): void {
  const add = (kind: NameKind, id: unknown): void => {
    if (typeof id !== "string") return;
    if (kind === "var" && id.startsWith(ITEM_PREFIX)) add("item", id.slice(ITEM_PREFIX.length));
    found(kind, id);
  };
  const lists: Record<string, NameKind> = { vars: "var", campaignVars: "var", campaignFlags: "flag" };
  for (const [kind, list] of Object.entries(CATALOG_LISTS)) lists[list] = kind as NameKind;
  const search = (value: unknown): void => {
    if (Array.isArray(value)) value.forEach(search);
    if (!isObject(value)) return;
    if (typeof value.kind === "string" && own<unknown>(NAME_KINDS, value.kind)) add(value.kind as NameKind, value.key);
    for (const [key, inner] of Object.entries(value)) {
      if (key === "meta" || key === "aliases" || typeof inner !== "object" || inner === null) continue;
      const kind = own(lists, key);
      const ids = Array.isArray(inner) ? inner.map((item) => (isObject(item) ? item.id : item)) : Object.keys(inner);
      if (kind) for (const id of ids) add(kind, id);
      if (memory && key === "passages" && Array.isArray(inner))
        for (const passage of inner) for (const name of memory.names(passage)) found(name[0], name[1]);
      else search(inner);
    }
  };
  search(content);
}

/**
 * What each name is used for anywhere in some content, which is what gives a bare name in an expression its
 * meaning. The content is searched only if such a name turns up.
 */
export function namesIn(content: unknown, memory?: Memory): Names["kindsOf"] {
  const search = once(() => {
    const kinds = new Map<string, Set<NameKind>>();
    searchNames(content, (kind, id) => kinds.set(id, (kinds.get(id) ?? new Set<NameKind>()).add(kind)), memory);
    return kinds;
  });
  return (name) => [...(search().get(name) ?? [])];
}
