import type { Event, PassageView } from "../kernel/events.ts";
import { type Evaluator, type Linker, link, linkNumber } from "../kernel/expression/evaluate.ts";
import { constant, type Expr, leaves, valueName } from "../kernel/expression/expr.ts";
import type { Machine } from "../kernel/machine.ts";
import { type Ending, HERO_TABLES } from "../kernel/state.ts";
import type { System } from "../kernel/system.ts";
import { type Dict, dict, freeze, interned } from "../kernel/value.ts";
import { type Action, linkEffects } from "../kernel/vocabulary/perform.ts";
import { linkText, render, translate } from "../kernel/vocabulary/render.ts";
import type { Outcome } from "../rules/check.ts";
import type { Round } from "../rules/round.ts";
import type { Route } from "../rules/route.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Book, Encounter, Enemy, Passage } from "./book.ts";
import { Menu } from "./menu.ts";
import { linkOutcome, linkTrial, type Step, type Trial } from "./step.ts";

export interface Foe {
  readonly enemy: Enemy;
  readonly name: string;
  readonly linker: Linker;
  readonly health: Evaluator<number>;
  readonly menu: Menu;
  readonly reply: Trial | undefined;
  readonly lost: Evaluator;
}

export interface Fight {
  readonly round: Round;
  readonly foes: readonly Foe[];
  readonly win: Step | undefined;
  readonly lose: Step | undefined;
  readonly escape: Step | undefined;
}

/** A passage, ready to run. */
export interface Node {
  readonly passage: Passage;
  readonly view: (machine: Machine) => PassageView;
  /** Its event, when its text never varies; null when it is silent. */
  readonly entered: Event | null | undefined;
  readonly onEnter: Action | undefined;
  /** Its ending, in the player's language. */
  readonly ending: Ending | undefined;
  readonly divert: Route | undefined;
  readonly trial: Trial | undefined;
  readonly fight: Fight | undefined;
  readonly call: Route | undefined;
  readonly routes: readonly { readonly when: Evaluator | undefined; readonly route: Route }[] | undefined;
  readonly menu: Menu;
  readonly exit: Route | undefined;
}

export interface Watcher {
  readonly id: string;
  readonly when: Evaluator;
  readonly once: boolean;
  readonly step: Step;
  /** Whether it watches a number that defeat depends on, and so is the book's own answer to defeat. */
  readonly mortal: boolean;
}

function linkFight({ enemies, ...outcomes }: Encounter, round: Round, outer: Linker): Fight {
  const moves = round.moves.filter((move) => !move.escape || outcomes.escape);
  const foes = enemies.map((enemy): Foe => {
    const name = translate(enemy.name, outer);
    const slots = dict<Expr>({ ...Object.fromEntries(enemy.figures), name: constant(name) });
    const linker = { ...outer, slots };
    return {
      enemy,
      name,
      linker,
      health: linkNumber(slots[round.health] as Expr, linker),
      menu: new Menu(moves, linker),
      reply: round.reply && linkTrial(round.reply, linker),
      lost: link(round.lost, linker),
    };
  });
  const step = (outcome: Outcome | undefined): Step | undefined => outcome && linkOutcome(outcome, outer);
  return { round, foes, win: step(outcomes.win), lose: step(outcomes.lose), escape: step(outcomes.escape) };
}

function linkNode(passage: Passage, round: Round | undefined, linker: Linker): Node {
  const { id, extras, check, encounter, divert, call } = passage;
  const title = linkText(passage.title, linker);
  const text = linkText(passage.text, linker);
  const label =
    passage.ending?.label && translate({ key: passage.endingKey ?? "", text: passage.ending.label }, linker);
  const ending = freeze(passage.ending && label ? { ...passage.ending, label } : passage.ending);
  const viewOf = (title: string, text: string): PassageView =>
    Object.freeze({ ...freeze(extras), id, title, text, ...(ending && { ending }) });
  const fixed = typeof title === "string" && typeof text === "string" ? viewOf(title, text) : undefined;
  const routes = passage.routes.map(({ when, goto }) => ({ when: when && link(when, linker), route: { goto } }));
  return {
    passage,
    view: (m) => fixed ?? viewOf(render(title, m), render(text, m)),
    entered: passage.silent ? null : fixed && Object.freeze({ type: "passage", passage: fixed }),
    onEnter: linkEffects(passage.onEnter, linker),
    ending,
    divert: divert === undefined ? undefined : { goto: divert },
    trial: check && linkTrial(check, linker),
    fight: encounter && linkFight(encounter, round as Round, linker),
    call: call === undefined ? undefined : { call },
    routes: routes.length > 0 ? routes : undefined,
    menu: new Menu(passage.choices, linker),
    exit: passage.exit,
  };
}

const leavesOf = (...tests: (Expr | undefined)[]): Expr[] => tests.flatMap((test) => (test ? leaves(test) : []));

const readings = (found: readonly Expr[]): string[] =>
  found.flatMap((leaf) => (leaf.op === "get" ? valueName(leaf.table, leaf.key) : []));

/** Whether a leaf can change only by an effect of the book. */
const isSteady = (leaf: Expr): boolean =>
  leaf.op === "const" || (leaf.op === "get" && (HERO_TABLES as readonly string[]).includes(leaf.table));

/** A book in one language, ready to run. It holds no state, so every game of that book shares it. */
export class Story {
  readonly watchers: readonly Watcher[];
  readonly defeat: Evaluator | undefined;
  /** Whether what triggers and defeat read can change without stirring the machine, so that they must always be asked. */
  readonly restless: boolean;
  readonly linker: Linker;
  readonly actions: Menu;
  /** The systems that have a say in what is offered. */
  readonly offering: readonly System[];
  /** The passages that play has needed so far. */
  readonly nodes: Dict<Node> = dict();

  constructor(
    readonly book: Book,
    readonly ruleset: Ruleset,
    given: Linker,
  ) {
    const watched = leavesOf(ruleset.defeat, ...book.triggers.map(({ when }) => when));
    const linker = { ...given, watched: new Set(readings(watched)) };
    this.linker = linker;
    this.restless = watched.some((leaf) => linker.systems.length > 0 || !isSteady(leaf));
    const vital = readings(leavesOf(ruleset.defeat, ruleset.round?.lost));
    this.watchers = book.triggers.map((trigger) => ({
      id: interned(trigger.id),
      when: link(trigger.when, linker),
      once: trigger.once === true,
      step: linkOutcome(trigger, linker),
      mortal: readings(leaves(trigger.when)).some((reading) => vital.includes(reading)),
    }));
    this.defeat = ruleset.defeat && link(ruleset.defeat, linker);
    this.offering = linker.systems.filter((system) => system.choices || system.holds);
    this.actions = new Menu(book.actions, linker);
  }

  /** For an id that the book is known to have. */
  node(id: string): Node {
    this.nodes[id] ??= linkNode(this.book.passages.get(id) as Passage, this.ruleset.round, this.linker);
    return this.nodes[id] as Node;
  }
}
