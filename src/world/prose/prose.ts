// Words are made from templates each time they are shown, in the language of the moment. None of them is ever saved.
import type { Label } from "../../kernel/vocabulary/scope.ts";
import { fallbacksOf } from "../../story/locale.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { DAY, type Entity, type Fact, typeOf } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { type Scene, sceneOf } from "../region/scene.ts";
import { lackOf } from "../situations/situations.ts";
import { type Blank, fillTemplate } from "./template.ts";

const tables = new WeakMap<Catalog, Map<string, ReadonlyMap<string, string>>>();

/** A region's texts win over its language's, and a later pack's over an earlier one's. */
function translations(catalog: Catalog, language: string): ReadonlyMap<string, string> {
  const known = tables.get(catalog) ?? new Map();
  tables.set(catalog, known);
  if (!known.has(language)) {
    const { locales } = catalog.definitions;
    const chain = fallbacksOf(language).flatMap((wanted) => locales.filter(([tag]) => tag === wanted));
    known.set(language, new Map(chain.flatMap(([, texts]) => texts)));
  }
  return known.get(language);
}

/** Someone who speaks of open trouble on the spot gives today's figure, not the one that it began with. */
function asSeen(region: Region, fact: Fact, { target }: Scene): Fact {
  const open = region.evidenceOf[fact.id];
  return open && target?.at === open.place ? { ...fact, ...lackOf(region, open.type, open.place) } : fact;
}

export class Prose {
  private readonly translated: ReadonlyMap<string, string>;

  constructor(
    readonly region: Region,
    language: string,
  ) {
    this.translated = translations(region.catalog, language);
  }

  /** A name, which has no blanks to fill. */
  label(label: Label | undefined): string {
    return label ? (this.translated.get(label.key) ?? label.text) : "";
  }

  /** One of the core pack's `texts`. */
  stock(id: string, scene = sceneOf(undefined, undefined, "")): string {
    return this.say(this.region.catalog.get("texts", id).text, scene);
  }

  name(entity: Entity | undefined): string {
    if (!entity) return this.label(this.region.catalog.get("texts", "someone").text);
    const { by } = this.region.catalog;
    const authored = by[entity.family].get(entity.id)?.name;
    if (authored) return this.label(authored);
    if (entity.family === "people") return this.label(by.names.get(entity.name)?.name);
    return this.label(entity.family === "sites" ? by.siteTypes.get(entity.type)?.name : by.texts.get("migrants")?.text);
  }

  nameOf(id: string): string {
    return this.name(this.region.state.entities[id]);
  }

  /** The name of a person's role, a site's type or a settlement's rank. */
  kind(entity: Entity | undefined): string {
    return entity && typeOf(entity) !== "" ? this.label(this.region.catalog.kindOf(entity)?.name) : "";
  }

  good(id: string): string {
    return this.label(this.region.catalog.by.goods.get(id)?.name);
  }

  say(label: Label, scene: Scene, about = scene.situation?.type ?? ""): string {
    const template = this.label(label);
    const text = fillTemplate(template, (blank) => this.fill(blank, scene, about));
    // A name such as "the stranger" needs a capital where it opens a sentence.
    return template.startsWith("${") ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  }

  fact({ type, actor, target, place, good, amount, about }: Fact): string {
    const { state, catalog } = this.region;
    const scene = { ...sceneOf(state.entities[actor], state.entities[target], place), good, amount };
    return this.say(catalog.get("facts", type).text, scene, about);
  }

  private fill(blank: Blank, scene: Scene, about: string): string {
    const { catalog, state } = this.region;
    switch (blank) {
      case "actor":
      case "target":
        return this.name(scene[blank]);
      case "place":
        return this.nameOf(scene.place);
      case "role":
        return this.kind(scene.target);
      case "good":
        return this.good(scene.good);
      case "money":
        return this.good(catalog.money);
      case "amount":
        return String(scene.amount);
      case "fact":
        return scene.fact ? this.fact(asSeen(this.region, scene.fact, scene)) : "";
      case "situation":
        return this.label(catalog.by.situations.get(about)?.name);
      case "days":
        return String(
          scene.commitment?.status === "active"
            ? Math.ceil((scene.commitment.due - state.now) / DAY)
            : (catalog.by.situations.get(about)?.promiseDays ?? 0),
        );
      case "br":
        return "\n";
    }
  }
}
