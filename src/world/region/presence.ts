// Keeps the contexts in step with where everyone is.
import { byId } from "../../kernel/value.ts";
import type { Group, Person, Site } from "./records.ts";
import type { Region } from "./region.ts";

type Visitor = Person | Site | Group;

function list(region: Region, visitor: Visitor, change: (present: Visitor[]) => void): void {
  const context = region.contexts[visitor.at];
  if (!context) return;
  const present: Visitor[] = context[visitor.family].slice();
  change(present);
  region.set(context, visitor.family, present as never);
}

function enter(region: Region, visitor: Visitor): void {
  list(region, visitor, (present) => {
    let [low, high] = [0, present.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((present[middle] as Visitor).id < visitor.id) low = middle + 1;
      else high = middle;
    }
    present.splice(low, 0, visitor);
  });
}

function leave(region: Region, visitor: Visitor): void {
  list(region, visitor, (present) => present.splice(present.indexOf(visitor), 1));
}

/** An empty `place` is the road. */
export function move(region: Region, traveller: Person | Group, place: string): void {
  leave(region, traveller);
  region.set(traveller, "at", place);
  region.touch(traveller);
  enter(region, traveller);
}

function register(region: Region, entity: Visitor, resident: boolean): void {
  if (entity.family !== "people") return;
  const context = region.context(entity.home);
  const others = context.residents.filter((person) => person !== entity);
  region.set(context, "residents", resident ? [...others, entity].sort(byId) : others);
}

export function admit(region: Region, entity: Visitor): void {
  region.set(region.state.entities, entity.id, entity);
  register(region, entity, true);
  enter(region, entity);
}

export function dismiss(region: Region, entity: Visitor): void {
  leave(region, entity);
  register(region, entity, false);
  region.set(entity, "ticket", 0);
  region.drop(region.state.entities, entity.id);
}
