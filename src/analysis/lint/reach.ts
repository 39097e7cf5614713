// Which passages can be come to, and which gates can open on the way.
import type { Module } from "../../adventure/module.ts";
import type { Program } from "../../adventure/program.ts";
import { leaves } from "../../kernel/expression/expr.ts";
import type { Effect } from "../../kernel/vocabulary/effects.ts";
import type { Book, Passage } from "../../story/book.ts";
import { passagesOf } from "../content.ts";
import { type Way, wayInto, waysAnywhere, waysOf } from "../links.ts";
import { groupsOf } from "../solver/graph.ts";
import type { Name, Names } from "./names.ts";
import { type Lookup, mayBe } from "./values.ts";

/** A passage, or without one the book's triggers and actions. */
export interface Stretch {
  readonly module: Module;
  readonly passage: Passage | undefined;
  readonly ways: readonly Way[];
}

export interface Chart {
  /** By id. What can happen anywhere has the empty id. */
  readonly stretches: ReadonlyMap<string, Stretch>;
  readonly loops: readonly (readonly string[])[];
}

export interface Gate {
  readonly stretch: Stretch;
  readonly way: Way;
}

export const isEntry = ({ stretch, way }: Gate): boolean => !stretch.passage && way.kind === "goto";

/** A portable check keeps only the outcomes that one ruleset can give, so those of the others are added. */
function addOutcomes({ passage, ways }: Stretch, variants: readonly Book[]): void {
  const checks = ways.filter(({ kind, move }) => kind === "check" || move?.check);
  for (const book of checks.length > 0 ? variants : []) {
    for (const other of passage ? waysOf(book.passages.get(passage.id) as Passage, book) : waysAnywhere(book)) {
      const way = checks.find(({ kind, move }) => kind === other.kind && move?.id === other.move?.id);
      if (!way) continue;
      way.effects = [...way.effects, ...other.effects];
      way.targets = [...way.targets, ...other.targets];
      way.stays ||= other.stays;
      way.returns ||= other.returns;
    }
  }
}

/** `variants` are the module's book as other rulesets compile it. */
export function chartOf(module: Module, variants: readonly Book[]): Chart {
  const { book } = module;
  const stretches = new Map<string, Stretch>([["", { module, passage: undefined, ways: waysAnywhere(book) }]]);
  for (const passage of passagesOf(book)) stretches.set(passage.id, { module, passage, ways: waysOf(passage, book) });
  if (variants.length > 0) for (const stretch of stretches.values()) addOutcomes(stretch, variants);
  return { stretches, loops: loopsIn(stretches) };
}

/** The passages that some chain of links leads to from `from`, whatever their gates. */
export function linkedFrom(stretches: ReadonlyMap<string, Stretch>, from: Iterable<string>): Set<string> {
  const reached = new Set(from);
  for (const id of reached) {
    for (const { targets } of stretches.get(id)?.ways ?? []) for (const { to } of targets) reached.add(to);
  }
  return reached;
}

const targetsOf = (stretch: Stretch | undefined): Way["targets"] =>
  stretch?.ways.flatMap(({ targets }) => targets) ?? [];

/** The groups of passages in which each leads to all, itself included. */
function loopsIn(stretches: ReadonlyMap<string, Stretch>): string[][] {
  const next = (id: string): string[] => targetsOf(stretches.get(id)).map(({ to }) => to);
  return groupsOf(stretches.keys(), next).filter(([id = "", other]) => other !== undefined || next(id).includes(id));
}

/** The passages that one game might enter twice: those on a loop, and those after a subroutine or a trigger. */
function repeatable({ stretches, loops }: Chart): Set<string> {
  const called = [...stretches.values()].flatMap(targetsOf).flatMap(({ to, kind }) => (kind === "call" ? to : []));
  return new Set([...loops.flat(), ...linkedFrom(stretches, ["", ...called])]);
}

export const lookupIn =
  (names: Names, module: Module): Lookup =>
  (table, key) =>
    table === "vars" || table === "flags" ? names.of(module, table, key) : undefined;

/**
 * Walks the book, counting an effect only once it can be reached, and returns the gates that are still shut at the
 * end, with the passages that it came to. So it also finds the key that lies behind its own door.
 */
export function walk(
  program: Program,
  charts: ReadonlyMap<Module, Chart>,
  names: Names,
): { shut: Set<Gate>; reached: Set<Stretch> } {
  const { stats, round } = program.ruleset;
  const shut = new Set<Gate>();
  const waiting = new Map<Name, Set<Gate>>();
  const changed = new Set<Name>();
  const reached = new Set<Stretch>();
  const due: Gate[] = [];
  const again = new Map(Array.from(charts, ([module, chart]) => [module, repeatable(chart)]));

  const apply = (module: Module, effects: readonly Effect[], repeated: boolean): void => {
    for (const effect of effects) {
      if (!("key" in effect) || (effect.op !== "flag" && effect.table !== "vars")) continue;
      const name = names.of(module, effect.op === "flag" ? "flags" : "vars", effect.key);
      name.apply(effect, repeated || program.campaign !== undefined, stats);
      changed.add(name);
    }
  };
  const reach = (module: Module, id: string): void => {
    const stretch = charts.get(module)?.stretches.get(id) as Stretch;
    if (reached.size < reached.add(stretch).size) for (const way of stretch.ways) due.push({ stretch, way });
  };
  const attempt = (gate: Gate): void => {
    const { stretch, way } = gate;
    const { module, passage } = stretch;
    if (way.gate && !mayBe(way.gate, true, lookupIn(names, module), stats)) {
      for (const leaf of shut.has(gate) ? [] : leaves(way.gate)) {
        const name = leaf.op === "get" && (lookupIn(names, module)(leaf.table, leaf.key) as Name | undefined);
        if (name) waiting.set(name, (waiting.get(name) ?? new Set<Gate>()).add(gate));
      }
      shut.add(gate);
      return;
    }
    shut.delete(gate);
    const once = isEntry(gate) || way.move?.effects.some((effect) => "table" in effect && effect.table === "taken");
    apply(
      module,
      way.effects,
      !once && (Boolean(way.move && way.stays) || Boolean(again.get(module)?.has(passage?.id ?? ""))),
    );
    for (const { to } of way.targets) reach(module, to);
  };

  for (const [module, { stretches }] of charts) {
    const fights = round ? [...round.moves, { effects: [], check: round.reply }] : [];
    for (const { effects, check } of fights) {
      apply(
        module,
        [...effects, ...(check?.roll.post ?? []), ...(check?.outcomes.flatMap((it) => it?.effects ?? []) ?? [])],
        true,
      );
    }
    due.push({ stretch: stretches.get("") as Stretch, way: wayInto(module, program.campaign !== undefined) });
  }
  while (due.length > 0) {
    for (let gate = due.pop(); gate; gate = due.pop()) attempt(gate);
    const retried = new Set([...changed].flatMap((name) => [...(waiting.get(name) ?? [])]));
    changed.clear();
    for (const gate of retried) if (shut.has(gate)) due.push(gate);
  }
  return { shut, reached };
}
