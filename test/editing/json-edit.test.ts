import fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, it } from "vitest";
import { editJson } from "../../src/editing/json-edit.ts";

describe("editing JSON", () => {
  it.each([
    ["appends after a comment on the last line", "[\n  1 // one\n]", [1], 2, "[\n  1, // one\n  2\n]"],
    ["keeps a trailing comma", '{\n\t"a": 1,\n}', ["b"], 2, '{\n\t"a": 1,\n\t"b": 2,\n}'],
    ["stays on one line", '{ "a": 1 }', ["b"], [2], '{ "a": 1, "b": [2] }'],
    ["keeps CRLF", '{\r\n  "a": 1\r\n}', ["b"], 2, '{\r\n  "a": 1,\r\n  "b": 2\r\n}'],
    ["makes missing parents", '{ "a": null }', ["a", "b", 0], 1, '{ "a": { "b": [1] } }'],
    ["fills an empty list that has a comment", "[ /* none */ ]", [0], 1, "[1 /* none */ ]"],
    [
      "puts new keys above the passages",
      '{\n  "id": 1,\n  "passages": []\n}',
      ["x"],
      2,
      '{\n  "id": 1,\n  "x": 2,\n  "passages": []\n}',
    ],
    ["leaves an equal value as it was spelt", '{"a": 1.0}', ["a"], 1, '{"a": 1.0}'],
    ["keeps the comments of a value that it replaces", '{"a": [/* why */ 1]}', ["a"], 2, '{"a": /* why */ 2}'],
    [
      "removes a line, and no neighbour's comment",
      "[\n  1, // one\n  2,\n  // three\n  3\n]",
      [1],
      undefined,
      "[\n  1, // one\n  // three\n  3\n]",
    ],
    [
      "removes the last member and its comma",
      '{\n  "a": 1, // a, b\n  "b": 2\n}',
      ["b"],
      undefined,
      '{\n  "a": 1 // a, b\n}',
    ],
    [
      "keeps the comments inside what it removes",
      '{\n  "a": [ // why\n  ],\n  "b": 2\n}',
      ["a"],
      undefined,
      '{\n  // why\n  "b": 2\n}',
    ],
    ["removes the first of a line", '{ "a": 1, "b": 2 }', ["a"], undefined, '{ "b": 2 }'],
    ["removes the last of a line", "[1, 2]", [1], undefined, "[1]"],
    ["takes __proto__ for a key", "{}", ["a", "__proto__"], 1, '{ "a": { "__proto__": 1 } }'],
  ])("%s", (_, text, path, value, expected) => {
    expect(editJson(text, [{ path, value }])).toBe(expected);
  });

  it("gives the right value and keeps every comment, whatever the layout", () => {
    const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* a, ] */ ", " // b, }\n");
    const gaps = fc.infiniteStream(gap);
    fc.assert(
      fc.property(
        fc.array(fc.nat(9), { maxLength: 4 }),
        gaps,
        fc.boolean(),
        fc.nat(4),
        fc.boolean(),
        (items, stream, trailing, at, removing) => {
          const next = () => stream.next().value;
          const body = items.map((item) => `${next()}[${next()}${item}${next()}]${next()}`).join(",");
          const text = `{"keep": {"x": [1 ,2]}, "list": [${body}${trailing && body ? "," : ""}${next()}]}`;
          const index = Math.min(at, items.length);
          const edited = editJson(text, [{ path: ["list", index], value: removing ? undefined : 77 }]);
          const list = items.map((item) => [item]);
          list.splice(index, 1, ...(removing ? [] : [77]));
          const errors = [];
          expect(parse(edited, errors, { allowTrailingComma: trailing }).list).toEqual(list);
          expect(errors).toEqual([]);
          expect(edited.match(/\/\*.*?\*\/|\/\/.*/g)).toEqual(text.match(/\/\*.*?\*\/|\/\/.*/g));
          expect(edited).toContain('"keep": {"x": [1 ,2]}');
        },
      ),
      { seed: 5, numRuns: 2000 },
    );
  });
});
