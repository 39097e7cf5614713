// Questions about a compiled program that several analyses ask.
import type { Stage } from "../adventure/campaign.ts";
import { exitFor, type Module } from "../adventure/module.ts";
import type { Program } from "../adventure/program.ts";
import type { Ending } from "../kernel/state.ts";
import type { Book, Passage } from "../story/book.ts";

export function passagesOf({ passages }: Book): Passage[] {
  return Array.from(passages.keys(), (id) => passages.get(id) as Passage);
}

/** The id of the module that follows an ending; nothing where the whole story ends. */
export function moduleAfter({ campaign }: Program, module: Module, ending: Ending): string | undefined {
  if (!campaign) return undefined;
  const { goto, outcome } = exitFor(module, ending);
  return goto ?? (campaign.stages.find((stage) => stage.module === module.id) as Stage).next[outcome];
}

/** The endings that the author wrote and that end the whole story, by id. */
export function finalEndings(program: Program): Map<string, Ending> {
  const endings = new Map<string, Ending>();
  for (const module of program.modules) {
    for (const { ending } of passagesOf(module.book)) {
      if (ending && !endings.has(ending.id) && moduleAfter(program, module, ending) === undefined)
        endings.set(ending.id, ending);
    }
  }
  return endings;
}
