import { quote } from "../diagnostics.ts";
import type { Type, Typed } from "../expression/check.ts";
import { constant, type Get, get } from "../expression/expr.ts";
import type { Spot } from "../spot.ts";
import { CODEWORD_PREFIX, ITEM_PREFIX, QUEST_PREFIX } from "../state.ts";
import { own } from "../value.ts";
import { CAP_TABLES, type NameKind, type Scope, type Stat } from "./scope.ts";

export const QUEST_STATES = ["active", "done", "failed"] as const;

/** Where each kind of name is stored, and the word that refers to it in an expression. */
export const NAME_KINDS = {
  var: { table: "vars", prefix: "", space: "variable" },
  item: { table: "vars", prefix: ITEM_PREFIX, space: "inventory" },
  flag: { table: "flags", prefix: "", space: "flag" },
  codeword: { table: "flags", prefix: CODEWORD_PREFIX, space: "codeword" },
  quest: { table: "flags", prefix: QUEST_PREFIX, space: "quest" },
} as const satisfies Record<NameKind, unknown>;

export function named(kind: NameKind, id: string, at: Spot, scope: Scope, access: "read" | "write"): Get {
  if (kind === "var" && id.startsWith(ITEM_PREFIX))
    return named("item", id.slice(ITEM_PREFIX.length), at, scope, access);
  scope.use(kind, id, at, access);
  return get(NAME_KINDS[kind].table, NAME_KINDS[kind].prefix + id);
}

export type StatKind = "attribute" | "resource" | "stat";

export function statsOfKind<S extends Stat>(stats: readonly S[], kind: StatKind): S[] {
  return stats.filter(
    (stat) => kind === "stat" || (kind === "resource" ? stat.isResource : stat.table === "attributes"),
  );
}

/** What `hp` stands for, and what healing restores. */
export const healthStat = ({ stats }: Scope): Stat | undefined =>
  stats.find(({ isResource, tracked }) => isResource && tracked);

export function findStat(kind: StatKind, key: string, at: Spot, scope: Scope): Stat | undefined {
  const stats = statsOfKind(scope.stats, kind);
  const native = scope.statAliases.find(([alias]) => alias === key)?.[1];
  const found = stats.find((stat) => stat.key === key) ?? stats.find((stat) => stat.key === native);
  if (found) return found;
  const [code, what] =
    kind === "resource" ? (["unknown-resource", kind] as const) : (["unknown-attribute", "attribute"] as const);
  if (scope.stats.some((stat) => stat.key === key)) {
    at.report(code, `no ${what} ${quote(key)}: it is ${kind === "resource" ? "an attribute" : "a resource"}.`);
  } else {
    at.unknown(
      code,
      what,
      key,
      stats.map((stat) => stat.key),
    );
  }
  return undefined;
}

type Resolver = (name: string, at: Spot, scope: Scope) => Typed | undefined;

const valueOfStat = (stat: Stat | undefined): Typed | undefined =>
  stat && { expr: get(stat.table, stat.key), type: "number" };

function capOfStat(stat: Stat | undefined, at: Spot): Typed | undefined {
  if (!stat) return undefined;
  if (stat.tracked) return { expr: get(CAP_TABLES[stat.table], stat.key), type: "number" };
  if (stat.max !== undefined) return { expr: constant(stat.max), type: "number" };
  return void at.report("unknown-reference", `${quote(stat.key)} has no maximum.`);
}

const ofKind =
  (kind: NameKind): Resolver =>
  (name, at, scope) => {
    const expr = named(kind, name, at, scope, "read");
    return { expr, type: expr.table === "flags" ? "any" : "number" };
  };

const foeFigure: Resolver = (name, at, { foe }) => {
  if (!foe) return void at.report("unknown-reference", "foe: can be used only in a ruleset's encounter.");
  if (name === "name") return { expr: { op: "slot", name }, type: "string" };
  if (foe.counters.includes(name)) return { expr: get("foe", name), type: "number" };
  const figure = foe.figures.find(({ key }) => key === name);
  if (figure) return { expr: { op: "slot", name }, type: "number", rolls: figure.dice };
  return void at.unknown("unknown-reference", "figure", name, [...foe.counters, ...foe.figures.map(({ key }) => key)]);
};

const SPACES: Record<string, Resolver> = {
  stat: (name, at, scope) => valueOfStat(findStat("stat", name, at, scope)),
  resource: (name, at, scope) => valueOfStat(findStat("resource", name, at, scope)),
  max: (name, at, scope) => capOfStat(findStat("stat", name, at, scope), at),
  variable: ofKind("var"),
  inventory: ofKind("item"),
  flag: ofKind("flag"),
  codeword: ofKind("codeword"),
  quest: ofKind("quest"),
  visits(name, at, scope) {
    scope.passage(name, at);
    return { expr: get("visits", name), type: "number" };
  },
  foe: foeFigure,
};

/** A bare name is a number on the sheet, or what the book uses it for elsewhere, or what its context asks for. */
function resolveBare(name: string, at: Spot, scope: Scope, context: Type): Typed | undefined {
  const stat = scope.stats.find(({ key }) => key === name);
  const kinds = scope.kindsOf(name);
  const spaces = [...(stat ? ["stat"] : []), ...kinds.map((kind) => NAME_KINDS[kind].space)];
  if (spaces.length > 1) {
    const options = spaces.map((space) => `${space}:${name}`).join(" or ");
    return void at.report("ambiguous-name", `${quote(name)} has more than one meaning here. Write ${options}.`);
  }
  if (stat) return valueOfStat(stat);
  if (kinds.length === 0 && (name === "hp" || name === "maxHp")) {
    const health = healthStat(scope);
    if (!health) return void at.report("unknown-resource", `${name} needs a ruleset with a tracked resource.`);
    return name === "hp" ? valueOfStat(health) : capOfStat(health, at);
  }
  const { foe } = scope;
  if (foe && (foe.counters.includes(name) || foe.figures.some(({ key }) => key === name))) {
    const message = `${quote(name)} has more than one meaning here. Write foe:${name} or variable:${name}.`;
    return void at.report("ambiguous-name", message);
  }
  const miscased = kinds.length === 0 && scope.stats.find(({ key }) => key.toLowerCase() === name.toLowerCase());
  if (miscased) return void at.unknown("unknown-attribute", "attribute", name, [miscased.key]);
  return ofKind(kinds[0] ?? (context === "boolean" || context === "string" ? "flag" : "var"))(name, at, scope);
}

export function resolveReference(
  space: string | undefined,
  name: string,
  at: Spot,
  scope: Scope,
  context: Type,
): Typed | undefined {
  if (space === undefined) return resolveBare(name, at, scope, context);
  const resolve = own(SPACES, space);
  if (!resolve) {
    const asked = scope.systems.find(({ id }) => id === space)?.reference?.(name, at);
    if (asked) return { expr: { op: "system", ...asked, valued: true }, type: "number" };
    const meant = space === "attr" ? "stat" : own<{ space: string }>(NAME_KINDS, space)?.space;
    if (meant) return void at.report("unknown-reference", `in an expression, ${space}: is written ${meant}:.`);
    return void at.unknown("unknown-reference", "kind of reference", space, Object.keys(SPACES));
  }
  return name === "" ? void at.report("unknown-reference", `an id must follow ${space}:.`) : resolve(name, at, scope);
}
