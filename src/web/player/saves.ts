// Saved games: in the browser's storage, and as files that the command line and Godot read too.
import type { Result } from "../../kernel/fault.ts";
import type { Game } from "../../play/game.ts";
import { readSave } from "../../save/read.ts";
import { button, type Child, fill, h } from "./dom.ts";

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

  constructor(
    private readonly bookId: string,
    private readonly host: SaveHost,
  ) {}

  /** Picks up where the player left off. Returns whether there was such a game. */
  resume(): boolean {
    const text = this.read(AUTOSAVE);
    const result = text === null ? undefined : this.host.load(text);
    if (result?.ok === false) {
      this.write(REFUSED, text as string);
      this.host.tell(`Your last game could not be continued: ${result.message} It is kept under Saves.`);
    }
    return result?.ok === true;
  }

  autosave(): void {
    if (this.write(AUTOSAVE, this.text()) || this.warned) return;
    this.warned = true;
    this.host.tell("This browser will not keep your game. Use Saves to download it.");
  }

  /** Keeps the game in play before it is given up. */
  keepPrevious(text = this.text()): void {
    this.write(PREVIOUS, text);
  }

  open(): void {
    this.draw("");
    this.dialog.showModal();
  }

  private text(): string {
    return JSON.stringify(this.host.game.save(new Date().toISOString()));
  }

  // Storage throws where it is switched off or full.
  private read(slot: string): string | null {
    try {
      return localStorage.getItem(`if-engine/${this.bookId}/${slot}`);
    } catch {
      return null;
    }
  }

  private write(slot: string, text: string): boolean {
    try {
      localStorage.setItem(`if-engine/${this.bookId}/${slot}`, text);
      return true;
    } catch {
      return false;
    }
  }

  private load(text: string): void {
    const before = this.text();
    const result = this.host.load(text);
    if (!result.ok) return void fill(this.alert, `That game was not loaded: ${result.message}`);
    this.keepPrevious(before);
    this.dialog.close();
  }

  private drawSlot(slot: string): Child {
    const text = this.read(slot);
    const writable = SLOTS.includes(slot);
    if (text === null && !writable) return undefined;
    const read = text === null ? undefined : readSave(text);
    const { savedAt, preview } = read?.ok ? read.save : { savedAt: undefined, preview: undefined };
    const about =
      read?.ok === false
        ? read.message
        : [preview?.title || preview?.text, savedAt && new Date(savedAt).toLocaleString()].filter(Boolean).join(" · ");
    const save = (): void => {
      if (text !== null && !confirm(`Replace the game in ${slot}?`)) return;
      this.draw(this.write(slot, this.text()) ? "" : "This browser will not keep it. Download it instead.");
      this.dialog.querySelector<HTMLElement>(`[aria-label="Save to ${slot}"]`)?.focus();
    };
    return h(
      "div",
      { class: "row slot" },
      h("div", {}, slot, h("small", {}, about || "Empty")),
      writable && button("Save", save, { "aria-label": `Save to ${slot}` }),
      text !== null && button("Load", () => this.load(text), { "aria-label": `Load ${slot}` }),
    );
  }

  private download(): void {
    const href = URL.createObjectURL(new Blob([this.text()], { type: "application/json" }));
    h("a", { href, download: `${this.bookId}.save.json` }).click();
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
    const files = [button("Download", () => this.download()), button("Open a file", () => picker.click()), picker];
    fill(
      this.dialog,
      h("h2", { id: "saves-title" }, "Saves"),
      this.alert,
      [...SLOTS, PREVIOUS, REFUSED].map((slot) => this.drawSlot(slot)),
      h(
        "div",
        { class: "row" },
        files,
        button("Close", () => this.dialog.close()),
      ),
    );
  }
}
