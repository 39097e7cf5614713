// The forms for a scenario's catalog: items, quests, variables, flags and codewords.

import { quote } from "../kernel/diagnostics.ts";
import type { Spot } from "../kernel/spot.ts";
import { ITEM_PREFIX } from "../kernel/state.ts";
import { isObject, type JsonObject } from "../kernel/value.ts";
import { healthStat } from "../kernel/vocabulary/references.ts";
import type { NameKind } from "../kernel/vocabulary/scope.ts";
import { CATALOG_LISTS } from "../story/catalog.ts";
import { PORTABLE } from "../story/scenario.ts";
import { type Chapter, type Draft, isWithin } from "./draft.ts";
import {
  DESCRIPTION,
  type Entry,
  type Field,
  listed,
  NAME,
  shown,
  type Typed,
  typedCount,
  typedNumber,
} from "./form.ts";
import { distinct, type Edit, inUse, Objection } from "./plan.ts";

const QUANTITY: Field = { key: "start", label: "Starting quantity", hint: "0" };
const HEALS: Field = { key: "heals", label: "Heals when used", hint: "0" };
const START: Field = { key: "start", label: "Starting value", hint: "0" };

/** The lists that are checked as soon as there is a catalog. The others are checked once they are present. */
const ALWAYS_CHECKED: readonly NameKind[] = ["item", "quest", "var"];

const idOf = (at: Spot): string => shown(isObject(at.value) ? at.value.id : at.value);

/** The resource that `hp` means. */
export const healthOf = ({ scope }: Chapter): string | undefined => healthStat(scope)?.key;

export class NameForm {
  readonly fields: readonly Field[];
  private readonly list: Spot;

  constructor(
    private readonly draft: Draft,
    private readonly chapter: Chapter,
    private readonly kind: NameKind,
  ) {
    this.fields = [NAME, DESCRIPTION, ...(kind === "item" ? [QUANTITY, HEALS] : kind === "var" ? [START] : [])];
    this.list = chapter.at.at("catalog").at(CATALOG_LISTS[kind]);
  }

  /** The declared entries. Until this kind is checked, every name that the scenario uses. */
  ids(): string[] {
    return this.isChecked(this.kind) ? [...new Set(listed(this.list).map(idOf))] : this.usedIds(this.kind);
  }

  entries(): Entry[] {
    const declared = new Map(listed(this.list).map((at) => [idOf(at), at]));
    return this.ids().map((id) => {
      const at = declared.get(id) ?? this.list.holding(null);
      const values = {
        name: shown(at.at("name").value),
        description: shown(at.at("description").value),
        start: shown(this.start(id).value),
        heals: shown(this.healing(at)?.effect.at("value").value),
      };
      return { id, values };
    });
  }

  write(edit: Edit, id: string, typed: Typed): void {
    if (this.kind === "var" && id.startsWith(ITEM_PREFIX))
      throw new Objection(`An id that begins with ${quote(ITEM_PREFIX)} is an item's count. Make an item instead.`);
    const index = this.declare(edit, id, typed);
    const old = listed(this.list)[index];
    for (const key of ["name", "description"]) {
      if (typed[key] !== undefined) edit.set(this.list, [index, key], typed[key] || undefined);
    }
    if (typed.start !== undefined && this.fields.some(({ key }) => key === "start")) {
      const start =
        this.kind === "item" ? typedCount(typed.start, QUANTITY) || undefined : typedNumber(typed.start, START);
      edit.set(this.start(id), [], start);
    }
    if (typed.heals !== undefined && this.kind === "item")
      this.writeHealing(edit, index, old, { id, name: typed.name || shown(old?.at("name").value) }, typed.heals);
  }

  remove(edit: Edit, id: string): void {
    const { draft, chapter, kind } = this;
    const entry = listed(this.list).find((at) => idOf(at) === id);
    const start = this.start(id);
    // An item's own actions go with it. One that the hero starts with is in use.
    const own = [entry, kind === "var" || start.value === 0 ? start : undefined].flatMap((at) => at ?? []);
    const aliases = chapter.at.at("aliases").at(`${kind}s`);
    const references = [
      ...draft.usesOf([{ kind, id }], chapter).map(({ at }) => at),
      ...(isObject(aliases.value) ? aliases.entries().flatMap(([, at]) => (at.value === id ? at : [])) : []),
    ].filter((at) => !own.some((part) => isWithin(at, part.source.file, part.path)));
    if (references.length > 0)
      throw new Objection(inUse(id), distinct(references.map((at) => ({ ...at.position, message: at.trail }))));
    for (const at of own) edit.set(at, [], undefined);
  }

  private start(id: string): Spot {
    return this.chapter.at.at("init").at(`${this.kind}s`).at(id);
  }

  private isChecked(kind: NameKind): boolean {
    return this.chapter.book.catalog?.[kind] !== undefined;
  }

  private usedIds(kind: NameKind): string[] {
    return [...this.draft.names(this.chapter).values()].flatMap((name) => (name.kind === kind ? name.id : []));
  }

  /**
   * Makes sure that `id` is declared, and returns its index. A list that comes to be checked by this starts with the
   * names that are in use, or each would become an error.
   */
  private declare(edit: Edit, id: string, typed: Typed): number {
    const catalog = this.chapter.at.at("catalog");
    for (const kind of new Set([...ALWAYS_CHECKED, this.kind])) {
      const ids = this.isChecked(kind) ? [] : this.usedIds(kind);
      if (ids.length > 0)
        edit.set(
          catalog,
          [CATALOG_LISTS[kind]],
          ids.map((used) => ({ id: used })),
        );
    }
    const ids = this.isChecked(this.kind) ? listed(this.list).map(idOf) : this.ids();
    const index = ids.includes(id) ? ids.indexOf(id) : ids.length;
    const bare = typeof listed(this.list)[index]?.value === "string";
    if (index === ids.length || (bare && (typed.name || typed.description || typed.heals)))
      edit.set(this.list, [index], { id });
    return index;
  }

  /** The first of an item's actions that adds a plain number to the hero's health. */
  private healing(item: Spot | undefined): { action: Spot; effect: Spot } | undefined {
    const heals = (effect: Spot): boolean =>
      ["resource", "attr"].includes(shown(effect.at("kind").value)) &&
      effect.at("key").value === healthOf(this.chapter) &&
      (effect.at("op").value ?? "add") === "add" &&
      !effect.has("expression") &&
      Number(effect.at("value").value) > 0;
    return (item ? listed(item.at("actions")) : [])
      .flatMap((action) => listed(action.at("effects")).map((effect) => ({ action, effect })))
      .find(({ effect }) => heals(effect));
  }

  private writeHealing(
    edit: Edit,
    index: number,
    old: Spot | undefined,
    item: { id: string; name: string },
    text: string,
  ): void {
    const amount = typedCount(text, HEALS);
    const found = this.healing(old);
    const actions = old ? listed(old.at("actions")) : [];
    if (found && amount > 0) edit.set(found.effect, ["value"], amount);
    else if (found && listed(found.action.at("effects")).length > 1) edit.set(found.effect, [], undefined);
    else if (found)
      edit.set(this.list, [index, "actions", ...(actions.length > 1 ? [found.action.key] : [])], undefined);
    else if (amount > 0) edit.set(this.list, [index, "actions", actions.length], this.healingAction(item, amount));
  }

  private healingAction({ id, name }: { id: string; name: string }, value: number): JsonObject {
    if (this.draft.rulesetName?.value === PORTABLE)
      throw new Objection("A portable book cannot heal by a number: its rulesets do not share a kind of health.");
    const key = healthOf(this.chapter);
    if (key === undefined) throw new Objection("Healing needs a ruleset with a tracked resource.");
    return {
      id: `use_${id}`,
      text: `Use ${(name || id).replace(/\$\{/g, "$$$${")}`,
      cost: { kind: "item", key: id },
      effects: [{ kind: "resource", key, value }],
    };
  }
}
