import { askSystem, callSystem, type System, type SystemChoice } from "../kernel/system.ts";
import { dict } from "../kernel/value.ts";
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

function stepOf(system: System, { command, args = {} }: SystemChoice): Step {
  const effects: Step["effects"] = (m) => void callSystem([system], "commands", command, args, m);
  return { effects, text: "", trial: undefined, route: undefined };
}

/** The passage's choices and then the systems', or only those of the system that holds the story. */
export function offerWithSystems(flow: Flow): Offer {
  const held = holder(flow);
  const own = held ? NO_OFFER : flow.node.menu.offer(flow);
  const shown = [...own.shown];
  const steps = dict(own.steps);
  for (const system of held ? [held] : flow.story.offering) {
    for (const choice of askSystem(system, "choices", flow, (context) => system.choices?.(context) ?? [])) {
      const { id, text, locked } = choice;
      if (steps[id]) continue;
      if (locked === undefined) steps[id] = stepOf(system, choice);
      shown.push({ id, text, available: locked === undefined, reason: locked ?? "" });
    }
  }
  return { ...own, shown, open: shown.filter(({ available }) => available), steps };
}
