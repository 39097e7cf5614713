// A view of the game as elements.

import type { Event } from "../../kernel/events.ts";
import { QUEST_STATES } from "../../kernel/vocabulary/references.ts";
import { captionOf } from "../../play/captions.ts";
import type { Odds } from "../../play/odds.ts";
import type { EntryView, PricedChoice, SheetView, View } from "../../play/view.ts";
import { explainRoll } from "../../rules/explain.ts";
import { foeName, foeRemarks, oddsRemarks } from "../remarks.ts";
import { ENGLISH } from "../words.ts";
import { urlOf } from "./book.ts";
import { button, type Child, h } from "./dom.ts";
import { say } from "./language.ts";

/** What is shown of a fighter in the view of the battle system. */
interface Fighter {
  readonly name: string;
  readonly health: number;
  readonly maxHealth: number;
  readonly shield: number;
  readonly statuses: readonly { readonly name: string }[];
}

/** Books give pictures no description, and the text beside them tells the story. */
export const picture = (name: unknown, style?: string): Child =>
  urlOf(name) && h("img", { src: urlOf(name), alt: "", class: style });

const paragraphs = (text: string): Child =>
  text.split(/\n\s*\n/).map((words) => words.trim() && h("p", { dir: "auto" }, words));

export function drawEvent(event: Event): Child {
  switch (event.type) {
    case "passage": {
      const { title, text, illustration } = event.passage;
      return [title && h("h2", { dir: "auto" }, title), picture(illustration), paragraphs(text)];
    }
    case "roll":
      return h("p", { class: `roll ${event.roll.success ? "won" : "lost"}` }, explainRoll(event.roll));
    case "text":
      return paragraphs(event.text);
    case "note":
      return h("p", { class: "note" }, event.text);
    case "foe":
      return h("p", { class: "foe" }, event.name);
    case "ending":
      return [picture(event.ending.illustration), h("p", { class: "ending" }, event.ending.label ?? say("end"))];
    default:
      return captionOf(event) && h(event.id === "title" ? "h2" : "p", { dir: "auto" }, captionOf(event));
  }
}

function drawFighter(name: string, health: number, most: number, remarks: readonly string[], portrait?: string): Child {
  const meter = h("meter", { min: "0", max: String(most), value: String(health), "aria-label": name });
  return h(
    "div",
    { class: "fighter" },
    picture(portrait),
    h("strong", {}, name),
    meter,
    remarks.filter(Boolean).join(" · "),
  );
}

export function drawFight({ fight, systems }: View): Child {
  if (fight) return drawFighter(foeName(fight), fight.health, fight.maxHealth, foeRemarks(fight), fight.portrait);
  const { enemies = [], party = [] } = (systems.battle ?? {}) as { enemies?: Fighter[]; party?: Fighter[] };
  return [...enemies, ...party].map(({ name, health, maxHealth, shield, statuses }) =>
    drawFighter(name, health, maxHealth, [
      `${health}/${maxHealth}`,
      shield > 0 ? say("shield", shield) : "",
      ...statuses.map((it) => it.name),
    ]),
  );
}

/** A locked choice stays in the tab order, so that a screen reader finds it and its reason. */
export function drawChoice(
  choice: PricedChoice,
  key: number | undefined,
  odds: Odds | undefined,
  take: () => void,
): Child {
  const { id, available, reason, cost = [] } = choice;
  // The engine's own word for going on past a line, where the game has not translated it.
  const text = choice.advance && choice.text === ENGLISH.continue ? say("continue") : choice.text;
  const remarks = [
    ...cost.map(({ name, amount }) => say("costs", `${amount} ${name}`)),
    ...oddsRemarks(odds),
    ...(available ? [] : [reason || say("locked")]),
  ];
  const shortcut = key === undefined ? undefined : String(key);
  const label = [
    h("kbd", { "aria-hidden": "true" }, shortcut),
    h("span", { dir: "auto" }, text || id, remarks.length > 0 && h("small", {}, remarks.join(" · "))),
  ];
  const attributes = { "data-id": id, "aria-keyshortcuts": shortcut, "aria-disabled": available ? undefined : "true" };
  return h(
    "li",
    {},
    button(label, () => available && take(), attributes),
  );
}

export function drawFigures(heading: string, figures: readonly (readonly string[])[]): Child {
  const rows = figures.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]);
  return [h("h2", {}, heading), h("dl", {}, rows)];
}

/** A quest is a flag, which a book may also set to a value of its own. */
function questState(value: string): string {
  const known = QUEST_STATES.find((state) => state === value);
  return known ? say(known) : value;
}

export function drawSheet({ stats, variables, items, quests, codewords, notes }: SheetView): Child {
  const figures = [
    ...stats.map(({ label, value, max }) => [label, max === undefined ? `${value}` : `${value} / ${max}`]),
    ...variables.map(({ name, value }) => [name, `${value}`]),
  ];
  const entry = (name: string, { description }: Pick<EntryView<number>, "description">): Child => [
    name,
    description && h("small", {}, description),
  ];
  const sections = {
    items: items.map((item) => entry(item.value === 1 ? item.name : `${item.name} × ${item.value}`, item)),
    quests: quests.map((quest) => entry(`${quest.name} (${questState(quest.value)})`, quest)),
    codewords: codewords.map((word) => entry(word.name, word)),
    notes,
  };
  return [
    figures.length > 0 && drawFigures(say("character"), figures),
    Object.entries(sections).map(
      ([heading, lines]) =>
        lines.length > 0 && [
          h("h2", {}, say(heading as keyof typeof sections)),
          h(
            "ul",
            {},
            lines.map((line) => h("li", {}, line)),
          ),
        ],
    ),
  ];
}
