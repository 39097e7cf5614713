// Every change to a stock goes through these three, which is why goods and money can be accounted for.
import type { Entity } from "../region/records.ts";
import type { Region } from "../region/region.ts";

export const held = (entity: Entity | undefined, good: string): number => entity?.stock[good] ?? 0;

function adjust(region: Region, entity: Entity, good: string, change: number): void {
  region.add(entity.stock, good, change);
  region.touch(entity);
}

/** Says whether `from` had enough. */
export function transfer(region: Region, from: Entity, to: Entity, good: string, amount: number): boolean {
  if (held(from, good) < amount) return false;
  if (amount === 0) return true;
  adjust(region, from, good, -amount);
  adjust(region, to, good, amount);
  return true;
}

export function produce(region: Region, to: Entity, good: string, amount: number): void {
  if (amount <= 0) return;
  adjust(region, to, good, amount);
  region.add(region.state.ledger.made, good, amount);
}

/** Says whether `from` had enough. */
export function consume(region: Region, from: Entity, good: string, amount: number): boolean {
  if (held(from, good) < amount) return false;
  if (amount === 0) return true;
  adjust(region, from, good, -amount);
  region.add(region.state.ledger.used, good, amount);
  return true;
}
