import { askSystem, callSystem, type System, type SystemChoice } from "../kernel/system.ts";
import { dict, freeze, type JsonObject } from "../kernel/value.ts";
import type { Flow } from "./flow.ts";
import { NO_OFFER, type Offer } from "./menu.ts";
import type { Step } from "./step.ts";

/** The system, if any, that the story is waiting for. */
export function holder(flow: Flow): System | undefined {
  return flow.story.offering.find(
    (system) => system.holds && askSystem(system, "holds", flow, (context) => system.holds?.(context)),
  );
}

/** Whether a system holds the story. If so, its prompt is shown. */
export function waitsForSystem(flow: Flow): boolean {
  const held = holder(flow);
  const text = held?.prompt && askSystem(held, "prompt", flow, (context) => held.prompt?.(context));
  if (text) flow.events.push({ type: "text", text });
  return held !== undefined;
}

/** The step that runs a command of one of `systems`. */
export function commandStep(systems: readonly System[], name: string, args: JsonObject = {}): Step {
  const effects: Step["effects"] = (m) => void callSystem(systems, "commands", name, args, m);
  return { effects, text: "", trial: undefined, route: undefined };
}

const choicesOf = (system: System, flow: Flow): readonly SystemChoice[] =>
  askSystem(system, "choices", flow, (context) => system.choices?.(context) ?? []);

function offerOf(own: Offer, lists: readonly (readonly [System, readonly SystemChoice[]])[]): Offer {
  const shown = [...own.shown];
  const steps = dict(own.steps);
  for (const [system, choices] of lists) {
    for (const choice of choices) {
      const { id, text, locked } = choice;
      if (steps[id]) continue;
      if (locked === undefined) steps[id] = commandStep([system], choice.command, choice.args);
      shown.push({ id, text, available: locked === undefined, reason: locked ?? "" });
    }
  }
  return { ...own, shown, open: shown.filter(({ available }) => available), steps };
}

/** By the frozen list that a system gave, which it may give again. */
const heldOffers = new WeakMap<readonly SystemChoice[], { readonly held: System; readonly offer: Offer }>();

function heldOffer(held: System, choices: readonly SystemChoice[]): Offer {
  const known = heldOffers.get(choices);
  if (known?.held === held) return known.offer;
  const offer = offerOf(NO_OFFER, [[held, choices]]);
  if (!Object.isFrozen(choices) || !choices.every(Object.isFrozen)) return offer;
  freeze([offer.shown, offer.open]);
  heldOffers.set(choices, { held, offer });
  return offer;
}

/** The passage's choices and then the systems', or only those of the system that holds the story. */
export function offerWithSystems(flow: Flow): Offer {
  const held = holder(flow);
  const { offering } = flow.story;
  if (!held) {
    const own = flow.node.menu.offer(flow);
    return offerOf(
      own,
      offering.map((system) => [system, choicesOf(system, flow)]),
    );
  }
  const offer = heldOffer(held, choicesOf(held, flow));
  // Pure systems cannot change their minds before the next command.
  if (!flow.busy && offering.every(({ pure, holds }) => pure || !holds)) flow.offer = offer;
  return offer;
}
