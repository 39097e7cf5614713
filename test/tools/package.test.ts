import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BYTECODE, COMMANDS } from "../../src/cli/compiled.ts";
import { root } from "../../tools/paths.ts";
import { folderWith } from "../cli/run.ts";

const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" }).stdout;

test("this Node takes the command line's bytecode", () => {
  const script = `new vm.Script(fs.readFileSync("${COMMANDS}", "utf8"), { cachedData: fs.readFileSync("${BYTECODE}") })`;
  expect(node(join(root, "dist"), "--print", `String(${script}.cachedDataRejected)`)).toBe("false\n");
});

test.each([
  ["without bytecode", {}],
  ["with bytecode that it cannot use", { [BYTECODE]: "not bytecode ".repeat(10) }],
])("the command line runs %s", (_, files) => {
  const folder = folderWith({ "package.json": { type: "module" }, ...files });
  for (const name of ["cli.js", COMMANDS]) cpSync(join(root, "dist", name), join(folder, name));
  expect(node(folder, "cli.js", "odds", "2d6")).toContain("7 on average");
});
