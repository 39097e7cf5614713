// Lays a story out in columns, by how few steps lead to each passage. It takes time in step with the story's size.
import { type Link, plainText } from "../analysis/links.ts";
import type { Book, Passage } from "../story/book.ts";

export interface GraphNode {
  readonly id: string;
  /** Its ending's kind, its title or its first words. */
  readonly note: string;
  /** A `stray` is one that nothing leads to from the start. */
  readonly kind: "start" | "ending" | "stray" | "passage";
  readonly column: number;
  /** Counted from the middle of its column. */
  readonly row: number;
  /** Indices of the nodes that it leads to, and of those that lead to it. */
  readonly to: readonly number[];
  readonly from: readonly number[];
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  /** The indices of each column's nodes. */
  readonly columns: readonly (readonly number[])[];
}

const NOTE_LENGTH = 40;

function noteOf({ ending, title, text }: Passage): string {
  const words = ending ? `Ending: ${ending.kind}` : plainText(title) || plainText(text);
  return words.slice(0, NOTE_LENGTH).replace(/\s+/g, " ");
}

export function layOut(book: Book, links: readonly Link[]): Graph {
  const ids = [...book.passages.keys()];
  const indices = new Map(ids.map((id, index) => [id, index]));
  const [to, from] = [ids.map(() => new Set<number>()), ids.map(() => new Set<number>())];
  for (const link of links) {
    const [source, target] = [indices.get(link.from), indices.get(link.to)];
    if (source === undefined || target === undefined) continue;
    to[source]?.add(target);
    from[target]?.add(source);
  }
  const columns: number[][] = [];
  const places = new Map<number, { column: number; rank: number }>();
  const spread = (first: number | undefined): void => {
    const queue: number[] = [];
    const put = (index: number, column: number): void => {
      if (places.has(index)) return;
      columns[column] ??= [];
      places.set(index, { column, rank: columns[column].push(index) - 1 });
      queue.push(index);
    };
    if (first !== undefined) put(first, 0);
    for (const index of queue) for (const next of to[index] ?? []) put(next, (places.get(index)?.column ?? 0) + 1);
  };
  const fromAnywhere = links.flatMap((link) => (link.from === "" ? link.to : []));
  for (const id of [book.start, ...fromAnywhere]) spread(indices.get(id));
  const reached = new Set(places.keys());
  for (const index of ids.keys()) spread(index);

  const nodes = ids.map((id, index): GraphNode => {
    const passage = book.passages.get(id) as Passage;
    const { column = 0, rank = 0 } = places.get(index) ?? {};
    const kind = id === book.start ? "start" : !reached.has(index) ? "stray" : passage.ending ? "ending" : "passage";
    const row = rank - ((columns[column]?.length ?? 1) - 1) / 2;
    return { id, note: noteOf(passage), kind, column, row, to: [...(to[index] ?? [])], from: [...(from[index] ?? [])] };
  });
  return { nodes, columns };
}
