// A view of the game as elements.
import type { Event } from "../../kernel/events.ts";
import { captionOf } from "../../play/captions.ts";
import type { Odds } from "../../play/odds.ts";
import type { EntryView, PricedChoice, SheetView, View } from "../../play/view.ts";
import { explainRoll } from "../../rules/explain.ts";
import { button, type Child, h } from "./dom.ts";

/** The `data:` URL of an image slot. */
export type Pictures = (slot: unknown) => string | undefined;

/** What is shown of a fighter in the view of the battle system. */
interface Fighter {
  readonly name: string;
  readonly health: number;
  readonly maxHealth: number;
  readonly shield: number;
  readonly statuses: readonly { readonly name: string }[];
}

/** Books give pictures no description, and the text beside them tells the story. */
export const picture = (source: string | undefined): Child => source && h("img", { src: source, alt: "" });

const paragraphs = (text: string): Child =>
  text.split(/\n\s*\n/).map((words) => words.trim() && h("p", { dir: "auto" }, words));

export function drawEvent(event: Event, pictures: Pictures): Child {
  switch (event.type) {
    case "passage": {
      const { title, text, illustration } = event.passage;
      return [title && h("h2", { dir: "auto" }, title), picture(pictures(illustration)), paragraphs(text)];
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
      return [
        picture(pictures(event.ending.illustration)),
        h("p", { class: "ending" }, event.ending.label ?? "The end"),
      ];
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

export function drawFight({ fight, systems }: View, pictures: Pictures): Child {
  if (fight) {
    const { name, health, maxHealth, healthLabel, figures, index, count, portrait } = fight;
    const remarks = [
      `${healthLabel} ${health}/${maxHealth}`,
      ...figures.map(({ label, value }) => `${label} ${value}`),
    ];
    return drawFighter(
      count > 1 ? `${name} (${index + 1}/${count})` : name,
      health,
      maxHealth,
      remarks,
      pictures(portrait),
    );
  }
  const { enemies = [], party = [] } = (systems.battle ?? {}) as { enemies?: Fighter[]; party?: Fighter[] };
  return [...enemies, ...party].map(({ name, health, maxHealth, shield, statuses }) =>
    drawFighter(name, health, maxHealth, [
      `${health}/${maxHealth}`,
      shield > 0 ? `shield ${shield}` : "",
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
  const { id, text, available, reason, cost = [] } = choice;
  const remarks = [
    ...cost.map(({ name, amount }) => `Costs ${amount} ${name}`),
    ...(odds?.bands.map(({ label, chance }) => `${label} ${Number((chance * 100).toFixed(1))}%`) ?? []),
    ...(available ? [] : [reason || "Locked"]),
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
    Items: items.map((item) => entry(item.value === 1 ? item.name : `${item.name} × ${item.value}`, item)),
    Quests: quests.map((quest) => entry(`${quest.name} (${quest.value})`, quest)),
    Codewords: codewords.map((word) => entry(word.name, word)),
    Notes: notes,
  };
  return [
    figures.length > 0 && drawFigures("Character", figures),
    Object.entries(sections).map(
      ([heading, lines]) =>
        lines.length > 0 && [
          h("h2", {}, heading),
          h(
            "ul",
            {},
            lines.map((line) => h("li", {}, line)),
          ),
        ],
    ),
  ];
}
