// What presenters are given of places and those in them: as much as their tier calls for.
import { plain } from "../../kernel/value.ts";
import { type Action, inRange, perform } from "../actions/command.ts";
import { MADE } from "../catalog/families.ts";
import { daysOfCover, priceAt } from "../economy/market.ts";
import { held } from "../economy/stock.ts";
import type { Denial } from "../mechanics/handler.ts";
import type { Prose } from "../prose/prose.ts";
import { type Entity, type Settlement, typeOf } from "../region/records.ts";
import { tierOf } from "../relevance/tiers.ts";
import { heads, population } from "../settlements/census.ts";

export function entityView(prose: Prose, entity: Entity) {
  const { region } = prose;
  const trip = "trip" in entity ? entity.trip : null;
  return {
    id: entity.id,
    family: entity.family,
    name: prose.name(entity),
    type: typeOf(entity),
    typeName: prose.kind(entity),
    cue: region.catalog.kindOf(entity)?.cue ?? "",
    tier: tierOf(region, entity),
    at: entity.at,
    trip: trip && { ...trip },
    revision: entity.revision,
    stock: plain(entity.stock),
    people: entity.family === "settlements" ? population(region, entity) : heads(entity),
    health: entity.family === "sites" ? entity.health : 0,
  };
}

export function placeView(prose: Prose, place: Settlement) {
  const { region } = prose;
  const { people, sites, groups } = region.context(place.id);
  const isMade = ({ id }: Entity): number => Number(id.startsWith(MADE));
  const shown = (list: readonly Entity[]) =>
    list
      .filter((entity) => tierOf(region, entity) !== "aggregate")
      .sort((a, b) => isMade(a) - isMade(b))
      .map((entity) => entityView(prose, entity));
  return {
    ...entityView(prose, place),
    polity: place.polity,
    loyalty: place.loyalty,
    hunger: place.hunger,
    cohorts: plain(place.cohorts),
    situations: [...place.situations],
    history: place.history.map((sum) => ({ ...sum })),
    market: region.catalog.wares.map(({ id }) => ({
      good: id,
      name: prose.good(id),
      stock: held(place, id),
      price: priceAt(region, place.id, id),
      cover: daysOfCover(region, place, id),
    })),
    present: { people: shown(people), sites: shown(sites), groups: shown(groups) },
  };
}

/** What never changes: where the settlements lie, and the routes between them. */
export function mapView(prose: Prose) {
  const { name, settlements, routes, goods, groups } = prose.region.catalog.definitions;
  return {
    name,
    settlements: settlements.map(({ id, x, y }) => ({ id, name: prose.nameOf(id), x, y })),
    routes: routes.map((route) => ({ ...route })),
    goods: goods.map(({ id, category }) => ({ id, category, name: prose.good(id) })),
    groups: groups.map(({ id }) => id),
  };
}

const verdict = (prose: Prose, denial: Denial | undefined) => ({
  available: denial === undefined,
  reason: denial === undefined ? "" : prose.stock(denial),
});

/** An action that takes goods is tried with one of each, and is available if any would do. */
function offerView(prose: Prose, actor: Entity, action: Action, target: Entity) {
  const { region } = prose;
  const tryWith = (good: string) =>
    perform(region, { actor: actor.id, action: action.id, target: target.id, good, amount: 1 }, true);
  const goods = region.catalog.definitions.goods
    .filter(({ category }) => action.goods.includes(category))
    .map(({ id }) => ({ id, ...verdict(prose, tryWith(id)) }));
  const { available, reason } = goods.find((good) => good.available) ?? goods[0] ?? verdict(prose, tryWith(""));
  return {
    action: action.id,
    name: prose.label(action.name),
    target: target.id,
    targetName: prose.name(target),
    revision: target.revision,
    goods,
    available,
    reason,
  };
}

/** What the targets around an actor advertise to it: those in its settlement, and the settlements a route away. */
export function offersView(prose: Prose, actor: Entity) {
  const { region } = prose;
  if (actor.at === "") return [];
  const { people, sites, groups } = region.context(actor.at);
  const nearby = region.catalog.roads.from(actor.at).map(({ to }) => region.settlement(to));
  const targets = new Set<Entity>([region.settlement(actor.at), ...sites, ...people, ...groups, ...nearby]);
  targets.delete(actor);
  return [...targets].flatMap((target) =>
    (region.catalog.kindOf(target)?.offers ?? [])
      .map((id) => region.catalog.get("actions", id))
      .filter((action) => !action.hidden && inRange(region, action, actor, target))
      .map((action) => offerView(prose, actor, action, target)),
  );
}

export type EntityView = ReturnType<typeof entityView>;
export type PlaceView = ReturnType<typeof placeView>;
export type MapView = ReturnType<typeof mapView>;
export type OfferView = ReturnType<typeof offersView>[number];
