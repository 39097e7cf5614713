import type { Spot } from "../../kernel/spot.ts";

/** What a text may mention, as `${name}`. */
export const BLANKS = [
  "actor",
  "target",
  "place",
  "good",
  "amount",
  "fact",
  "situation",
  "days",
  "role",
  "money",
  "br",
] as const;

export type Blank = (typeof BLANKS)[number];

const BLANK = /\$(\$?)\{([^}]*)(\}?)/g;

export function checkTemplate(source: string, at: Spot): void {
  if (!source.includes("${")) return;
  for (const { 1: escaped, 2: name = "", 3: closed, index } of source.matchAll(BLANK)) {
    if (escaped) continue;
    if (!closed) at.pointing(index).report("bad-expression", 'this "${" has no closing "}". Write "$${" to show it.');
    else if (!(BLANKS as readonly string[]).includes(name))
      at.pointing(index + 2).unknown("unknown-reference", "blank", name, BLANKS);
  }
}

export function fillTemplate(source: string, fill: (blank: Blank) => string): string {
  if (!source.includes("${")) return source;
  return source.replace(BLANK, (whole, escaped, name) => (escaped ? whole.slice(1) : fill(name)));
}
