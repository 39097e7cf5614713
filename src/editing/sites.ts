// The places in a passage where a condition, an amount or a check stands, or could be added.
import type { Spot } from "../kernel/spot.ts";
import { isObject } from "../kernel/value.ts";
import type { RulesScope } from "../rules/scope.ts";
import type { Chapter } from "./draft.ts";
import { listed, shown } from "./form.ts";
import { conditionFormula, type Formula, literal, readFormula, SPACES } from "./formula.ts";
import { writtenRoll } from "./rolls.ts";

type Role = "condition" | "effect" | "check";

export interface Site {
  /** Where it is, in an author's words. No two sites of a passage have the same. */
  readonly label: string;
  readonly role: Role;
  /** The condition, effect or check; for a new condition or effect, the list that it joins. */
  readonly at: Spot;
  readonly isNew: boolean;
  /** Absent for a new one, and for a check that has no expression. */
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

function checkFormula(at: Spot): Formula | undefined {
  if (at.has("expression")) return readFormula(at.at("expression").value);
  const dice = at.has("rule") || at.has("semantic") ? undefined : readFormula(at.at("dice").value);
  if (!dice || !at.has("attribute")) return dice;
  return { op: "add", args: [dice, { op: "ref", ref: `stat:${at.at("attribute").written}` }] };
}

const site = (where: readonly string[], role: Role, at: Spot, formula?: Formula): Site => ({
  label: where.join(" › "),
  role,
  at,
  isNew: false,
  formula,
});

const offer = (where: readonly string[], role: Role, at: Spot): Site => ({
  ...site([...where, `new ${role}`], role, at),
  isNew: true,
});

/** Those of each outcome that is written, and of each that a check could have. */
function outcomeSites(outcomes: Spot, bands: readonly string[], where: readonly string[], scope: RulesScope): Site[] {
  const written = isObject(outcomes.value) ? Object.keys(outcomes.value).filter((key) => key !== "meta") : [];
  return [...new Set([...bands, ...written])].flatMap((band) => {
    const [at, inner] = [outcomes.at(band), [...where, `On ${band}`]];
    return [...sitesIn(at, inner, scope), offer(inner, "effect", at.at("effects"))];
  });
}

function sitesIn(at: Spot, where: readonly string[], scope: RulesScope): Site[] {
  const existing = (name: string, role: Role, place: Spot, formula: Formula | undefined): Site[] =>
    formula ? [site([...where, name], role, place, formula)] : [];
  return (isObject(at.value) ? at.entries() : []).flatMap(([key, inner]): Site[] => {
    if (CONDITION_KEYS.includes(key))
      return inner
        .oneOrMany()
        .flatMap((item, n) => existing(`condition ${n + 1}`, "condition", item, conditionFormula(item)));
    if (EFFECT_KEYS.includes(key)) {
      return listed(inner).flatMap((item, n) => {
        const subject = `${SPACES[item.at("kind").written]}:${item.at("key").written}`;
        return existing(`effect ${n + 1} on ${subject}`, "effect", item, effectFormula(item));
      });
    }
    if (key === "check" && inner.filled) {
      const bands = writtenRoll(inner, scope).bands.map(({ id }) => id);
      const own = site([...where, key], key, inner, checkFormula(inner));
      return [own, ...outcomeSites(inner.at("outcomes"), bands, where, scope)];
    }
    if (key === "outcomes") return outcomeSites(inner, [], where, scope);
    if (key === "catalog" || key === "encounter") return sitesIn(inner, where, scope);
    if (!Object.keys(PLACES).includes(key)) return [];
    return listed(inner).flatMap((item, n) => {
      const id = shown(item.at("id").value);
      const place = [...where, `${PLACES[key]} ${id || n + 1}`];
      const isMove = (key === "choices" || key === "actions") && !id.startsWith("_on");
      const offers = [offer(place, "condition", item.at("conditions")), ...additions(item, place, "effects")];
      return [...sitesIn(item, place, scope), ...(isMove ? offers : [])];
    });
  });
}

/** What a passage, a choice and an action can all be given. */
function additions(at: Spot, where: readonly string[], effects: string): Site[] {
  // Forms write `{}` and `""` for what is not there.
  const isGiven = (key: string): boolean => at.at(key).filled && at.at(key).value !== "";
  const mayRoll = !["check", "event", "encounter", "ending"].some(isGiven);
  return [offer(where, "effect", at.at(effects)), ...(mayRoll ? [offer(where, "check", at.at("check"))] : [])];
}

export const findPassage = ({ at }: Chapter, id: string): Spot | undefined =>
  listed(at.at("passages")).find(({ value }) => isObject(value) && value.id === id);

/** The sites of a passage. With an empty id, those outside the passages: in triggers and items' actions. */
export function sitesOf(chapter: Chapter, passage: string): Site[] {
  if (passage === "") return sitesIn(chapter.at, [], chapter.scope);
  const at = findPassage(chapter, passage);
  return at ? [...sitesIn(at, [], chapter.scope), ...additions(at, [], "onEnter")] : [];
}
