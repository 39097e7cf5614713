// What can be judged only once every pack has been read.
import { hasErrors, quote } from "../../kernel/diagnostics.ts";
import type { Spot } from "../../kernel/spot.ts";
import { Roads } from "../travel/roads.ts";
import type { Lists } from "./definitions.ts";
import type { Family } from "./families.ts";
import type { Entries } from "./merge.ts";
import { checkOffers } from "./offers.ts";

/** What a region needs in order to run. A pack of rules may leave it to the packs that require it. */
export function checkRunnable({ goods, settlements, cohorts, names }: Lists, root: Spot): void {
  if (!goods.some(({ category }) => category === "money"))
    root.report("bad-category", 'a world needs one good of the category "money".');
  if (settlements.length === 0) root.report("missing-key", 'a world needs at least one of "settlements".');
  if (cohorts.length > 0 && names.length === 0)
    root.report("missing-key", 'people who step out of cohorts need "names".');
}

export function checkWhole(lists: Lists, found: Entries, root: Spot, player: string): void {
  const spot = (family: Family, id: string): Spot => found[family].get(id)?.at ?? root;
  const [money, ...more] = lists.goods.filter(({ category }) => category === "money");
  for (const { id } of more) {
    const message = `${quote(money?.id ?? "")} is already the world's money.`;
    spot("goods", id).at("category").report("bad-category", message);
  }
  // After a mistake in a list of offers, these warnings would only repeat it.
  if (!hasErrors(root.log)) checkOffers(lists, spot);

  for (const { id, opens, supersedes } of lists.situations) {
    const at = spot("situations", id);
    if (opens.length === 0) at.report("missing-key", '"opens" needs at least one test.');
    if (supersedes.includes(id)) at.at("supersedes").report("bad-value", "a situation cannot supersede itself.");
  }
  if (lists.people.some(({ id, group }) => id === player && group))
    spot("people", player).at("group").report("bad-value", "the player travels alone, and cannot be in a group.");

  const roads = new Roads(lists.routes);
  for (const { id, home, stops } of lists.groups) {
    const at = spot("groups", id).at("stops");
    stops.forEach(({ at: stop }, index) => {
      const known = found.settlements.has(stop) && found.settlements.has(home);
      if (known && stop !== home && !roads.towards(home, stop))
        at.oneOrMany()
          [index]?.at("at")
          .report("bad-value", `no routes lead from ${quote(home)} to ${quote(stop)}.`);
    });
  }
}
