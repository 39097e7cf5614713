import { expect, test } from "vitest";
import * as z from "zod/mini";
import { MAX_NESTING } from "../../src/kernel/limits.ts";
import { sourceFromText, sourceFromValue } from "../../src/kernel/source.ts";
import { Spot } from "../../src/kernel/spot.ts";

function codesOf(open, content) {
  const log = [];
  open(content, "a.json", log);
  return log.map(({ code }) => code);
}

test.each([
  ['{"a:b": "c: d", "e": [":", {"::": "\\":"}]}', []],
  ['{"a": "\\u003a"}', []],
  ['{"a": 1, "a": 2}', ["duplicate-key"]],
  ['[{"a": {"b:": ":"}, "a": ":"}]', ["duplicate-key"]],
  ['{"a": 1, "a": "\\u003a"}', ["duplicate-key"]],
  ['{"a": 1, "a": {"\\u003A": 1}}', ["duplicate-key"]],
])("colons neither hide a repeated key nor feign one: %s", (text, codes) => {
  expect(codesOf(sourceFromText, text)).toEqual(codes);
});

test("text and values may nest up to the limit", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  for (const [depth, codes] of [
    [MAX_NESTING, []],
    [MAX_NESTING + 1, ["too-large"]],
  ]) {
    expect(codesOf(sourceFromText, nested(depth))).toEqual(codes);
    expect(codesOf(sourceFromValue, JSON.parse(nested(depth)))).toEqual(codes);
  }
});

test("a value that holds itself many times over is refused at once", () => {
  const list = [];
  const object = {};
  list.push(list, list);
  object.a = object.b = object;
  for (const value of [list, object]) expect(codesOf(sourceFromValue, value)).toEqual(["too-large"]);
});

test("a field reports a wrong value every time, whatever it and other fields have taken", () => {
  const shape = z.strictObject({ name: z.string(), size: z.number() });
  const log = [];
  const given = { name: "a", size: "a" };
  const items = new Spot(sourceFromValue([{ name: "a", size: 1 }, given, given], "a.json", log), log).items();
  expect(items.map((item) => item.read(shape).size)).toEqual([1, undefined, undefined]);
  expect(log.map(({ path }) => path)).toEqual(["[1].size", "[2].size"]);
});
