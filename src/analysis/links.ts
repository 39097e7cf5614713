// The story as a graph of passages, for maps and for lint.
import type { Module } from "../adventure/module.ts";
import { allOf, type Expr } from "../kernel/expression/expr.ts";
import type { Effect } from "../kernel/vocabulary/effects.ts";
import type { Text } from "../kernel/vocabulary/text.ts";
import type { Check } from "../rules/check.ts";
import type { Move } from "../rules/move.ts";
import type { Route } from "../rules/route.ts";
import type { Book, Passage } from "../story/book.ts";
import { passagesOf } from "./content.ts";

type LinkKind = "choice" | "check" | "fight" | "route" | "goto" | "call" | "trigger" | "action" | "system";

export interface Link {
  /** Empty for a trigger or an action, which can happen anywhere. */
  readonly from: string;
  readonly to: string;
  readonly kind: LinkKind;
  readonly label: string;
  /** Whether it has conditions. */
  readonly gated: boolean;
}

/** One thing that can happen, with all that any of its outcomes may do. */
export interface Way {
  readonly kind: LinkKind;
  /** Its position among the passage's choices or routes, or the book's triggers or actions. */
  readonly index: number;
  readonly gate?: Expr;
  readonly move?: Move;
  effects: readonly Effect[];
  targets: readonly Pick<Link, "to" | "kind" | "label">[];
  /** Whether it may leave play at the same passage. */
  stays: boolean;
  /** Whether it may return from a subroutine. */
  returns: boolean;
}

interface Steplike {
  readonly effects?: readonly Effect[];
  readonly check?: Check;
  readonly route?: Route;
}

/** The author's own words, with `…` for what varies. */
export function plainText(text: Text): string {
  const only = text.length === 1 ? text[0]?.parts : undefined;
  if (only?.length === 1 && typeof only[0] === "string") return only[0];
  return text.map(({ parts }) => parts.map((part) => (typeof part === "string" ? part : "…")).join("")).join(" ");
}

const NONE: readonly never[] = [];

/** A book has tens of thousands of ways, most with one list of each kind, which is therefore shared and not copied. */
const joined = <T>(some: readonly T[], more: readonly T[]): readonly T[] =>
  some.length > 0 ? some.concat(more) : more;

function leadTo(way: Way, to: string, kind: LinkKind, label: string): void {
  way.targets = joined(way.targets, [{ to, kind, label }]);
}

function extend(way: Way, { effects = NONE, check, route }: Steplike, label: string, book: Book): Way {
  way.effects = joined(way.effects, effects);
  for (const effect of effects) {
    if (effect.op !== "system") continue;
    // What a system does cannot be seen, but one that is given a passage's id will most likely go there.
    for (const to of Object.values(effect.given)) {
      if (typeof to === "string" && book.passages.has(to) && !book.passages.get(to)?.silent)
        leadTo(way, to, "system", label);
    }
  }
  if (check) {
    way.effects = joined(way.effects, check.roll.post);
    const seen = new Set<unknown>();
    check.roll.bands.forEach((band, index) => {
      const outcome = check.outcomes[index];
      // A band that cannot come up here may do so under another ruleset.
      if (!(band.possible || outcome) || seen.has(outcome)) return;
      const sharing = check.roll.bands.filter((_, other) => check.outcomes[other] === outcome);
      const { id, canonical = id } = sharing.find(({ when }) => when === "success" || when === "fail") ?? band;
      seen.add(outcome);
      const words = label === "" ? canonical : `${label} (${canonical})`;
      extend(way, { effects: outcome?.effects, route: outcome?.route ?? route }, words, book);
    });
    return way;
  }
  if (route?.call !== undefined) leadTo(way, route.call, "call", label);
  if (route?.goto !== undefined) leadTo(way, route.goto, way.kind, label);
  else way.stays = true;
  way.returns ||= route?.return === true;
  return way;
}

const wayOf = (kind: LinkKind, index = 0, gate?: Expr, move?: Move): Way => ({
  kind,
  index,
  gate,
  move,
  effects: NONE,
  targets: NONE,
  stays: false,
  returns: false,
});

function moveWay(kind: LinkKind, move: Move, index: number, book: Book): Way {
  return extend(
    wayOf(kind, index, allOf([move.visible, move.when]), move),
    move,
    plainText(move.text) || move.id,
    book,
  );
}

export function waysOf(passage: Passage, book: Book): Way[] {
  const { onEnter, ending, divert, check, encounter, call, routes, choices, exit, leads = [] } = passage;
  const ways = [extend(wayOf("goto"), { effects: onEnter, route: { goto: ending ? undefined : divert } }, "", book)];
  if (ending) return ways;
  for (const goto of leads) ways.push(extend(wayOf("system"), { route: { goto } }, "", book));
  if (divert !== undefined) return ways;
  if (check) ways.push(extend(wayOf("check"), { check }, "", book));
  for (const result of ["win", "lose", "escape"] as const) {
    if (encounter?.[result]) ways.push(extend(wayOf("fight"), encounter[result], result, book));
  }
  if (call !== undefined) ways.push(extend(wayOf("call"), { route: { call } }, "", book));
  for (const [index, { when, goto }] of routes.entries())
    ways.push(extend(wayOf("route", index, when), { route: { goto } }, "", book));
  for (const [index, choice] of choices.entries()) ways.push(moveWay("choice", choice, index, book));
  if (exit) ways.push(extend(wayOf("goto"), { route: exit }, "", book));
  return ways;
}

/** The book's triggers and actions. */
export function waysAnywhere(book: Book): Way[] {
  return [
    ...book.triggers.map((trigger, index) => {
      // A trigger without an id is named by its compiled conditions, which are no label.
      const label = trigger.id.startsWith("{") ? "" : trigger.id;
      return extend(wayOf("trigger", index, trigger.when), trigger, label, book);
    }),
    ...book.actions.map((action, index) => moveWay("action", action, index, book)),
  ];
}

/** How a module begins, with what its exits do. It leads to its start, and to its triggers and actions. */
export function wayInto({ book, requires, onEntry, exits, otherwise }: Module, inCampaign: boolean): Way {
  const leaving = [...exits.map(([, exit]) => exit), otherwise].flatMap((exit) => exit?.effects ?? []);
  const way = wayOf("goto", 0, inCampaign ? requires : undefined);
  for (const to of ["", book.start]) leadTo(way, to, "goto", "");
  return extend(way, { effects: [...onEntry, ...leaving] }, "", book);
}

/** Every step from one passage to another. A subroutine's return is not among them. */
export function linksOf(book: Book): Link[] {
  const links = (from: string, ways: readonly Way[]): Link[] =>
    ways.flatMap(({ targets, gate, move }) =>
      targets.map((target) => ({ from, ...target, gated: (move ? move.when : gate) !== undefined })),
    );
  return [
    ...passagesOf(book).flatMap((passage) => links(passage.id, waysOf(passage, book))),
    ...links("", waysAnywhere(book)),
  ];
}
