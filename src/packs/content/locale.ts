import type { LocaleFile } from "../../adventure/translations.ts";
import { fallbacksOf, normalLanguage, type Property } from "../../story/locale.ts";
import type { Mod } from "../discovery/manifest.ts";
import type { ConflictRecord } from "./conflicts.ts";

/** The locale files of a game, merged: a later one's text replaces an earlier one's. */
export class Translations {
  private readonly tables = new Map<string, Map<string, Property>>();

  constructor(readonly files: readonly LocaleFile[]) {
    for (const { language, properties } of files) {
      const table = this.tables.get(language) ?? new Map<string, Property>();
      // An empty value is a gap, which must not hide another mod's text.
      for (const line of properties) if (line.value !== "" || !table.has(line.key)) table.set(line.key, line);
      this.tables.set(language, table);
    }
  }

  get languages(): string[] {
    return [...this.tables.keys()].sort();
  }

  /** The lines that count for exactly this language, by key. */
  table(language: string): ReadonlyMap<string, Property> {
    return this.tables.get(normalLanguage(language)) ?? new Map();
  }

  /** Falls back from the region to the language; nothing means that the source text stands. */
  text(language: string, key: string): string | undefined {
    for (const tag of fallbacksOf(language).reverse()) {
      const value = this.tables.get(tag)?.get(key)?.value;
      if (value) return value;
    }
    return undefined;
  }
}

export function recordOverlaps(
  locales: readonly (readonly [Mod, readonly LocaleFile[]])[],
  record: ConflictRecord,
): void {
  const languages = new Map<string, Map<string, { readonly mod: Mod; readonly value: string }>>();
  for (const [mod, files] of locales) {
    for (const { language, properties } of files) {
      const holders = languages.get(language) ?? new Map();
      languages.set(language, holders);
      for (const { key, value, at } of properties) {
        if (value === "") continue;
        const earlier = holders.get(key);
        if (earlier && earlier.mod !== mod && earlier.value !== value) {
          record.add({ type: "locale", kind: language, key }, mod, earlier.mod, at);
        }
        holders.set(key, { mod, value });
      }
    }
  }
}
