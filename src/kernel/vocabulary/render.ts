import { type Evaluator, type Linker, link } from "../expression/evaluate.ts";
import type { Machine } from "../machine.ts";
import type { Label } from "./scope.ts";
import type { Fragment, Part, Text } from "./text.ts";

/** Text that never changes is a plain string, so that views of it can be made once and shared. */
export type Words = string | Evaluator<string>;

export function render(words: Words, machine: Machine): string {
  return typeof words === "string" ? words : words(machine);
}

/** White space, and the scripts that put none between sentences. */
const NO_GAP = /[\s\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]/;

function join(before: string, after: string): string {
  const tight =
    !before || !after || NO_GAP.test(before.slice(-1)) || NO_GAP.test(after[0] as string) || /^[.,;:!?]/.test(after);
  return tight ? before + after : `${before} ${after}`;
}

function linkParts(parts: readonly Part[], linker: Linker): Words {
  if (parts.length === 1 && typeof parts[0] === "string") return parts[0];
  if (parts.every((part) => typeof part === "string")) return parts.join("");
  const pieces = parts.map((part) => (typeof part === "string" ? () => part : link(part, linker)));
  return (m) => pieces.map((piece) => piece(m)).join("");
}

export function linkText(text: Text, linker: Linker): Words {
  let fixed = "";
  const varying: Evaluator<string>[] = [];
  for (let index = 0; index < text.length; index++) {
    const { key, parts, when } = text[index] as Fragment;
    const words = linkParts(linker.translations?.[key] ?? parts, linker);
    const test = when && link(when, linker);
    if (typeof words === "string" && !test && varying.length === 0) fixed = join(fixed, words);
    else varying.push((m) => (!test || test(m) ? render(words, m) : ""));
  }
  return varying.length === 0 ? fixed : (m) => varying.reduce((so, piece) => join(so, piece(m)), fixed);
}

export function translate({ key, text }: Label, { translations }: Linker): string {
  const parts = translations?.[key];
  return parts?.every((part) => typeof part === "string") ? parts.join("") : text;
}
