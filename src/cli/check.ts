import type { Loaded } from "../adventure/load.ts";
import { Linter } from "../analysis/lint/lint.ts";
import { formatDiagnostic } from "../kernel/diagnostics.ts";
import { plural } from "../kernel/words.ts";
import { type OpenOptions, open } from "./open.ts";
import { colours, DONE, print, printJson, REFUSED, safe } from "./terminal.ts";

export async function openAndLint(path: string, options: OpenOptions): Promise<Loaded> {
  const linter = new Linter();
  const loaded = await open(path, { ...options, observer: linter.observer });
  const others = new Map<string, Loaded>();
  for (const ruleset of linter.otherRulesets(loaded)) others.set(ruleset, await open(path, { ...options, ruleset }));
  return linter.check(loaded, others);
}

export async function run(path: string, options: OpenOptions): Promise<number> {
  const { ok, diagnostics } = await openAndLint(path, options);
  if (options.json) printJson({ ok, diagnostics });
  else {
    for (const found of diagnostics) {
      print((found.severity === "error" ? colours.red : colours.yellow)(safe(formatDiagnostic(found))));
    }
    const errors = diagnostics.filter(({ severity }) => severity === "error").length;
    const tally = `${plural(errors, "error")}, ${plural(diagnostics.length - errors, "warning")}.`;
    print(diagnostics.length > 0 ? tally : colours.green("No problems."));
  }
  return ok ? DONE : REFUSED;
}
