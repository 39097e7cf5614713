import { DONE, print, printJson, REFUSED, safe } from "../terminal.ts";

/** Rows in aligned columns. A cell is content's text, so it is kept to one harmless line. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => safe(cell).replace(/\s/g, " ")));
  const widths: number[] = [];
  for (const row of cells)
    row
      .slice(0, -1)
      .forEach((cell, at) => void widths.splice(at, 1, Math.max(widths[at] ?? 0, Math.min(cell.length, 40))));
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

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
