import { checked, type Linker, link, linkNumber } from "../expression/evaluate.ts";
import type { Machine } from "../machine.ts";
import { callSystem } from "../system.ts";
import type { Change, Effect } from "./effects.ts";
import { linkText, render } from "./render.ts";

export type Action = (machine: Machine) => void;

function linkChange({ op, table, key, cap, value, min = -Infinity, max = Infinity }: Change, linker: Linker): Action {
  const fixed = value.op === "const" ? (value.value as number) : undefined;
  const amount = linkNumber(value, linker);
  const relative = op !== "set";
  const oneWay = op === "grant" || op === "consume";
  const sign = op === "consume" ? -1 : 1;
  return (m) => {
    let next = fixed ?? amount(m);
    if (oneWay && next < 0) next = 0;
    const values = m.state[table];
    if (relative) next = (values[key] ?? 0) + sign * next;
    const ceiling = cap === undefined ? max : (m.state[cap][key] ?? max);
    if (next > ceiling) next = ceiling;
    if (next < min) next = min;
    m.set(values, key, next < 1e15 && next > -1e15 ? next : checked(next));
  };
}

function linkEffect(effect: Effect, linker: Linker): Action {
  switch (effect.op) {
    case "flag": {
      const { key } = effect;
      const value = link(effect.value, linker);
      return (m) => m.set(m.state.flags, key, value(m));
    }
    case "note": {
      // The state keeps the author's own words, so that it is the same in every language.
      const kept = linkText(effect.text, { ...linker, translations: undefined });
      const shown = linkText(effect.text, linker);
      return (m) => {
        const note = render(kept, m);
        if (m.state.notes.includes(note)) return;
        m.set(m.state, "notes", [...m.state.notes, note]);
        m.events.push({ type: "note", text: render(shown, m) });
      };
    }
    case "system":
      return (m) => void callSystem(linker.systems, "effects", effect.kind, effect.given, m);
    default:
      return linkChange(effect, linker);
  }
}

/** One action for a list of effects; nothing when the list is empty. */
export function linkEffects(effects: readonly Effect[], linker: Linker): Action | undefined {
  const actions = effects.map((effect) => linkEffect(effect, linker));
  if (actions.length < 2) return actions[0];
  return (m) => {
    for (const action of actions) action(m);
  };
}
