import type { Stage } from "../adventure/campaign.ts";
import { exitFor, type Module } from "../adventure/module.ts";
import type { Program } from "../adventure/program.ts";
import {
  carryIn,
  carryOut,
  currentModule,
  currentStage,
  type LongTerm,
  moduleSeed,
  newLongTerm,
  protagonistOf,
} from "../adventure/store.ts";
import { quote } from "../kernel/diagnostics.ts";
import { link } from "../kernel/expression/evaluate.ts";
import { Fault } from "../kernel/fault.ts";
import type { Sha256 } from "../kernel/hash.ts";
import { type DiceSource, diceFromSeed, NO_DICE, type Seed } from "../kernel/random.ts";
import { type Ending, emptyState } from "../kernel/state.ts";
import { copyJson } from "../kernel/value.ts";
import { linkEffects } from "../kernel/vocabulary/perform.ts";
import type { RoundMove } from "../rules/round.ts";
import { fillSheet, type Sheet } from "../rules/sheet.ts";
import { fillSystems } from "../save/fit.ts";
import { fightRound } from "../story/fight.ts";
import { Flow } from "../story/flow.ts";
import { NO_OFFER, type Offer } from "../story/menu.ts";
import type { Step } from "../story/step.ts";
import type { Fight } from "../story/story.ts";
import { holder } from "../story/systems.ts";
import { answerDefeat } from "../story/watch.ts";
import { storyOf } from "./stories.ts";

/** `between` is a campaign's wait for its next module, and `stuck` a passage whose every choice is closed. */
export type Status = "ready" | "playing" | "stuck" | "between" | "ended";

export interface Beginning {
  readonly seed: Seed;
  readonly sheet?: Sheet;
  /** Where the first module starts, instead of its own start. */
  readonly passage?: string;
  readonly language: string;
  readonly dice: DiceSource;
  readonly sha256: Sha256;
}

/**
 * A program in play: the story graph with the modules and the campaign around it. Its methods throw faults and
 * leave the journal to their caller, which is `Game` for play and the analysis for exploring.
 */
export class Session extends Flow {
  /** The module that `state` belongs to; none until a sheet has been made. */
  module: Module | undefined = undefined;
  longTerm: LongTerm | undefined;
  seed: Seed;
  mayUndo = false;

  constructor(
    readonly program: Program,
    readonly beginning: Beginning,
  ) {
    super(storyOf(program, program.modules[0] as Module, beginning.language), emptyState(NO_DICE), beginning.dice);
    this.language = beginning.language;
    this.systems = program.systems;
    for (const system of this.systems) system.checkAmong?.(this.systems);
    this.seed = beginning.seed;
    this.longTerm = program.campaign && newLongTerm(program.id, program.campaign, beginning.seed);
    this.refresh();
  }

  get status(): Status {
    const { state, longTerm } = this;
    if (state.ending === null && state.passage !== "") return this.offered().open.length > 0 ? "playing" : "stuck";
    if (longTerm) return longTerm.status === "active" ? "between" : "ended";
    return state.ending === null ? "ready" : "ended";
  }

  /** Brings what follows from the state up to date, after the journal or a save has replaced it. */
  refresh(): void {
    this.offer = undefined;
    this.stirred = true;
    if (this.module && this.module.book !== this.story.book)
      this.story = storyOf(this.program, this.module, this.language);
    this.mayUndo = this.story.book.undo && this.program.campaign?.undo !== false;
  }

  /** Makes the state that the coming module starts from: the sheet, then its `init`, then what is carried. */
  prepare(): Module {
    const { program, longTerm, beginning } = this;
    const { campaign } = program;
    const module = currentModule(program, longTerm);
    const character = campaign && longTerm ? protagonistOf(campaign, longTerm) : program.character;
    if (longTerm) this.set(this, "seed", moduleSeed(longTerm));
    const state = emptyState(diceFromSeed(this.seed, beginning.sha256));
    this.set(this, "module", module);
    this.set(this, "state", state);
    this.refresh();
    // Saves do not keep the host's sheet, so a later module that used it would play differently once resumed.
    const given = character?.materialized || longTerm?.progress.moduleHistory.length ? undefined : beginning.sheet;
    fillSheet(this, program.ruleset.stats, [given, character?.sheet ?? undefined, module.book.sheet]);
    carryIn(state, module.book, character, longTerm);
    fillSystems(state, program.systems, longTerm?.systems ? copyJson(longTerm.systems) : {});
    // A campaign that goes on after a defeat means its hero to play on.
    if (character?.materialized) answerDefeat(this);
    return module;
  }

  /** Enters the story, or a campaign's next module. */
  start(): void {
    const { longTerm } = this;
    const { id, book, requires, onEntry } = (!longTerm && this.module) || this.prepare();
    const { linker } = this.story;
    if (longTerm && requires && !link(requires, linker)(this)) {
      throw new Fault("requirements-unmet", `what ${quote(id)} requires has not come about.`);
    }
    linkEffects(onEntry, linker)?.(this);
    const goto = (!longTerm?.progress.moduleHistory.length && this.beginning.passage) || book.start;
    if (!book.passages.has(goto)) throw Fault.unknown("passage", goto, book.passages.keys());
    this.go({ goto });
    this.conclude();
  }

  /** Takes one of the open choices of `offer`. A caller that has `found` its step spares a look-up. */
  choose(offer: Offer, id: string, found?: Step): void {
    const step = found ?? (offer.steps[id] as Step);
    const fighting = this.state.fight !== null;
    this.go(
      fighting ? fightRound(this, this.node.fight as Fight, offer.moves[id] as RoundMove, step) : this.take(step),
    );
    if (this.longTerm !== undefined) this.conclude();
  }

  /** Takes a step that is not a choice: an action, a host's effects or a system's command. */
  perform(step: Step): void {
    this.offer = undefined;
    this.go(this.take(step));
    this.conclude();
  }

  /** The actions on offer. There are none in a fight, or while a system holds the story. */
  actions(): Offer {
    const { state } = this;
    const free = state.passage !== "" && state.ending === null && state.fight === null && !holder(this);
    return free ? this.story.actions.offer(this) : NO_OFFER;
  }

  /** Plays on from a save, in case its passage has been edited into one that does not wait for the player. */
  resume(): void {
    const { state } = this;
    if (state.passage !== "" && state.ending === null) {
      const { node } = this;
      const { choices, routes } = node.passage;
      const waits = state.fight !== null || choices.length + routes.length > 0 || holder(this);
      this.go(node.ending || !waits ? this.arrive(node) : undefined);
    }
    if (this.module) this.conclude();
  }

  /** Carries a module that has just ended into its campaign. */
  conclude(): void {
    const { state, longTerm, program } = this;
    if (!longTerm || !program.campaign || state.ending === null) return;
    const exit = exitFor(this.module as Module, state.ending as Ending);
    linkEffects(exit.effects, this.story.linker)?.(this);
    const stage = currentStage(program.campaign, longTerm) as Stage;
    this.set(this as Session, "longTerm", carryOut(longTerm, stage, state, program.ruleset, exit));
  }
}
