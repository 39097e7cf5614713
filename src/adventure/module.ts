import * as z from "zod/mini";
import type { Expr } from "../kernel/expression/expr.ts";
import { id, listOf, maybeBoolean, maybeText, meta, part, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import type { Ending } from "../kernel/state.ts";
import { conditions, readConditions } from "../kernel/vocabulary/conditions.ts";
import { type Effect, effects, readEffects } from "../kernel/vocabulary/effects.ts";
import { readTarget } from "../rules/route.ts";
import type { Book } from "../story/book.ts";
import { PORTABLE, readScenario, scenarioShape } from "../story/scenario.ts";
import type { BookScope, Setting } from "../story/scope.ts";
import { COMPLETING_KINDS, DEFEAT_ENDING } from "../story/watch.ts";
import { TIERS } from "./character.ts";
import { titleKey } from "./program.ts";

export type Verdict = "complete" | "fail";

export interface Exit {
  readonly outcome?: Verdict;
  readonly effects: readonly Effect[];
  /** The module that follows. */
  readonly goto?: string;
}

export interface Slot {
  readonly id: string;
  readonly protagonist: boolean;
  readonly tier?: string;
  readonly required: boolean;
}

/** A book with the contract that lets it be played among others. */
export interface Module {
  readonly id: string;
  readonly book: Book;
  readonly slots: readonly Slot[];
  readonly requires?: Expr;
  readonly onEntry: readonly Effect[];
  /** By an ending's id or kind. */
  readonly exits: readonly (readonly [string, Exit])[];
  readonly otherwise?: Exit;
}

const slotShape = z.looseObject({
  id,
  role: maybeText,
  tier: z.optional(z.enum([...TIERS, "any"])),
  required: maybeBoolean,
  meta,
});
const entryShape = z.looseObject({ start: maybeText, onEntry: effects, requires: conditions, meta });
const ruleShape = z.strictObject({ outcome: z.optional(z.enum(["complete", "fail"])), effects, goto: maybeText, meta });
const exitShape = z.looseObject({ endings: tableOf(() => ruleShape), default: part(() => ruleShape), meta });
export const moduleShape = z.looseObject({
  id,
  name: maybeText,
  kind: z.optional(z.literal("module")),
  ruleset: maybeText,
  slots: listOf(() => slotShape),
  entry: part(() => entryShape),
  exit: part(() => exitShape),
  scenario: part(() => scenarioShape),
  worldRef: maybeText,
  meta,
});

/** Where a module stands among others; a module on its own has no such thing. */
export interface Company {
  /** The id that the campaign knows it by. */
  readonly id: string;
  readonly content: unknown;
  checkModule(at: Spot): void;
}

export function bareModule(book: Book): Module {
  return { id: book.id, book, slots: [], onEntry: [], exits: [] };
}

function readExit(at: Spot, scope: BookScope, company: Company | undefined): Exit {
  const { outcome, goto } = at.read(ruleShape);
  const compiled = readEffects(at.at("effects"), scope);
  if (compiled.goto !== undefined) {
    at.at("effects").report(
      "route-not-allowed",
      'the story has ended here. Name the next module in the exit\'s "goto".',
    );
  }
  if (goto) company?.checkModule(at.at("goto"));
  return { outcome, effects: compiled.effects, goto: goto || undefined };
}

function readSlots(at: Spot): Slot[] {
  const seen = new Set<string>();
  return at.items().flatMap((item) => {
    const { id, role, tier, required = false } = item.read(slotShape);
    if (id === undefined || !item.at("id").claim(seen, "a slot", id)) return [];
    return [{ id, protagonist: role === "protagonist", tier: tier === "any" ? undefined : tier, required }];
  });
}

export function readModule(at: Spot, setting: Setting, company?: Company): Module {
  const { id = "", name, ruleset } = at.read(moduleShape);
  const [entry, exit] = [at.at("entry"), at.at("exit")];
  const { start } = entry.given ? entry.read(entryShape) : { start: undefined };
  if (exit.given) exit.read(exitShape);
  const wrapper = {
    id,
    hasStart: Boolean(start),
    portable: ruleset === PORTABLE,
    content: company?.content ?? at.value,
  };
  const { book, scope } = readScenario(at.at("scenario"), setting, wrapper);
  const title = name ? at.at("name") : at.at("scenario").at("name");
  if (company && title.written) scope.text(titleKey(company.id), title.written, title);
  const onEntry = readEffects(entry.at("onEntry"), scope);
  const begin = readTarget(entry.at("start"), scope) ?? book.start;
  const exits = exit.at("endings").entries();
  const endings =
    exits.length > 0 ? [...book.passages.keys()].flatMap((key) => book.passages.get(key)?.ending ?? []) : [];
  const names = new Set([...endings, DEFEAT_ENDING].flatMap((ending) => [ending.id, ending.kind]));
  for (const [key, item] of exits) {
    if (!names.has(key)) item.pointing("key").unknown("unused-exit", "ending has the id or kind", key, names);
  }
  return {
    id: company?.id ?? id,
    book: { ...book, name: name || book.name, start: onEntry.goto ?? begin },
    slots: readSlots(at.at("slots")),
    requires: readConditions(entry.at("requires"), scope),
    onEntry: onEntry.effects,
    exits: exits.map(([key, item]) => [key, readExit(item, scope, company)]),
    otherwise: exit.has("default") ? readExit(exit.at("default"), scope, company) : undefined,
  };
}

/** The exit for an ending: by its id, then its kind, then the default. Without an `outcome`, its kind decides. */
export function exitFor({ exits, otherwise }: Module, ending: Ending): Exit & { readonly outcome: Verdict } {
  const find = (key: string): Exit | undefined => exits.find(([name]) => name === key)?.[1];
  const exit = find(ending.id) ?? find(ending.kind) ?? otherwise ?? { effects: [] };
  return { ...exit, outcome: exit.outcome ?? (COMPLETING_KINDS.includes(ending.kind) ? "complete" : "fail") };
}
