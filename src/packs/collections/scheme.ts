import { type Diagnostic, diagnostic, quote } from "../../kernel/diagnostics.ts";
import { MAX_NESTING } from "../../kernel/limits.ts";
import type { Spot } from "../../kernel/spot.ts";
import { hint } from "../../kernel/suggest.ts";
import type { Dependency } from "../discovery/manifest.ts";
import { fold, requirementText, satisfies } from "../version.ts";
import type { Collection, Include, Mechanic } from "./collection.ts";
import type { Collections } from "./store.ts";

export interface Problem extends Diagnostic {
  readonly kind: "MissingCollection" | "Cycle" | "RoleConflict" | "RequirementMissing";
}

/** An included block with all that is nested in it, or one of the collection's own mechanics. */
export interface Group {
  readonly of: Collection | Mechanic;
  readonly include?: Include;
  readonly mods: readonly Dependency[];
}

/** A collection with its includes expanded. */
export interface Scheme {
  readonly groups: readonly Group[];
  /** The collection and every block that is switched on, innermost first. */
  readonly blocks: readonly Collection[];
  /** The mods of the groups that are switched on. */
  readonly mods: readonly Dependency[];
  readonly problems: readonly Problem[];
}

export const slotOf = ({ of, include }: Group): Pick<Include, "role" | "optional" | "selected"> =>
  include ?? (of as Mechanic);

class Expansion {
  readonly problems: Problem[] = [];
  readonly done = new Map<Collection, readonly Dependency[]>();

  constructor(private readonly collections: Collections) {}

  report(kind: Problem["kind"], message: string, at: Spot): undefined {
    this.problems.push({ kind, ...diagnostic("bad-collection", message, at.position) });
  }

  groupsOf(collection: Collection, outer: readonly Collection[]): Group[] {
    const stack = [...outer, collection];
    const roles = new Map<string, Include>();
    const blocks = collection.includes.flatMap((include) => {
      const { ref, role, optional, selected } = include;
      const rival = role === "" || optional ? undefined : roles.get(fold(role));
      if (rival) this.report("RoleConflict", `${quote(rival.ref.id)} already has the role ${quote(role)}.`, ref.at);
      else if (!optional) roles.set(fold(role), include);
      // A block that is switched off is shown, but nothing in it counts.
      const expansion = selected ? this : new Expansion(this.collections);
      const block = expansion.find(ref, stack);
      if (!block || (!selected && outer.length > 0)) return [];
      return [{ of: block, include, mods: expansion.done.get(block) ?? expansion.flatten(block, stack) }];
    });
    return [...blocks, ...collection.mechanics.map((mechanic) => ({ of: mechanic, mods: mechanic.mods }))];
  }

  finish(collection: Collection, groups: readonly Group[]): readonly Dependency[] {
    const mods = [...new Set(groups.flatMap((group) => (slotOf(group).selected ? group.mods : [])))];
    this.done.set(collection, mods);
    return mods;
  }

  private flatten(block: Collection, stack: readonly Collection[]): readonly Dependency[] {
    return this.finish(block, this.groupsOf(block, stack));
  }

  private find(ref: Dependency, stack: readonly Collection[]): Collection | undefined {
    const block = this.collections.get(fold(ref.id));
    if (!block || !satisfies(block.version, ref)) {
      const known = Array.from(this.collections.values(), ({ id }) => id);
      const advice = block ? ` The one at hand is version ${block.version || "0"}.` : hint(ref.id, known);
      return this.report("MissingCollection", `no collection ${quote(requirementText(ref))}.${advice}`, ref.at);
    }
    if (!stack.includes(block) && stack.length < MAX_NESTING) return block;
    const names = [...stack.slice(Math.max(0, stack.indexOf(block))), block].map(({ id }) => id);
    return this.report("Cycle", `the includes never end: ${names.join(" → ")}.`, ref.at);
  }
}

export function schemeOf(collection: Collection, collections: Collections): Scheme {
  const expansion = new Expansion(collections);
  const groups = expansion.groupsOf(collection, []);
  const mods = expansion.finish(collection, groups);
  const blocks = [...expansion.done.keys()];
  const provided = new Set(blocks.flatMap(({ provides }) => provides.map(fold)));
  for (const { id, requires, at } of blocks) {
    for (const need of requires.filter((name) => !provided.has(fold(name)))) {
      expansion.report(
        "RequirementMissing",
        `${quote(id)} requires ${quote(need)}, which no block provides.`,
        at.at("requires"),
      );
    }
  }
  return { groups, blocks, mods, problems: expansion.problems };
}
