// A plan as file_changes.gd carries it out. A long book's text is too much to send, or to keep for each undo step.
import type { Draft } from "../../editing/draft.ts";
import type { FileChange, Plan } from "../../editing/plan.ts";
import { sharedEnds } from "../../editing/stretches.ts";

/** What Godot works out far faster than an interpreter can. */
export interface Measures {
  /** Of a file's bytes. */
  digest(file: string): string;
  /** In UTF-8. */
  byteLength(text: string): number;
}

const OUTDATED: Plan = {
  ok: false,
  message: "The book has been changed elsewhere meanwhile, so nothing was written. Try again.",
  obstacles: [],
};

function patchOf({ file, before, after }: FileChange, { digest, byteLength }: Measures): object {
  if (before === null) return { file, digest: "", tail: 0, removed: "", inserted: after };
  const [head, tail] = sharedEnds(before, after);
  const middle = (text: string): string => text.slice(head, text.length - tail);
  // Counted from the end, because Godot drops a byte-order mark as it reads.
  const bytes = byteLength(before.slice(before.length - tail));
  return { file, digest: digest(file), tail: bytes, removed: middle(before), inserted: middle(after) };
}

/** `from` is the draft that the plan was made on. */
export function patchesOf(plan: Plan | undefined, from: Draft, measures: Measures): object {
  if (!plan?.ok) return plan ?? OUTDATED;
  const patches = plan.changes.map((change) => patchOf(change, measures));
  // This comes after the digests, which are therefore those of the text that was edited.
  if (patches.length > 0 && !from.files.isCurrent()) return OUTDATED;
  return { ok: true, title: plan.title, patches };
}
