import { joinPath } from "../adventure/files.ts";
import { translationGaps, translationKeys, translationTemplate } from "../adventure/gaps.ts";
import { localeFolder } from "../adventure/translations.ts";
import { plural } from "../kernel/words.ts";
import { normalLanguage } from "../story/locale.ts";
import { nodeFiles, writeAtomic } from "./files.ts";
import { type OpenOptions, open, refuseContent } from "./open.ts";
import { DONE, print, printDiagnostics, printJson, safe } from "./terminal.ts";

interface Options extends OpenOptions {
  readonly lang?: string;
  readonly keys?: boolean;
  readonly add?: string;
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
  const keys = translationKeys(translation, program?.ruleset, path);

  if (options.add !== undefined) {
    const language = normalLanguage(options.add);
    const gaps = translationGaps(keys, translation, language).filter(({ kind }) => kind === "missing");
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
  const gaps = languages.flatMap((language) => translationGaps(keys, translation, language));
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
