import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BYTECODE, COMMANDS } from "../../src/cli/compiled.ts";
import { root } from "../../tools/paths.ts";
import { folderWith } from "../cli/run.ts";

const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" }).stdout;
const code = () => readFileSync(join(root, "dist", COMMANDS), "utf8");

test("this Node takes the command line's bytecode", () => {
  const folder = folderWith({
    "spy.cjs": `const vm = require("node:vm");
vm.Script = class extends vm.Script { runInThisContext() { return () => console.log(String(this.cachedDataRejected)); } };`,
  });
  expect(node(folder, "--require", "./spy.cjs", join(root, "dist", "cli.js"))).toBe("false\n");
});

test("the bytecode of another text of the same length is not run", () => {
  const edited = code().replaceAll("on average", "ON AVERAGE");
  const folder = folderWith({ "package.json": { type: "module" }, [COMMANDS]: edited });
  for (const name of ["cli.js", BYTECODE]) cpSync(join(root, "dist", name), join(folder, name));
  expect(node(folder, "cli.js", "odds", "2d6")).toContain("7 ON AVERAGE");
});

test.each([
  ["without bytecode", {}],
  ["with bytecode that it cannot use", { [BYTECODE]: code() + "not bytecode ".repeat(10) }],
])("the command line runs %s", (_, files) => {
  const folder = folderWith({ "package.json": { type: "module" }, ...files });
  for (const name of ["cli.js", COMMANDS]) cpSync(join(root, "dist", name), join(folder, name));
  expect(node(folder, "cli.js", "odds", "2d6")).toContain("7 on average");
});
