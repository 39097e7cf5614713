import { APPLIED, Fault, type Result, refusal } from "../kernel/fault.ts";
import { canonicalJson, type Sha256, sha256 } from "../kernel/hash.ts";
import { diceFromSeed, type Seed } from "../kernel/random.ts";
import { parseSaved } from "../kernel/saved.ts";
import type { HandlerCode } from "../kernel/system.ts";
import { copyJson, own, valuesOf } from "../kernel/value.ts";
import { type ActionCommand, perform } from "./actions/command.ts";
import type { Catalog } from "./catalog/catalog.ts";
import { endTalk, reply, startTalk } from "./dialogue/conversation.ts";
import { type Totals, totalsOf } from "./economy/totals.ts";
import { type FactQuery, findFacts } from "./facts/facts.ts";
import type { Denial } from "./mechanics/handler.ts";
import { Prose } from "./prose/prose.ts";
import { commandReason, entityReason, talkReason } from "./reasons/choices.ts";
import type { Reason } from "./reasons/reason.ts";
import { recordReason } from "./reasons/records.ts";
import { found } from "./region/founding.ts";
import { dayOf, type WorldState } from "./region/records.ts";
import type { Cue, Region } from "./region/region.ts";
import { Chunks, readChunks, type Store } from "./saves/chunks.ts";
import { restoreRegion } from "./saves/restore.ts";
import { passTime } from "./schedule/clock.ts";
import { runNextJob } from "./schedule/jobs.ts";
import { isInJournal, track } from "./situations/journal.ts";
import * as narrative from "./views/narrative.ts";
import * as places from "./views/places.ts";

export interface WorldOptions {
  readonly seed?: Seed;
  readonly language?: string;
  readonly sha256?: Sha256;
  /** The code of the handlers that the packs declare, by id. */
  readonly handlers?: Readonly<Record<string, HandlerCode>>;
}

/** The actor is the player unless another is named. */
type GivenCommand = Omit<ActionCommand, "actor"> & { readonly actor?: string };

/** Whether a command applied and, if not, why. A refused command has changed nothing. */
export type WorldResult = Result | { readonly ok: false; readonly code: Denial; readonly message: string };

/**
 * A region that runs by itself. Work may be put off, but a command whose outcome could depend on it finishes it first,
 * so the same seed and commands give the same world on any budget.
 */
export class World {
  language: string;
  readonly catalog: Catalog;
  private region: Region;
  /** Kept from one chunked save to the next. */
  private chunks: Chunks | undefined;
  private busy = false;
  private readonly sha256: Sha256;

  /** Throws a `Fault` if a declared handler has no code. */
  constructor(catalog: Catalog, options: WorldOptions = {}) {
    const { handlers } = options;
    this.catalog = handlers ? catalog.withCode((id) => own(handlers, id)) : catalog;
    this.catalog.requireCode();
    this.language = options.language ?? "";
    this.sha256 = options.sha256 ?? sha256;
    this.region = found(this.catalog, diceFromSeed(options.seed ?? 0, this.sha256));
  }

  /** The live state, to be read only. */
  get state(): Readonly<WorldState> {
    return this.region.state;
  }

  get day(): number {
    return dayOf(this.state.now);
  }

  get caughtUp(): boolean {
    return this.region.calendar.caughtUp;
  }

  /** Lets time pass, doing at most `budget` jobs of it now. Throws a `Fault` unless `hours` is a whole number. */
  advance(hours: number, budget = Infinity): number {
    this.transact(() => passTime(this.region, hours));
    return this.work(budget);
  }

  /** Does at most `budget` of the jobs that are due, and returns how many it did. */
  work(budget = Infinity): number {
    const step = (): boolean => runNextJob(this.region);
    let done = 0;
    while (done < budget && this.transact(step)) done++;
    return done;
  }

  act(command: GivenCommand): WorldResult {
    return this.command((region) => perform(region, this.withActor(command)));
  }

  talk(person: string): WorldResult {
    return this.command((region) => startTalk(region, person));
  }

  reply(option: string): WorldResult {
    return this.command((region) => reply(region, option), this.state.talk !== null);
  }

  endTalk(): WorldResult {
    return this.command((region) => void endTalk(region), this.state.talk !== null);
  }

  track(situation: number, tracked = true): WorldResult {
    if (typeof tracked !== "boolean") return this.denied("bad-argument");
    return this.command((region) => track(region, situation, tracked), !isInJournal(this.region, situation));
  }

  /** Says which places are being shown. That decides tiers and cues, and never what happens. */
  show(onScreen: readonly string[]): void {
    this.region.onScreen = new Set(onScreen);
  }

  /** The cues of the places on screen since they were last taken. */
  takeCues(): Cue[] {
    return this.region.cues.splice(0);
  }

  dialogue(): narrative.DialogueView | null {
    return this.transact(() => narrative.dialogueView(this.prose));
  }

  journal(): narrative.JournalView {
    return narrative.journalView(this.prose);
  }

  /** The open ones, found or not. */
  situations(): narrative.SituationView[] {
    const { prose } = this;
    const open = valuesOf(this.region.evidenceOf);
    return open.map((situation) => narrative.situationView(prose, situation));
  }

  facts(query: FactQuery = {}): narrative.FactView[] {
    const { prose } = this;
    return findFacts(this.region, query).map((fact) => narrative.factView(prose, fact));
  }

  map(): places.MapView {
    return places.mapView(this.prose);
  }

  place(id: string): places.PlaceView | null {
    const place = this.state.entities[id];
    return place?.family === "settlements" ? places.placeView(this.prose, place) : null;
  }

  entity(id: string): places.EntityView | null {
    const entity = this.state.entities[id];
    return entity ? places.entityView(this.prose, entity) : null;
  }

  offers(actor = this.catalog.definitions.player): places.OfferView[] {
    const entity = this.state.entities[actor];
    return entity ? this.transact(() => places.offersView(this.prose, entity)) : [];
  }

  totals(): Totals {
    return totalsOf(this.region);
  }

  /** Why a fact, a situation or a commitment (by number), or a person, a place or the like (by id), is as it is. */
  explain(id: number | string): Reason | null {
    const entity = typeof id === "string" ? this.state.entities[id] : undefined;
    return (
      this.transact(() => (entity ? entityReason(this.prose, entity) : recordReason(this.prose, Number(id)))) ?? null
    );
  }

  explainCommand(command: GivenCommand): Reason {
    return this.transact(() => commandReason(this.region, this.withActor(command)));
  }

  /** Why someone is saying, or would say, a line to the player. */
  explainTalk(person: string): Reason | null {
    const { player } = this.region;
    const speaker = this.state.entities[person];
    return player && speaker?.family === "people" && speaker !== player
      ? this.transact(() => talkReason(this.prose, { player, speaker }))
      : null;
  }

  /** The same on every host for the same seed and commands, once the work that is due has been done. */
  hash(): string {
    return this.sha256(canonicalJson(this.state));
  }

  /** The world as one piece of data for `JSON.stringify`. Work that was put off is saved as such. */
  save(): WorldState {
    return copyJson(this.state);
  }

  /** Saves in chunks, and returns the files that had to be written. */
  saveTo(store: Store): string[] {
    this.chunks ??= new Chunks(this.state);
    return this.chunks.write(store, this.sha256);
  }

  /** Continues from a save, as text or as data. A refused one leaves the world as it was. */
  load(saved: string | object): Result {
    return this.replace(() => (typeof saved === "string" ? parseSaved(saved) : saved));
  }

  loadFrom(store: Store): Result {
    return this.replace(() => readChunks(store, this.sha256));
  }

  private get prose(): Prose {
    return new Prose(this.region, this.language);
  }

  private withActor(command: GivenCommand): ActionCommand {
    return { ...command, actor: command.actor ?? this.catalog.definitions.player };
  }

  private replace(read: () => unknown): Result {
    // Even if this fails: a damaged file may be the cause, and the next save must then look at them all.
    this.chunks = undefined;
    try {
      const region = this.transact(() => restoreRegion(this.catalog, read()));
      this.region = Object.assign(region, { onScreen: this.region.onScreen });
      return APPLIED;
    } catch (error) {
      return refusal(error);
    }
  }

  private denied(code: Denial): WorldResult {
    return { ok: false, code, message: this.prose.stock(code) };
  }

  /** Jobs begin no conversation and never touch an entry of the journal, so some commands need not wait for them. */
  private command(run: (region: Region) => Denial | undefined, waits = true): WorldResult {
    try {
      if (waits) this.work();
      const code = this.transact(() => run(this.region));
      return code ? this.denied(code) : APPLIED;
    } catch (error) {
      return refusal(error);
    }
  }

  /** A game's own handler may throw. The world is then left as it was before the job, command or question. */
  private transact<T>(run: () => T): T {
    const { region } = this;
    if (this.busy) throw new Fault("busy", "a handler cannot call on the world that is asking it.");
    const shown = region.cues.length;
    this.busy = true;
    try {
      const result = run();
      this.chunks?.note(region.writes());
      if (this.chunks?.isMostlyChanged) this.chunks = undefined;
      region.forget();
      return result;
    } catch (error) {
      region.revert(0);
      region.cues.length = shown;
      throw error;
    } finally {
      this.busy = false;
    }
  }
}
