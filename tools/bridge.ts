// Compiles the GDExtension in src/godot/native.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bridgeName } from "../src/cli/addon-files.ts";
import { runHeadless } from "./godot.ts";
import { addonBin, cache, root } from "./paths.ts";
import { run } from "./process.ts";
import { replaceFile, step } from "./step.ts";

const QUICKJS_UNITS = ["quickjs", "libregexp", "libunicode", "dtoa"];
// Without fused multiply-add, arithmetic gives the same bits on every processor.
const FLAGS = "-std=gnu11 -O3 -fPIC -fvisibility=hidden -funsigned-char -ffp-contract=off -D_GNU_SOURCE -DNDEBUG";
// GCC otherwise stops inlining part of the way through the interpreter's one large function. Clang ignores these.
const INLINING = [
  "large-function-growth=2000",
  "large-function-insns=1000000",
  "large-stack-frame-growth=100000",
  "inline-unit-growth=100",
].map((limit) => `--param=${limit}`);
const WARNINGS = "-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Werror";

/** A C compiler for one platform. */
export interface Toolchain {
  /** Empty for this machine's own. */
  readonly name: string;
  readonly command: readonly string[];
  /** The file name of its bridge. */
  readonly library: string;
}

const OWN: Toolchain = { name: "", command: (process.env.CC || "cc").split(" "), library: bridgeName() };
const sources = join(root, "src", "godot", "native");

const filesIn = (folder: string, pattern: RegExp) =>
  readdirSync(folder).flatMap((name) => (pattern.test(name) ? [join(folder, name)] : []));
const contents = (files: string[]) => files.map((file) => readFileSync(file));

function prepare({ name, command: [compiler = "cc", ...args] }: Toolchain) {
  const flags = [...args, ...`${FLAGS} ${process.env.CFLAGS ?? ""}`.trim().split(/\s+/)];
  const work = join(cache, "bridge", name);
  mkdirSync(work, { recursive: true });
  return { compiler, flags, work, suffix: name && `-${name}` };
}

/** Compiles QuickJS-ng, which takes longest and needs no Godot, and returns its object files. */
export async function compileQuickJS(quickjs: string, toolchain = OWN): Promise<string[]> {
  const { compiler, flags: common, work, suffix } = prepare(toolchain);
  const flags = [...common, ...INLINING];
  const objectOf = (unit: string) => join(work, `${unit}.o`);
  const outputs = QUICKJS_UNITS.map(objectOf);
  const inputs = [compiler, ...flags, ...contents(filesIn(quickjs, /\.[ch]$/))];
  await step({ name: `quickjs${suffix}`, inputs, outputs }, async () => {
    const compile = (unit: string) => run(compiler, [...flags, "-c", join(quickjs, `${unit}.c`), "-o", objectOf(unit)]);
    await Promise.all(QUICKJS_UNITS.map(compile));
  });
  return outputs;
}

/** Builds the bridge in the cache, and returns the library's path. */
export async function linkBridge(editor: string, quickjs: string, objects: string[], toolchain = OWN): Promise<string> {
  const { compiler, flags, work, suffix } = prepare(toolchain);
  const library = join(work, toolchain.library);
  const inputs = [WARNINGS, ...contents([...filesIn(sources, /\.[ch]$/), ...objects])];
  await step({ name: `link${suffix}`, inputs, outputs: [library] }, async () => {
    await runHeadless(editor, ["--dump-gdextension-interface"], { cwd: work });
    await run(compiler, [
      ...[...flags, ...WARNINGS.split(" "), "-isystem", quickjs, "-isystem", work],
      ...["-shared", "-o", library, ...filesIn(sources, /\.c$/), ...objects, "-lm", "-pthread"],
    ]);
  });
  return library;
}

/** Builds this machine's bridge into the addon, and returns the library's path. */
export async function buildBridge(editor: string, quickjs: string, objects: string[]): Promise<string> {
  // The manifest is installed with the library: alone, it would make Godot print errors of its own.
  const manifest = "if_bridge.gdextension";
  const inputs = contents([await linkBridge(editor, quickjs, objects), join(sources, manifest)]);
  const outputs = [OWN.library, manifest].map((name) => join(addonBin, name));
  await step({ name: "bridge", inputs, outputs }, async () => {
    mkdirSync(addonBin, { recursive: true });
    for (const [index, path] of outputs.entries()) replaceFile(path, inputs[index] as Buffer);
  });
  return join(addonBin, OWN.library);
}
