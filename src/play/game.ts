import * as z from "zod/mini";
import { exitFor, type Module, type Verdict } from "../adventure/module.ts";
import type { Program } from "../adventure/program.ts";
import type { LongTerm } from "../adventure/store.ts";
import { quote } from "../kernel/diagnostics.ts";
import type { Event, PassageView } from "../kernel/events.ts";
import { APPLIED, Fault, type Refusal, type Result } from "../kernel/fault.ts";
import { canonicalJson, type Sha256, sha256 } from "../kernel/hash.ts";
import { type FaceSupplier, type Seed, SeededDice, SuppliedDice } from "../kernel/random.ts";
import type { Ending, State } from "../kernel/state.ts";
import { tellLoaded } from "../kernel/system.ts";
import type { Json, JsonObject } from "../kernel/value.ts";
import type { SheetInput } from "../rules/sheet.ts";
import {
  type Command,
  commandSchema,
  type Receipt,
  type Replay,
  type ReplayStep,
  type Save,
  type StateData,
  savedPlay,
  saveHash,
} from "../save/format.ts";
import { checkedSave } from "../save/read.ts";
import { stateData } from "../save/write.ts";
import type { ChoiceView } from "../story/menu.ts";
import type { Step } from "../story/step.ts";
import { waitsForSystem } from "../story/systems.ts";
import { givenCommand, givenConditionsHold, givenEffects, givenSheet, joinCommand } from "./given.ts";
import { choiceOdds, type Odds } from "./odds.ts";
import { Receipts } from "./receipts.ts";
import { Recorder } from "./recorder.ts";
import { BUSY, notInPlay, refuse, whyClosed } from "./refusals.ts";
import { loadSession, saveSession } from "./saving.ts";
import { Session, type Status } from "./session.ts";
import { storyOf } from "./stories.ts";
import { Transactions } from "./transactions.ts";
import { blurbOf, endingView, moduleTitlesOf, passageView, previewOf, titleOf, type View, viewOf } from "./view.ts";

export interface GameOptions {
  /** By default the content's own, or 0. The core has no clock, so a host that wants a new game each time picks one. */
  readonly seed?: Seed;
  /** Wins over the book's sheet. What it leaves out is rolled or defaulted. */
  readonly sheet?: SheetInput;
  readonly language?: string;
  /** Starts at this passage, for trying a book out. */
  readonly passage?: string;
  /** Dice from the host. The sheet is then rolled by `start`. */
  readonly dice?: FaceSupplier;
  /** Keeps a replay. */
  readonly record?: boolean;
  readonly sha256?: Sha256;
}

/** For games that host play online. */
export interface Submission {
  /** A command that has applied under this id is not run again: its result is returned. */
  readonly id?: string;
  /** The command is refused unless the game is at this revision. */
  readonly revision?: number;
  /** Allows `apply` and `system`, which can change anything and so must not come from a player. */
  readonly trusted?: boolean;
}

/** `7` and `"7"` are one seed, and must save alike. */
const normalSeed = (seed: Seed): Seed =>
  String(Number(seed)) === String(seed) && Number.isFinite(Number(seed)) ? Number(seed) : String(seed);

/** One playthrough of a scenario, a one-off or a campaign. Every command applies whole or changes nothing. */
export class Game extends Transactions {
  private receipts: Receipts | undefined = undefined;

  /** Throws a `Fault` if `options.sheet` does not suit the ruleset. */
  constructor(
    readonly program: Program,
    private readonly options: GameOptions = {},
  ) {
    const { sheet, passage, dice } = options;
    const seed = normalSeed(options.seed ?? program.seed ?? 0);
    super(
      new Session(program, {
        seed,
        sheet: sheet && givenSheet(sheet, program),
        passage,
        language: options.language ?? "",
        dice: dice ? new SuppliedDice(dice) : new SeededDice(),
        sha256: options.sha256 ?? sha256,
      }),
    );
    this.recorder = options.record
      ? new Recorder({ seed, sheet, passage, supplied: dice && true, steps: [] })
      : undefined;
    if (!dice && !program.campaign) this.session.prepare();
    this.session.forget();
  }

  get status(): Status {
    return this.session.status;
  }

  /** The live state, to be read only. */
  get state(): Readonly<State> {
    return this.session.state;
  }

  /** A campaign's progress, world and roster. */
  get campaign(): LongTerm | undefined {
    return this.session.longTerm;
  }

  /** The book's title, in the player's language. */
  get title(): string {
    return titleOf(this.session);
  }

  /** The words for its cover, likewise; empty if it has none. */
  get blurb(): string {
    return blurbOf(this.session);
  }

  /** Its modules' titles by id, likewise. */
  get moduleTitles(): Record<string, string> {
    return moduleTitlesOf(this.session);
  }

  get passage(): PassageView | null {
    return passageView(this.session);
  }

  get ending(): Ending | null {
    return endingView(this.session);
  }

  /** What the module's exits make of its ending. */
  get outcome(): Verdict | undefined {
    const { module, state } = this.session;
    return module && state.ending ? exitFor(module, state.ending).outcome : undefined;
  }

  /** What the last command showed. */
  get events(): readonly Event[] {
    return this.session.events;
  }

  /** The choices that are open. */
  choices(): readonly ChoiceView[] {
    return (this.session.offer ?? this.session.offered()).open;
  }

  /** The actions that are open. */
  actions(): readonly ChoiceView[] {
    return this.session.actions().open;
  }

  view(): View {
    return { ...viewOf(this.session), canUndo: this.canUndo, canRedo: this.canRedo };
  }

  /** The exact odds of the check that an open choice leads to, if it leads to one. */
  odds(id: string): Odds | undefined {
    return choiceOdds(this.session, id);
  }

  /** Whether conditions, written as in a book, hold now. Throws a `Fault` if they have a mistake. */
  test(conditions: Json): boolean {
    return givenConditionsHold(this.session, conditions);
  }

  /** Enters the story, or a campaign's next module. */
  start(): Result {
    const { session } = this;
    const why = notInPlay(session) ?? refuse("already-started", "the story is already in play.");
    if (why.code !== "not-started") return why;
    const first = !session.longTerm?.progress.moduleHistory.length;
    return this.transact({ type: "start" }, () => session.start(), !first);
  }

  choose(id: string): Result {
    // The same as `transact`, written out: this is the one call that must not make a closure.
    const session = this.session;
    const offer = session.offer ?? session.offered();
    const step = offer.steps[id];
    if (step === undefined || session.busy) return whyClosed(session, "choice", id);
    session.open();
    try {
      session.choose(offer, id, step);
      this.recorder?.add(session, { type: "choose", id });
    } catch (error) {
      return this.rollBack(error);
    }
    return this.commit(true);
  }

  /** Uses an action, such as eating. */
  act(id: string): Result {
    const { session } = this;
    const step = session.actions().steps[id];
    return step
      ? this.transact({ type: "act", id }, () => session.perform(step), true)
      : whyClosed(session, "action", id);
  }

  /** Applies effects, written as in a book. Called from a system's callback, it joins the command under way. */
  apply(effects: readonly Json[]): Result {
    return this.join({ type: "apply", effects }, () => givenEffects(this.session, effects));
  }

  /** Runs a system's command. Called from a system's callback, it joins the command under way. */
  command(name: string, args?: JsonObject): Result {
    return this.join({ type: "system", name, args }, () => givenCommand(this.session, name, args));
  }

  /** Runs a command given as data, at most once for each id. */
  submit(command: Command, { id, revision, trusted }: Submission = {}): Receipt | Refusal {
    const parsed = z.safeParse(commandSchema, command);
    if (!parsed.success)
      return refuse(
        "unknown-command",
        'a command has a "type" of start, choose, act, apply or system, and that type\'s keys.',
      );
    if (!trusted && (command.type === "apply" || command.type === "system")) {
      return refuse("untrusted", `only the host may submit ${quote(command.type)}, as "trusted".`);
    }
    const text = canonicalJson(parsed.data);
    const earlier = id === undefined ? undefined : this.receipts?.find(id);
    if (earlier)
      return earlier.command === text
        ? earlier.receipt
        : refuse("id-reused", `${quote(String(id))} was the id of another command.`);
    if (revision !== undefined && revision !== this.revision) {
      return refuse("stale-revision", `the game is at revision ${this.revision}, not ${revision}.`);
    }
    return this.tellingAfter(() => {
      const result = this.session.busy ? BUSY : this.dispatch(command);
      if (!result.ok) return result;
      const rolls = this.events.flatMap((event) => (event.type === "roll" ? event.roll : []));
      const receipt: Receipt = { ok: true, revision: this.revision, passage: this.state.passage, rolls };
      if (id !== undefined) {
        this.receipts ??= new Receipts();
        this.receipts.add(id, text, receipt);
      }
      return receipt;
    });
  }

  /** Changes the language in mid-game. Pages that were shown in the old one give way to their passages. */
  setLanguage(language: string): void {
    const { session, program } = this;
    session.language = language;
    session.story = storyOf(program, session.module ?? (program.modules[0] as Module), language);
    session.offer = undefined;
    session.rewrite(session, "events", () => []);
    // A command under way, such as the choice of a language, goes on with its own page.
    if (session.busy) return;
    session.events = [];
    if (session.state.passage !== "" && session.state.ending === null) waitsForSystem(session);
  }

  /** The game as data for `JSON.stringify`. Throws a `Fault` inside a command, and for a one-off that has no sheet yet. */
  save(savedAt = ""): Save {
    const { session, revision, receipts, recorder } = this;
    if (session.busy)
      throw new Fault("busy", "a save made inside a command would hold half of it. Fire a cue, and save on that.");
    if (!session.module && !session.longTerm)
      throw new Fault("not-started", "there is nothing to save before the start.");
    const extras = { savedAt, preview: previewOf(session), revision };
    return {
      ...saveSession(session),
      ...extras,
      ...(receipts && { receipts: receipts.saved }),
      ...(recorder && { replay: recorder.recorded }),
    };
  }

  /** The state alone, in its saved form. */
  stateData(): StateData {
    return stateData(this.state, this.program.ruleset);
  }

  /** The SHA-256 of the saved play: the same on every host for the same seed and commands. */
  hash(): string {
    return saveHash(saveSession(this.session), this.session.beginning.sha256);
  }

  /** Continues from a save or a snapshot, as text or as data. A refused one leaves the game as it was. */
  load(saved: string | object): Result {
    const { session } = this;
    if (session.busy) return BUSY;
    session.open();
    let save: Save;
    let events: Event[];
    try {
      save = checkedSave(saved, session.beginning.sha256);
      loadSession(session, save);
      events = session.module ? tellLoaded(this.program.systems, session) : [];
    } catch (error) {
      return this.rollBack(error);
    }
    session.busy = false;
    session.forget();
    this.revision = save.revision ?? 0;
    this.receipts = save.receipts && new Receipts(save.receipts);
    const replay = save.replay ?? { seed: session.seed, from: savedPlay(save), steps: [] };
    this.recorder = this.options.record || save.replay ? new Recorder(replay) : undefined;
    this.tell({ events, changes: [] });
    return APPLIED;
  }

  /** The playthrough so far, if it is being recorded. */
  get replay(): Replay | undefined {
    return this.recorder?.recorded;
  }

  /** The latest step of the replay. */
  get lastStep(): ReplayStep | undefined {
    return this.recorder?.steps[this.recorder.length - 1];
  }

  private dispatch(command: Command): Result {
    if (command.type === "start") return this.start();
    if (command.type === "apply") return this.apply(command.effects);
    return command.type === "system" ? this.command(command.name, command.args) : this[command.type](command.id);
  }

  private join(command: Command, compile: () => Step): Result {
    const { session } = this;
    if (session.busy) return joinCommand(session, compile);
    // Before the start, a host may dress the state, but nothing follows from that until play begins.
    if (session.module && session.status === "ready")
      return this.transact(command, () => compile().effects?.(session), false);
    return notInPlay(session) ?? this.transact(command, () => session.perform(compile()), true);
  }
}
