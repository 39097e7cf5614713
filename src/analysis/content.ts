// Questions about a compiled program that several analyses ask.
import { type Stage, WORLD_PREFIX } from "../adventure/campaign.ts";
import { CHARACTER_PREFIX } from "../adventure/character.ts";
import { exitFor, type Module } from "../adventure/module.ts";
import type { Program } from "../adventure/program.ts";
import { type Ending, ITEM_PREFIX, type Table } from "../kernel/state.ts";
import type { Book, Passage } from "../story/book.ts";

export function passagesOf({ passages }: Book): Passage[] {
  return Array.from(passages.keys(), (id) => passages.get(id) as Passage);
}

export function firstModule({ modules, campaign }: Program): Module {
  return modules.find(({ id }) => id === campaign?.start) ?? (modules[0] as Module);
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

/** Tells which values a campaign takes from one module to the next. */
export function carriedBy({ campaign }: Program): (table: Table, key: string) => boolean {
  const holders = campaign ? [campaign, ...campaign.roster.map(({ character }) => character)] : [];
  const keys = new Set(holders.flatMap(({ vars, flags }) => Object.keys({ ...vars, ...flags })));
  const hasHero = campaign?.roster.length !== 0;
  return (table, key) => {
    if (table !== "vars" && table !== "flags") return hasHero && /^(attribute|resource)/.test(table);
    const personal = [CHARACTER_PREFIX, ...(table === "vars" ? [ITEM_PREFIX] : [])];
    const prefixes = [WORLD_PREFIX, ...(hasHero ? personal : [])];
    return keys.has(key) || prefixes.some((prefix) => key.startsWith(prefix));
  };
}
