import { checked, type Linker, link, linkNumber } from "../expression/evaluate.ts";
import { valueName } from "../expression/expr.ts";
import { sharing } from "../expression/share.ts";
import type { Machine } from "../machine.ts";
import { callSystem } from "../system.ts";
import { interned } from "../value.ts";
import { type Change, type Effect, tableOf } from "./effects.ts";
import { linkText, render } from "./render.ts";

export type Action = (machine: Machine) => void;

/** Numbers this small cannot have overflowed. */
const SAFE = 1e15;

/** By far the commonest effect, so it gets a closure that decides as little as it can. */
function linkIncrement(table: Change["table"], key: string, amount: number, min: number, max: number): Action {
  return (m) => {
    const values = m.state[table];
    const next = (values[key] ?? 0) + amount;
    m.set(values, key, next < min ? min : next > max ? max : next < SAFE && next > -SAFE ? next : checked(next));
  };
}

function linkChange(change: Change, linker: Linker): Action {
  const { op, value, min = -Infinity, max = Infinity } = change;
  const [table, key, cap] = [interned(change.table), interned(change.key), change.cap && interned(change.cap)];
  const fixed = value.op === "const" ? (value.value as number) : undefined;
  if (fixed !== undefined && cap === undefined && (op === "add" || (op === "grant" && fixed > 0)))
    return linkIncrement(table, key, fixed, min, max);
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
    m.set(values, key, next < SAFE && next > -SAFE ? next : checked(next));
  };
}

function linkEffect(effect: Effect, linker: Linker): Action {
  switch (effect.op) {
    case "flag": {
      const key = interned(effect.key);
      const fixed = effect.value.op === "const" ? effect.value.value : undefined;
      if (fixed !== undefined) return (m) => m.set(m.state.flags, key, fixed);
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

const sharedEffect = sharing((effect: Effect, linker): Action => {
  const action = linkEffect(effect, linker);
  if (!("key" in effect) || !linker.watched?.has(valueName(tableOf(effect), effect.key))) return action;
  return (m) => {
    m.stirred = true;
    action(m);
  };
});

/** One action for a list of effects; nothing when the list is empty. */
export function linkEffects(effects: readonly Effect[], linker: Linker): Action | undefined {
  const actions = effects.map((effect) => sharedEffect(effect, linker));
  if (actions.length < 2) return actions[0];
  return (m) => {
    for (let index = 0; index < actions.length; index++) (actions[index] as Action)(m);
  };
}
