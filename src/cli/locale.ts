import { joinPath } from "../adventure/files.ts";
import { type Gap, translationGaps, translationKeys, translationTemplate } from "../adventure/gaps.ts";
import { localeFolder } from "../adventure/translations.ts";
import { plural } from "../kernel/words.ts";
import { normalLanguage } from "../story/locale.ts";
import { ENGLISH, pageKey } from "../web/words.ts";
import { nodeFiles, writeAtomic } from "./files.ts";
import { type OpenOptions, open, refuseContent } from "./open.ts";
import { DONE, print, printDiagnostics, printJson, safe } from "./terminal.ts";

interface Options extends OpenOptions {
  readonly lang?: string;
  readonly keys?: boolean;
  readonly add?: string;
  readonly page?: boolean;
}

/** Appends to a file, in the line endings that it already has. */
function append(file: string, lines: string): void {
  const before = nodeFiles.stat(file) === undefined ? "" : nodeFiles.read(file);
  const added = before === "" ? lines : `${before.endsWith("\n") ? "" : "\n"}\n${lines}`;
  writeAtomic(file, before + (before.includes("\r\n") ? added.replaceAll("\n", "\r\n") : added));
}

export async function run(path: string, options: Options): Promise<number> {
  const loaded = await open(path, options);
  const { program, translation } = loaded;
  if (!translation) return refuseContent(loaded, path, options);
  printDiagnostics(loaded.diagnostics);
  const own = translationKeys(translation, program?.ruleset, path);
  const top = { file: own[0]?.file ?? path, line: 1, column: 1 };
  const ofPage = Object.entries(ENGLISH).map(([word, text]) => ({ key: pageKey(word), text, ...top }));
  const keys = options.page ? [...own, ...ofPage] : own;
  // A book that is never exported lacks nothing without the page's words, and one that has them has no strays.
  const gapsIn = (language: string): Gap[] =>
    translationGaps([...own, ...ofPage], translation, language).filter(
      ({ key }) => options.page || !ofPage.some((word) => word.key === key),
    );

  if (options.add !== undefined) {
    const language = normalLanguage(options.add);
    const gaps = gapsIn(language).filter(({ kind }) => kind === "missing");
    const missing = new Set(gaps.map(({ key }) => key));
    const file =
      translation.files.find((found) => found.language === language)?.file ??
      joinPath(localeFolder(translation.folder), `${language}.properties`);
    if (missing.size > 0) append(file, translationTemplate(keys.filter(({ key }) => missing.has(key))));
    if (options.json) printJson({ ok: true, file, added: missing.size });
    else print(safe(`Added ${plural(missing.size, "key")} to ${file}.`));
    return DONE;
  }

  const languages = options.lang
    ? [normalLanguage(options.lang)]
    : [...new Set(translation.files.map(({ language }) => language))];
  const gaps = languages.flatMap(gapsIn);
  if (options.json) printJson({ ok: true, languages, keys, gaps });
  else if (options.keys || languages.length === 0) print(safe(translationTemplate(keys)));
  else {
    for (const { file, line, column, kind, message } of gaps)
      print(safe(`${file}:${line}:${column} ${kind}: ${message}`));
    for (const language of languages) {
      const lacking = gaps.filter((gap) => gap.language === language && gap.kind !== "unused").length;
      print(`${language}: ${keys.length - lacking} of ${plural(keys.length, "text")} translated.`);
    }
  }
  return DONE;
}
