// Warns of content that is well formed, but whose commands would always be refused as not offered.
import { quote } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import type { Lists, Order } from "./definitions.ts";
import { CORE, type Family } from "./families.ts";

type Offering = { readonly id: string; readonly offers: readonly string[] };

export function checkOffers(lists: Lists, spot: (family: Family, id: string) => Spot): void {
  const { roles, siteTypes, ranks, polities, groups } = lists;
  const requireOffer = (at: Spot, among: readonly Offering[], id: string | undefined, action: string): void => {
    if (id !== undefined && among.find((one) => one.id === id)?.offers.includes(action) === false)
      at.report(
        "closed-gate",
        `${quote(id)} does not list ${quote(action)} in its "offers", so this is always refused.`,
      );
  };
  const checkOrders = (at: Spot, orders: readonly Order[]): void => {
    orders.forEach(({ action, role, site }, index) => {
      const order = at.oneOrMany()[index] as Spot;
      requireOffer(order.at("role"), roles, role, action);
      requireOffer(order.at("site"), siteTypes, site, action);
    });
  };
  for (const family of ["roles", "siteTypes"] as const)
    for (const { id, rules } of lists[family]) checkOrders(spot(family, id).at("rules"), rules);
  for (const { id, voice } of lists.situations)
    requireOffer(spot("situations", id).at("voice"), roles, voice, "promise");
  const offered = new Set([...roles, ...siteTypes, ...ranks, ...polities, ...groups].flatMap(({ offers }) => offers));
  for (const { id, self } of lists.actions) {
    const at = spot("actions", id);
    if (!self && !offered.has(id) && at.source.file !== CORE)
      at.at("id").report("never-used", `nothing lists ${quote(id)} in its "offers", and it is not a "self" action.`);
  }
}
