// The places in a passage where an expression stands, or could be added.
import type { Spot } from "../kernel/spot.ts";
import { isObject } from "../kernel/value.ts";
import { shown } from "./form.ts";
import { conditionFormula, type Formula, literal, readFormula, SPACES } from "./formula.ts";
import { listed } from "./names.ts";

export type Role = "condition" | "effect" | "check";

export interface Site {
  /** Where it is, in an author's words. No two sites of a passage have the same. */
  readonly label: string;
  readonly role: Role;
  /** The condition, effect or check; for a new condition or effect, the list that it joins. */
  readonly at: Spot;
  /** Absent for one that is yet to be added. */
  readonly formula?: Formula;
}

const CONDITION_KEYS = ["conditions", "requires"];
const EFFECT_KEYS = ["effects", "onEnter"];
const AMOUNT_KINDS = ["var", "item", "attr", "resource", "flag"];
const PLACES: Readonly<Record<string, string>> = {
  choices: "Choice",
  routes: "Route",
  triggers: "Trigger",
  actions: "Action",
  items: "Item",
  text: "Text",
  title: "Title",
};

function effectFormula(at: Spot): Formula | undefined {
  const [kind, { value }] = [shown(at.at("kind").value), at.at("value")];
  if (!AMOUNT_KINDS.includes(kind)) return undefined;
  if (at.has("expression")) return readFormula(at.at("expression").value);
  if (kind !== "flag" || typeof value === "number") return readFormula(value ?? 1);
  return literal((value as string | boolean | null) ?? (at.value as { value?: null }).value !== null);
}

/** A check by a rule has that rule's bands, which an expression does not. */
function checkFormula(at: Spot): Formula | undefined {
  if (at.has("expression")) return readFormula(at.at("expression").value);
  const dice = at.has("rule") || at.has("semantic") ? undefined : readFormula(at.at("dice").value);
  if (!dice || !at.has("attribute")) return dice;
  return { op: "add", args: [dice, { op: "ref", ref: `stat:${at.at("attribute").value}` }] };
}

function sitesIn(at: Spot, where: readonly string[], isPassage: boolean): Site[] {
  const site = (name: string, role: Role, place: Spot, formula?: Formula): Site => ({
    label: [...where, name].join(" › "),
    role,
    at: place,
    formula,
  });
  const existing = (name: string, role: Role, place: Spot, formula: Formula | undefined): Site[] =>
    formula ? [site(name, role, place, formula)] : [];
  const found = (isObject(at.value) ? at.entries() : []).flatMap(([key, inner]): Site[] => {
    if (CONDITION_KEYS.includes(key))
      return inner
        .oneOrMany()
        .flatMap((item, n) => existing(`condition ${n + 1}`, "condition", item, conditionFormula(item)));
    if (EFFECT_KEYS.includes(key)) {
      return listed(inner).flatMap((item, n) => {
        const subject = `${SPACES[shown(item.at("kind").value)]}:${item.at("key").value}`;
        return existing(`effect ${n + 1} on ${subject}`, "effect", item, effectFormula(item));
      });
    }
    if (key === "check") return [...existing(key, key, inner, checkFormula(inner)), ...sitesIn(inner, where, false)];
    if (key === "outcomes" && isObject(inner.value))
      return inner.entries().flatMap(([band, outcome]) => sitesIn(outcome, [...where, `On ${band}`], false));
    if (key === "catalog" || key === "encounter") return sitesIn(inner, where, false);
    if (!Object.keys(PLACES).includes(key)) return [];
    const name = (item: Spot, n: number): string => `${PLACES[key]} ${shown(item.at("id").value) || n + 1}`;
    return listed(inner).flatMap((item, n) => sitesIn(item, [...where, name(item, n)], false));
  });
  const holder = at.path[at.path.length - 2];
  const isMove = (holder === "choices" || holder === "actions") && !shown(at.at("id").value).startsWith("_on");
  const mayRoll = (isMove || isPassage) && !["check", "event", "encounter", "ending"].some((key) => at.has(key));
  return [
    ...found,
    ...(isMove ? [site("new condition", "condition", at.at("conditions"))] : []),
    ...(isMove || isPassage || holder === "outcomes"
      ? [site("new effect", "effect", at.at(isPassage ? "onEnter" : "effects"))]
      : []),
    ...(mayRoll ? [site("new check", "check", at.at("check"))] : []),
  ];
}

/** The sites of a passage. With an empty id, those outside the passages: in triggers and items' actions. */
export function sitesOf(scenario: Spot, passage: string): Site[] {
  if (passage === "") return sitesIn(scenario, [], false);
  const at = listed(scenario.at("passages")).find((item) => item.at("id").value === passage);
  return at ? sitesIn(at, [], true) : [];
}
