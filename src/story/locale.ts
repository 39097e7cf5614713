import { type Diagnostic, quote } from "../kernel/diagnostics.ts";
import { linesOf, readText } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";
import { type Dict, dict } from "../kernel/value.ts";
import type { Scope } from "../kernel/vocabulary/scope.ts";
import { type Part, readParts } from "../kernel/vocabulary/text.ts";
import type { Lookup } from "./book.ts";

/** One language's texts, by key. */
export type Locale = readonly (readonly [key: string, parts: readonly Part[]])[];

/** One line of a `.properties` file; `at` holds its value. */
export interface Property {
  readonly key: string;
  readonly value: string;
  readonly at: Spot;
}

export function normalLanguage(language: string): string {
  return language.toLowerCase().replace(/_/g, "-");
}

/** The languages whose texts count for this one, the most general first: `pt`, then `pt-br`. */
export function fallbacksOf(language: string): string[] {
  const tags = normalLanguage(language).split("-");
  return tags.map((_, index) => tags.slice(0, index + 1).join("-"));
}

/** The language of a file such as `fr.properties`, `story_fr.properties` or `pt_BR.properties`. */
export function languageOfFile(name: string): string | undefined {
  const found = /(?:^|_)([a-z]{2,3}(?:_[A-Z]{2}|(?:-[A-Za-z0-9]{2,8})*))\.properties$/.exec(name);
  return found ? normalLanguage(found[1] as string) : undefined;
}

/** A line splits at its first `=`. There are no escapes and no continuations. */
export function readProperties(raw: string, file: string, log: Diagnostic[]): Property[] {
  const seen = new Set<string>();
  return linesOf(readText(raw, file, log) ?? "").flatMap((line, index) => {
    if (/^\s*([#!]|$)/.test(line)) return [];
    const equals = line.indexOf("=");
    const key = line.slice(0, Math.max(equals, 0)).trim();
    const value = line.slice(equals + 1).trim();
    const start = line.indexOf(value, equals + 1) + 1;
    const locate = (_: unknown, focus: unknown) => ({
      file,
      line: index + 1,
      column: typeof focus === "number" ? start + focus : 1,
    });
    const at = new Spot({ file, value, locate }, log);
    if (key === "") at.report("bad-translation", 'this line is not "key = text". Write ${br} for a line break.');
    else if (seen.has(key)) at.report("bad-translation", `${quote(key)} is given twice; this one counts.`);
    seen.add(key);
    return key === "" ? [] : [{ key, value, at }];
  });
}

/** Keys that the content does not have, and empty values, are left out: `if-engine locale` reports them. */
export function compileLocale(properties: readonly Property[], scopeOf: (key: string) => Scope | undefined): Locale {
  return properties.flatMap(({ key, value, at }) => {
    const scope = value === "" ? undefined : scopeOf(key);
    const escaped = scope && value.includes("\\") && /\\(n|u[\da-f]{4})/i.exec(value);
    if (escaped) {
      const advice = escaped[1]?.length === 1 ? "Write ${br} for a line break." : "Write the letter itself, in UTF-8.";
      at.pointing(escaped.index).report("bad-translation", `${escaped[0]} is shown as it stands. ${advice}`);
    }
    return scope ? [[key, readParts(value, at, scope)] as const] : [];
  });
}

/** The texts for a language, falling back from its region to the language alone; nothing for the source text. */
export function translationsFor(locales: Lookup<Locale>, language: string): Dict<readonly Part[]> | undefined {
  const found = fallbacksOf(language).flatMap((tag) => locales.get(tag) ?? []);
  return found.length > 0 ? dict(Object.fromEntries(found)) : undefined;
}
