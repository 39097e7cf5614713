// A node that plays a book with the library itself: no addon, no bridge and no GDScript.
import { Button, Callable, DisplayServer, FileAccess, Label, VBoxContainer } from "godot";
import { compile, type Event, explainRoll, formatDiagnostic, Game, type System } from "if-engine";

const BOOK = "res://ferry.json";
const SEED = 2;

/** The game's own effect, which the book uses as `{ "kind": "ring_bell" }`. */
const bell: System = {
  id: "bell",
  effects: { ring_bell: { run: (_args, context) => context.say("Dong.") } },
};

function wordsOf(event: Event): string {
  if (event.type === "passage") return event.passage.text;
  if (event.type === "roll") return explainRoll(event.roll);
  if (event.type === "ending") return `The end: ${event.ending.kind}.`;
  return event.type === "text" ? event.text : "";
}

export default class Story extends VBoxContainer {
  _ready(): void {
    const { program, diagnostics } = compile(FileAccess.get_file_as_string(BOOK), { file: BOOK, systems: [bell] });
    if (!program) throw new Error(diagnostics.map(formatDiagnostic).join("\n"));
    const game = new Game(program, { seed: SEED });
    game.subscribe(() => this.draw(game));
    game.start();
  }

  private draw(game: Game): void {
    for (let index = 0; index < this.get_child_count(); index++) this.get_child(index).queue_free();
    const { page, choices } = game.view();
    const label = new Label();
    label.text = page.map(wordsOf).filter(Boolean).join("\n");
    this.add_child(label);
    const buttons = choices.map(({ id, text }) => {
      const button = new Button();
      button.text = text;
      // GodotJS cannot hand a plain object, such as a command's result, back to Godot.
      button.pressed.connect(Callable.create(this, () => void game.choose(id)));
      this.add_child(button);
      return button;
    });
    if (DisplayServer.get_name() === "headless") this.playAlone(label, buttons[0]);
  }

  /** Without a window, it prints each page and presses the first button. */
  private playAlone(label: Label, button: Button | undefined): void {
    console.log(label.text);
    if (button) button.call_deferred("emit_signal", "pressed");
    else this.get_tree().quit(0);
  }
}
