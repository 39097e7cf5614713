import { DONE, print, printJson, REFUSED, safe } from "../terminal.ts";

/** Prints a result as JSON or as lines, and returns the exit status. */
export function report(
  json: boolean | undefined,
  result: { readonly ok: boolean; readonly [key: string]: unknown },
  lines: () => readonly string[],
): number {
  if (json) printJson(result);
  else print(safe(lines().join("\n")));
  return result.ok ? DONE : REFUSED;
}
