// A world inside a game. Its state is the system's slice, so it is saved, hashed and undone with everything else.
import { Fault } from "../../kernel/fault.ts";
import type { Write } from "../../kernel/journal.ts";
import { NO_DICE } from "../../kernel/random.ts";
import type { Acting, Reading, System } from "../../kernel/system.ts";
import type { Json } from "../../kernel/value.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { found } from "../region/founding.ts";
import type { Region } from "../region/region.ts";
import { restoreRegion } from "../saves/restore.ts";

export const WORLD = "world";

const HALF_WORD = 2 ** 16;

function handOver<T>(region: Region, context: Acting, run: (region: Region) => T): T {
  let result: T;
  let undoing: Write[];
  try {
    result = run(region);
  } finally {
    undoing = region.rewind();
  }
  for (const { target, key, before } of undoing.reverse()) {
    const slots = target as Record<string | number, unknown>;
    context.set(slots, key, before);
    if (before === undefined) delete slots[key];
  }
  return result;
}

export class Slices {
  private readonly regions = new WeakMap<object, Region>();
  /** By a game's systems, because their handlers have a say in what is founded. */
  private readonly untouched = new WeakMap<readonly System[], Region>();
  /** The context of the call under way, whose game has the code for a declared handler. */
  context: Reading | undefined;

  constructor(private readonly catalog: Catalog) {}

  /** Runs something that may try commands out. Whether it returns or throws, the world is left as it was. */
  look<T>(context: Reading, run: (region: Region) => T): T {
    return this.within(context, () => {
      const region = this.regionOf(context);
      // A handler may look in the middle of a change.
      const mark = region.top;
      try {
        return run(region);
      } finally {
        region.revert(mark);
      }
    });
  }

  /** Runs a change on the world's own journal, where a part can be taken back, and hands what stands to the game's. */
  change<T>(context: Acting, run: (region: Region) => T): T {
    if (this.context) throw new Fault("busy", "a handler cannot change the world that is asking it.");
    return this.within(context, () => handOver(this.ownRegion(context), context, run));
  }

  restore(saved: Json): Json {
    return this.keep(restoreRegion(this.catalog, saved)).state as unknown as Json;
  }

  private within<T>(context: Reading, run: () => T): T {
    const outer = this.context;
    this.context = context;
    try {
      return run();
    } finally {
      this.context = outer;
    }
  }

  /** Until a game first changes its world, it has no slice, and reads one as founded that games share. */
  private regionOf({ data, systems }: Reading): Region {
    if (data === null || typeof data !== "object") {
      if (!this.untouched.has(systems)) this.untouched.set(systems, found(this.catalog, NO_DICE));
      return this.untouched.get(systems) as Region;
    }
    if (!this.regions.has(data)) this.regions.set(data, this.keep(restoreRegion(this.catalog, data)));
    return this.regions.get(data) as Region;
  }

  private ownRegion(context: Acting): Region {
    const word = (): number => ((context.roll(HALF_WORD) - 1) << 16) | (context.roll(HALF_WORD) - 1);
    const region =
      context.data === null
        ? this.keep(found(this.catalog, { a: word(), b: word(), c: word(), d: word() }))
        : this.regionOf(context);
    context.set(context.state.systems, WORLD, region.state as unknown as Json);
    return region;
  }

  private keep(region: Region): Region {
    this.regions.set(region.state, region);
    return region;
  }
}
