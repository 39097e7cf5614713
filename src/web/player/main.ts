// The player inside an exported page.
import type { Result } from "../../kernel/fault.ts";
import { Game } from "../../play/game.ts";
import { decodeProgram } from "../../play/mods.ts";
import type { PricedChoice, View } from "../../play/view.ts";
import { PAYLOAD_ID, type Payload } from "../payload.ts";
import { button, type Child, fill, h } from "./dom.ts";
import { drawChoice, drawEvent, drawFight, drawSheet, type Pictures, picture } from "./draw.ts";
import { type SaveHost, Saves } from "./saves.ts";
import { drawParty, drawStage } from "./stage.ts";

/** Odds are found by trying a choice out, which a list of thousands would have to wait for. */
const MOST_ODDS = 50;
const SHORTCUTS = 9;

const payload = JSON.parse(document.getElementById(PAYLOAD_ID)?.textContent as string) as Payload;
const program = decodeProgram(payload.head, (index) => payload.parts[index] as string);
const slots = new Map(payload.slots);
const pictures: Pictures = (slot) => payload.pictures[slots.get(slot as string) ?? -1];

class Player implements SaveHost {
  private language = payload.language ?? "";
  game = this.newGame();
  private readonly saves = new Saves(program.id, this);
  private readonly title = h("h1");
  private readonly alert = h("p", { role: "alert" });
  private readonly stage = h("div");
  private readonly article = h("article", { tabindex: "-1" });
  private readonly offers = h("div");
  private readonly sheet = h("aside", { "aria-label": "Adventure sheet" });
  private readonly undo = button("Undo", () => this.show(this.game.undo()));
  private readonly redo = button("Redo", () => this.show(this.game.redo()));

  constructor() {
    const restart = button("New game", () => this.restart());
    const tools = [this.undo, this.redo, button("Saves", () => this.saves.open()), restart, this.languages()];
    document.body.append(
      h("header", {}, this.title, h("nav", { "aria-label": "Game" }, tools)),
      h("div", { class: "columns" }, h("main", {}, this.alert, this.stage, this.article, this.offers), this.sheet),
      this.saves.dialog,
    );
    document.addEventListener("keydown", (event) => this.press(event));
    if (this.saves.resume()) return;
    const started = payload.pictures[0] || payload.blurb ? undefined : this.game.start();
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

  private newGame(): Game {
    const seed = payload.seed ?? program.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    return new Game(program, { seed, language: this.language });
  }

  private restart(): void {
    if (this.game.status !== "ready") this.saves.keepPrevious();
    this.game = this.newGame();
    this.show(this.game.start());
  }

  private languages(): Child {
    const tags = [...program.locales.keys()];
    if (tags.length === 0) return undefined;
    const options = [h("option", { value: "" }, "Original"), tags.map((tag) => h("option", { value: tag }, tag))];
    const select = h("select", { "aria-label": "Language" }, options);
    select.value = tags.find((tag) => this.language.toLowerCase().startsWith(tag.toLowerCase())) ?? "";
    select.addEventListener("change", () => {
      this.language = select.value;
      this.game.setLanguage(select.value);
      this.draw();
    });
    return select;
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

  private drawOffers({ status, choices, actions }: View): Child {
    const { game } = this;
    const only = (text: string, take: () => void): Child =>
      h("ul", { class: "offers" }, drawChoice({ id: "", text, available: true, reason: "" }, 1, undefined, take));
    if (status === "ready" || status === "between")
      return only(status === "ready" ? "Begin" : "Continue", () => this.show(game.start()));
    if (status === "ended") return only("Play again", () => this.restart());
    let open = 0;
    const list = (moves: readonly PricedChoice[], kind: "choose" | "act"): Child => {
      const items = moves.map((move) => {
        const number = move.available ? ++open : Infinity;
        const odds = kind === "choose" && number <= MOST_ODDS ? game.odds(move.id) : undefined;
        return drawChoice(move, number <= SHORTCUTS ? number : undefined, odds, () => this.show(game[kind](move.id)));
      });
      const name = kind === "choose" ? "Choices" : "Actions";
      return items.length > 0 && h("ul", { class: `offers ${name.toLowerCase()}`, "aria-label": name }, items);
    };
    return [status === "stuck" && h("p", {}, "No choice is open here."), list(choices, "choose"), list(actions, "act")];
  }

  private draw(): void {
    const view = this.game.view();
    const { author, blurb } = payload;
    const unopened =
      view.status === "ready" || (view.status === "between" && !this.game.campaign?.progress.moduleHistory.length);
    const cover = [
      picture(payload.pictures[0]),
      h("h2", {}, this.game.title),
      author && h("p", {}, author),
      blurb && h("p", {}, blurb),
    ];
    fill(this.title, this.game.title);
    this.article.lang = (this.language || payload.ownLanguage).replace(/_/g, "-");
    fill(
      this.article,
      unopened ? cover : [view.page.map((event) => drawEvent(event, pictures)), drawFight(view, pictures)],
    );
    // A scene with no script running has no text, and would leave the player nowhere.
    const scene = (view.systems.scene as { name?: string } | undefined)?.name;
    if (scene && !this.article.hasChildNodes()) fill(this.article, h("h2", {}, scene));
    fill(this.offers, this.drawOffers(unopened ? { ...view, status: "ready" } : view));
    fill(this.stage, !unopened && drawStage(view, pictures));
    fill(this.sheet, !unopened && [drawParty(view), drawSheet(view.sheet)]);
    this.undo.disabled = !view.canUndo;
    this.redo.disabled = !view.canRedo;
  }
}

new Player();
