// A sketch in Graphviz's language.

import type { Program } from "../../adventure/program.ts";
import { COMPLETING_KINDS, LOSING_KINDS } from "../../story/watch.ts";
import { plainText } from "../links.ts";
import type { Simulation } from "../simulate.ts";
import type { Solution } from "../solver/solve.ts";
import { percent, placeWords } from "../wording.ts";
import type { Arrow, Box, Sketch } from "./sketch.ts";

/** What the map is shaded by. */
export interface Shading {
  readonly simulation: Simulation;
  readonly solution: Solution;
}

export const COLOURS = {
  quiet: "#ffffff",
  busy: "#7db3e6",
  deadly: "#f2867a",
  win: "#1b7a3d",
  loss: "#b3261e",
  lock: "#b45f06",
  line: "#5b6470",
} as const;

/** With more arrows than this, labels and curves make the layout take minutes. */
const MOST_LABELLED = 400;
const MOST_CURVED = 1000;

type Attributes = Record<string, string | number | undefined>;

/** Graphviz reads backslashes and entities in text, and XML has no place for control characters. */
function quoted(text: string): string {
  const plain = text.replace(/[^\P{Cc}\n]|[\ufffe\uffff]/gu, " ").replace(/&/g, "&amp;");
  return `"${plain.replace(/[\\"]/g, "\\$&").replace(/\n/g, "\\n")}"`;
}

function listed(attributes: Attributes): string {
  const given = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${quoted(String(value))}`,
  );
  return `[${given.join(" ")}]`;
}

function clipped(text: string, length: number): string {
  const letters = [
    ...text
      .slice(0, 4 * length)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return letters.length > length
    ? `${letters
        .slice(0, length - 1)
        .join("")
        .trimEnd()}…`
    : letters.join("");
}

function mixed(from: string, to: string, share: number): string {
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  const channels = [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share));
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

function shades({ simulation, solution }: Shading): (box: Box) => { lines: string[]; look: Attributes } {
  const { runs, deadliest } = simulation;
  const traffic = new Map(Object.entries(simulation.traffic));
  const deaths = new Map(deadliest.map(({ passage, deaths }) => [passage, deaths]));
  const locked = new Set(
    solution.softLocks.flatMap(({ module, passages }) => passages.map((passage) => placeWords({ module, passage }))),
  );
  return ({ name }) => {
    const seen = (traffic.get(name) ?? 0) / runs;
    const died = deaths.get(name) ?? 0;
    const worst = deadliest[0]?.deaths ?? 1;
    return {
      lines: [
        `${percent(seen)} come here`,
        died > 0 ? `${percent(died / runs)} fall here` : "",
        locked.has(name) ? "SOFT LOCK" : "",
      ],
      look: {
        fillcolor:
          died > 0
            ? mixed(COLOURS.quiet, COLOURS.deadly, 0.25 + (0.75 * died) / worst)
            : mixed(COLOURS.quiet, COLOURS.busy, seen),
        ...(locked.has(name) && { color: COLOURS.lock, penwidth: 4 }),
      },
    };
  };
}

function boxLook(box: Box, shade: ReturnType<typeof shades> | undefined): Attributes {
  const { passage, start } = box;
  if (!passage) return { label: "at any time", tooltip: "Triggers and actions", shape: "plaintext", style: "" };
  const { id, ending, encounter, check } = passage;
  const { lines = [], look = {} } = shade?.(box) ?? {};
  const text = plainText(passage.text);
  const title = plainText(passage.title) || ending?.label || (id.includes("#") ? text : "");
  const role = ending ? `ending: ${ending.kind}` : encounter ? "fight" : check ? "check" : start ? "start" : "";
  const outline = !ending
    ? undefined
    : LOSING_KINDS.includes(ending.kind)
      ? COLOURS.loss
      : COMPLETING_KINDS.includes(ending.kind)
        ? COLOURS.win
        : undefined;
  const heading = [clipped(id, 30), role && `(${clipped(role, 24)})`].join(" ").trim();
  return {
    label: [heading, title === id ? "" : clipped(title, 30), ...lines].filter(Boolean).join("\n"),
    tooltip: clipped(text, 300) || id,
    color: outline,
    peripheries: ending && 2,
    penwidth: start ? 3 : ending && 1.5,
    style: encounter || check ? "filled" : undefined,
    ...look,
  };
}

/** Arrows between the same two boxes are drawn as one. */
function bundled(arrows: readonly Arrow[], numbers: ReadonlyMap<Box, number>): Map<string, Arrow[]> {
  const bundles = new Map<string, Arrow[]>();
  for (const arrow of arrows) {
    const ends = `n${numbers.get(arrow.from)} -> n${numbers.get(arrow.to)}`;
    bundles.set(ends, [...(bundles.get(ends) ?? []), arrow]);
  }
  return bundles;
}

export function dotOf(program: Program, { boxes, arrows, omitted }: Sketch, shading?: Shading): string {
  const numbers = new Map(boxes.map((box, index) => [box, index]));
  const bundles = bundled(arrows, numbers);
  const shade = shading && shades(shading);
  const font = { fontname: "Helvetica", fontsize: 12 };
  const quick = bundles.size > MOST_LABELLED && {
    nslimit: 2,
    mclimit: 0.3,
    splines: bundles.size > MOST_CURVED ? "line" : undefined,
  };
  const label = program.name + (omitted > 0 ? ` (${omitted} further passages are not drawn)` : "");
  const lines = [
    `graph ${listed({ ...font, label, tooltip: program.name, labelloc: "t", fontsize: 20, nodesep: 0.35, ranksep: 0.3, pad: 0.2, ...quick })}`,
    `node ${listed({ ...font, shape: "box", style: "rounded,filled", fillcolor: COLOURS.quiet, color: COLOURS.line })}`,
    `edge ${listed({ ...font, fontsize: 10, color: COLOURS.line, fontcolor: "#39414b", arrowsize: 0.7 })}`,
  ];
  program.modules.forEach((module, index) => {
    if (program.campaign)
      lines.push(
        `subgraph cluster${index} {`,
        `graph ${listed({ label: module.book.name, fontsize: 15, color: "#c5cad1" })}`,
      );
    for (const box of boxes)
      if (box.module === module) lines.push(`n${numbers.get(box)} ${listed(boxLook(box, shade))}`);
    if (program.campaign) lines.push("}");
  });
  for (const [ends, bundle] of bundles) {
    const labels = [...new Set(bundle.map((arrow) => arrow.label).filter(Boolean))];
    // A check's band stands last in its label, and must outlast the cut.
    const short = labels
      .slice(0, 3)
      .map((words) =>
        words.replace(/^(.*?)( \([^()]{1,20}\))?$/s, (_, choice, band = "") => clipped(choice, 22) + band),
      );
    const indirect = bundle.every(({ kind }) => ["call", "trigger", "action", "system"].includes(kind));
    const look = {
      label:
        quick || labels.length === 0
          ? undefined
          : short.map((words) => ` ${words}`).join("\n") + (labels.length > 3 ? "\n…" : ""),
      tooltip: labels.map((words) => clipped(words, 200)).join("\n") || bundle[0]?.kind,
      style: indirect ? "dotted" : bundle.every(({ gated }) => gated) ? "dashed" : undefined,
    };
    lines.push(`${ends} ${listed(look)}`);
  }
  return `digraph story {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}
