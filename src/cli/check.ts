import type { Loaded } from "../adventure/load.ts";
import { Linter } from "../analysis/lint/lint.ts";
import { formatDiagnostic, hasErrors } from "../kernel/diagnostics.ts";
import { plural } from "../kernel/words.ts";
import { type Opened, type OpenOptions, open } from "./open.ts";
import { colours, DONE, print, printJson, REFUSED, safe } from "./terminal.ts";

export async function openAndLint(path: string, options: OpenOptions): Promise<Opened> {
  const linter = new Linter();
  const loaded = await open(path, { ...options, observer: linter.observer });
  const others = new Map<string, Loaded>();
  for (const ruleset of linter.otherRulesets(loaded)) others.set(ruleset, await open(path, { ...options, ruleset }));
  return { ...loaded, ...linter.check(loaded, others) };
}

export async function run(path: string, options: OpenOptions): Promise<number> {
  const loaded = await openAndLint(path, options);
  const ofScenes = loaded.set ? (await import("./mods/scenes.ts")).checkScenes(loaded.set, options.trust) : [];
  const [ok, diagnostics] = [loaded.ok && !hasErrors(ofScenes), [...loaded.diagnostics, ...ofScenes]];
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
