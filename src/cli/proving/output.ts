import type { Program } from "../../adventure/program.ts";
import { quote } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { figure } from "../../kernel/words.ts";
import { nodeFiles, writeAtomic } from "../files.ts";
import { DONE, print, printJson, safe } from "../terminal.ts";

export interface OutputOptions {
  readonly out?: string;
  readonly json?: boolean;
}

/** Where a command writes. Throws a `Fault` if a file is there that the same command did not make. */
export function outputFile({ id }: Program, { out }: OutputOptions, suffix: string, generator: string): string {
  const file = out ?? `${id.replace(/[^\p{L}\p{N}_-]+/gu, "_")}${suffix}`;
  const size = nodeFiles.stat(file);
  if (!size || (size !== "folder" && nodeFiles.read(file).includes(quote(generator)))) return file;
  throw new Fault("refused", `${quote(file)} was not written by ${quote(generator)}, so it will not be replaced.`);
}

export function writeOutput(file: string, text: string, { json }: OutputOptions, more: object = {}): number {
  writeAtomic(file, text);
  const bytes = Buffer.byteLength(text);
  if (json) printJson({ ok: true, file, bytes, ...more });
  else print(safe(`Wrote ${file} (${figure(Math.ceil(bytes / 1000))} kB).`));
  return DONE;
}
