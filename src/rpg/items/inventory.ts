// An item's count is the variable `item.ID`, as it is in a gamebook.
import { ITEM_PREFIX } from "../../kernel/state.ts";
import type { Acting, Reading } from "../../kernel/system.ts";
import type { Rpg } from "../rpg.ts";
import type { Item } from "./item.ts";

export type Stack = { readonly id: string; readonly count: number };

export function countOf({ state }: Reading, id: string): number {
  return state.vars[ITEM_PREFIX + id] ?? 0;
}

/** Goes through what is held and not what is defined, which may be thousands. */
export function heldItems({ items }: Rpg, { state }: Reading): Item[] {
  const { vars } = state;
  const held: Item[] = [];
  for (const key in vars) {
    const item = (vars[key] ?? 0) > 0 && key.startsWith(ITEM_PREFIX) && items.get(key.slice(ITEM_PREFIX.length));
    if (item) held.push(item);
  }
  return items.inOrder(held);
}

/** Adds items or takes them away. Where there are too few to take it changes nothing, and gives false. */
export function change(rpg: Rpg, context: Acting, id: string, delta: number): boolean {
  const count = countOf(context, id) + delta;
  if (count < 0) return false;
  if (!Number.isSafeInteger(count)) context.refuse(`nobody can carry ${count} of anything.`);
  if (delta === 0) return true;
  context.set(context.state.vars, ITEM_PREFIX + id, count);
  rpg.kit.publish(context, "inventory_changed", { item_id: id, delta, new_count: count });
  return true;
}

export function giveOpeningItems(rpg: Rpg, context: Acting): void {
  for (const { id, count } of rpg.definitions.opening.items) change(rpg, context, id, count);
}

/** One stack for each item. */
export function merged(stacks: readonly Stack[]): Stack[] {
  const counts = new Map<string, number>();
  for (const { id, count } of stacks) counts.set(id, (counts.get(id) ?? 0) + count);
  return Array.from(counts, ([id, count]) => ({ id, count }));
}

export function stackView(rpg: Rpg, context: Reading, { id, count }: Stack) {
  const item = rpg.items.get(id);
  return { ...(item ? rpg.words(context).shown(item) : { id, name: id, description: "", image: "" }), count };
}

/** Such as "Salt ×2, Oil". */
export function listStacks(rpg: Rpg, context: Reading, stacks: readonly Stack[]): string {
  const words = rpg.words(context);
  const named = stacks.map(({ id, count }) => {
    const name = words.text(rpg.items.get(id)?.name ?? id);
    return count === 1 ? name : words.phrase("count", name, count);
  });
  return named.join(", ");
}

/** Refuses the command unless the player has them. */
export function needItems(rpg: Rpg, context: Acting, stack: Stack): void {
  if (countOf(context, stack.id) < stack.count)
    context.refuse(rpg.words(context).phrase("item/lacking", listStacks(rpg, context, [stack])));
}
