// Plays with whoever is at the keyboard, or with the lines that are piped in.
import { createInterface } from "node:readline";
import { APPLIED, type Result } from "../../kernel/fault.ts";
import type { Game } from "../../play/game.ts";
import { SaveSlots } from "../saves.ts";
import { colours, print, safe } from "../terminal.ts";
import { moveOn, take } from "./moves.ts";
import { drawEvent, drawOffer, drawSheet, numbered, paragraph } from "./screen.ts";

const HELP = "A number takes a choice. Also: sheet, look, undo, redo, save [NAME], load [NAME], saves, help, quit.";

const slots = new SaveSlots(".");

function look(game: Game, result: Result = APPLIED): Result {
  if (!result.ok) return result;
  game.view().page.forEach(drawEvent);
  return offer(game, result);
}

function offer(game: Game, result: Result): Result {
  if (!result.ok) return result;
  const view = game.view();
  if (view.status === "between") print(colours.dim("\nPress Enter for the next part."));
  else if (view.status === "ended")
    print(colours.dim(`\nThe story is over: ${view.canUndo ? "undo, " : ""}load or quit.`));
  else drawOffer(game, view);
  return result;
}

function listSlots(): Result {
  const found = slots.list();
  if (found.length === 0) print("This folder has no saves.");
  for (const slot of found) {
    const about = slot.ok
      ? [slot.savedAt.slice(0, 16).replace("T", " "), slot.preview?.book, slot.preview?.title || slot.preview?.text]
      : [slot.message];
    paragraph(`${colours.bold(safe(slot.name))} ${safe(about.filter(Boolean).join(" · "))}`, "  - ");
  }
  return APPLIED;
}

function save(game: Game, name: string): Result {
  const result = slots.save(name, game);
  if (result.ok) print(safe(`Saved as ${slots.path(name)}.`));
  return result;
}

const done = (show: () => void): Result => {
  show();
  return APPLIED;
};

/** The first of them that a typed word begins is the one meant. */
const COMMANDS: Record<string, (game: Game, name: string) => Result> = {
  sheet: (game) => done(() => drawSheet(game.view().sheet)),
  look: (game) => look(game),
  undo: (game) => look(game, game.undo()),
  redo: (game) => look(game, game.redo()),
  save,
  saves: listSlots,
  load: (game, name) => look(game, slots.load(name, game)),
  help: () => done(() => paragraph(HELP)),
};

function answer(game: Game, line: string): Result | "quit" {
  if (line === "" && game.status === "between") return offer(game, moveOn(game));
  const view = game.view();
  const open = numbered(view);
  const digits = line.normalize("NFKC");
  const picked = /^\d+$/.test(digits) ? open[Number(digits) - 1] : open.find(({ id }) => id === line);
  const choice = line === "" && view.choices.length === 1 ? view.choices[0] : picked;
  if (choice) return offer(game, view.actions.includes(choice) ? game.act(choice.id) : game.choose(choice.id));
  const [, word = "", name] = /^(\S*)\s*(.*)$/s.exec(line) ?? [];
  const meant = (command: string): boolean => word !== "" && command.startsWith(word.toLowerCase());
  if (meant("quit")) return "quit";
  const command = Object.entries(COMMANDS).find(([known]) => meant(known))?.[1];
  if (command) return command(game, name || game.program.id);
  return line === "" || /^[\d?]+$/.test(line) ? done(() => paragraph(HELP)) : offer(game, take(game, line));
}

/** `keep` is called after every answer, so that closing the window loses nothing. */
export async function prompt(game: Game, keep: () => void): Promise<void> {
  const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: "\n> " });
  offer(game, APPLIED);
  paragraph(colours.dim(`\n${HELP}`));
  lines.prompt();
  for await (const line of lines) {
    if (!process.stdin.isTTY) print(safe(line));
    const result = answer(game, line.trim());
    if (result === "quit") break;
    if (!result.ok) paragraph(colours.yellow(safe(result.message.replace(/^./, (first) => first.toUpperCase()))));
    keep();
    if (!process.stdin.readableEnded) lines.prompt();
  }
  lines.close();
  print();
}
