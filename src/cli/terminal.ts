import { createColors } from "picocolors";
import { type Diagnostic, formatDiagnostic } from "../kernel/diagnostics.ts";
import type { Refusal } from "../kernel/fault.ts";

/** Exit statuses. */
export const DONE = 0;
export const REFUSED = 1;
export const WRONG_USAGE = 2;

export const colours = createColors(process.stdout.isTTY === true && process.stdout.hasColors());

/** Authors' text with nothing left in it that a terminal would obey. */
export function safe(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

/** Text from content must have been through `safe`. */
export function print(text = ""): void {
  process.stdout.write(`${text}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${safe(text)}\n`);
}

/** JSON escapes most control characters by itself, but not DEL and the C1 set. */
export function printJson(value: object): void {
  print(JSON.stringify(value).replace(/\p{Cc}/gu, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`));
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length > 0) printError(diagnostics.map(formatDiagnostic).join("\n"));
}

/** Says why a command was refused, and returns the exit status. */
export function refused({ code, message }: Refusal, json: boolean | undefined): number {
  if (json) printJson({ ok: false, code, message });
  printError(`error ${code}: ${message}`);
  return REFUSED;
}
