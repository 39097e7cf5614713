import { type Diagnostic, diagnostic, hasErrors, ordered, quote } from "../kernel/diagnostics.ts";
import { sourceFromText, sourceFromValue } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";
import { hint } from "../kernel/suggest.ts";
import type { System } from "../kernel/system.ts";
import { BUILTIN_RULESETS, builtinRuleset } from "../rules/builtin.ts";
import { type Ruleset, readRuleset } from "../rules/ruleset.ts";
import { type Files, openJson, resolvePath } from "./files.ts";

/** Content given as JSON text or as an object. */
export function openContent(content: string | object, file: string, log: Diagnostic[]): Spot | undefined {
  const source = typeof content === "string" ? sourceFromText(content, file, log) : sourceFromValue(content, file, log);
  return source && new Spot(source, log);
}

export interface RulesetReport {
  readonly ok: boolean;
  /** Present only when there is no error. */
  readonly ruleset: Ruleset | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Checks a ruleset, given as JSON text or as an object, and compiles it if it is sound. */
export function importRuleset(
  content: string | object,
  { file = "", systems = [] }: { readonly file?: string; readonly systems?: readonly System[] } = {},
): RulesetReport {
  const log: Diagnostic[] = [];
  const at = openContent(content, file, log);
  const ruleset = at && readRuleset(at, systems);
  return { ok: !hasErrors(log), ruleset: hasErrors(log) ? undefined : ruleset, diagnostics: ordered(log) };
}

/** A built-in id, the path of a file, or the id of a file beside `from` or in a `rulesets` folder near it. */
export function findRuleset(
  name: string,
  from: { readonly file: string; readonly at?: Spot; readonly log: Diagnostic[] },
  files: Files,
  systems: readonly System[],
): Ruleset | undefined {
  const exists = (path: string): boolean => typeof files.stat(path) === "number";
  const near = ["", "rulesets/", "../rulesets/"].map((folder) => `${folder}${name}.json`);
  const beside = (reference: string): string => resolvePath(files, from.file, reference);
  const builtIn = builtinRuleset(name);
  if (builtIn) {
    // Not the last of them: that is where the built-in ones themselves lie, seen from the samples.
    const copy =
      from.at && near.slice(0, -1).find((reference) => beside(reference) !== from.file && exists(beside(reference)));
    if (copy)
      from.at?.report(
        "ignored-value",
        `${quote(name)} is built in, so your own file is not used. To use it, write ${quote(copy)}.`,
      );
    return builtIn;
  }
  const path = [from.at ? beside(name) : name, ...near.map(beside)].find(exists);
  const at = path === undefined ? undefined : openJson(files, path, from.log);
  if (path === undefined) {
    const message = `no ruleset ${quote(name)} is built in or lies beside the book.${hint(name, BUILTIN_RULESETS)}`;
    from.log.push(diagnostic("unknown-ruleset", message, from.at?.position ?? { file: from.file, line: 1, column: 1 }));
  }
  return at && readRuleset(at, systems);
}
