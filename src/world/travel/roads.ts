import TinyQueue from "tinyqueue";
import type { Def } from "../catalog/definitions.ts";

export interface Leg {
  readonly to: string;
  readonly hours: number;
}

/** The routes between settlements, which can be travelled both ways. */
export class Roads {
  private readonly legs = new Map<string, Leg[]>();
  /** For each destination asked about, the first leg of the quickest way there from everywhere. */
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

  /** The next leg on the way to `goal`: the direct route if there is one. */
  towards(from: string, goal: string): Leg | undefined {
    return this.between(from, goal) ?? (this.signposts.get(goal) ?? this.survey(goal)).get(from);
  }

  private survey(goal: string): Map<string, Leg> {
    const posts = new Map<string, Leg>();
    const best = new Map([[goal, 0]]);
    const queue = new TinyQueue<Leg>([{ to: goal, hours: 0 }], (a, b) => a.hours - b.hours);
    for (let reached = queue.pop(); reached; reached = queue.pop()) {
      for (const { to, hours } of this.from(reached.to)) {
        const total = reached.hours + hours;
        if (total >= (best.get(to) ?? Infinity)) continue;
        best.set(to, total);
        posts.set(to, { to: reached.to, hours });
        queue.push({ to, hours: total });
      }
    }
    this.signposts.set(goal, posts);
    return posts;
  }
}
