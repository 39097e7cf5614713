import type { Event } from "../../kernel/events.ts";
import { Fault } from "../../kernel/fault.ts";
import type { Json, JsonObject } from "../../kernel/value.ts";
import type { Submission } from "../../play/game.ts";
import type { Update } from "../../play/transactions.ts";
import { explainRoll } from "../../rules/explain.ts";
import type { Command } from "../../save/format.ts";
import type { ChoiceView } from "../../story/menu.ts";
import { type Answer, answer, answering, DONE } from "./answer.ts";
import { Reader } from "./reader.ts";
import { Saved } from "./saved.ts";

/** A command's result and, if the game changed, the events and the changes that signals are to tell of. */
type Heard = [result: Answer] | [result: Answer, events: Update["events"], changes: Update["changes"]];

const explained = (event: Event): Event & { explanation?: string } =>
  event.type === "roll" ? { ...event, explanation: explainRoll(event.roll) } : event;

/** One game, in the shapes that GDScript wants. */
export class Play extends Reader {
  /** Runs one of the commands below, and says what to signal. None takes more than two arguments. */
  heard(method: "command", changes: boolean, first: string, second: JsonObject): Heard {
    let update: Update | undefined;
    const listener = (told: Update): void => {
      update = told;
    };
    const stop = this.game.subscribe(listener, { changes });
    try {
      const result = this[method](first, second);
      return update ? [result, update.events, update.changes] : [result];
    } finally {
      stop();
    }
  }

  start(): Answer {
    return answer(this.game.start());
  }

  choose(id: string): Answer {
    const result = this.game.choose(id);
    return result.ok ? DONE : result;
  }

  act(id: string): Answer {
    return answer(this.game.act(id));
  }

  apply(effects: readonly Json[]): Answer {
    return answer(this.game.apply(effects));
  }

  command(name: string, args: JsonObject): Answer {
    return answer(this.game.command(name, args));
  }

  submit(command: Command, submission: Submission): Answer {
    return { ...DONE, ...this.game.submit(command, submission) };
  }

  undo(): Answer {
    return answer(this.game.undo());
  }

  redo(): Answer {
    return answer(this.game.redo());
  }

  load(given: Saved | string | object): Answer {
    if (!(given instanceof Saved)) return answer(this.game.load(given));
    return given.save ? answer(this.game.load(given.save)) : given.check();
  }

  /** Replaces the state alone, which may be in any version's form. The dice stay where they are. */
  loadState(state: Record<string, unknown>): Answer {
    return answering(() => {
      const now = this.game.save();
      const upgraded = Saved.read({ seed: 0, state });
      if (!upgraded.save) return upgraded.check();
      if (!now.shortTerm) throw new Fault("not-started", "no module is in play.");
      return this.load({
        ...now,
        replay: undefined,
        shortTerm: { ...now.shortTerm, state: upgraded.save.shortTerm?.state },
      });
    });
  }

  save(savedAt: string): Saved {
    const { save, ...verdict } = answering(() => ({ save: this.game.save(savedAt) }));
    return new Saved(save, verdict);
  }

  /** A save's short-term half, with what is needed to check it. A campaign cannot do without the other half. */
  snapshot(): object {
    const { save } = this.save("");
    if (!save?.shortTerm || save.longTerm) return save ?? {};
    return { saveVersion: save.saveVersion, ruleset: save.ruleset, ...save.shortTerm };
  }

  /** Bound, because a method that only passed the call on would cost a hundredth of a step. */
  readonly choices: () => readonly ChoiceView[] = this.game.choices.bind(this.game);

  isOpen(id: string): boolean {
    return this.game.choices().some((choice) => choice.id === id);
  }

  actions(): readonly ChoiceView[] {
    return this.game.actions();
  }

  passage(): object {
    return this.game.passage ?? {};
  }

  view(): object {
    const view = this.game.view();
    return { ...view, page: view.page.map(explained) };
  }

  odds(id: string): object {
    return this.game.odds(id) ?? {};
  }

  replay(): object {
    return this.game.replay ?? {};
  }

  hash(): string {
    return this.game.hash();
  }

  status(): string {
    return this.game.status;
  }

  revision(): number {
    return this.game.revision;
  }

  isBusy(): boolean {
    return this.game.busy;
  }

  canUndo(): boolean {
    return this.game.canUndo;
  }

  canRedo(): boolean {
    return this.game.canRedo;
  }

  outcome(): string {
    return this.game.outcome ?? "";
  }

  longTerm(): object {
    return this.game.campaign ?? {};
  }

  campaignStatus(): string {
    return this.game.campaign?.status ?? "";
  }

  moduleId(): string {
    return this.game.campaign?.progress.currentModule ?? "";
  }

  setLanguage(language: string): void {
    this.game.setLanguage(language);
  }

  about(): object {
    const { id, author = "", ruleset, manifest, locales, campaign, modules } = this.game.program;
    return {
      id,
      title: this.game.title,
      author,
      blurb: this.game.blurb,
      ruleset: ruleset.id,
      manifest: manifest?.about ?? {},
      cover: manifest?.cover ?? "",
      images: Object.fromEntries(manifest?.images ?? []),
      languages: [...locales.keys()],
      campaign: campaign !== undefined,
      modules: this.game.moduleTitles,
      module: this.moduleId(),
      undo: campaign?.undo !== false && modules.some((module) => module.book.undo),
    };
  }
}
