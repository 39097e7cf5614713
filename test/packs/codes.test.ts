import { expect, test } from "vitest";
import { loaded, mod } from "./fixtures.ts";

test.each([
  [
    "mods/b/manifest.json:3:5 error wrong-version",
    { ...mod("a", { version: "1" }), ...mod("b", { depends: ["a>1"] }) },
  ],
  ["mods/a/manifest.json:3:5 error dependency-cycle", mod("a", { depends: ["a"] })],
  ["mods/a/list.json:1:12 error bad-include", mod("a", {}, { "list.json": '{"Items": [${parts/gone}]}' })],
  [
    "collections/g/collection.json:1:31 error bad-collection",
    { "collections/g/collection.json": '{"id":"g", "includes":[{"ref":"gone"}]}' },
  ],
])("%s", (start, tree) => {
  expect(loaded(tree).lines.map((line) => line.slice(0, start.length))).toEqual([start]);
});
