// A world inside a game. Its state is the system's slice, so it is saved, hashed and undone with everything else.
import { MAX_SIDES } from "../../kernel/limits.ts";
import type { Acting, Reading } from "../../kernel/system.ts";
import type { Json } from "../../kernel/value.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { found } from "../region/founding.ts";
import type { Region } from "../region/region.ts";
import { restoreRegion } from "../saves/restore.ts";

export const WORLD = "world";

const NO_DICE = { a: 0, b: 0, c: 0, d: 0 };
const HALF_WORD = Math.min(2 ** 16, MAX_SIDES);

export class Slices {
  private readonly regions = new WeakMap<object, Region>();
  private untouched: Region | undefined;
  /** The context of the call under way, which a mod's handler is run in. */
  context: Reading | undefined;

  constructor(private readonly catalog: Catalog) {}

  /** Until a game first changes its world, it has no slice, and reads the one as founded that all games share. */
  read(context: Reading): Region {
    const { data } = context;
    this.context = context;
    if (data === null || typeof data !== "object") {
      this.untouched ??= found(this.catalog, NO_DICE);
      return this.untouched;
    }
    const region = this.regions.get(data) ?? this.keep(restoreRegion(this.catalog, data));
    this.regions.set(data, region);
    return region;
  }

  /** Runs something that may try commands out. Whether it returns or throws, the world is left as it was. */
  look<T>(context: Reading, run: (region: Region) => T): T {
    const region = this.read(context);
    try {
      return run(region);
    } finally {
      region.revert(0);
    }
  }

  restore(saved: Json): Json {
    return this.keep(restoreRegion(this.catalog, saved)).state as unknown as Json;
  }

  /** Runs a change on the world's own journal, where a part can be taken back, and hands what stands to the game's. */
  change<T>(context: Acting, run: (region: Region) => T): T {
    this.context = context;
    const word = (): number => ((context.roll(HALF_WORD) - 1) << 16) | (context.roll(HALF_WORD) - 1);
    const region =
      context.data === null
        ? this.keep(found(this.catalog, { a: word(), b: word(), c: word(), d: word() }))
        : this.read(context);
    context.set(context.state.systems, WORLD, region.state as unknown as Json);
    let [result, end]: [T | undefined, number] = [undefined, 0];
    try {
      result = run(region);
      end = region.top;
    } finally {
      region.rewind(0);
    }
    // Rewinding has left each write holding its new value.
    for (const { target, key, before } of region.writes(0, end)) {
      const slots = target as Record<string | number, unknown>;
      context.set(slots, key, before);
      if (before === undefined) delete slots[key];
    }
    return result;
  }

  private keep(region: Region): Region {
    this.regions.set(region.state, region);
    return region;
  }
}
