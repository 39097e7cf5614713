import type { Module } from "../../adventure/module.ts";
import { Spot } from "../../kernel/spot.ts";
import { NAME_KINDS } from "../../kernel/vocabulary/references.ts";
import type { NameKind, Scope } from "../../kernel/vocabulary/scope.ts";
import type { Observer } from "../../story/scope.ts";
import type { Way } from "../links.ts";
import type { Name } from "./names.ts";
import type { Stretch } from "./reach.ts";

export interface Use {
  readonly kind: NameKind;
  readonly id: string;
  readonly at: Spot;
  readonly scope: Scope;
}

/** Remembers where things were written as the compiler reads them. */
export class Spots implements Observer {
  ruleset: Spot | undefined = undefined;
  private readonly scenarios = new Map<object, Spot>();
  private readonly passages = new Map<Module, Map<unknown, Spot>>();
  private readonly uses = new Map<string, Use[]>();

  /** A warning points at a name's first use in a module, so the rest are not kept. */
  readonly use: Observer["use"] = (kind, id, at, access, scope) => {
    const { table, prefix } = NAME_KINDS[kind];
    const name = `${access} ${table} ${prefix}${id}`;
    const uses = this.uses.get(name);
    const last = uses?.[uses.length - 1];
    if (!uses) this.uses.set(name, [{ kind, id, at, scope }]);
    else if (last?.scope !== scope || last.at.source !== at.source) uses.push({ kind, id, at, scope });
  };

  scenario(at: Spot, { passages }: Module["book"]): void {
    this.scenarios.set(passages, at);
  }

  rulesetName(at: Spot): void {
    this.ruleset = at;
  }

  /** Nothing for a module that was not written as JSON. */
  book({ book }: Module): Spot | undefined {
    return this.scenarios.get(book.passages);
  }

  /** What the module that holds a book requires. */
  requirements(module: Module): Spot {
    const { source, log, path } = this.book(module) as Spot;
    const step = (at: Spot, key: string | number): Spot =>
      typeof key === "number" ? (at.items()[key] as Spot) : at.at(key);
    return [...path.slice(0, -1), "entry", "requires"].reduce(step, new Spot(source, log));
  }

  passage(module: Module, id: string): Spot {
    let passages = this.passages.get(module);
    if (!passages) {
      const items = (this.book(module) as Spot).at("passages").items();
      passages = new Map(items.map((item) => [item.at("id").value, item]));
      this.passages.set(module, passages);
    }
    return passages.get(id) as Spot;
  }

  /** Where a choice, route, trigger or item's action is written. A ruleset's own actions are not the book's. */
  way({ module, passage }: Stretch, { kind, index, move }: Way): Spot | undefined {
    const book = this.book(module) as Spot;
    const owner = passage ? this.passage(module, passage.id) : book;
    if (!move) return owner.at(`${kind}s`).items()[index];
    const lists = passage
      ? [owner.at("choices")]
      : book
          .at("catalog")
          .at("items")
          .items()
          .map((item) => item.at("actions"));
    return lists.flatMap((list) => list.items()).find((item) => item.at("id").value === move.id);
  }

  /** The uses of a name, in its own module if it is not carried. */
  usesOf({ table, key, module, outside }: Name, access: "read" | "write"): readonly Use[] {
    const uses = this.uses.get(`${access} ${table} ${key}`) ?? [];
    return outside ? uses : uses.filter(({ at }) => this.isIn(module, at));
  }

  /** The names that a module reads, by table and key. */
  readIn(module: Module): ["vars" | "flags", string][] {
    return [...this.uses].flatMap(([name, uses]) => {
      const use = name.startsWith("read") ? uses.find(({ at }) => this.isIn(module, at)) : undefined;
      return use ? [[NAME_KINDS[use.kind].table, NAME_KINDS[use.kind].prefix + use.id]] : [];
    });
  }

  private isIn(module: Module, at: Spot): boolean {
    if (this.scenarios.size === 1) return true;
    const { source, path } = at;
    const book = this.book(module) as Spot;
    if (source === book.source) return book.path.slice(0, -1).every((step, index) => step === path[index]);
    // A translation lies in a file of its own, and may belong to any module.
    return ![...this.scenarios.values()].some((other) => other.source === source);
  }
}
