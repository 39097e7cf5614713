import { type Diagnostic, diagnostic } from "../kernel/diagnostics.ts";
import type { Scope } from "../kernel/vocabulary/scope.ts";
import { ROUND_KEY } from "../rules/round.ts";
import { compileLocale, type Locale, languageOfFile, type Property, readProperties } from "../story/locale.ts";
import { bookScope, type Setting } from "../story/scope.ts";
import { type Files, joinPath, readFile } from "./files.ts";

export interface LocaleFile {
  readonly file: string;
  readonly language: string;
  readonly properties: readonly Property[];
}

export function localeFolder(folder: string): string {
  return joinPath(folder, "locale");
}

/** The translation files in the `locale` folder of each of `folders`. */
export function readLocaleFiles(files: Files, folders: Iterable<string>, log: Diagnostic[]): LocaleFile[] {
  return [...new Set(Array.from(folders, localeFolder))].flatMap((folder) => {
    const names = files.stat(folder) === "folder" ? [...files.list(folder)].sort() : [];
    return names.flatMap((name) => {
      const language = languageOfFile(name);
      const file = joinPath(folder, name);
      // On a foreign disk, macOS gives each file a binary twin whose name begins with "._".
      if (name.startsWith(".") || typeof files.stat(file) !== "number") return [];
      if (language === undefined) {
        const message = "this file is not read. Name it for its language, as in fr.properties or pt-BR.properties.";
        if (/\.properties(\.txt)?$/i.test(name))
          log.push(diagnostic("bad-translation", message, { file, line: 1, column: 1 }));
        return [];
      }
      return [{ file, language, properties: readProperties(readFile(files, file, log) ?? "", file, log) }];
    });
  });
}

/** The scope of words that stand outside any scenario. */
export function looseScope(setting: Setting): Scope {
  return bookScope(setting, { passages: new Set<string>(), catalog: undefined, kindsOf: () => [] });
}

export function compileLocales(found: readonly LocaleFile[], setting: Setting): Map<string, Locale> {
  const rules = looseScope(setting);
  const scopeOf = (key: string): Scope | undefined => {
    if (!key.startsWith("rules/")) return setting.texts?.byKey.get(key)?.scope;
    return key.startsWith(`${ROUND_KEY}/`) ? { ...rules, foe: setting.ruleset.round?.foe } : rules;
  };
  const locales = new Map<string, Locale>();
  for (const { language, properties } of found) {
    const locale = [...(locales.get(language) ?? []), ...compileLocale(properties, scopeOf)];
    if (locale.length > 0) locales.set(language, locale);
  }
  return locales;
}
