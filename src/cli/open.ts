import type { Loaded } from "../adventure/load.ts";
import type { Program } from "../adventure/program.ts";
import { Fault } from "../kernel/fault.ts";
import { holdsMods } from "../packs/discovery/places.ts";
import type { ModSet } from "../packs/set.ts";
import { loadBook } from "../play/content.ts";
import type { Observer } from "../story/scope.ts";
import { nodeFiles, packagePath, slashed } from "./files.ts";
import type { ModFlags } from "./mods/options.ts";
import { printDiagnostics, printError, printJson, REFUSED } from "./terminal.ts";

export interface OpenOptions extends ModFlags {
  readonly scene?: string;
  readonly party?: readonly string[];
  readonly trust?: readonly string[];
  readonly ruleset?: string;
  readonly json?: boolean;
  readonly observer?: Observer;
}

export interface Opened extends Loaded {
  /** The language that a game of mods, or its player, has configured. */
  readonly language?: string;
  readonly set?: ModSet;
}

/** Checks and compiles what a PATH names; without one, the sample book. */
export async function open(path: string | undefined, options: OpenOptions): Promise<Opened> {
  const given = slashed(path ?? packagePath("data", "books", "sample"));
  const isMods = options.mods !== undefined || /\.scenario$/i.test(given) || holdsMods(nodeFiles, given);
  if (isMods) return (await import("./open-mods.ts")).openMods(given, options);
  if (options.scene !== undefined || options.party !== undefined) {
    throw new Fault("refused", `--scene and --party are for a game of mods, and ${given} is not one.`);
  }
  return loadBook(given, { files: nodeFiles, ruleset: options.ruleset, observer: options.observer });
}

/** Says why content cannot be played, and returns the exit status. */
export function refuseContent(
  { ok, diagnostics, kind }: Loaded,
  path: string | undefined,
  { json }: OpenOptions,
): number {
  printDiagnostics(diagnostics);
  const unplayable = kind === "mods" ? "has no scene and no book to play." : `is a ${kind}, which cannot be played.`;
  const message = ok ? `${path} ${unplayable}` : "the content has errors.";
  if (json) printJson({ ok: false, code: "invalid-content", message, diagnostics });
  if (ok) printError(`error invalid-content: ${message}`);
  return REFUSED;
}

/** The program of what was opened. If there is none, this says why, and the command should exit with `REFUSED`. */
export function programOf(loaded: Loaded, path: string | undefined, options: OpenOptions): Program | undefined {
  if (loaded.program) printDiagnostics(loaded.diagnostics);
  else refuseContent(loaded, path, options);
  return loaded.program;
}

export async function openProgram(path: string | undefined, options: OpenOptions): Promise<Program | undefined> {
  return programOf(await open(path, options), path, options);
}
