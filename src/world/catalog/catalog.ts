import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import type { HandlerCode } from "../../kernel/system.ts";
import { withDeclared } from "../mechanics/declared.ts";
import type { Mechanics } from "../mechanics/handler.ts";
import { withMechanics } from "../mechanics/mechanics.ts";
import type { Entity } from "../region/records.ts";
import { Roads } from "../travel/roads.ts";
import type { Def, Definitions } from "./definitions.ts";
import { FAMILIES, type Family } from "./families.ts";
import type { Reader } from "./fields.ts";

/** Changes with the form of `Definitions`. Stored definitions are a cache: another version's are read again. */
const FORMAT = 2;

type Tables = { readonly [F in Family]: ReadonlyMap<string, Def<F>> };

type Kind = Pick<Def<"roles">, "name" | "offers"> & { readonly cue?: string };

/** A world's definitions by id. It never changes, so every game of that world shares it. */
export class Catalog {
  readonly by: Tables;
  readonly mechanics: Mechanics;
  readonly money: string;
  /** Every good but money. */
  readonly wares: readonly Def<"goods">[];
  readonly roads: Roads;
  /** The likeliest first; equals stay in the order written. */
  readonly intents: readonly Def<"intents">[];
  /** The greatest first. */
  readonly ranks: readonly Def<"ranks">[];

  constructor(
    readonly definitions: Definitions,
    private readonly base: Mechanics,
    private readonly findCode: (id: string) => HandlerCode | undefined = () => undefined,
  ) {
    this.mechanics = withDeclared(base, definitions.handlers);
    const tableOf = (family: Family) => new Map<string, unknown>(definitions[family].map((def) => [def.id, def]));
    this.by = Object.fromEntries(FAMILIES.map((family) => [family, tableOf(family)])) as unknown as Tables;
    this.money = definitions.goods.find(({ category }) => category === "money")?.id ?? "";
    this.wares = definitions.goods.filter(({ id }) => id !== this.money);
    this.roads = new Roads(definitions.routes);
    this.intents = [...definitions.intents].sort((a, b) => b.priority - a.priority);
    this.ranks = [...definitions.ranks].reverse().sort((a, b) => b.population - a.population);
  }

  /** For an id that was checked when the packs or the save were read. */
  get<F extends Family>(family: F, id: string): Def<F> {
    return this.by[family].get(id) as Def<F>;
  }

  /** A person's role, a site's type or a settlement's rank. A group or a polity is its own kind, and migrants have none. */
  kindOf(entity: Entity): Kind | undefined {
    const { by } = this;
    if (entity.family === "people") return by.roles.get(entity.role);
    if (entity.family === "sites") return by.siteTypes.get(entity.type);
    return entity.family === "settlements" ? by.ranks.get(entity.rank) : by[entity.family].get(entity.id);
  }

  /** The same definitions, with a game's code for the handlers that they declare. */
  withCode(find: (id: string) => HandlerCode | undefined): Catalog {
    return this.definitions.handlers.length === 0 ? this : new Catalog(this.definitions, this.base, find);
  }

  /** Throws a `Fault` if there is none. */
  code(id: string, find = this.findCode): HandlerCode {
    const found = find(id);
    if (typeof found === "function") return found;
    throw new Fault("invalid-content", `the world declares the handler ${quote(id)}, but was given no code for it.`);
  }

  /** Throws a `Fault` unless every declared handler has code, so that a game does not find out in the middle of play. */
  requireCode(find = this.findCode): void {
    for (const { id } of this.definitions.handlers) this.code(id, find);
  }

  /** For checking content from outside the packs, such as a book's conditions. */
  get reader(): Reader {
    return {
      mechanics: this.mechanics,
      key: "",
      find: (family, id) => this.by[family].get(id) as object | undefined,
      ids: (family) => this.by[family].keys(),
    };
  }

  encode(): string {
    return JSON.stringify({ format: FORMAT, ...this.definitions });
  }

  static decode(encoded: string, mechanics?: Partial<Mechanics>): Catalog {
    const { format, ...definitions } = JSON.parse(encoded) as Definitions & { format: unknown };
    if (format === FORMAT) return new Catalog(definitions, withMechanics(mechanics));
    throw new Fault("invalid-content", "this world was compiled by another version of the engine. Import it again.");
  }
}
