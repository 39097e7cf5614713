import TinyQueue from "tinyqueue";
import type { Def } from "../catalog/definitions.ts";

export interface Leg {
  readonly to: string;
  readonly hours: number;
}

/** The routes between settlements, which can be travelled both ways. */
export class Roads {
  private readonly legs = new Map<string, Leg[]>();
  /** For each destination asked about, the first leg of the quickest way there from the places searched so far. */
  private readonly signposts = new Map<string, Map<string, Leg>>();

  constructor(routes: readonly Def<"routes">[]) {
    for (const { from, to, hours } of [...routes].sort((a, b) => a.hours - b.hours)) {
      this.legs.set(from, [...this.from(from), { to, hours }]);
      this.legs.set(to, [...this.from(to), { to: from, hours }]);
    }
  }

  /** The quickest first. */
  from(place: string): readonly Leg[] {
    return this.legs.get(place) ?? [];
  }

  between(from: string, to: string): Leg | undefined {
    return this.from(from).find((leg) => leg.to === to);
  }

  /** The next leg on the way to `goal`: the direct route if there is one, or else the start of the quickest way. */
  towards(from: string, goal: string): Leg | undefined {
    return this.between(from, goal) ?? this.signposts.get(goal)?.get(from) ?? this.survey(from, goal);
  }

  /** Searches outwards from the goal, no further than it must. Every such search takes the same turns. */
  private survey(from: string, goal: string): Leg | undefined {
    const posts = new Map<string, Leg>();
    const queue = new TinyQueue([{ at: goal, total: 0, leg: { to: goal, hours: 0 } }], (a, b) => a.total - b.total);
    for (let reached = queue.pop(); reached && !posts.has(from); reached = queue.pop()) {
      const { at, total, leg } = reached;
      if (posts.has(at)) continue;
      posts.set(at, leg);
      for (const { to, hours } of this.from(at))
        if (!posts.has(to)) queue.push({ at: to, total: total + hours, leg: { to: at, hours } });
    }
    posts.delete(goal);
    if (posts.size > (this.signposts.get(goal)?.size ?? 0)) this.signposts.set(goal, posts);
    return posts.get(from);
  }
}
