import type { Module } from "../../adventure/module.ts";
import type { Program } from "../../adventure/program.ts";
import { addends } from "../../kernel/expression/expr.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Ring, State } from "../../kernel/state.ts";
import type { System } from "../../kernel/system.ts";
import { clamp } from "../../kernel/value.ts";
import { CAP_TABLES } from "../../kernel/vocabulary/scope.ts";
import { type Beginning, Session } from "../../play/session.ts";
import { abilityMod } from "../../rules/roll.ts";
import type { RoundMove } from "../../rules/round.ts";
import type { Route } from "../../rules/route.ts";
import { type ChoiceView, NO_OFFER, type Offer } from "../../story/menu.ts";
import type { Step, Trial } from "../../story/step.ts";
import { advancesByItself, nextModules } from "../player.ts";
import type { Cells } from "./cells.ts";
import { EveryRoll } from "./every-roll.ts";
import type { Graph } from "./graph.ts";
import type { Liveness } from "./liveness.ts";
import { Memo } from "./memo.ts";
import type { Observed } from "./observed.ts";
import { type Place, Places } from "./places.ts";
import { Store } from "./store.ts";

/** A step that has branched this widely is stored part way, so that chains and loops of rolls merge again. */
const WIDEST_STEP = 24;

/** The same for a round of a fight, before the enemy's reply, whose rolls would multiply those of the blow. */
const WIDEST_BLOW = 6;
/** Where such a round goes on. No route of the runner's has these fields. */
const REPLY: Route = { return: false };

/** Why a search could not be complete. */
export type Limit = "states" | "stopped" | "dice" | "steps" | "system" | "precision";

/** Tells the rolls of a sheet apart only as far as the book can. */
function mergeSheets({ ruleset }: Program, cells: Cells, rolls: EveryRoll): void {
  for (const stat of ruleset.stats) {
    const cell = cells.get(stat.table, stat.key);
    if (cells.get(CAP_TABLES[stat.table], stat.key).matters) continue;
    const { start } = stat;
    const onlyScored = !cell.exact && !cell.compared && cell.writes.length === 0;
    if (!cell.matters) {
      for (const { expr } of addends(start)) if (expr.op === "dice") rolls.merge(expr.dice, () => 0);
    } else if (onlyScored && start.op === "dice") rolls.merge(start.dice, (total) => abilityMod(clamp(total, stat)));
  }
}

/** The real runner, made to take any move from any stored state with any dice, and then to take it back. */
export class Stepper extends Session {
  readonly rolls: EveryRoll;
  readonly places: Places;
  readonly store: Store;
  /** None where there are systems, whose data cannot be watched value by value. */
  readonly memo: Memo | undefined;
  readonly limits = new Set<Limit>();
  /** How many choices the loaded state has. Its actions are numbered after them. */
  choiceCount = 0;
  moveCount = 0;
  /** The most hops that any step has taken to a pause, or from one. */
  longestLeg = 0;
  /** The passages that any step has entered, by module. */
  readonly entered = new Map<Module | undefined, Set<string>>();
  private leg = 0;
  private choices: Offer = NO_OFFER;
  private acts: Offer = NO_OFFER;
  /** What went wrong in listing the moves. */
  private unlisted: Fault | undefined = undefined;
  private paused = false;
  private pending: Route | undefined = undefined;
  /** The reply that the round under way may stop short of. */
  private reply: Trial | undefined = undefined;
  private impure = false;

  constructor(
    program: Program,
    beginning: Beginning,
    liveness: Liveness,
    private readonly observed: Observed,
  ) {
    super(program, beginning);
    const rolls = new EveryRoll(liveness.cells.lastRoll.matters);
    mergeSheets(program, liveness.cells, rolls);
    this.dice = this.rolls = rolls;
    this.places = new Places(this, liveness);
    this.store = new Store(this, this.places, liveness.cells);
    this.store.bare(this.places.start);
    this.memo = program.systems.length > 0 ? undefined : new Memo(this.state, this.store, liveness.cells);
    this.oracle = (resolver) => rolls.check(resolver, this);
    this.pause = (route) => {
      this.paused = rolls.spread >= WIDEST_STEP && this.state.ending === null && this.diverted === undefined;
      this.pending = route;
      return this.paused;
    };
  }

  override set<T extends object, K extends keyof T>(target: T, key: K, value: T[K]): void {
    this.store.noteWrite(target, key);
    const real = this.memo === undefined ? target : this.memo.behind(target);
    if (real[key] !== value) super.set(real, key, value);
  }

  /** Nothing is ever redone here, so an item that replaces no other need not be taken back: the count hides it. */
  override append<T>(ring: Ring<T>, item: T): void {
    if (ring === (this.state.history as Ring<unknown>)) {
      const { entered, module } = this;
      entered.get(module)?.add(item as string) ?? entered.set(module, new Set([item as string]));
    }
    if (ring.count < ring.capacity) {
      ring.items[ring.count] = item;
      super.set(ring, "count", ring.count + 1);
    } else super.append(ring, item);
  }

  override attempt(trial: Trial, otherwise?: Route): Route | undefined {
    const wide = trial === this.reply && this.rolls.spread >= WIDEST_BLOW;
    return wide && this.state.ending === null && this.diverted === undefined ? REPLY : super.attempt(trial, otherwise);
  }

  override go(route: Route | undefined): void {
    this.paused = route === REPLY;
    if (this.paused) this.pending = route;
    else super.go(route);
  }

  override hop(): void {
    this.leg++;
    super.hop();
  }

  override stateFor(system: System): State {
    if (system.pure) return this.observed.watch(this.state);
    this.impure = true;
    throw new Fault("refused", "this system cannot be tried out.");
  }

  /** Stands at a stored state, and lists its moves. The start and a pause have one, which is to go on. */
  visit(id: number): void {
    const { kind } = this.store.load(id);
    this.unlisted = undefined;
    this.choices = this.acts = NO_OFFER;
    this.choiceCount = this.moveCount = 1;
    if (kind !== "waiting") return;
    try {
      const choices = this.offered();
      this.acts = this.actions();
      this.choices = choices;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.unlisted = error;
    }
    if (this.observed.readRecords) this.unlisted = new Fault("refused", "the logs are not kept.");
    if (this.unlisted) return;
    this.choiceCount = this.choices.open.length;
    this.moveCount = this.choiceCount + this.acts.open.length;
  }

  /** What the player gives to take a move; nothing if it happens by itself. */
  idOf(move: number): string | undefined {
    if (move >= this.choiceCount) return this.acts.open[move - this.choiceCount]?.id;
    return advancesByItself(this.choices) ? undefined : this.choices.open[move]?.id;
  }

  /** Adds a move's outcomes to `graph`, if the memo knows them. */
  recall(move: number, graph: Graph): boolean {
    return this.memo !== undefined && !this.unlisted && this.memo.recall(this.stepOf(move), graph);
  }

  /** The state that a move leads to with the present combination of dice. */
  outcome(move: number): number {
    const { store, observed } = this;
    this.paused = false;
    this.leg = 0;
    store.beginStep();
    let end: Place | undefined;
    try {
      this.run(move);
      end = this.longTerm === undefined ? undefined : this.carryOn();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const { setting, passage } = store.current;
      end = this.places.failure(
        "fault",
        error,
        setting.module?.id ?? this.module?.id,
        passage || this.story.book.start,
      );
    }
    if (this.rolls.overrun || this.impure || observed.readRecords) {
      this.limits.add(this.rolls.overrun ? "dice" : "system");
      this.impure = observed.readRecords = false;
      end = this.places.unknown();
    }
    const { state, paused } = this;
    if (paused || store.current.kind === "paused") this.longestLeg = Math.max(this.longestLeg, this.leg);
    if (this.program.systems.length > 0) observed.review(state);
    if (end === undefined && state.ending !== null) end = this.places.ending(state.ending);
    const id = end
      ? store.bare(end)
      : store.save(this.places.stop(store.current, paused ? "paused" : "waiting", paused ? this.pending : undefined));
    this.revert(0);
    this.refresh();
    this.events = [];
    return id;
  }

  private run(move: number): void {
    if (this.unlisted) throw this.unlisted;
    const { kind, route, fight } = this.store.current;
    const reply = fight === null ? undefined : this.node.fight?.foes[fight]?.reply;
    this.reply = undefined;
    if (kind === "start") this.start();
    else if (kind === "paused") {
      this.go(route === REPLY ? this.attempt(reply as Trial) : route);
      this.conclude();
    } else if (move < this.choiceCount) {
      const { id } = this.choices.open[move] as ChoiceView;
      // After the reply to an escape, the round has more to do.
      if (reply && !(this.choices.moves[id] as RoundMove).escape) this.reply = reply;
      this.choose(this.choices, id);
    } else this.perform(this.stepOf(move) as Step);
  }

  /** Nothing for going on from the start or a pause. */
  private stepOf(move: number): Step | undefined {
    const acting = move >= this.choiceCount;
    const { open, steps } = acting ? this.acts : this.choices;
    const view = open[acting ? move - this.choiceCount : move];
    return view && steps[view.id];
  }

  /** Goes on to a campaign's next module. If that will not start, the player is left at the last one's ending. */
  private carryOn(): Place | undefined {
    const { module } = this;
    const { passage } = this.state;
    try {
      nextModules(this);
      return undefined;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return this.places.failure("blocked", error, module?.id, passage);
    }
  }
}
