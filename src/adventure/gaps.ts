import { type Position, quote } from "../kernel/diagnostics.ts";
import { hint } from "../kernel/suggest.ts";
import { LINE_BREAK } from "../kernel/vocabulary/text.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { normalLanguage } from "../story/locale.ts";
import type { Loaded } from "./load.ts";

type Translation = NonNullable<Loaded["translation"]>;

/** Finding the nearest key costs a pass over all of them. */
const MOST_HINTS = 50;

export interface TranslationKey extends Position {
  readonly key: string;
  readonly text: string;
}

export interface Gap extends Position {
  readonly language: string;
  readonly key: string;
  /** `missing` points at the text to translate, and the others at the line of the translation. */
  readonly kind: "missing" | "empty" | "unused";
  readonly message: string;
}

/** Every text that can be translated. A ruleset's own words are placed at the top of the content's first file. */
export function translationKeys({ texts }: Translation, ruleset: Ruleset | undefined, file: string): TranslationKey[] {
  const own = Array.from(texts, ([key, { source, at }]) => ({ key, text: source, ...at.position }));
  const top = { file: own[0]?.file ?? file, line: 1, column: 1 };
  return [...own, ...(ruleset?.texts ?? []).flatMap(([key, text]) => (texts.has(key) ? [] : { key, text, ...top }))];
}

/** A key that a region lacks is no gap while its language has it. */
export function translationGaps(keys: readonly TranslationKey[], { files }: Translation, wanted: string): Gap[] {
  const language = normalLanguage(wanted);
  const known = new Set(keys.map(({ key }) => key));
  const serving = files.filter((file) => `${language}-`.startsWith(`${file.language}-`));
  const lines = serving.flatMap((file) => file.properties);
  const done = new Set(lines.filter(({ value }) => value !== "").map(({ key }) => key));
  const begun = new Map(lines.map(({ key, at }) => [key, at]));
  const lacking = keys.flatMap(({ key, text: _, ...position }): Gap[] => {
    if (done.has(key)) return [];
    const at = begun.get(key);
    const message = `${quote(key)} has ${at ? "an empty" : "no"} translation into ${language}.`;
    return [{ language, key, kind: at ? "empty" : "missing", message, ...(at?.position ?? position) }];
  });
  const strays = serving.flatMap((file) => (file.language === language ? file.properties : []));
  const unused = strays
    .filter(({ key }) => !known.has(key))
    .map(({ key, at }, index): Gap => {
      const message = `no text has the key ${quote(key)}.${index < MOST_HINTS ? hint(key, known) : ""}`;
      return { language, key, kind: "unused", message, ...at.position };
    });
  return [...lacking, ...unused];
}

/** Lines for a translator to fill in, each under its source text. */
export function translationTemplate(keys: readonly TranslationKey[]): string {
  return keys.map(({ key, text }) => `# ${text.replace(/\r\n?|\n/g, () => LINE_BREAK)}\n${key} =\n`).join("\n");
}
