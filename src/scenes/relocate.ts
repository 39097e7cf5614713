import { ringItems, type State } from "../kernel/state.ts";
import type { Passage } from "../story/book.ts";
import { scriptOf } from "./ids.ts";
import type { Registry } from "./registry.ts";

/** A line's id without what tells it from its twins. */
const wording = (id: string): string => id.replace(/~[^~#]*$/, "");

const isHiddenStep = (id: string): boolean => /\+\d+$/.test(id);

/** The passages that follow `from` in its script while no choice is made and no branch is taken. */
function straightOn(from: string, { passages }: Registry): string[] {
  const ahead = new Set<string>();
  for (let id: string | undefined = from; id !== undefined && scriptOf(id) === scriptOf(from) && !ahead.has(id); ) {
    const { choices, exit, extras } = passages.get(id) as Passage;
    ahead.add(id);
    id = (extras?.kind === "line" ? choices[0]?.route : exit)?.goto;
  }
  return [...ahead].slice(1);
}

/**
 * Finds the place of a save whose own line was reworded or removed: the wait that now follows the last line or label
 * that play went through and that is still there. Where that would pass over commands that have not run, or nothing
 * follows, play steps back a line instead. Nothing means that the script must start again.
 */
export function successorOf(lost: string, { history }: State, kit: Registry): string | undefined {
  const script = scriptOf(lost);
  if (!kit.passages.has(script)) return undefined;
  const isWait = (id: string | undefined): boolean => id !== undefined && kit.waitAt(id) !== undefined;
  const trail = ringItems(history);
  const run = trail.slice(trail.lastIndexOf(script) + 1, trail.lastIndexOf(lost)).reverse();
  const kept = run.filter((id) => scriptOf(id) === script && !isHiddenStep(id) && kit.passages.has(id));
  const [anchor = script] = kept;
  const ahead = straightOn(anchor, kit);
  const isTwin = (id: string): boolean => wording(id) === wording(lost);
  const passed = run.slice(0, kept.length > 0 ? run.indexOf(anchor) : undefined).filter(isTwin).length;
  const twin = ahead.filter(isTwin)[passed];
  const hasRunCommands = !isWait(anchor) || run.slice(0, run.indexOf(anchor)).some(isHiddenStep);
  return twin ?? (hasRunCommands || isWait(ahead[0]) ? ahead.find(isWait) : undefined) ?? kept.find(isWait);
}
