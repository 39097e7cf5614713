// Names that are read but never set, or set but never read.
import type { Module } from "../../adventure/module.ts";
import type { Program } from "../../adventure/program.ts";
import { quote } from "../../kernel/diagnostics.ts";
import type { Get } from "../../kernel/expression/expr.ts";
import { hint, nearMiss } from "../../kernel/suggest.ts";
import type { Effect } from "../../kernel/vocabulary/effects.ts";
import { NAME_KINDS } from "../../kernel/vocabulary/references.ts";
import type { NameKind } from "../../kernel/vocabulary/scope.ts";
import type { Name, Names } from "./names.ts";
import type { Chart } from "./reach.ts";
import type { Spots, Use } from "./spots.ts";

const WORDS: Record<NameKind, string> = {
  var: "variable",
  item: "item",
  flag: "flag",
  codeword: "codeword",
  quest: "quest",
};
/** Searching every name for each of thousands of slips would take too long. */
const MOST_HINTS = 200;

function noteEffect(names: Names, module: Module, effect: Effect): void {
  if (effect.op === "flag") names.of(module, "flags", effect.key).given = true;
  else if ("table" in effect && effect.table === "vars")
    names.of(module, "vars", effect.key).given ||= effect.op !== "consume";
}

/** Notes every read and write in a small piece of compiled data. */
function noteAll(names: Names, module: Module, data: unknown): void {
  if (typeof data !== "object" || data === null) return;
  const node = data as Get | Effect;
  if (node.op === "get" && (node.table === "vars" || node.table === "flags"))
    names.of(module, node.table, node.key).read = true;
  else if (node.op !== "get" && "key" in node && "value" in node) noteEffect(names, module, node);
  for (const inner of Object.values(data)) noteAll(names, module, inner);
}

/** The sheet shows items, quests and whatever the catalog names, so the player reads those. */
function isShown({ module: { book } }: Name, { kind, id }: Use): boolean {
  return (
    kind === "item" ||
    kind === "quest" ||
    Boolean(book.catalog?.[kind]?.some((entry) => entry.id === id && entry.name.text !== ""))
  );
}

/** Reports them, and returns those that nothing sets. */
export function checkNames(
  program: Program,
  charts: ReadonlyMap<Module, Chart>,
  names: Names,
  spots: Spots,
): Set<Name> {
  const { ruleset, campaign } = program;
  for (const [module, { stretches }] of charts) {
    for (const { ways } of stretches.values())
      for (const { effects } of ways) for (const effect of effects) noteEffect(names, module, effect);
    const { onEntry, exits, otherwise } = module;
    noteAll(names, module, [ruleset.actions, ruleset.defeat, ruleset.round, onEntry, exits, otherwise]);
    for (const [table, key] of spots.readIn(module)) names.of(module, table, key).read = true;
  }
  const { all } = names;
  const unset = new Set(all.filter(({ read, given }) => read && !given));
  const alike = (name: Name, { kind }: Use, wanted: "read" | "given"): string[] => {
    const { table, prefix } = NAME_KINDS[kind];
    const others = all.filter(
      (other) => other[wanted] && other.table === table && other.key.startsWith(prefix) && other.key !== name.key,
    );
    return others.map(({ key }) => key.slice(prefix.length));
  };
  let hints = 0;
  const advice = (name: Name, use: Use, wanted: "read" | "given"): string => {
    if (++hints > MOST_HINTS) return "";
    if (campaign && all.some((other) => other[wanted] && other.table === name.table && other.key === name.key))
      return campaign.roster.length > 0
        ? ' Another module does, but only items and names that begin with "world." or "char." are carried.'
        : ' Another module does, but without a "roster" only names that begin with "world." are carried.';
    const near = hint(use.id, alike(name, use, wanted));
    return near.startsWith(" Did") ? near : "";
  };
  const statKeys = ruleset.stats.map(({ key }) => key);
  for (const name of all) {
    const write = name.given ? spots.usesOf(name, "write")[0] : undefined;
    const read = unset.has(name) ? spots.usesOf(name, "read")[0] : undefined;
    const use = write ?? read;
    if (!use) continue;
    const what = `the ${WORDS[use.kind]} ${quote(use.id)}`;
    const stat =
      use.kind === "var" || use.kind === "item" ? ruleset.stats.find(({ key }) => key === use.id) : undefined;
    if (stat) {
      const kind = stat.isResource ? "resource" : "attr";
      use.at.report("shadowed-stat", `${what} is not the ${stat.key} on the sheet. For that, write "kind": "${kind}".`);
    } else if (read) {
      use.at.report(
        "never-set",
        `${what} is read, but nothing ${use.kind === "item" ? "grants" : "sets"} it.${advice(name, use, "given")}`,
      );
    } else if (!name.read && !name.outside && !isShown(name, use) && program.systems.length === 0) {
      const near = use.kind === "var" ? nearMiss(use.id, statKeys) : undefined;
      const meant = near === undefined ? advice(name, use, "read") : ` Did you mean ${near} on the sheet?`;
      use.at.report("never-read", `${what} is set, but nothing reads it.${meant}`);
    }
  }
  return unset;
}
