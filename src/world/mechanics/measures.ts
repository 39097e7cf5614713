// What tests can ask. Each reads a few records or one index, so none costs more in a larger world.
import { tests } from "../catalog/calls.ts";
import { type Fields, maybe, oneOf, or, party, type Read, ref, requireOwn } from "../catalog/fields.ts";
import { daysOfCover, priceAt } from "../economy/market.ts";
import { held } from "../economy/stock.ts";
import { findFacts } from "../facts/facts.ts";
import { regardFor } from "../knowledge/regard.ts";
import { DAY, dayOf, OUTCOMES, type Person, type Settlement, typeOf } from "../region/records.ts";
import type { Region } from "../region/region.ts";
import { partyOf, placeOf, type Scene } from "../region/scene.ts";
import { population } from "../settlements/census.ts";
import { commitmentsOf } from "../situations/commitments.ts";
import { isVoice, lackOf, openAt } from "../situations/situations.ts";
import { type Handler, handler, type Mechanics, passes } from "./handler.ts";

const [actor, target, place] = [or(party, "actor"), or(party, "target"), or(party, "place")];
const good = maybe(ref("goods"));
const situation = maybe(ref("situations"));

const ofGood = (measure: Handler<number>): Handler<number> => ({
  ...measure,
  check: (at, reader) => requireOwn(at, reader, "good"),
});

/** A measure of the settlement that `of` is or is in. On the road it is zero. */
function ofPlace<F extends Fields>(
  fields: F,
  read: (settlement: Settlement, args: Read<F>, scene: Scene, region: Region) => number,
): Handler<number> {
  return handler({ ...fields, of: place }, (args, scene, region) => {
    const settlement = region.settlement(placeOf(args.of as string, scene, region));
    return settlement ? read(settlement, args as Read<F>, scene, region) : 0;
  });
}

function personOf(name: string, scene: Scene, region: Region): Person | undefined {
  const found = partyOf(name, scene, region);
  return found?.family === "people" ? found : undefined;
}

export function livingSites(region: Region, at: string, type: string): number {
  const mortal = region.catalog.get("siteTypes", type).health > 0;
  return region.context(at).sites.filter((site) => site.type === type && (!mortal || site.health > 0)).length;
}

export const MEASURES: Mechanics["measures"] = {
  stock: ofGood(
    handler({ of: place, good }, (args, scene, region) =>
      held(partyOf(args.of, scene, region), args.good ?? scene.good),
    ),
  ),
  cover: ofGood(
    ofPlace({ good }, (settlement, args, scene, region) => daysOfCover(region, settlement, args.good ?? scene.good)),
  ),
  price: ofGood(ofPlace({ good }, ({ id }, args, scene, region) => priceAt(region, id, args.good ?? scene.good))),
  hunger: ofPlace({}, ({ hunger }) => hunger),
  loyalty: ofPlace({}, ({ loyalty }) => loyalty),
  population: ofPlace({}, (settlement, _args, _scene, region) => population(region, settlement)),
  sites: ofPlace({ type: ref("siteTypes") }, ({ id }, { type }, _, region) => livingSites(region, id, type)),
  situation: ofPlace(
    { type: situation },
    (settlement, { type }, _, region) =>
      openAt(region, settlement).filter((open) => open.type === (type ?? open.type)).length,
  ),
  lacking: ofPlace({ type: ref("situations") }, (settlement, { type }, _, region) =>
    openAt(region, settlement).some((open) => open.type === type) ? lackOf(region, type, settlement.id).amount : 0,
  ),
  happened: ofPlace({ fact: ref("facts") }, ({ id, history }, { fact }, _, region) =>
    history.reduce(
      (sum, { type, count }) => sum + (type === fact ? count : 0),
      findFacts(region, { place: id, type: fact }).length,
    ),
  ),
  health: handler({ of: target }, (args, scene, region) => {
    const site = partyOf(args.of, scene, region);
    return site?.family === "sites" ? site.health : 0;
  }),
  is: handler({ of: target, type: ref(["roles", "siteTypes", "ranks"]) }, (args, scene, region) =>
    Number(typeOf(partyOf(args.of, scene, region)) === args.type),
  ),
  at: handler({ of: actor, place }, (args, scene, region) => {
    const here = placeOf(args.of, scene, region);
    return Number(here !== "" && here === placeOf(args.place, scene, region));
  }),
  regard: handler({ of: target, for: actor }, (args, scene, region) => {
    const person = personOf(args.of, scene, region);
    return (person && regardFor(person, partyOf(args.for, scene, region)?.id ?? "")?.value) ?? 0;
  }),
  knows: handler({ of: actor, fact: ref("facts") }, (args, scene, region) => {
    const known = personOf(args.of, scene, region)?.knows ?? [];
    return known.filter(({ fact }) => region.state.facts[fact]?.type === args.fact).length;
  }),
  about: handler({ type: ref(["situations", "facts"]) }, ({ type }, scene) =>
    Number(scene.situation?.type === type || scene.fact?.type === type),
  ),
  voice: handler({ of: target }, (args, scene, region) =>
    Number(scene.situation !== undefined && isVoice(region, partyOf(args.of, scene, region), scene.situation)),
  ),
  commitment: handler(
    { of: actor, type: situation, status: maybe(oneOf("active", ...OUTCOMES)) },
    ({ of, type, status }, scene, region) => {
      const maker = personOf(of, scene, region);
      const made = scene.commitment ? [scene.commitment] : maker ? commitmentsOf(region, maker) : [];
      return made.filter(
        (one) =>
          one.by === maker?.id &&
          one.status === (status ?? one.status) &&
          one.situation === (scene.situation?.id ?? one.situation) &&
          (type === undefined || region.state.situations[one.situation]?.type === type),
      ).length;
    },
  ),
  found: handler({ type: situation }, ({ type }, _, { state }) =>
    state.journal.reduce((sum, entry) => sum + Number(!type || state.situations[entry.situation]?.type === type), 0),
  ),
  day: handler({}, (_args, _scene, { state }) => dayOf(state.now)),
  hour: handler({}, (_args, _scene, { state }) => state.now % DAY),
  any: handler({ of: tests }, ({ of }, scene, region) => of.filter((test) => passes([test], scene, region)).length),
};
