import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import { constant } from "../kernel/expression/expr.ts";
import { canonicalJson } from "../kernel/hash.ts";
import { MAX_PASSAGES } from "../kernel/limits.ts";
import {
  count,
  listOf,
  maybeBoolean,
  maybeId,
  maybeText,
  meta,
  number,
  part,
  scalar,
  tableOf,
} from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { isObject, type Value } from "../kernel/value.ts";
import { conditions, readConditions } from "../kernel/vocabulary/conditions.ts";
import { named } from "../kernel/vocabulary/references.ts";
import type { Scope } from "../kernel/vocabulary/scope.ts";
import { keyPart } from "../kernel/vocabulary/text.ts";
import { outcomeShape, readOutcome } from "../rules/check.ts";
import { readTarget } from "../rules/route.ts";
import { readSheet, sheetSchema } from "../rules/sheet.ts";
import { aliasesShape, readAliases } from "./aliases.ts";
import type { Book, Passage, Trigger } from "./book.ts";
import { catalogShape, readCatalog, readItemActions } from "./catalog.ts";
import { passageShape, readPassage } from "./passage.ts";
import { type BookScope, bookScope, namesIn, type Setting } from "./scope.ts";

/** The `ruleset` of a book that plays under any. */
export const PORTABLE = "*";

export const initFields = { vars: tableOf(() => number), items: tableOf(() => count), flags: tableOf(() => scalar) };
const initShape = z.looseObject({ ...initFields, meta });
const triggerShape = z.strictObject({ id: maybeId, conditions, once: maybeBoolean, ...outcomeShape.shape });

export const scenarioShape = z.looseObject({
  id: maybeId,
  name: maybeText,
  ruleset: maybeText,
  start: maybeId,
  passages: listOf(() => passageShape),
  init: part(() => initShape),
  sheet: part(() => sheetSchema),
  catalog: part(() => catalogShape),
  triggers: listOf(() => triggerShape),
  aliases: part(() => aliasesShape),
  undo: maybeBoolean,
  worldRef: maybeText,
  meta,
});

/** What a module decides for the scenario inside it. */
export interface Wrapper {
  readonly id: string;
  readonly hasStart: boolean;
  readonly portable: boolean;
  /** The content in which names are looked for. */
  readonly content: unknown;
}

function readTriggers(at: Spot, scope: BookScope, bookKey: string): Trigger[] {
  const seen = new Set<string>();
  const unnamed = new Map<string, number>();
  return at.items().map((item, index) => {
    const { id: given, once } = item.read(triggerShape);
    item.require("conditions");
    const when = readConditions(item.at("conditions"), scope) ?? constant(true);
    // Saves remember triggers by id, so one without an id is named by what it watches and not by its position.
    const watched = canonicalJson(when);
    const twins = unnamed.get(watched) ?? 0;
    if (given === undefined) unnamed.set(watched, twins + 1);
    const id = given ?? `${watched}${twins || ""}`;
    item.at("id").claim(seen, "a trigger", id);
    const key = `${bookKey}/triggers/${given === undefined ? index + 1 : keyPart(given)}`;
    return { id, when, once, ...readOutcome(item, scope, key) };
  });
}

export function readFlagTable(at: Spot): [string, Value][] {
  return at.entries().map(([key, item]) => [key, item.given ? (item.as(scalar) ?? false) : false]);
}

function outsideTables(stray: Spot): boolean {
  if (typeof stray.value !== "number" && typeof stray.value !== "boolean") return false;
  const table = typeof stray.value === "number" ? '"vars" or "items"' : '"flags"';
  stray.report("suspect-key", `${quote(String(stray.key))} does nothing here. Move it into ${table}.`);
  return true;
}

function readInit(at: Spot, scope: Scope): Pick<Book, "vars" | "flags"> {
  if (at.given) at.read(initShape, outsideTables);
  const keyOf = (kind: "var" | "item" | "flag", key: string): string =>
    named(kind, key, at.at(`${kind}s`).at(key).pointing("key"), scope, "write").key;
  const numbers = (kind: "var" | "item"): [string, number][] =>
    at
      .at(`${kind}s`)
      .entries()
      .map(([key, item]) => [keyOf(kind, key), item.as(kind === "item" ? count : number) ?? 0]);
  return {
    vars: [...numbers("var"), ...numbers("item")],
    flags: readFlagTable(at.at("flags")).map(([key, value]) => [keyOf("flag", key), value]),
  };
}

/** Reads as much as is sound. The book may be played only if no error was reported. */
export function readScenario(at: Spot, setting: Setting, wrapper?: Wrapper): { book: Book; scope: BookScope } {
  const fields = at.read(scenarioShape);
  if (isObject(at.value)) {
    if (!wrapper) at.require("id");
    if (!wrapper?.hasStart) at.require("start");
    at.require("passages");
  }
  const bookId = wrapper?.id ?? fields.id ?? "";
  const key = keyPart(bookId);
  const tooMany = Array.isArray(fields.passages) && fields.passages.length > MAX_PASSAGES;
  if (tooMany) at.at("passages").report("too-large", `a story may have at most ${MAX_PASSAGES} passages.`);
  const items = tooMany ? [] : at.at("passages").items();
  const ids = new Set<string>();
  for (const { value } of items) if (isObject(value) && typeof value.id === "string") ids.add(value.id);

  const memory = setting.observer?.memory;
  const kindsOf = namesIn(wrapper?.content ?? at.value, memory);
  const catalog = readCatalog(
    at.at("catalog"),
    bookScope(setting, { passages: ids, catalog: undefined, kindsOf }),
    key,
  );
  const portable = fields.ruleset === PORTABLE || wrapper?.portable;
  const scope = bookScope({ ...setting, portable }, { passages: ids, catalog, kindsOf });
  const seen = new Set<string>();
  const passages = new Map<string, Passage>();
  const read = memory?.reader(scope, key) ?? ((item: Spot) => readPassage(item, scope, key));
  for (const item of items) {
    const passage = read(item);
    if (passage.id !== "" && item.at("id").claim(seen, "a passage", passage.id)) passages.set(passage.id, passage);
  }
  const actions = [
    ...setting.ruleset.actions,
    ...readItemActions(at.at("catalog"), scope, key, setting.ruleset.actions),
  ];
  const triggers = readTriggers(at.at("triggers"), scope, key);
  for (const spot of scope.jumps.call.length === 0 ? scope.jumps.return : []) {
    spot.report("dead-end", 'nothing in this book has a "call" to return from.');
  }
  const book: Book = {
    id: bookId,
    name: fields.name || bookId,
    start: (tooMany ? undefined : readTarget(at.at("start"), scope)) ?? "",
    passages,
    sheet: readSheet(at.at("sheet"), scope.stats, portable ? "lenient" : "strict"),
    ...readInit(at.at("init"), scope),
    catalog,
    actions,
    triggers,
    aliases: readAliases(at.at("aliases"), {
      passages,
      actions,
      triggers,
      inUse: (kind, name) => kindsOf(name).includes(kind),
    }),
    undo: fields.undo ?? true,
    extras: at.extras(scenarioShape),
  };
  setting.observer?.scenario?.(at, book, scope);
  return { book, scope };
}
