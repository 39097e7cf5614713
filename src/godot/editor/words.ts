import type { Diagnostic } from "../../kernel/diagnostics.ts";

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  return `${counted(errors, "error")} and ${counted(diagnostics.length - errors, "warning")}.`;
}
