import * as z from "zod/mini";
import { quote } from "../kernel/diagnostics.ts";
import type { Expr } from "../kernel/expression/expr.ts";
import { id, listOf, maybeText, meta, part, tableOf } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { nearMiss } from "../kernel/suggest.ts";
import type { System } from "../kernel/system.ts";
import { isObject } from "../kernel/value.ts";
import { conditions, readConditions } from "../kernel/vocabulary/conditions.ts";
import { statsOfKind } from "../kernel/vocabulary/references.ts";
import { eventShape, readEvents, type TestEvent } from "./events.ts";
import { actionShape, type Move, readMoves } from "./move.ts";
import { CANONICAL_BANDS, type Portability, portabilityShape, readPortability } from "./portability.ts";
import { checkRuleReach } from "./roll.ts";
import { type Round, readRound, roundShape } from "./round.ts";
import { type Rule, readNotation, readRule, ruleShape } from "./rule.ts";
import type { RulesScope } from "./scope.ts";
import { attributeShape, diceField, readStats, resourceShape, type SheetStat } from "./stats.ts";

/** A checked ruleset, as plain data. */
export interface Ruleset {
  readonly id: string;
  readonly name: string;
  readonly stats: readonly SheetStat[];
  readonly rules: readonly Rule[];
  readonly portability: Portability | undefined;
  readonly actions: readonly Move[];
  readonly defeat: Expr | undefined;
  readonly round: Round | undefined;
  readonly events: readonly TestEvent[];
  /** Its own words, by translation key. */
  readonly texts: readonly (readonly [key: string, text: string])[];
}

const diceShape = z.looseObject({ default: diceField });
const templateShape = z.looseObject({ attributes: part(() => z.unknown()), resources: part(() => z.unknown()) });

export const rulesetShape = z.looseObject({
  id,
  name: maybeText,
  dice: part(() => diceShape),
  attributes: listOf(() => attributeShape),
  resources: listOf(() => resourceShape),
  sheetTemplate: part(() => templateShape),
  resolutionRules: listOf(() => ruleShape),
  portability: part(() => portabilityShape),
  actions: listOf(() => actionShape),
  defeat: conditions,
  encounter: part(() => roundShape),
  events: tableOf(() => eventShape),
  meta,
});

/** The part of a scope that a ruleset decides. */
export function rulesetScope(
  ruleset: Pick<Ruleset, "id" | "stats" | "rules" | "portability">,
): Pick<RulesScope, "rulesetId" | "stats" | "statAliases" | "bands" | "rules" | "portability"> {
  const { stats, rules, portability } = ruleset;
  const native = rules.flatMap((rule) => rule.bands.map((band) => band.id));
  const bands = [...new Set([...native, ...(portability ? CANONICAL_BANDS : ["success", "failure"])])];
  return { rulesetId: ruleset.id, stats, statAliases: portability?.attributeMap ?? [], bands, rules, portability };
}

function checkTemplate(at: Spot, stats: readonly SheetStat[]): void {
  if (at.given) at.read(templateShape);
  for (const kind of ["attribute", "resource"] as const) {
    const known = statsOfKind(stats, kind).map(({ key }) => key);
    const list = at.at(`${kind}s`);
    const named = isObject(list.value) ? list.entries().map(([key, item]) => item.holding(key)) : list.items();
    for (const item of named) {
      const key = (isObject(item.value) ? item.at("key") : item).as(id);
      if (key !== undefined && !known.includes(key)) item.unknown(`unknown-${kind}`, kind, key, known);
    }
  }
}

/** Reads as much as is sound. The result may be played only if no error was reported. */
export function readRuleset(at: Spot, systems: readonly System[], use: RulesScope["use"] = () => {}): Ruleset {
  const { id = "", name } = at.read(rulesetShape);
  if (isObject(at.value) && !at.at("name").value) at.report("missing-name", 'the ruleset has no "name".');
  const texts = new Map<string, string>();
  const noRoutes = (_: string, where: Spot): void =>
    where.report("route-not-allowed", "a ruleset cannot refer to passages; routing belongs in the book.");
  const scopeOf = (stats: readonly SheetStat[], rules: readonly Rule[], portability?: Portability): RulesScope => ({
    ...rulesetScope({ id, stats, rules, portability }),
    systems,
    kindsOf: () => [],
    use(kind, name, where, access) {
      use(kind, name, where, access);
      // Any book may set a name that its ruleset reads, so no later check could say that nothing does.
      const meant =
        access === "read" &&
        nearMiss(
          name,
          stats.map(({ key }) => key),
        );
      if (meant && meant !== name)
        where.report("suspect-value", `${quote(name)} is not on the sheet. Did you mean ${quote(meant)}?`);
    },
    passage: noRoutes,
    jump: noRoutes,
    text: (key, source) => void (texts.has(key) || texts.set(key, source)),
  });

  const stats = readStats(at, scopeOf([], []));
  const sheetScope = scopeOf(stats, []);
  checkTemplate(at.at("sheetTemplate"), stats);
  if (at.has("dice")) at.at("dice").read(diceShape);
  const dice = readNotation(at.at("dice").at("default"), sheetScope);
  if (isObject(at.value)) at.require("resolutionRules");
  const seen = new Set<string>();
  const rules = at
    .at("resolutionRules")
    .items()
    .flatMap((item) => {
      const rule = readRule(item, sheetScope, dice);
      if (rule) checkRuleReach(rule, item.at("bands"), sheetScope);
      return rule && item.at("id").claim(seen, "a rule", rule.id) ? [rule] : [];
    });
  const portability = readPortability(at.at("portability"), stats, rules);
  const scope = scopeOf(stats, rules, portability);
  return {
    id,
    name: name || id,
    stats,
    rules,
    portability,
    actions: readMoves(at.at("actions").items(), scope, { shape: actionShape, passage: "", key: "rules/actions" }),
    defeat: readConditions(at.at("defeat"), scope),
    round: readRound(at.at("encounter"), scope),
    events: readEvents(at.at("events"), scope),
    texts: [...texts],
  };
}
