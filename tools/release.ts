// Builds the bridge for every desktop platform, and the addon zip.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { ADDON, addonFiles, bridgeName } from "../src/cli/addon-files.ts";
import { compileQuickJS, linkBridge } from "./bridge.ts";
import { root } from "./paths.ts";
import { attempt } from "./process.ts";
import { findQuickJS } from "./quickjs.ts";

/** A version is the oldest glibc or macOS that the library asks for. */
const TARGETS: readonly (readonly [NodeJS.Platform, arch: string, zigTarget: string])[] = [
  ["linux", "x64", "x86_64-linux-gnu.2.28"],
  ["linux", "arm64", "aarch64-linux-gnu.2.28"],
  ["win32", "x64", "x86_64-windows-gnu"],
  ["win32", "arm64", "aarch64-windows-gnu"],
  ["darwin", "x64", "x86_64-macos.11.0"],
  ["darwin", "arm64", "aarch64-macos.11.0"],
];

const zig = process.env.ZIG || "zig";

export const ZIG_ADVICE =
  "The bridges for other platforms are compiled with Zig. Install it (from ziglang.org, or conda-forge's package " +
  '"zig"), and put it on the PATH or name it in ZIG.';

export async function hasZig(): Promise<boolean> {
  return (await attempt(zig, ["version"], { seconds: 30 })).status === 0;
}

/** Writes dist/bridges/, from the same QuickJS-ng sources as the bundle's bytecode. */
export async function buildBridges(editor: string): Promise<void> {
  const [quickjs, folder] = [await findQuickJS(), join(root, "dist", "bridges")];
  mkdirSync(folder, { recursive: true });
  for (const [platform, arch, target] of TARGETS) {
    const toolchain = {
      name: target,
      command: [zig, "cc", "-target", target, "-s"],
      library: bridgeName(platform, arch),
    };
    const library = await linkBridge(editor, quickjs, await compileQuickJS(quickjs, toolchain), toolchain);
    copyFileSync(library, join(folder, basename(library)));
  }
}

/** Returns the zip's path. The same files always give the same bytes. */
export function writeZip(): string {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const files = [...addonFiles(root, { bridges: true, samples: true })];
  const path = join(root, "dist", `if-engine-addon-${version}.zip`);
  const entries = Object.fromEntries(files.map(([name, content]) => [`${ADDON}/${name}`, content]));
  writeFileSync(path, zipSync(entries, { level: 9, mtime: new Date(2000, 0, 1) }));
  return path;
}
