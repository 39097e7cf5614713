import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SEVERITIES } from "../../src/kernel/diagnostics.ts";

test("the manual lists every diagnostic code under its severity, and no other", () => {
  const [errors, warnings] = readFileSync(new URL("../../docs/diagnostics.md", import.meta.url), "utf8").split(
    "## Warnings",
  );
  const listed = (text, severity) =>
    [...text.matchAll(/^\| (`[^|]*)\|/gm)].flatMap(([, cell]) =>
      cell.match(/[a-z0-9-]+/g).map((code) => [code, severity]),
    );
  expect(Object.fromEntries([...listed(errors, "error"), ...listed(warnings, "warning")])).toEqual(SEVERITIES);
});
