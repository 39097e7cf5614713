// A scene's scripts, in order, as routes of the story graph.
import { quote } from "../kernel/diagnostics.ts";
import { allOf, apply, constant, type Expr, get } from "../kernel/expression/expr.ts";
import { byText, fold } from "../packs/version.ts";
import type { Passage } from "../story/book.ts";
import { idleId, ranKey, sceneId, spentKey } from "./ids.ts";
import type { Header } from "./language/header.ts";
import { passage } from "./language/layout.ts";
import type { Scenario } from "./library.ts";
import { DIRECTIONS } from "./systems/director.ts";

const headerOf = ({ header }: Scenario): Header => header as Header;

/** By priority and then name, with each one's `after` targets moved ahead of it. `names` holds every scenario's. */
export function chainOrder(scenarios: readonly Scenario[], names: () => ReadonlySet<string>): Scenario[] {
  const sorted = [...scenarios].sort((a, b) => headerOf(a).priority - headerOf(b).priority || byText(a.name, b.name));
  const byName = new Map(sorted.map((scenario) => [fold(scenario.name), scenario]));
  const placed = new Set<Scenario>();
  // A list for a stack, because a chain of `after` may be as long as the scene.
  const open = new Set<Scenario>();
  const stack = sorted.reverse().map((scenario) => ({ scenario, next: 0 }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { scenario, next } = top;
    if (placed.has(scenario)) continue;
    const at = headerOf(scenario).after[next];
    if (!at) {
      placed.add(scenario);
      continue;
    }
    open.add(scenario);
    stack.push({ scenario, next: next + 1 });
    const name = at.value as string;
    const target = byName.get(fold(name));
    if (!target && names().has(name)) at.report("unknown-name", `${quote(name)} runs in another scene.`);
    else if (!target) at.unknown("unknown-name", "scenario", name, names());
    else if (open.has(target) && !placed.has(target)) at.report("ignored-command", '"after" goes round in a circle.');
    else stack.push({ scenario: target, next: 0 });
  }
  return [...placed];
}

export interface Link {
  readonly script: string;
  readonly when?: Expr;
  readonly once?: boolean;
}

const isClear = (key: string): Expr => apply("eq", get("triggers", key), constant(0));

/**
 * A scene's entrance, and the passage to which every script returns. That one scans the chain from the top: a script
 * that has run is armed again once its condition is false, and then the first that is due runs.
 */
export function scenePassages(scene: string, chain: readonly Link[], leads: readonly string[]): Passage[] {
  const idle = { goto: idleId(scene) };
  const rearmed = chain.filter(({ when, once }) => when && !once);
  const rearmId = (script: string): string => `${script}@rearm`;
  const routes = [
    ...rearmed.map(({ script, when }) => ({
      when: apply("and", apply("not", isClear(ranKey(script))), apply("not", when as Expr)),
      goto: rearmId(script),
    })),
    ...chain.map(({ script, when, once }) => ({
      when: allOf([isClear(once ? spentKey(script) : ranKey(script)), when]),
      goto: script,
    })),
  ];
  return [
    passage(sceneId(scene), { silent: true, onEnter: [DIRECTIONS.enter(scene)], exit: idle }),
    passage(idle.goto, { silent: true, routes, leads, extras: { kind: "idle" } }),
    ...rearmed.map(({ script }) =>
      passage(rearmId(script), {
        silent: true,
        onEnter: [{ op: "set", table: "triggers", key: ranKey(script), value: constant(0) }],
        exit: idle,
      }),
    ),
  ];
}
