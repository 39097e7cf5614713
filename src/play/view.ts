import { blurbKey, titleKey } from "../adventure/program.ts";
import { heldItems } from "../adventure/store.ts";
import { formatDice } from "../kernel/dice.ts";
import type { Event, PassageView } from "../kernel/events.ts";
import { linkNumber } from "../kernel/expression/evaluate.ts";
import { addends, type Expr } from "../kernel/expression/expr.ts";
import { type Ending, ITEM_PREFIX } from "../kernel/state.ts";
import { askSystem } from "../kernel/system.ts";
import { byId, entries, type Json, type JsonObject, type Value } from "../kernel/value.ts";
import type { Change } from "../kernel/vocabulary/effects.ts";
import { NAME_KINDS } from "../kernel/vocabulary/references.ts";
import { translate } from "../kernel/vocabulary/render.ts";
import { CAP_TABLES, type NameKind } from "../kernel/vocabulary/scope.ts";
import { noteKey } from "../kernel/vocabulary/text.ts";
import type { Preview } from "../save/format.ts";
import type { Declaration } from "../story/catalog.ts";
import { FULL_HEALTH } from "../story/fight.ts";
import type { ChoiceView, Offer } from "../story/menu.ts";
import type { Session, Status } from "./session.ts";

export interface StatView {
  readonly key: string;
  readonly label: string;
  readonly value: number;
  /** Its tracked maximum, if it has one. */
  readonly max?: number;
}

/** An item, a variable, a quest or a codeword, under the name that the catalog gives it. */
export interface EntryView<T extends Value> {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly value: T;
  readonly extras?: JsonObject;
}

export interface SheetView {
  readonly stats: readonly StatView[];
  readonly items: readonly EntryView<number>[];
  /** Only those that the catalog gives a name: the others are the author's business. */
  readonly variables: readonly EntryView<number>[];
  readonly quests: readonly EntryView<string>[];
  readonly codewords: readonly EntryView<boolean>[];
  readonly notes: readonly string[];
}

export interface FightView {
  readonly name: string;
  readonly health: number;
  readonly maxHealth: number;
  readonly healthLabel: string;
  /** The enemy's other figures; dice are given as their notation. */
  readonly figures: readonly { readonly key: string; readonly label: string; readonly value: string }[];
  /** Which enemy this is, counted from 0, and of how many. */
  readonly index: number;
  readonly count: number;
  readonly portrait?: string;
}

export type CostView = { readonly name: string; readonly amount: number };
export type PricedChoice = ChoiceView & { readonly cost?: readonly CostView[] };

/** All that a presenter needs to draw the game. */
export interface View {
  readonly status: Status;
  readonly passage: PassageView | null;
  /** What to show: the last command's events, after the passage itself if that command entered none. */
  readonly page: readonly Event[];
  /** The open choices and the locked ones. */
  readonly choices: readonly PricedChoice[];
  readonly actions: readonly PricedChoice[];
  readonly sheet: SheetView;
  readonly fight: FightView | null;
  readonly ending: Ending | null;
  readonly systems: Readonly<Record<string, Json>>;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
}

const PREVIEW_LENGTH = 160;

/** The book's title, in the player's language. */
export function titleOf({ program, story }: Session): string {
  return translate({ key: titleKey(program.id), text: program.name }, story.linker);
}

export function moduleTitlesOf({ program, story }: Session): Record<string, string> {
  return Object.fromEntries(
    program.modules.map(({ id, book }) => [id, translate({ key: titleKey(id), text: book.name }, story.linker)]),
  );
}

export function blurbOf({ program, story }: Session): string {
  return translate({ key: blurbKey(program.id), text: program.blurb ?? "" }, story.linker);
}

export function passageView(session: Session): PassageView | null {
  return session.state.passage === "" ? null : session.node.view(session);
}

/** In the player's language. A campaign loaded between modules remembers only its last ending's id and kind. */
export function endingView(session: Session): Ending | null {
  const { state, longTerm, module } = session;
  if (state.ending) return session.node.ending?.id === state.ending.id ? session.node.ending : state.ending;
  const last = module ? undefined : longTerm?.progress.moduleHistory.slice(-1)[0];
  return last ? { id: last.ending, kind: last.kind } : null;
}

const indexes = new WeakMap<readonly Declaration[], Map<string, Declaration>>();

function declarationOf(list: readonly Declaration[], id: string): Declaration | undefined {
  const byId = indexes.get(list) ?? new Map(list.map((declaration) => [declaration.id, declaration]));
  indexes.set(list, byId);
  return byId.get(id);
}

function entry<T extends Value>(session: Session, kind: NameKind, id: string, value: T): EntryView<T> {
  const { story, program } = session;
  const declared = declarationOf(story.book.catalog?.[kind] ?? [], id);
  for (const system of declared ? [] : program.systems) {
    const told = system.describe && askSystem(system, "describe", session, (m) => system.describe?.(kind, id, m));
    if (told) return { id, ...told, value };
  }
  return {
    id,
    name: (declared && translate(declared.name, story.linker)) || id.replace(/_/g, " "),
    description: declared ? translate(declared.description, story.linker) : "",
    value,
    extras: declared?.extras,
  };
}

/** Its lists are sorted: a table's order depends on undo and on loading, and a sheet's should not. */
function sheetView(session: Session): SheetView {
  const { state, story } = session;
  const { linker } = story;
  const flagged = <T extends Value>(kind: "quest" | "codeword"): EntryView<T>[] => {
    const { prefix } = NAME_KINDS[kind];
    const set = entries(state.flags).filter(([key, value]) => value && key.startsWith(prefix));
    return set.map(([key, value]) => entry(session, kind, key.slice(prefix.length), value as T)).sort(byId);
  };
  return {
    stats: (session.module ? story.ruleset.stats : []).map(({ key, label, table }) => ({
      key,
      label: translate(label, linker),
      value: state[table][key] ?? 0,
      max: state[CAP_TABLES[table]][key],
    })),
    items: heldItems(state)
      .map(([id, count]) => entry(session, "item", id, count))
      .sort(byId),
    variables: (story.book.catalog?.var ?? [])
      .filter(({ name }) => name.text !== "")
      .map(({ id }) => entry(session, "var", id, state.vars[id] ?? 0)),
    quests: flagged("quest"),
    codewords: flagged("codeword"),
    notes: state.notes.map((text) => translate({ key: noteKey(text), text }, linker)),
  };
}

function fightView(session: Session): FightView | null {
  const { state } = session;
  const fight = state.fight === null ? undefined : session.node.fight;
  const foe = fight?.foes[state.fight as number];
  if (!fight || !foe) return null;
  const { round } = fight;
  const notation = (expr: Expr): string =>
    addends(expr)
      .map(({ expr: leaf, negative }, index) => {
        const term = leaf.op === "dice" ? formatDice(leaf.dice) : linkNumber(leaf, foe.linker)(session);
        return `${negative ? "-" : index > 0 ? "+" : ""}${term}`;
      })
      .join("");
  const figures = round.figures.map(({ key, label }, index) => ({
    key,
    label: translate(label, foe.linker),
    value: notation(foe.enemy.figures[index]?.[1] as Expr),
  }));
  const portrait = foe.enemy.extras?.portrait;
  return {
    name: foe.name,
    health: Math.max(0, state.foe[round.health] ?? 0),
    maxHealth: state.foe[FULL_HEALTH] ?? 0,
    healthLabel: figures.find(({ key }) => key === round.health)?.label ?? "",
    figures: figures.filter(({ key }) => key !== round.health),
    index: state.fight as number,
    count: fight.foes.length,
    portrait: typeof portrait === "string" ? portrait : undefined,
  };
}

function priced(session: Session, { shown, moves }: Offer): PricedChoice[] {
  const { story, state } = session;
  const linker = (state.fight !== null && session.node.fight?.foes[state.fight]?.linker) || story.linker;
  const nameOf = ({ table, key }: Change): string => {
    const stat = story.ruleset.stats.find((known) => known.table === table && known.key === key);
    if (stat) return translate(stat.label, linker);
    const item = key.startsWith(ITEM_PREFIX);
    return entry(session, item ? "item" : "var", item ? key.slice(ITEM_PREFIX.length) : key, 0).name;
  };
  return shown.map((choice) => {
    const cost = moves[choice.id]?.cost?.map((change) => ({
      name: nameOf(change),
      amount: linkNumber(change.value, linker)(session),
    }));
    return cost ? { ...choice, cost } : choice;
  });
}

export function viewOf(session: Session): Omit<View, "canUndo" | "canRedo"> {
  const passage = passageView(session);
  const { events } = session;
  const entered = !passage || events.some(({ type }) => type === "passage");
  const viewing = session.module ? session.program.systems.filter((system) => system.view) : [];
  return {
    status: session.status,
    passage,
    page: entered ? [...events] : [{ type: "passage", passage }, ...events],
    choices: priced(session, session.offered()),
    actions: priced(session, session.actions()),
    sheet: sheetView(session),
    fight: fightView(session),
    ending: endingView(session),
    systems: Object.fromEntries(
      viewing.map((system) => [
        system.id,
        askSystem(system, "view", session, (context) => system.view?.(context) ?? null),
      ]),
    ),
  };
}

function placeOf(session: Session): string {
  const system = session.module && session.program.systems.find(({ place }) => place);
  return system ? askSystem(system, "place", session, (context) => system.place?.(context) ?? "") : "";
}

export function previewOf(session: Session): Preview {
  const { title = "", text = "", illustration } = passageView(session) ?? {};
  const letters = [...text.slice(0, 4 * PREVIEW_LENGTH).replace(/\s+/g, " ")];
  const excerpt =
    letters.length > PREVIEW_LENGTH ? `${letters.slice(0, PREVIEW_LENGTH).join("").trimEnd()}…` : letters.join("");
  return {
    book: titleOf(session),
    title: title || placeOf(session),
    text: excerpt,
    illustration,
    status: session.status,
  };
}
