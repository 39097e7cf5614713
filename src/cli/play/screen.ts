// Draws a game in the terminal.

import type { Event } from "../../kernel/events.ts";
import type { JsonObject } from "../../kernel/value.ts";
import { captionOf } from "../../play/captions.ts";
import type { Game } from "../../play/game.ts";
import type { Odds } from "../../play/odds.ts";
import type { EntryView, FightView, PricedChoice, SheetView, View } from "../../play/view.ts";
import { explainRoll } from "../../rules/explain.ts";
import { foeName, foeRemarks, MOST_ODDS, oddsRemarks } from "../../web/remarks.ts";
import { wrap } from "../layout.ts";
import { colours, print, safe } from "../terminal.ts";
import { advanceOf } from "./moves.ts";
import { partyLine } from "./party.ts";

const { bold, cyan, dim, green, red, yellow } = colours;

/** Longer lines are harder to read, however wide the window. */
const WIDEST = 88;
const BAR_LENGTH = 12;

/** Wraps text under a lead of plain characters, such as a choice's number. */
export function paragraph(text: string, lead = ""): void {
  const width = Math.max(20, Math.min(process.stdout.columns || 80, WIDEST) - lead.length - 1);
  print(lead + wrap(text.replaceAll("\t", "    "), width).join(`\n${" ".repeat(lead.length)}`));
}

export function drawEvent(event: Event): void {
  switch (event.type) {
    case "passage": {
      const { title, text } = event.passage;
      if (title !== "") paragraph(`\n${bold(cyan(safe(title)))}`);
      if (text !== "") paragraph(`\n${safe(text)}`);
      break;
    }
    case "roll":
      print();
      paragraph((event.roll.success ? green : red)(safe(explainRoll(event.roll))), "  ⚄ ");
      break;
    case "text":
      paragraph(`\n${safe(event.text)}`);
      break;
    case "note":
      print();
      paragraph(yellow(safe(event.text)), "  ✎ ");
      break;
    case "foe":
      paragraph(`\n${bold(red(`⚔ ${safe(event.name)}`))}`);
      break;
    case "ending":
      paragraph(`\n${bold(safe(`◆ ${event.ending.label ?? event.ending.id}`))} ${dim(safe(`(${event.ending.kind})`))}`);
      break;
    default: {
      const caption = safe(captionOf(event));
      if (event.id === "scene") print(dim(safe(`\n— ${(event.data as JsonObject | null)?.scene} —`)));
      else if (caption !== "") paragraph(`\n${event.id === "title" ? bold(cyan(caption)) : yellow(caption)}`);
    }
  }
}

const counted = ({ name, value }: EntryView<number>): string => (value === 1 ? name : `${name} ×${value}`);

function figures({ stats, variables }: SheetView): string {
  const numbers = stats.map(({ label, value, max }) => `${label} ${value}${max === undefined ? "" : `/${max}`}`);
  return safe([...numbers, ...variables.map(({ name, value }) => `${name} ${value}`)].join(" · "));
}

function drawFight(fight: FightView): void {
  const full = Math.min(BAR_LENGTH, Math.ceil((BAR_LENGTH * fight.health) / Math.max(1, fight.maxHealth)));
  const bar = red("█".repeat(full)) + dim("░".repeat(BAR_LENGTH - full));
  paragraph(`${bold(safe(foeName(fight)))} ${bar} ${safe(foeRemarks(fight).join(" · "))}`);
}

export function drawSheet(sheet: SheetView): void {
  const described = (name: string, { description }: { readonly description: string }): string =>
    description === "" ? safe(name) : `${safe(name)}: ${dim(safe(description))}`;
  const sections = {
    Items: sheet.items.map((item) => described(counted(item), item)),
    Quests: sheet.quests.map((quest) => described(`${quest.name} (${quest.value})`, quest)),
    Codewords: sheet.codewords.map((word) => described(word.name, word)),
    Notes: sheet.notes.map(safe),
  };
  paragraph(`\n${figures(sheet)}`);
  for (const [heading, lines] of Object.entries(sections)) {
    if (lines.length > 0) print(bold(heading));
    for (const line of lines) paragraph(line, "  - ");
  }
}

function drawChoice({ id, text, available, reason, cost = [] }: PricedChoice, key: string, odds?: Odds): void {
  const remarks = [
    ...cost.map(({ name, amount }) => `costs ${amount} ${name}`),
    ...oddsRemarks(odds),
    ...(available ? [] : [reason || "locked"]),
  ];
  const line = safe(text || id) + (remarks.length > 0 ? dim(safe(` (${remarks.join(", ")})`)) : "");
  paragraph(available ? line : dim(line), `${key.padStart(3)}  `);
}

/** The open choices and then the open actions, in the order of their numbers. */
export function numbered({ choices, actions }: View): PricedChoice[] {
  return [...choices, ...actions].filter(({ available }) => available);
}

export function drawOffer(game: Game, view: View): void {
  const { sheet, fight, choices, actions, status } = view;
  if (choices.length === 1 && advanceOf(choices)) {
    print(dim("  (Enter)"));
    return;
  }
  print();
  if (sheet.stats.length + sheet.variables.length > 0) paragraph(dim(figures(sheet)));
  const party = partyLine(view);
  if (party !== "") paragraph(dim(safe(party)));
  if (sheet.items.length > 0) paragraph(dim(safe(sheet.items.map(counted).join(", "))));
  if (fight) drawFight(fight);
  if (status === "stuck") print(yellow("No choice is open here."));
  const numbers = new Map(numbered(view).map((choice, index) => [choice, index + 1]));
  for (const list of [choices, actions]) {
    if (list.length > 0) print();
    for (const choice of list) {
      const number = numbers.get(choice);
      const odds = list === choices && number && number <= MOST_ODDS ? game.odds(choice.id) : undefined;
      drawChoice(choice, String(number ?? "×"), odds);
    }
  }
}
