// The story as a graph of what is read and written, in the order that the runner does it.

import { exitFor, type Module } from "../../adventure/module.ts";
import type { Program } from "../../adventure/program.ts";
import type { Expr } from "../../kernel/expression/expr.ts";
import type { Ending, Table } from "../../kernel/state.ts";
import type { Effect, Write } from "../../kernel/vocabulary/effects.ts";
import type { Text } from "../../kernel/vocabulary/text.ts";
import type { Check } from "../../rules/check.ts";
import type { Move } from "../../rules/move.ts";
import type { Route } from "../../rules/route.ts";
import type { Encounter, Enemy, Passage } from "../../story/book.ts";
import { DEFEAT_ENDING } from "../../story/watch.ts";
import { carriedBy, moduleAfter, passagesOf } from "../content.ts";
import type { Work } from "../job.ts";

export type Access =
  /** `score` is a number read only for its ability modifier, and `shown` decides nothing but text. */
  | { readonly op: "test" | "score" | "shown"; readonly value: Expr }
  /** A check replaces the last roll. */
  | { readonly op: "rolled" }
  | Write;

export interface Point {
  readonly accesses: Access[];
  /** The points that can come just before. */
  readonly before: Point[];
  /** Marks the step from one module to another, which only what is carried survives. */
  boundary?: boolean;
}

/** `enter`: about to enter. `wait`: offering choices. `fight`: between two rounds. */
export type Moment = "enter" | "wait" | "fight";

interface Steplike {
  readonly text: Text;
  readonly effects: readonly Effect[];
  readonly check?: Check;
  readonly route?: Route;
}

export class FlowGraph {
  readonly points: Point[] = [];
  /** What can happen at any time: triggers, actions and defeat. */
  readonly anywhere = this.point();
  /** By module, then by passage. */
  readonly passages = new Map<Module, Map<string, Record<Moment, Point>>>();
  /** The figures of every enemy. */
  readonly figures: Enemy["figures"][number][] = [];
  private readonly entries = new Map<string, Point>();
  /** Whether a campaign takes a value from one module to the next. */
  readonly carries: (table: Table, key: string) => boolean;

  constructor(readonly program: Program) {
    this.carries = program.campaign ? carriedBy(program) : () => false;
  }

  *build(): Work {
    const { modules, ruleset } = this.program;
    for (const { id } of modules) this.entries.set(id, this.point());
    this.test(this.anywhere, ruleset.defeat);
    for (const module of modules) {
      const { book } = module;
      const passages = passagesOf(book);
      const points = (): Record<Moment, Point> => ({ enter: this.point(), wait: this.point(), fight: this.point() });
      this.passages.set(module, new Map(passages.map(({ id }) => [id, points()])));
      const entry = this.entries.get(module.id) as Point;
      this.test(entry, module.requires);
      this.effects(entry, module.onEntry);
      this.lead(entry, module, { goto: book.start });
      for (const action of book.actions) this.move(this.anywhere, action, module);
      for (const trigger of book.triggers) {
        this.test(this.anywhere, trigger.when);
        this.step(this.anywhere, trigger, module);
      }
      if (ruleset.defeat || ruleset.round) this.end(this.anywhere, module, DEFEAT_ENDING);
      // A system may end the module in any way that it likes.
      const exits = this.program.systems.length > 0 ? [...module.exits.map(([, exit]) => exit), module.otherwise] : [];
      for (const exit of exits) this.effects(this.point(this.anywhere), exit?.effects ?? []);
      const interruptible = book.triggers.some(({ route }) => route?.call !== undefined);
      for (const passage of passages) {
        const first = this.points.length;
        const { enter, wait } = this.passage(passage, module);
        // A trigger's subroutine returns to the passage's choices, past whatever was still to come.
        if (interruptible) for (const point of [enter, ...this.points.slice(first)]) wait.before.push(point);
        yield;
      }
    }
  }

  private point(...before: Point[]): Point {
    const point = { accesses: [], before };
    this.points.push(point);
    return point;
  }

  private test(point: Point, value: Expr | undefined, op: "test" | "score" | "shown" = "test"): void {
    if (value) point.accesses.push({ op, value });
  }

  private text(point: Point, text: Text): void {
    for (const { when, parts } of text) {
      for (const part of [when, ...parts]) if (typeof part === "object") this.test(point, part, "shown");
    }
  }

  private effects(point: Point, effects: readonly Effect[]): void {
    for (const effect of effects) {
      if (effect.op === "note") this.text(point, effect.text);
      else if (effect.op !== "system") point.accesses.push(effect);
    }
  }

  /** A call leads both into the subroutine and to where it returns, so a return needs no edge. */
  private lead(from: Point, module: Module, route: Route | undefined, stay?: Point): void {
    for (const id of [route?.goto, route?.call]) {
      if (id !== undefined) this.passages.get(module)?.get(id)?.enter.before.push(from);
    }
    if (route?.goto === undefined && !route?.return) stay?.before.push(from);
  }

  private step(from: Point, step: Steplike, module: Module, stay?: Point, otherwise?: Route): void {
    const point = this.point(from);
    this.effects(point, step.effects);
    this.text(point, step.text);
    if (step.check) this.check(point, step.check, module, stay, step.route);
    else this.lead(point, module, step.route ?? otherwise, stay);
  }

  private check(from: Point, { roll, outcomes }: Check, module: Module, stay?: Point, otherwise?: Route): void {
    const point = this.point(from);
    for (const { value, abilityMod } of [...roll.own.terms, ...(roll.against?.terms ?? [])]) {
      this.test(point, value, abilityMod ? "score" : "test");
    }
    point.accesses.push({ op: "rolled" });
    this.effects(point, roll.post);
    for (const outcome of outcomes) {
      if (outcome) this.step(point, outcome, module, stay, otherwise);
      else this.lead(point, module, otherwise, stay);
    }
  }

  private move(from: Point, move: Move, module: Module, stay?: Point): void {
    this.test(from, move.visible);
    this.test(from, move.when);
    this.text(from, [...move.text, ...(move.locked ?? [])]);
    this.step(from, move, module, stay);
  }

  private end(from: Point, module: Module, ending: Ending): void {
    const { program } = this;
    if (!program.campaign) return;
    const exit = this.point(from);
    this.effects(exit, exitFor(module, ending).effects);
    if (moduleAfter(program, module, ending) === undefined) return;
    const carry = this.point(exit);
    carry.boundary = true;
    // With several characters, what one of them carries may sit out any number of modules.
    const later = program.campaign.roster.length > 1 ? this.entries.keys() : [moduleAfter(program, module, ending)];
    for (const id of later) this.entries.get(id as string)?.before.push(carry);
  }

  private fight(point: Point, encounter: Encounter, module: Module, wait: Point): void {
    const { round } = this.program.ruleset;
    if (!round) return;
    this.test(point, round.lost);
    for (const figure of encounter.enemies.flatMap(({ figures }) => figures)) {
      this.figures.push(figure);
      this.test(point, figure[1]);
    }
    for (const move of round.moves) this.move(point, move, module, point);
    if (round.reply) this.check(point, round.reply, module, point);
    for (const outcome of [encounter.win, encounter.lose, encounter.escape]) {
      if (outcome) this.step(point, outcome, module, wait);
    }
    wait.before.push(point);
  }

  private passage(passage: Passage, module: Module): Record<Moment, Point> {
    const points = this.passages.get(module)?.get(passage.id) as Record<Moment, Point>;
    const { enter, wait, fight } = points;
    this.effects(enter, passage.onEnter);
    for (const point of [enter, wait]) this.text(point, [...passage.title, ...passage.text]);
    if (passage.ending) this.end(enter, module, passage.ending);
    else if (passage.divert !== undefined) this.lead(enter, module, { goto: passage.divert });
    else {
      const arrived = this.point();
      if (passage.check) this.check(enter, passage.check, module, arrived);
      else arrived.before.push(enter);
      this.lead(arrived, module, { call: passage.call }, passage.encounter ? fight : wait);
    }
    if (passage.encounter) this.fight(fight, passage.encounter, module, wait);
    for (const { when, goto } of passage.routes) {
      this.test(wait, when);
      this.lead(wait, module, { goto });
    }
    for (const choice of passage.choices) this.move(wait, choice, module, wait);
    this.lead(wait, module, passage.exit);
    return points;
  }
}
