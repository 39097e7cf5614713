import { quote } from "../kernel/diagnostics.ts";
import type { Event } from "../kernel/events.ts";
import { Fault } from "../kernel/fault.ts";
import { MAX_CALL_DEPTH, MAX_HOPS } from "../kernel/limits.ts";
import { Machine } from "../kernel/machine.ts";
import type { DiceSource } from "../kernel/random.ts";
import { type Ending, type RollRecord, ringItems, type State } from "../kernel/state.ts";
import { render } from "../kernel/vocabulary/render.ts";
import type { Resolver } from "../rules/resolve.ts";
import type { Route } from "../rules/route.ts";
import { beginFight, settleFight } from "./fight.ts";
import { NO_OFFER, type Offer } from "./menu.ts";
import type { Step, Trial } from "./step.ts";
import type { Node, Story } from "./story.ts";
import { offerWithSystems, waitsForSystem } from "./systems.ts";
import { DEFEAT, DEFEAT_ENDING, fireTriggers, WAIT, watch } from "./watch.ts";

/**
 * Walks the story graph, from one moment at which the player must choose to the next. What every step runs avoids
 * destructuring, `for…of` and needless calls: in QuickJS each costs as much as several plain statements.
 */
export class Flow extends Machine {
  /** What is on offer, while that is known. */
  offer: Offer | undefined = undefined;
  /** Stands in for the dice of checks, for those who want to know what could happen. */
  oracle: ((resolver: Resolver) => RollRecord) | undefined = undefined;
  /** Asked between steps whether to stop short. Play is taken up again by going on with the same route. */
  pause: ((route: Route | undefined) => boolean) | undefined = undefined;
  private hops = 0;

  constructor(
    public story: Story,
    state: State,
    dice: DiceSource,
  ) {
    super(state, dice);
  }

  get node(): Node {
    return this.story.node(this.state.passage);
  }

  /** What can be chosen now. This changes nothing. */
  offered(): Offer {
    if (this.offer !== undefined) return this.offer;
    const { state } = this;
    if (state.ending !== null || state.passage === "") return NO_OFFER;
    if (state.fight === null && this.story.offering.length > 0) return offerWithSystems(this);
    const { menu } = (state.fight !== null && this.node.fight?.foes[state.fight]) || this.node;
    const offer = menu.offer(this);
    if (!menu.volatile) this.offer = offer;
    return offer;
  }

  /** Follows a route, or none, and goes on until the story waits or ends. */
  go(first: Route | undefined): void {
    this.offer = undefined;
    this.hops = 0;
    for (let route = first; ; ) {
      if (this.diverted !== undefined) route = this.divert(this.diverted, route);
      if (route !== undefined) {
        const goto = route.goto;
        const plain = goto !== undefined && route.call === undefined && this.state.fight === null;
        route = plain ? this.enter(goto) : this.follow(route);
      }
      if (route === undefined && this.diverted === undefined) {
        if (this.state.ending !== null) return;
        route = this.onward();
        if (route === WAIT && this.diverted === undefined) return;
      }
      this.hop();
      if (this.pause?.(route)) return;
    }
  }

  /** Counts a step that the player had no say in. */
  hop(): void {
    if (++this.hops <= MAX_HOPS) return;
    // The next command may fire a trigger before `go` counts afresh.
    this.hops = 0;
    const trail = ringItems(this.state.history);
    const last = trail[trail.length - 1] ?? "";
    const loop = trail.slice(Math.max(trail.lastIndexOf(last, -2), 0));
    const names = (loop.length > 12 ? [...loop.slice(0, 6), "…", ...loop.slice(-5)] : loop).map(quote).join(" → ");
    throw new Fault("endless-loop", `the story took ${MAX_HOPS} steps without the player: ${names}.`);
  }

  /** Runs a step, and returns where it leads. */
  take(step: Step, otherwise?: Route): Route | undefined {
    const route = step.route ?? otherwise;
    if (step.text === "") step.effects?.(this);
    else this.narrate(step);
    if (step.trial === undefined) return this.stirred ? (watch(this, route) ?? route) : route;
    return watch(this, undefined) ?? this.attempt(step.trial, route);
  }

  /** Applies a step's effects and shows its text. */
  narrate(step: Step): void {
    const from = this.events.length;
    step.effects?.(this);
    const shown = render(step.text, this);
    if (shown !== "") this.show({ type: "text", text: shown }, from);
  }

  /** Words come before the notes that their own effects made, which would give them away. */
  private show(words: Event, from: number): void {
    const { events } = this;
    let place = events.length;
    while (place > from && events[place - 1]?.type === "note") place--;
    if (place === events.length) events.push(words);
    else events.splice(place, 0, words);
  }

  /** Rolls a check, and returns where its outcome leads. */
  attempt(trial: Trial, otherwise?: Route): Route | undefined {
    const oracle = this.oracle;
    const record = oracle === undefined ? trial.resolver.resolve(this) : oracle(trial.resolver);
    this.append(this.state.rolls, record);
    // An oracle's record has little more than its band, and is shown to nobody.
    if (oracle === undefined) this.events.push(trial.shown(record));
    if (trial.post !== undefined) trial.post(this);
    const outcome = trial.outcomes[record.band];
    return outcome === undefined ? (watch(this, otherwise) ?? otherwise) : this.take(outcome, otherwise);
  }

  /** What a passage does once it has been entered. */
  arrive(node: Node): Route | undefined {
    if (node.ending !== undefined) return this.end(node.passage.ending as Ending, node.ending);
    const route =
      (this.stirred ? watch(this, node.divert) : undefined) ?? node.divert ?? (node.trial && this.attempt(node.trial));
    if (route === undefined && node.fight !== undefined) beginFight(this, node.fight, 0);
    return route ?? node.call;
  }

  private divert(passage: string, pending: Route | undefined): Route | undefined {
    this.set(this as Flow, "diverted", undefined);
    this.offer = undefined;
    if (!this.story.book.passages.has(passage)) throw new Fault("refused", `there is no passage ${quote(passage)}.`);
    if (this.state.ending !== null) return undefined;
    return pending === DEFEAT ? pending : { goto: passage };
  }

  private follow(route: Route): Route | undefined {
    const { state } = this;
    if (state.fight !== null) this.set(state, "fight", null);
    if (route.call !== undefined) {
      if (state.stack.length >= MAX_CALL_DEPTH) {
        throw new Fault("call-depth", `${quote(route.call)} is called ${MAX_CALL_DEPTH} deep without a "return".`);
      }
      const frame = { passage: route.goto ?? state.passage, enter: route.goto !== undefined };
      this.set(state, "stack", [...state.stack, frame]);
      return this.enter(route.call);
    }
    if (route.goto !== undefined) return this.enter(route.goto);
    return route === DEFEAT ? this.end(DEFEAT_ENDING, DEFEAT_ENDING) : this.comeBack();
  }

  private enter(id: string): Route | undefined {
    const state = this.state;
    const node = this.story.nodes[id] ?? this.story.node(id);
    this.set(state, "passage", id);
    this.append(state.history, id);
    const visits = state.visits;
    this.set(visits, id, (visits[id] ?? 0) + 1);
    const events = this.events;
    const from = events.length;
    const entered = node.entered;
    node.onEnter?.(this);
    if (entered && events.length === from) events.push(entered);
    else if (entered !== null) this.show(entered ?? { type: "passage", passage: node.view(this) }, from);
    return this.arrive(node);
  }

  private comeBack(): Route | undefined {
    const { state } = this;
    const frame = state.stack[state.stack.length - 1];
    if (!frame) throw new Fault("return-without-call", `${quote(state.passage)} returns, but nothing called it.`);
    this.set(state, "stack", state.stack.slice(0, -1));
    if (frame.enter) return this.enter(frame.passage);
    this.set(state, "passage", frame.passage);
    const onPage = this.events.some((event) => event.type === "passage" && event.passage.id === frame.passage);
    if (!onPage && this.node.entered !== null) this.events.push({ type: "passage", passage: this.node.view(this) });
    return undefined;
  }

  private end(ending: Ending, shown: Ending): undefined {
    this.set(this.state, "ending", ending);
    this.events.push({ type: "ending", ending: shown });
  }

  /** What happens at a passage that has had its say: `WAIT`, a route, or nothing when it must be asked again. */
  private onward(): Route | undefined {
    const story = this.story;
    const node = story.nodes[this.state.passage] ?? this.node;
    if (node.fight && this.state.fight !== null) return settleFight(this, node.fight);
    const alone = story.offering.length === 0;
    if (!alone && waitsForSystem(this)) return WAIT;
    if (this.stirred) {
      const called = fireTriggers(this, "resting") ?? watch(this, undefined);
      if (called !== undefined) return called;
      this.stirred = story.restless;
    }
    if (node.routes !== undefined) {
      for (const { when, route } of node.routes) if (when === undefined || when(this)) return route;
    }
    const menu = node.menu;
    const offer = menu.offer(this);
    if (offer.fallback !== undefined) return this.take(offer.fallback);
    if (node.exit !== undefined && offer.open.length === 0) return node.exit;
    if (alone && !menu.volatile) this.offer = offer;
    return WAIT;
  }
}
