import { joinPath } from "../adventure/files.ts";
import type { Position } from "../kernel/diagnostics.ts";
import { linesOf } from "../kernel/source.ts";
import type { Spot } from "../kernel/spot.ts";
import { isObject } from "../kernel/value.ts";
import { normalLanguage, type Property } from "../story/locale.ts";
import { builtBook } from "./book.ts";
import { ENGINE } from "./content/entities.ts";
import type { ModSet } from "./set.ts";

export interface Gap extends Position {
  /** `undeclared` is a key that content uses and no language has; `garbled` is text that was saved in two encodings. */
  readonly problem: "missing" | "empty" | "undeclared" | "duplicate" | "garbled";
  readonly key: string;
  /** Absent for `undeclared`. */
  readonly language?: string;
  /** For `missing`: the file that the line belongs in. The position is that of the key in another language. */
  readonly addTo?: string;
}

type Use = readonly [key: string, at: { readonly position: Position }];

/** UTF-8 read as Windows-1252 or 1251 and saved again, or a control character. */
const GARBLED =
  /[ÃÂÐÑ][\u0080-\u00bf]|â€|(?:[РС][\u00a0-\u00bf\u0402-\u040f\u0452-\u045f\u2013-\u2122]){2}|[^\P{Cc}\t]/u;

/** An entity's text field holds a key, rather than the text itself, when it reads like a path. */
const LIKE_A_KEY = /^[^\s/]+(\/[^\s/]+)+$/;
const TEXT_FIELD = /^(name|title|description|statustodescription)$/i;

function textsUnder(at: Spot): Spot[] {
  if (Array.isArray(at.value)) return at.items().flatMap(textsUnder);
  if (isObject(at.value)) return at.entries().flatMap(([, inner]) => textsUnder(inner));
  return typeof at.value === "string" ? [at] : [];
}

const keysAmong = (texts: readonly Spot[]): Use[] =>
  texts.flatMap((at) => (LIKE_A_KEY.test(String(at.value)) ? [[String(at.value), at] as const] : []));

function scenarioUses(set: ModSet): Use[] {
  return set.scenarios.flatMap((file) => {
    const expanded = set.open(file);
    return linesOf(expanded?.text ?? "").flatMap((line, index) => {
      const tokens = /^\s*(text|ptext|title|select|option|notify|delay|ending)\s/i.test(line)
        ? line.matchAll(/"(?:\\.|[^"\\])*"|\skey=(?:"([^"]+)"|([^\s"]+))/gi)
        : [];
      return Array.from(tokens).flatMap((found): Use[] => {
        const key = found[1] ?? found[2];
        return expanded && key !== undefined ? [[key, { position: expanded.place(index + 1, found.index + 2) }]] : [];
      });
    });
  });
}

function usesOf(set: ModSet): Use[] {
  const entities = set.kinds.flatMap((kind) => (kind === "scene" ? [] : set.entities(kind)));
  const fields = entities.flatMap(({ at }) =>
    at.entries().flatMap(([key, inner]) => (TEXT_FIELD.test(key) ? textsUnder(inner) : [])),
  );
  const settings = set.mods.flatMap(({ manifest }) => manifest.at("settings").items());
  const labels = settings.flatMap((at) => [at.at("name"), at.at("options")].flatMap(textsUnder));
  const marked = (set.survey.scheme?.blocks ?? [])
    .flatMap(({ at }) => textsUnder(at))
    .filter(({ value }) => String(value).startsWith("@"));
  return [
    ...keysAmong([...fields, ...labels]),
    ...scenarioUses(set),
    ...marked.map((at): Use => [String(at.value).slice(1), at]),
  ];
}

/** The file for `language` that matches one of another language. */
function sisterOf({ file, language: own }: { file: string; language: string }, language: string): string {
  return `${file.slice(0, -".properties".length - own.length)}${language}.properties`;
}

/** Everything about the game's locale files that needs attention, in all of its languages or in one. */
export function localeGaps(set: ModSet, only?: string): Gap[] {
  const { locale } = set;
  const languages = only === undefined ? locale.languages : [normalLanguage(only)];
  const gaps: Gap[] = [];
  const declared = new Map<string, { readonly at: Use[1]; addTo(language: string): string }>();
  const seen = new Set<string>();
  for (const file of locale.files) {
    const { language } = file;
    const owner = set.ownerOf(file.file)?.mod.id ?? file.file;
    const note = (problem: Gap["problem"], { key, at }: Property): void => {
      if (languages.includes(language)) gaps.push({ problem, key, language, ...at.position });
    };
    for (const line of file.properties) {
      if (!declared.has(line.key)) declared.set(line.key, { at: line.at, addTo: (other) => sisterOf(file, other) });
      if (seen.size === seen.add(`${owner}\n${language}\n${line.key}`).size) note("duplicate", line);
      if (GARBLED.test(line.value)) note("garbled", line);
      if (line.value === "" && locale.text(language, line.key) === undefined) note("empty", line);
    }
  }
  // A book's texts have keys of their own making, which every translation should have.
  for (const [key, { at }] of builtBook(set)?.translation?.texts ?? []) {
    const addTo = (language: string): string =>
      joinPath(set.ownerOf(at.position.file)?.mod.folder.location ?? ".", `locale/${language}.properties`);
    if (!declared.has(key)) declared.set(key, { at, addTo });
  }
  for (const language of languages) {
    const table = locale.table(language);
    for (const [key, { at, addTo }] of declared) {
      if (table.has(key) || locale.text(language, key) !== undefined) continue;
      gaps.push({ problem: "missing", key, language, ...at.position, addTo: addTo(language) });
    }
  }
  const undeclared = new Map(usesOf(set).filter(([key, at]) => !declared.has(key) && at.position.file !== ENGINE));
  return [...gaps, ...Array.from(undeclared, ([key, at]): Gap => ({ problem: "undeclared", key, ...at.position }))];
}
