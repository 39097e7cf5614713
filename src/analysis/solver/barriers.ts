// Where the ways to an ending that cannot be reached break off.
import type { Module } from "../../adventure/module.ts";
import type { Program } from "../../adventure/program.ts";
import { once } from "../../kernel/once.ts";
import { moduleAfter, passagesOf } from "../content.ts";
import { type Link, linksOf } from "../links.ts";

/** A link that play never follows, from a passage that it does come to. */
export interface Barrier extends Link {
  /** In a campaign. */
  readonly module?: string;
}

function linksInto({ book }: Module): Map<string, Link[]> {
  const into = new Map<string, Link[]>();
  for (const link of linksOf(book)) into.get(link.to)?.push(link) ?? into.set(link.to, [link]);
  return into;
}

/** Gives the barriers before an ending, the nearest first. `entered` holds the passages that play comes to. */
export function barrierFinder(
  program: Program,
  entered: ReadonlyMap<Module | undefined, ReadonlySet<string>>,
): (ending: string) => Barrier[] {
  const finders = program.modules.map((module) => {
    const seen = entered.get(module);
    const into = once(() => linksInto(module));
    const finals = once(() =>
      passagesOf(module.book).filter(({ ending }) => ending && moduleAfter(program, module, ending) === undefined),
    );
    return (ending: string): Barrier[] => {
      if (!seen) return [];
      const beyond = new Set(
        finals().flatMap(({ id, ending: own }) => (own?.id === ending && !seen.has(id) ? id : [])),
      );
      const barriers: Barrier[] = [];
      for (const id of beyond) {
        for (const link of into().get(id) ?? []) {
          if (link.from === "" || seen.has(link.from))
            barriers.push({ ...link, ...(program.campaign && { module: module.id }) });
          else beyond.add(link.from);
        }
      }
      return barriers;
    };
  });
  return (ending) => finders.flatMap((find) => find(ending));
}
