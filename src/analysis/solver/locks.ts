// The places where play can no longer end.
import type { Move } from "../../rules/move.ts";
import type { Work } from "../job.ts";
import type { Trail } from "../player.ts";
import type { Explored } from "./explore.ts";
import { type Components, type Graph, groupEnd, SLICE } from "./graph.ts";
import type { Place } from "./places.ts";
import { trailTo, type Ways, wayTo } from "./trails.ts";

export interface Whereabouts {
  readonly passage: string;
  /** In a campaign. */
  readonly module?: string;
}

export interface SoftLock extends Whereabouts, Trail {
  /**
   * `stuck`: no choice is open. `loop`: the choices only go round. `refused`: every choice fails.
   * `blocked`: a campaign's next module will not start.
   */
  readonly kind: "stuck" | "loop" | "refused" | "blocked";
  readonly message: string;
  /** The passages that play is shut in. */
  readonly passages: readonly string[];
  /** Their choices that never open while it is. */
  readonly closed: readonly string[];
  /** The last place on this trail from which play could still have ended, if there is one. */
  readonly lastChance?: Whereabouts;
}

export function whereabouts({ stepper: { program } }: Explored, place: Place): Whereabouts {
  const [module, passage] =
    "setting" in place
      ? [place.setting.module?.id, place.passage]
      : "passage" in place
        ? [place.module, place.passage]
        : [];
  return { passage: passage || (program.modules[0]?.book.start as string), ...(program.campaign && { module }) };
}

/** Marks every group of which some state `has` a property, or has an edge that `counts`, up to its move `last`. */
function* markGroups(
  { states, first, start, target }: Graph,
  groups: Components,
  last: Int32Array,
  has: (state: number) => boolean,
  counts: (from: number, to: number, marks: Uint8Array) => boolean,
): Work<Uint8Array> {
  const { order } = groups;
  const marks = new Uint8Array(states);
  for (let from = 0, to = 0; from < states; from = to) {
    to = groupEnd(groups, from);
    let marked = false;
    for (let at = from; at < to && !marked; at++) {
      const state = order[at] as number;
      const end = start[last[state] as number] as number;
      marked = has(state);
      for (let edge = start[first[state] as number] as number; edge < end && !marked; edge++) {
        marked = counts(state, target[edge] as number, marks);
      }
      if (at % SLICE === 0) yield;
    }
    for (let at = from; at < to && marked; at++) marks[order[at] as number] = 1;
  }
  return marks;
}

/** The choices that are written where these states wait, but are open in none of them. */
function* closedChoices({ stepper }: Explored, states: Int32Array): Work<string[]> {
  const open = new Map<Move, boolean>();
  for (const [at, state] of states.entries()) {
    if (at % SLICE === 0) yield;
    const place = stepper.store.placeOf(state);
    if (place.kind !== "waiting" || place.fight !== null) continue;
    stepper.visit(state);
    const ids = Array.from({ length: stepper.choiceCount }, (_, move) => stepper.idOf(move));
    for (const choice of stepper.node.passage.choices) open.set(choice, open.get(choice) || ids.includes(choice.id));
  }
  return [...new Set([...open].flatMap(([{ id, when, visible }, opens]) => (opens || !(when ?? visible) ? [] : id)))];
}

/**
 * One lock for each passage or loop that play can be shut in. Unexplored states are taken to lead to an ending, so
 * every lock found is real. In `endless` content, play is alive for as long as there is a choice to be had.
 */
export function* softLocks(
  explored: Explored,
  groups: { readonly byMoves: Components; readonly byChoices: Components },
  ways: Ways,
  endless: boolean,
): Work<SoftLock[]> {
  const { graph, ends, stepper } = explored;
  const { byChoices } = groups;
  const placeOf = (state: number): Place => stepper.store.placeOf(state);
  const hasChoices = (state: number): boolean => graph.firstAction[state] !== graph.first[state];
  const isGoal = (state: number): boolean =>
    hasChoices(state) ? endless : graph.explored[state] === 0 || ends.get(state)?.kind === "ending";
  const alive = yield* markGroups(graph, groups.byMoves, graph.end, isGoal, (_, to, marks) => marks[to] === 1);
  const passing = yield* markGroups(
    graph,
    byChoices,
    graph.firstAction,
    (state) => alive[state] === 1 || ends.get(state)?.kind === "fault",
    (from, to) => byChoices.group[from] !== byChoices.group[to] && ends.get(to)?.kind !== "fault",
  );

  const locks: SoftLock[] = [];
  const reported = new Set<string>();
  for (let at = 0; at < ways.reached.length; at++) {
    if (at % SLICE === 0) yield;
    const state = ways.reached[at] as number;
    if (passing[state] === 1) continue;
    const place = placeOf(state);
    const from = byChoices.group[state] as number;
    const members = byChoices.order.subarray(from, groupEnd(byChoices, from));
    const places = [...new Set(Array.from(members, placeOf))];
    // A player can be shown the way only to where the story waits.
    if (place.kind === "paused" && places.some(({ kind }) => kind === "waiting")) continue;
    for (const member of members) passing[member] = 1;
    const shut = places.map((inside) => whereabouts(explored, inside));
    const known = reported.size;
    for (const { module, passage } of shut) reported.add(JSON.stringify([module, passage]));
    if (reported.size === known) continue;
    const outcomes = graph.target.subarray(
      graph.start[graph.first[state] as number],
      graph.start[graph.firstAction[state] as number],
    );
    const circling = members.length > 1 || outcomes.includes(state);
    const kind = place.kind === "blocked" ? "blocked" : circling ? "loop" : hasChoices(state) ? "refused" : "stuck";
    const playerless = circling && places.every((inside) => inside.kind === "paused");
    const hope = wayTo(ways, state)
      .filter((before) => alive[before] === 1 && placeOf(before).kind === "waiting")
      .pop();
    locks.push({
      ...whereabouts(explored, place),
      ...(yield* trailTo(explored, ways, state)),
      kind,
      message:
        place.kind === "blocked"
          ? place.message
          : MESSAGES[playerless ? "playerless" : (kind as keyof typeof MESSAGES)],
      passages: [...new Set(shut.map(({ passage }) => passage))].sort(),
      closed: yield* closedChoices(explored, members),
      ...(hope !== undefined && { lastChance: whereabouts(explored, placeOf(hope)) }),
    });
  }
  return locks;
}

const MESSAGES = {
  stuck: "no choice is open.",
  loop: "play goes round with no way out.",
  playerless: "play goes round for ever without the player.",
  refused: "every way on is refused.",
};
