import fc from "fast-check";
import { expect, test } from "vitest";
import { table, wrap } from "../../src/cli/layout.ts";

const dim = (text) => `\u001b[2m${text}\u001b[22m`;

test.each([
  ["at spaces", "one two three", ["one two", "three"]],
  ["keeping breaks and indents", "a\n\n  b c", ["a", "", "  b c"]],
  ["a word longer than the line", "a bcdefghijk", ["a", "bcdefghi", "jk"]],
  ["wide letters by two columns", "a: 灯台の火が消えた", ["a: 灯台", "の火が消", "えた"]],
  ["marks with their letters", "e\u0301".repeat(9), ["e\u0301".repeat(8), "e\u0301"]],
  ["colours as nothing", `${dim("one two")} x`, [dim("one two"), "x"]],
])("wraps %s", (_, text, lines) => {
  expect(wrap(text, 8)).toEqual(lines);
});

test("wrapping loses only spaces, and no line is too long", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "a", "a", " ", "\n", "灯", "😀"), size: "medium" });
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 12 }), (given, columns) => {
      const lines = wrap(given, columns);
      expect(lines.join("").replace(/ /g, "")).toBe(given.replace(/\s/g, ""));
      expect(lines.filter((line) => line.replaceAll("灯", "..").length > columns)).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a table lines wide letters up, and figures to the right", () => {
  const rows = [
    ["灯台", "1"],
    ["a\nb", "100"],
  ];
  expect(table(rows, (column) => column === 1)).toEqual(["灯台    1", "a b   100"]);
});
