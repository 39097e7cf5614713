// Warnings about content that compiles, but most likely does not do what its author meant.
import type { Loaded } from "../../adventure/load.ts";
import type { Module } from "../../adventure/module.ts";
import type { Program } from "../../adventure/program.ts";
import { type Diagnostic, diagnostic, ordered, quote } from "../../kernel/diagnostics.ts";
import { type Expr, leaves } from "../../kernel/expression/expr.ts";
import { ITEM_PREFIX } from "../../kernel/state.ts";
import { BUILTIN_RULESETS } from "../../rules/builtin.ts";
import { exprRange } from "../../rules/range.ts";
import type { Book } from "../../story/book.ts";
import { PORTABLE } from "../../story/scenario.ts";
import type { Observer } from "../../story/scope.ts";
import { checkNames } from "./name-rules.ts";
import { type Name, Names } from "./names.ts";
import { checkStretch } from "./passage-rules.ts";
import { type Chart, chartOf, type Gate, isEntry, linkedFrom, lookupIn, type Stretch, walk } from "./reach.ts";
import { Spots } from "./spots.ts";
import { checkLoops } from "./traps.ts";
import { mayBe } from "./values.ts";
import { checkWounds } from "./wounds.ts";

/** `opened` holds what can be come to when gates count. */
function checkReach(module: Module, { stretches }: Chart, opened: ReadonlySet<Stretch>, spots: Spots): void {
  const { start } = module.book;
  const reached = linkedFrom(stretches, ["", start]);
  const lost = [...stretches.keys()].filter((id) => !reached.has(id));
  const followers = new Set(
    lost.flatMap((id) => stretches.get(id)?.ways.flatMap(({ targets }) => targets.map(({ to }) => to)) ?? []),
  );
  for (const id of lost) {
    const why = followers.has(id)
      ? `only passages that cannot be reached lead to ${quote(id)}`
      : `nothing leads to ${quote(id)}`;
    spots.passage(module, id).at("id").report("unreachable-passage", `${why}.`);
  }
  if (!opened.has(stretches.get(start) as Stretch)) return;
  for (const [id, stretch] of stretches) {
    if (!stretch.passage?.ending || !reached.has(id) || opened.has(stretch)) continue;
    const message = `every way to the ending at ${quote(id)} has a condition that never holds.`;
    spots.passage(module, id).at("id").report("unreachable-passage", message);
  }
}

/** What the names in the part of a gate that fails can be, at the most. */
function whyShut(program: Program, names: Names, module: Module, gate: Expr): string {
  const { stats } = program.ruleset;
  const lookup = lookupIn(names, module);
  const failing = gate.op === "and" ? gate.args.find((arg) => !mayBe(arg, true, lookup, stats)) : undefined;
  if (failing) return whyShut(program, names, module, failing);
  const facts = leaves(gate).flatMap((leaf) => {
    if (leaf.op !== "get") return [];
    const known = lookup(leaf.table, leaf.key);
    const name = quote(
      leaf.table === "vars" && leaf.key.startsWith(ITEM_PREFIX) ? leaf.key.slice(ITEM_PREFIX.length) : leaf.key,
    );
    if (leaf.table === "flags")
      return known?.options
        ? `${name} can only be ${Array.from(known.options, (it) => JSON.stringify(it)).join(" or ")}`
        : [];
    const [low, high] = known?.range ?? exprRange(leaf, stats);
    if (low === high) return `${name} can only be ${low}`;
    const bounds = [low > -Infinity && `below ${low}`, high < Infinity && `above ${high}`].filter(Boolean);
    return bounds.length > 0 ? `${name} is never ${bounds.join(" or ")}` : [];
  });
  return facts.length > 0 ? `: while it is shut, ${[...new Set(facts)].join(", and ")}` : "";
}

function checkGate(program: Program, shut: Gate, names: Names, unset: ReadonlySet<Name>, spots: Spots): void {
  const { stretch, way } = shut;
  const gate = way.gate as Expr;
  const lookup = lookupIn(names, stretch.module);
  // A name that nothing sets has had its own warning.
  if (leaves(gate).some((leaf) => leaf.op === "get" && unset.has(lookup(leaf.table, leaf.key) as Name))) return;
  const why = whyShut(program, names, stretch.module, gate);
  if (isEntry(shut)) {
    spots
      .requirements(stretch.module)
      .report("closed-gate", `nothing opens the module ${quote(stretch.module.id)}${why}.`);
    return;
  }
  const at = spots.way(stretch, way);
  const what = way.move ? `the ${way.kind} ${quote(way.move.id)}` : `this ${way.kind}`;
  const key = ["conditions", "cost"].find((option) => at?.has(option));
  (key ? at?.at(key) : at)?.report("closed-gate", `nothing opens ${what}${why}.`);
}

/** Each error that other rulesets find, once for each place. */
function portabilityWarnings(others: ReadonlyMap<string, Loaded>): Diagnostic[] {
  const places = new Map<string, { first: Diagnostic; rulesets: Set<string> }>();
  for (const [ruleset, { diagnostics }] of others) {
    for (const found of diagnostics.filter(({ severity }) => severity === "error")) {
      const place = `${found.file} ${found.path}`;
      const { first = found, rulesets = new Set<string>() } = places.get(place) ?? {};
      places.set(place, { first, rulesets: rulesets.add(ruleset) });
    }
  }
  return Array.from(places.values(), ({ first: { file, line, column, path, message }, rulesets }) => {
    const [named, ...more] = rulesets;
    const also = more.length > 0 ? ` It also fails under ${more.join(", ")}.` : "";
    return diagnostic(
      "fails-under-ruleset",
      `this book is portable, but under ${named}: ${message}${also}`,
      { file, line, column },
      path,
    );
  });
}

/** Lint in steps, for a host that loads content asynchronously. `lint` shows how they fit together. */
export class Linter {
  private readonly spots = new Spots();
  /** To be given to the loader. */
  readonly observer: Observer = this.spots;

  /** The other rulesets that the content promises to play under. */
  otherRulesets({ program }: Loaded): string[] {
    return program && this.spots.ruleset?.value === PORTABLE
      ? BUILTIN_RULESETS.filter((id) => id !== program.ruleset.id)
      : [];
  }

  /** The content with the warnings added. `others` holds it as loaded under each of `otherRulesets`. */
  check(loaded: Loaded, others: ReadonlyMap<string, Loaded>): Loaded {
    const { program } = loaded;
    const { spots } = this;
    const modules = program?.modules.filter((module) => spots.book(module)) ?? [];
    const log = modules[0] && spots.book(modules[0])?.log;
    if (!program || !log) return loaded;
    const before = log.length;
    const variantsOf = ({ id }: Module): Book[] =>
      [...others.values()].flatMap((other) => other.program?.modules.find((module) => module.id === id)?.book ?? []);
    const charts = new Map(modules.map((module) => [module, chartOf(module, variantsOf(module))]));
    // One ruleset's bounds say nothing of a portable book's gates.
    const gated = others.size > 0 ? { ...program, ruleset: { ...program.ruleset, stats: [] } } : program;
    const names = new Names(program, loaded.kind === "module");
    const unset = checkNames(program, charts, names, spots);
    const { shut, reached } = walk(gated, charts, names);
    for (const gate of shut) checkGate(gated, gate, names, unset, spots);
    for (const [module, chart] of charts) {
      checkReach(module, chart, reached, spots);
      checkWounds(module, program.ruleset, lookupIn(names, module), spots);
      checkLoops(program, chart, spots);
      for (const stretch of chart.stretches.values()) checkStretch(stretch, spots, program.ruleset.stats);
    }
    return {
      ...loaded,
      diagnostics: ordered([...loaded.diagnostics, ...log.splice(before), ...portabilityWarnings(others)]),
    };
  }
}

/** Loads content through `load`, which must pass its options on to the loader, and adds the warnings. */
export function lint(load: (options: { observer?: Observer; ruleset?: string }) => Loaded): Loaded {
  const linter = new Linter();
  const loaded = load({ observer: linter.observer });
  return linter.check(loaded, new Map(linter.otherRulesets(loaded).map((ruleset) => [ruleset, load({ ruleset })])));
}
