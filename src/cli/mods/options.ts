import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ModOptions } from "../../packs/options.ts";
import { nodeFiles, slashed } from "../files.ts";

/** The flags that `withModFlags` adds. */
export interface ModFlags {
  readonly userDir?: string;
  readonly mods?: string;
  readonly game?: string;
  readonly withMods?: readonly string[];
  readonly allMods?: boolean;
  readonly withTestSuites?: boolean;
  readonly trust?: readonly string[];
  readonly json?: boolean;
}

const AMONG_MODS = /(^|\/)mods(\/[^/.][^/]*)?\/?$/;

/** The engine goes by the names in a path, so where "." would hide a mod's name or its game, it gets all of them. */
function telling(path: string): string {
  const whole = slashed(resolve(path));
  const hidesName = /(^|\/)\.\.?\/?$/.test(slashed(path)) && existsSync(join(path, "manifest.json"));
  return hidesName || (AMONG_MODS.test(whole) && !AMONG_MODS.test(slashed(path))) ? whole : slashed(path);
}

/** With `--mods`, the path is a book and the flag names the mods. */
export function modOptions(path: string, flags: ModFlags): ModOptions {
  const { userDir: user, mods, game: collection, allMods: all, withTestSuites } = flags;
  return {
    files: nodeFiles,
    ...(mods === undefined ? { path: telling(path) } : { path: telling(mods), book: slashed(path) }),
    user: user === undefined ? undefined : slashed(user),
    collection,
    all,
    with: flags.withMods,
    args: withTestSuites ? ["--with-test-suites"] : [],
  };
}
