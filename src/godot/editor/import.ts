import { encodeProgram } from "../../adventure/encode.ts";
import { RecordedFiles } from "../../editing/recorded-files.ts";
import { diagnostic, formatDiagnostic } from "../../kernel/diagnostics.ts";
import type { System } from "../../kernel/system.ts";
import { loadBook } from "../../play/content.ts";
import { host } from "../api/host.ts";

export class BookImport {
  private readonly files = new RecordedFiles(host.files);

  constructor(
    private readonly path: string,
    private readonly systems: readonly System[],
  ) {}

  /** The properties of an `IFBook`. */
  compile(): object {
    const { path, files, systems } = this;
    const { ok, kind, program, diagnostics } = loadBook(path, { files, systems });
    const start = { file: path, line: 1, column: 1 };
    const unplayable = diagnostic("wrong-content", `a ${kind} is not something to play.`, start);
    return {
      id: program?.id ?? "",
      title: program?.name ?? "",
      rulesetId: program?.ruleset.id ?? "",
      diagnostics: (ok && !program ? [unplayable] : diagnostics).map((found) => ({
        ...found,
        text: formatDiagnostic(found),
      })),
      sources: files.paths,
      ...(program ? encodeProgram(program) : { head: "", parts: [] }),
    };
  }

  /** False if a file was saved while the book was being compiled. */
  isCurrent(): boolean {
    return this.files.isCurrent();
  }
}
