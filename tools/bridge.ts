// Compiles the GDExtension in src/godot/native for this machine.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fromDebian } from "./debian.ts";
import { runHeadless } from "./godot.ts";
import { addonBin, cache, root } from "./paths.ts";
import { run } from "./process.ts";
import { replaceFile, step } from "./step.ts";

const QUICKJS_UNITS = ["quickjs", "libregexp", "libunicode", "dtoa"];
// Without fused multiply-add, arithmetic gives the same bits on every processor.
const FLAGS = "-std=gnu11 -O2 -fPIC -fvisibility=hidden -funsigned-char -ffp-contract=off -D_GNU_SOURCE -DNDEBUG";
const WARNINGS = "-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Werror";
const SYSTEMS: Partial<Record<NodeJS.Platform, string>> = { darwin: "macos.dylib", win32: "windows.dll" };

const sources = join(root, "src", "godot", "native");
const work = join(cache, "bridge");
const [compiler = "cc", ...compilerArgs] = (process.env.CC || "cc").split(" ");
const flags = [...compilerArgs, ...`${FLAGS} ${process.env.CFLAGS ?? ""}`.trim().split(/\s+/)];

const filesIn = (folder: string, pattern: RegExp) =>
  readdirSync(folder).flatMap((name) => (pattern.test(name) ? [join(folder, name)] : []));
const contents = (files: string[]) => files.map((file) => readFileSync(file));

/** The folder of QuickJS-ng's sources: `$QUICKJS_DIR`, or Debian's. */
export async function findQuickJS(): Promise<string> {
  if (process.env.QUICKJS_DIR) return resolve(process.env.QUICKJS_DIR);
  return fromDebian({
    packages: ["qjs-src"],
    path: "usr/src/quickjs-ng",
    advice: "The bridge needs the sources of QuickJS-ng 0.17 or later. Unpack a release and name it in QUICKJS_DIR.",
  });
}

/** Compiles QuickJS-ng, which takes longest and needs no Godot, and returns its object files. */
export async function compileQuickJS(quickjs: string): Promise<string[]> {
  const objectOf = (unit: string) => join(work, `${unit}.o`);
  const outputs = QUICKJS_UNITS.map(objectOf);
  const inputs = [compiler, ...flags, ...contents(filesIn(quickjs, /\.[ch]$/))];
  await step({ name: "quickjs", inputs, outputs }, async () => {
    mkdirSync(work, { recursive: true });
    const compile = (unit: string) => run(compiler, [...flags, "-c", join(quickjs, `${unit}.c`), "-o", objectOf(unit)]);
    await Promise.all(QUICKJS_UNITS.map(compile));
  });
  return outputs;
}

/** Builds the bridge into the addon, and returns the library's path. */
export async function buildBridge(editor: string, quickjs: string, objects: string[]): Promise<string> {
  const name = `if_bridge.${process.arch === "x64" ? "x86_64" : process.arch}.${SYSTEMS[process.platform] ?? "linux.so"}`;
  const library = join(addonBin, name);
  // The manifest is installed with the library: alone, it would make Godot print errors of its own.
  const manifest = "if_bridge.gdextension";
  const inputs = [WARNINGS, ...contents([...filesIn(sources, /./), ...objects])];
  await step({ name: "bridge", inputs, outputs: [library, join(addonBin, manifest)] }, async () => {
    await runHeadless(editor, ["--dump-gdextension-interface"], { cwd: work });
    await run(compiler, [
      ...[...flags, ...WARNINGS.split(" "), "-isystem", quickjs, "-isystem", work],
      ...["-shared", "-o", join(work, name), ...filesIn(sources, /\.c$/), ...objects, "-lm", "-pthread"],
    ]);
    mkdirSync(addonBin, { recursive: true });
    replaceFile(library, readFileSync(join(work, name)));
    replaceFile(join(addonBin, manifest), readFileSync(join(sources, manifest)));
  });
  return library;
}
