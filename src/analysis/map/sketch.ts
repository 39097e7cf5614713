// What a map shows: the passages worth a box, and the arrows between them.
import type { Module } from "../../adventure/module.ts";
import type { Program } from "../../adventure/program.ts";
import type { Book, Passage } from "../../story/book.ts";
import { firstModule, moduleAfter, passagesOf } from "../content.ts";
import { type Link, linksOf } from "../links.ts";
import { placeWords } from "../wording.ts";

export interface Box {
  /** The passage's name in reports. */
  readonly name: string;
  readonly module: Module;
  /** Absent for the box that triggers and actions lead from. */
  readonly passage: Passage | undefined;
  readonly start: boolean;
}

export interface Arrow extends Omit<Link, "from" | "to"> {
  readonly from: Box;
  readonly to: Box;
}

export interface Sketch {
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
  /** How many passages there was no room for. */
  readonly omitted: number;
}

export interface SketchOptions {
  /** Draws only what follows this passage. */
  readonly passage?: string;
  /** Draws at most this many passages, the nearest first. */
  readonly maxPassages: number;
}

/** The links of a book, with scripts' lines and routing steps that lead just one way skipped over. */
function condensed(book: Book, kept: string): { passages: Passage[]; links: Link[] } {
  const links = linksOf(book);
  const targets = new Map<string, Set<string>>();
  for (const { from, to } of links) targets.set(from, (targets.get(from) ?? new Set<string>()).add(to));
  const passages = passagesOf(book);
  const skipped = new Map<string, string>();
  const landing = (id: string): string => {
    let at = id;
    while (skipped.has(at)) at = skipped.get(at) as string;
    if (at !== id) skipped.set(id, at);
    return at;
  };
  for (const { id, silent, choices } of passages) {
    const [only, other] = targets.get(id) ?? [];
    const passing = silent || choices[0]?.extras?.advance === true;
    if (passing && id !== kept && only !== undefined && other === undefined && landing(only) !== id)
      skipped.set(id, only);
  }
  const shown = links.filter(({ from }) => !skipped.has(from)).map((link) => ({ ...link, to: landing(link.to) }));
  const linked = new Set([kept, ...shown.flatMap(({ from, to }) => [from, to])]);
  return {
    passages: passages.filter(({ id, silent }) => !skipped.has(id) && (!silent || linked.has(id))),
    links: shown,
  };
}

export function sketchOf(program: Program, options: SketchOptions): Sketch {
  const { campaign, modules } = program;
  const first = firstModule(program);
  const boxes: Box[] = [];
  const starts = new Map<string, Box>();
  const leaving = new Map<Box, Arrow[]>();
  for (const module of modules) {
    const start = (module === first && options.passage) || module.book.start;
    const { passages, links } = condensed(module.book, start);
    const anywhere = links.some(({ from }) => from === "") ? [undefined] : [];
    const byId = new Map<string, Box>();
    for (const passage of [...passages, ...anywhere]) {
      const id = passage?.id ?? "";
      const box = {
        name: placeWords({ module: campaign && module.id, passage: id }),
        module,
        passage,
        start: id === start,
      };
      byId.set(id, box);
      leaving.set(box, []);
      boxes.push(box);
    }
    starts.set(module.id, byId.get(start) as Box);
    for (const link of links) {
      const from = byId.get(link.from) as Box;
      leaving.get(from)?.push({ ...link, from, to: byId.get(link.to) as Box });
    }
  }
  for (const from of boxes) {
    const next = from.passage?.ending && moduleAfter(program, from.module, from.passage.ending);
    if (next) leaving.get(from)?.push({ from, to: starts.get(next) as Box, kind: "system", label: "", gated: false });
  }

  const nearest = new Set([starts.get(first.id) as Box]);
  for (const box of nearest) for (const { to } of leaving.get(box) ?? []) nearest.add(to);
  if (options.passage === undefined) for (const box of boxes) nearest.add(box);
  const drawn = new Set([...nearest].slice(0, options.maxPassages));
  return {
    boxes: [...drawn],
    arrows: [...drawn].flatMap((box) => leaving.get(box)?.filter(({ to }) => drawn.has(to)) ?? []),
    omitted: nearest.size - drawn.size,
  };
}
