import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../tools/paths.ts";

const examples = ["library.md", "saves.md"].flatMap((page) =>
  Array.from(readFileSync(join(root, "docs", page), "utf8").matchAll(/```js\n(.*?)```/gs), ([, code], index) => [
    page,
    index + 1,
    code,
  ]),
);

test.each(examples)(
  "example of %s, number %i, prints what it says, on the built package",
  { timeout: 30_000 },
  (_page, _number, code) => {
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], {
      cwd: root,
      input: code,
      encoding: "utf8",
    });
    expect([stderr, stdout.trimEnd().split("\n").at(-1)]).toEqual(["", /\/\/ (.*)\n$/.exec(code)[1]]);
  },
);
