import { ware } from "../catalog/definitions.ts";
import { count, ref } from "../catalog/fields.ts";
import { dailyNeed } from "../economy/market.ts";
import { held } from "../economy/stock.ts";
import { handler, type Mechanics } from "./handler.ts";
import { livingSites } from "./measures.ts";

export const OBJECTIVES: Mechanics["objectives"] = {
  supply: handler({ good: ware, days: count, amount: count }, ({ good, days, amount }, { place }, region) => {
    const settlement = region.settlement(place);
    const wanted = amount + days * dailyNeed(region, settlement, good);
    return { good, amount: Math.max(0, wanted - held(settlement, good)) };
  }),
  clear: handler({ type: ref("siteTypes") }, ({ type }, { place }, region) => ({
    good: "",
    amount: livingSites(region, place, type),
  })),
};
