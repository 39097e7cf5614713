import * as z from "zod/mini";
import { allOf, apply, constant, get } from "../kernel/expression/expr.ts";
import { id, listOf, maybeText, meta } from "../kernel/shape.ts";
import type { Spot } from "../kernel/spot.ts";
import { ITEM_PREFIX } from "../kernel/state.ts";
import type { JsonObject } from "../kernel/value.ts";
import type { Label, NameKind, Scope } from "../kernel/vocabulary/scope.ts";
import { keyPart, readLabel } from "../kernel/vocabulary/text.ts";
import { actionShape, type Move, readMoves } from "../rules/move.ts";
import type { RulesScope } from "../rules/scope.ts";

export interface Declaration {
  readonly id: string;
  /** Empty when the author gave none. */
  readonly name: Label;
  readonly description: Label;
  readonly extras?: JsonObject;
}

/** The declared names of each kind. A kind that is absent here is not checked. */
export type Catalog = Readonly<Partial<Record<NameKind, readonly Declaration[]>>>;

export const CATALOG_LISTS = {
  item: "items",
  quest: "quests",
  var: "variables",
  flag: "flags",
  codeword: "codewords",
} as const satisfies Record<NameKind, string>;

const declarationShape = z.looseObject({ id, name: maybeText, description: maybeText, meta });
const itemShape = z.looseObject({ ...declarationShape.shape, actions: listOf(() => actionShape) });
const declarations = listOf(() => z.union([id, declarationShape]));
export const catalogShape = z.looseObject({
  items: listOf(() => z.union([id, itemShape])),
  quests: declarations,
  variables: declarations,
  flags: declarations,
  codewords: declarations,
  meta,
});

export function readCatalog(at: Spot, scope: Pick<Scope, "text">, bookKey: string): Catalog | undefined {
  if (!at.given) return undefined;
  at.read(catalogShape);
  const catalog: Partial<Record<NameKind, Declaration[]>> = { item: [], quest: [], var: [] };
  for (const [kind, list] of Object.entries(CATALOG_LISTS)) {
    if (!at.has(list)) continue;
    const seen = new Set<string>();
    const shape = kind === "item" ? itemShape : declarationShape;
    catalog[kind as NameKind] = at
      .at(list)
      .items()
      .flatMap((given) => {
        const item = typeof given.value === "string" ? given.holding({ id: given.value }) : given;
        const { id, name = "", description = "" } = item.read(shape);
        if (id === undefined || !item.at("id").claim(seen, `an entry of "${list}"`, id)) return [];
        const key = `${bookKey}/${list}/${keyPart(id)}`;
        return {
          id,
          name: readLabel(name, item.at("name"), scope, `${key}/name`),
          description: readLabel(description, item.at("description"), scope, `${key}/description`),
          extras: item.extras(shape),
        };
      });
  }
  return catalog;
}

/** The actions of the catalog's items, each shown only while its item is held. */
export function readItemActions(at: Spot, scope: RulesScope, bookKey: string, taken: readonly Move[]): Move[] {
  const seen = new Set(taken.map((action) => action.id));
  const items = Array.isArray(at.at("items").value) ? at.at("items").items() : [];
  return items.flatMap((item) => {
    const held = apply("ge", get("vars", ITEM_PREFIX + item.at("id").written), constant(1));
    const place = { shape: actionShape, passage: "", key: `${bookKey}/actions` };
    const actions = readMoves(item.at("actions").items(), scope, place, seen);
    return actions.map((action) => ({ ...action, visible: allOf([held, action.visible]) }));
  });
}
