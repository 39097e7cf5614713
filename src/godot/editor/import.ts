import { encodeProgram } from "../../adventure/encode.ts";
import { RecordedFiles } from "../../editing/draft.ts";
import { diagnostic, formatDiagnostic } from "../../kernel/diagnostics.ts";
import type { System } from "../../kernel/system.ts";
import { loadBook } from "../../play/content.ts";
import { host } from "../api/host.ts";

/** The properties of an `IFBook`. */
export function importBook(path: string, systems: readonly System[]): object {
  const files = new RecordedFiles(host.files);
  const { ok, kind, program, diagnostics } = loadBook(path, { files, systems });
  const unplayable = diagnostic("wrong-content", `a ${kind} is not something to play.`, {
    file: path,
    line: 1,
    column: 1,
  });
  return {
    id: program?.id ?? "",
    title: program?.name ?? "",
    rulesetId: program?.ruleset.id ?? "",
    diagnostics: (ok && !program ? [unplayable] : diagnostics).map((found) => ({
      ...found,
      text: formatDiagnostic(found),
    })),
    sources: [...files.paths],
    ...(program ? encodeProgram(program) : { head: "", parts: [] }),
  };
}
