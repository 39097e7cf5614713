import type { Loaded } from "../adventure/load.ts";
import { compileLocales } from "../adventure/translations.ts";
import { once } from "../kernel/once.ts";
import { LINE_BREAK, type Part, readParts } from "../kernel/vocabulary/text.ts";
import type { Locale } from "../story/locale.ts";
import type { Setting } from "../story/scope.ts";
import type { Workshop } from "./language/context.ts";

/** Every key of every language, since systems and presenters look their own texts up there too. */
export function gameLocales({ set, filled, scopeOf }: Workshop, setting: Setting): Map<string, Locale> {
  const { locale } = set;
  const ofRules = compileLocales(locale.files, setting);
  return new Map(
    locale.languages.map((language) => {
      const texts: [string, readonly Part[]][] = [];
      for (const [key, { value, at }] of locale.table(language)) {
        const mod = filled.has(key) && value.includes("${") ? set.ownerOf(at.source.file)?.mod : undefined;
        if (mod) texts.push([key, readParts(value, at, scopeOf(mod))]);
        else if (value !== "") texts.push([key, [value.split(LINE_BREAK).join("\n")]]);
      }
      return [language, [...texts, ...(ofRules.get(language) ?? [])]];
    }),
  );
}

/**
 * What tools for translators need. Few callers do, so `compile` is run again to collect the scripts' texts. A key that
 * no script uses counts as some entity's or presenter's.
 */
export function translationOf(
  shop: Workshop,
  setting: Setting,
  folder: string,
  compile: () => void,
): Loaded["translation"] {
  const { files } = shop.set.locale;
  const all = once(() => {
    const lines = files.flatMap(({ properties }) => properties);
    const others = lines.map(({ key, at }) => [key, { source: shop.sourceOf(key) ?? "", at }] as const);
    shop.texts = new Map();
    compile();
    return new Map([...others, ...(setting.texts?.byKey ?? []), ...shop.texts]);
  });
  return {
    folder,
    files,
    get texts() {
      return all();
    },
  };
}
