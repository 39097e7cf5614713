// Saved games: in the browser's storage, and as files that the command line and Godot read too.

import type { Result } from "../../kernel/fault.ts";
import type { Game } from "../../play/game.ts";
import { readSave } from "../../save/read.ts";
import { placeOf } from "../../scenes/place.ts";
import { program } from "./book.ts";
import { button, type Child, fill, h } from "./dom.ts";
import { say } from "./language.ts";
import { store, stored } from "./storage.ts";

// These name what is stored, in every language.
const AUTOSAVE = "Autosave";
/** The game that a new or loaded one took the place of. */
const PREVIOUS = "Previous game";
/** An autosave that this edition of the book refused. Another edition may still read it. */
const REFUSED = "Set aside";
const SLOTS = ["Slot 1", "Slot 2", "Slot 3"];

export interface SaveHost {
  readonly game: Game;
  /** Continues from a save's text, and redraws. */
  load(text: string): Result;
  tell(message: string): void;
}

export class Saves {
  readonly dialog = h("dialog", { "aria-labelledby": "saves-title" });
  private readonly alert = h("p", { role: "alert" });
  private warned = false;

  constructor(private readonly host: SaveHost) {}

  /** Picks up where the player left off. Returns whether there was such a game. */
  resume(): boolean {
    const text = stored(AUTOSAVE);
    const result = text === null ? undefined : this.host.load(text);
    if (result?.ok === false) {
      store(REFUSED, text as string);
      this.host.tell(say("notResumed", result.message));
    }
    return result?.ok === true;
  }

  autosave(): void {
    if (!this.allowed || store(AUTOSAVE, this.text()) || this.warned) return;
    this.warned = true;
    this.host.tell(say("notKept"));
  }

  /** Keeps the game in play before it is given up. */
  keepPrevious(text = this.text()): void {
    store(PREVIOUS, text);
  }

  open(): void {
    this.draw(this.allowed ? "" : say("noSaving"));
    this.dialog.showModal();
  }

  private get allowed(): boolean {
    return placeOf(this.host.game.state).saveAllowed;
  }

  private text(): string {
    return JSON.stringify(this.host.game.save(new Date().toISOString()));
  }

  private load(text: string): void {
    const before = this.text();
    const result = this.host.load(text);
    if (!result.ok) return void fill(this.alert, say("notLoaded", result.message));
    this.keepPrevious(before);
    this.dialog.close();
  }

  private drawSlot(slot: string): Child {
    const text = stored(slot);
    const writable = SLOTS.includes(slot);
    if (text === null && !writable) return undefined;
    const name = writable ? say("slot", SLOTS.indexOf(slot) + 1) : say(slot === PREVIOUS ? "previous" : "setAside");
    const read = text === null ? undefined : readSave(text);
    const { savedAt, preview } = read?.ok ? read.save : { savedAt: undefined, preview: undefined };
    const about =
      read?.ok === false
        ? read.message
        : [preview?.title || preview?.text, savedAt && new Date(savedAt).toLocaleString()].filter(Boolean).join(" · ");
    const save = (): void => {
      if (text !== null && !confirm(say("replace", name))) return;
      this.draw(store(slot, this.text()) ? "" : say("notKept"));
      this.dialog.querySelector<HTMLElement>(`[data-slot="${slot}"]`)?.focus();
    };
    return h(
      "div",
      { class: "row slot" },
      h("div", {}, name, h("small", {}, about || say("empty"))),
      h(
        "div",
        { class: "row" },
        writable &&
          this.allowed &&
          button(say("save"), save, { "aria-label": `${say("save")}: ${name}`, "data-slot": slot }),
        text !== null && button(say("load"), () => this.load(text), { "aria-label": `${say("load")}: ${name}` }),
      ),
    );
  }

  private download(): void {
    const href = URL.createObjectURL(new Blob([this.text()], { type: "application/json" }));
    h("a", { href, download: `${program.id}.save.json` }).click();
    URL.revokeObjectURL(href);
  }

  private draw(message: string): void {
    const picker = h("input", { type: "file", accept: ".json,application/json", hidden: "" });
    picker.addEventListener("change", async () => {
      const text = await picker.files?.[0]?.text();
      picker.value = "";
      if (text !== undefined) this.load(text);
    });
    fill(this.alert, message);
    const files = [
      this.allowed && button(say("download"), () => this.download()),
      button(say("open"), () => picker.click()),
      picker,
    ];
    fill(
      this.dialog,
      h("h2", { id: "saves-title" }, say("saves")),
      this.alert,
      [...SLOTS, PREVIOUS, REFUSED].map((slot) => this.drawSlot(slot)),
      h(
        "div",
        { class: "row" },
        files,
        button(say("close"), () => this.dialog.close()),
      ),
    );
  }
}
