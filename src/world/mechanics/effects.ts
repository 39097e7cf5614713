// What actions and consequences can do. A good or an amount that content leaves out is the command's own.
import { ware } from "../catalog/definitions.ts";
import { flag, maybe, or, party, ref, requireOwn, signed, whole } from "../catalog/fields.ts";
import { priceAt } from "../economy/market.ts";
import { consume, held, produce, transfer } from "../economy/stock.ts";
import { bestNews, knows, learn } from "../knowledge/knowledge.ts";
import { changeRegard } from "../knowledge/regard.ts";
import { DAY } from "../region/records.ts";
import { partyOf, placeOf, type Scene } from "../region/scene.ts";
import { singleOut } from "../relevance/cohorts.ts";
import { changeLoyalty } from "../settlements/polities.ts";
import { promise, release } from "../situations/commitments.ts";
import { depart } from "../travel/trips.ts";
import { handler, type Mechanics } from "./handler.ts";

const [actor, target] = [or(party, "actor"), or(party, "target")];
const amount = maybe(whole(1));

/** What changed hands is what the action's fact will say. */
function report(scene: Scene, good: string, moved: number): undefined {
  scene.good = good;
  scene.amount = moved;
}

export const EFFECTS: Mechanics["effects"] = {
  transfer: handler(
    { from: actor, to: target, good: maybe(ref("goods")), amount, percent: maybe(whole(1, 100)), upTo: flag(false) },
    (args, scene, region) => {
      const from = partyOf(args.from, scene, region);
      const to = partyOf(args.to, scene, region);
      if (!from || !to || from === to) return "unavailable";
      const good = args.good ?? scene.good;
      const wanted = args.percent ? Math.floor((held(from, good) * args.percent) / 100) : (args.amount ?? scene.amount);
      const moved = args.upTo ? Math.min(wanted, held(from, good)) : wanted;
      return moved > 0 && transfer(region, from, to, good, moved) ? report(scene, good, moved) : "not-enough";
    },
    (at, reader) => {
      requireOwn(at, reader, "good");
      requireOwn(at, reader, "amount", "percent");
    },
  ),
  trade: handler(
    { seller: party, buyer: party, percent: or(whole(0, 500), 100) },
    (args, scene, region) => {
      const seller = partyOf(args.seller, scene, region);
      const buyer = partyOf(args.buyer, scene, region);
      if (!seller || !buyer || seller === buyer) return "unavailable";
      const { good, amount } = scene;
      if (amount === 0 || good === region.catalog.money) return "bad-argument";
      // Rounding favours the market, so that splitting a deal gains nothing.
      const round = args.buyer === "actor" ? Math.ceil : Math.floor;
      const price = round((priceAt(region, scene.place, good) * amount * args.percent) / 100);
      if (!transfer(region, seller, buyer, good, amount)) return "not-enough";
      return transfer(region, buyer, seller, region.catalog.money, price) ? undefined : "cannot-pay";
    },
    (at, { hasGood }) => {
      if (!hasGood)
        at.report("missing-key", 'a trade takes its good from a command, so it belongs in an action with "goods".');
    },
  ),
  produce: handler({ to: actor, good: ware, amount: whole(1), limit: maybe(whole(1)) }, (args, scene, region) => {
    const to = partyOf(args.to, scene, region);
    const made = Math.min(args.amount, (args.limit ?? Infinity) - held(to, args.good));
    if (!to || made <= 0) return "unavailable";
    produce(region, to, args.good, made);
    return report(scene, args.good, made);
  }),
  consume: handler({ from: actor, good: ware, amount: whole(1) }, (args, scene, region) => {
    const from = partyOf(args.from, scene, region);
    return from && consume(region, from, args.good, args.amount) ? report(scene, args.good, args.amount) : "not-enough";
  }),
  travel: handler({}, (_, { actor, target }, region) => {
    const free = actor?.family === "groups" || (actor?.family === "people" && actor.group === "");
    const leg = free && target && region.catalog.roads.between(actor.at, target.id);
    return leg ? void depart(region, actor, leg) : "unavailable";
  }),
  tell: handler({}, (_, scene, region) => {
    const { actor, target } = scene;
    if (actor?.family !== "people" || target?.family !== "people") return "unavailable";
    const fact = scene.fact ?? bestNews(region, actor, target);
    if (!fact || !knows(actor, fact.id) || knows(target, fact.id)) return "unavailable";
    return void learn(region, target, fact, actor.id);
  }),
  regard: handler({ of: target, for: actor, change: signed }, (args, scene, region) => {
    const person = partyOf(args.of, scene, region);
    const other = partyOf(args.for, scene, region);
    if (person?.family !== "people" || !other || !scene.fact) return "unavailable";
    return void changeRegard(region, person, other.id, args.change, scene.fact);
  }),
  loyalty: handler({ of: or(party, "place"), change: signed }, (args, scene, region) => {
    const place = region.settlement(placeOf(args.of, scene, region));
    return place ? void changeLoyalty(region, place, args.change) : "unavailable";
  }),
  strike: handler({ damage: whole(1, 100_000) }, ({ damage }, scene, region) => {
    const { target } = scene;
    if (target?.family !== "sites" || target.health === 0) return "unavailable";
    const dealt = Math.min(target.health, region.roll(damage));
    region.set(target, "health", target.health - dealt);
    const { returns } = region.catalog.get("siteTypes", target.type);
    if (target.health === 0 && returns) region.calendar.book(target, returns * DAY);
    return report(scene, "", dealt);
  }),
  meet: handler({}, (_, scene, region) => {
    const { target } = scene;
    scene.target = target?.family === "settlements" ? singleOut(region, target) : undefined;
    return scene.target ? undefined : "unavailable";
  }),
  promise: handler({}, (_, scene, region) => promise(region, scene)),
  release: handler({}, (_, scene, region) => release(region, scene)),
};
