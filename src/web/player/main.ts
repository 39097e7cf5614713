// The player inside an exported page.

import type { Result } from "../../kernel/fault.ts";
import { Game } from "../../play/game.ts";
import type { PricedChoice, View } from "../../play/view.ts";
import { COVER } from "../payload.ts";
import { MOST_ODDS } from "../remarks.ts";
import { payload, program, urlOf } from "./book.ts";
import { button, type Child, fill, h } from "./dom.ts";
import { drawChoice, drawEvent, drawFight, drawSheet, picture } from "./draw.ts";
import { language, languageMenu, markLanguage, say } from "./language.ts";
import { type SaveHost, Saves } from "./saves.ts";
import { Sound } from "./sound.ts";
import { drawParty, drawStage } from "./stage.ts";

const SHORTCUTS = 9;

function newGame(): Game {
  const seed = payload.seed ?? program.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
  return new Game(program, { seed, language: language() });
}

class Player implements SaveHost {
  game = newGame();
  private readonly saves = new Saves(this);
  private readonly sound = new Sound();
  private readonly title = h("h1");
  private readonly tools = h("nav");
  private readonly alert = h("p", { role: "alert" });
  private readonly stage = h("div");
  private readonly article = h("article", { tabindex: "-1" });
  private readonly offers = h("div");
  private readonly sheet = h("aside");
  private readonly undo = button("", () => this.show(this.game.undo()));
  private readonly redo = button("", () => this.show(this.game.redo()));

  constructor() {
    document.body.append(
      h("header", {}, this.title, this.tools),
      h("div", { class: "columns" }, h("main", {}, this.alert, this.stage, this.article, this.offers), this.sheet),
      this.saves.dialog,
    );
    document.addEventListener("keydown", (event) => this.press(event));
    this.drawFrame();
    if (this.saves.resume()) return;
    const started = urlOf(COVER) || program.blurb ? undefined : this.game.start();
    if (started?.ok === false) this.tell(started.message);
    this.draw();
  }

  load(text: string): Result {
    const result = this.game.load(text);
    if (result.ok) this.show(result);
    return result;
  }

  tell(message: string): void {
    fill(this.alert, message);
  }

  private restart(): void {
    if (this.game.status !== "ready") this.saves.keepPrevious();
    this.game = newGame();
    this.move(this.game.start());
  }

  /** Draws what changes only with the language. */
  private drawFrame(): void {
    const languages = languageMenu(() => {
      this.game.setLanguage(language());
      this.drawFrame();
      this.draw();
      this.tools.querySelector("select")?.focus();
    });
    markLanguage(document.documentElement);
    document.title = this.game.title;
    fill(this.title, this.game.title);
    fill(this.undo, say("undo"));
    fill(this.redo, say("redo"));
    const [saves, restart] = [
      button(say("saves"), () => this.saves.open()),
      button(say("newGame"), () => this.restart()),
    ];
    fill(this.tools, this.undo, this.redo, saves, restart, this.sound.toggle(), languages);
    this.sheet.setAttribute("aria-label", say("sheet"));
  }

  private press({ key, ctrlKey, altKey, metaKey, repeat }: KeyboardEvent): void {
    if (!/^\d$/.test(key) || ctrlKey || altKey || metaKey || repeat || this.saves.dialog.open) return;
    this.offers.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`)?.click();
  }

  /** Shows what a command came to. The focus moves to the new text, which is how a screen reader comes to read it. */
  private show(result: Result): void {
    this.tell(result.ok ? "" : result.message);
    if (!result.ok) return void scrollTo(0, 0);
    this.saves.autosave();
    this.draw();
    this.article.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  private move(result: Result): void {
    this.show(result);
    if (result.ok) this.sound.cue(this.game.events);
  }

  private drawOffers({ status, choices, actions }: View): Child {
    const { game } = this;
    const only = (text: string, take: () => void): Child =>
      h("ul", { class: "offers" }, drawChoice({ id: "", text, available: true, reason: "" }, 1, undefined, take));
    if (status === "ready" || status === "between")
      return only(say(status === "ready" ? "begin" : "continue"), () => this.move(game.start()));
    if (status === "ended") return only(say("again"), () => this.restart());
    let open = 0;
    const list = (moves: readonly PricedChoice[], kind: "choose" | "act"): Child => {
      const items = moves.map((move) => {
        const number = move.available ? ++open : Infinity;
        const odds = kind === "choose" && number <= MOST_ODDS ? game.odds(move.id) : undefined;
        return drawChoice(move, number <= SHORTCUTS ? number : undefined, odds, () => this.move(game[kind](move.id)));
      });
      const name = kind === "choose" ? "choices" : "actions";
      return items.length > 0 && h("ul", { class: `offers ${name}`, "aria-label": say(name) }, items);
    };
    return [status === "stuck" && h("p", {}, say("stuck")), list(choices, "choose"), list(actions, "act")];
  }

  private draw(): void {
    const view = this.game.view();
    const unopened =
      view.status === "ready" || (view.status === "between" && !this.game.campaign?.progress.moduleHistory.length);
    const cover = [
      picture(COVER),
      h("h2", {}, this.game.title),
      program.author && h("p", {}, program.author),
      this.game.blurb && h("p", {}, this.game.blurb),
    ];
    fill(this.article, unopened ? cover : [view.page.map(drawEvent), drawFight(view)]);
    // A scene with no script running has no text, and would leave the player nowhere.
    const scene = (view.systems.scene as { name?: string } | undefined)?.name;
    if (scene && !this.article.hasChildNodes()) fill(this.article, h("h2", {}, scene));
    fill(this.offers, this.drawOffers(unopened ? { ...view, status: "ready" } : view));
    fill(this.stage, !unopened && drawStage(view));
    fill(this.sheet, !unopened && [drawParty(view), drawSheet(view.sheet)]);
    this.sound.follow(this.game, view);
    this.undo.disabled = !view.canUndo;
    this.redo.disabled = !view.canRedo;
  }
}

new Player();
