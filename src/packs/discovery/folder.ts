import { joinPath } from "../../adventure/files.ts";
import type { Diagnostic } from "../../kernel/diagnostics.ts";
import { MAX_FILE_SIZE } from "../../kernel/limits.ts";
import { once } from "../../kernel/once.ts";
import { fileTooLarge, sourceFromText } from "../../kernel/source.ts";
import { Spot } from "../../kernel/spot.ts";
import { globs } from "../glob.ts";
import { fold } from "../version.ts";
import { type Provider, walk } from "./provider.ts";
import { unreadable } from "./scan.ts";

/** Hidden files, the tools of a mod's author, and test suites, which are mods of their own. */
const isPrivate = (path: string, name: string): boolean =>
  name.startsWith(".") || name === "node_modules" || fold(path) === "test_suites";

const PLAIN_PATH = /^[\w-]+(?:[./][\w-]+)*$/;

/** Mods are mostly written on Windows, so a path matches in any letter case, and with either slash. */
export function pathKey(path: string): string {
  return fold(PLAIN_PATH.test(path) ? path : joinPath(".", path.replace(/^[\\/]+/, "")).normalize());
}

/** The files of one mod or collection, by their paths from its root. */
export class ModFolder {
  /** Every file, in order of name. The folder is searched when this is first asked. */
  readonly paths = once(() => walk(this.provider, isPrivate, /\.(json|scenario|png|ogg)$/));
  private readonly index = once(() => new Map(this.paths().map((path) => [pathKey(path), path])));

  constructor(
    readonly location: string,
    readonly provider: Provider,
  ) {}

  /** The name of a file in diagnostics: `mods/town.zip/items/bread.json`. */
  locationOf(path: string): string {
    return this.location === "." ? path : `${this.location}/${path}`;
  }

  /** A path as the file system spells it, if there is such a file. */
  find(path: string): string | undefined {
    return this.index().get(pathKey(path));
  }

  /** A name in the root, found without searching the whole folder. */
  topLevel(name: string): string | undefined {
    return this.provider.list("").find((other) => fold(other) === name);
  }

  matching(patterns: readonly string[]): string[] {
    return this.paths().filter(globs(patterns));
  }

  /** The text of a file that exists; nothing, and a diagnostic, when it cannot be read. */
  read(path: string, log: Diagnostic[]): string | undefined {
    try {
      const size = this.provider.stat(path);
      if (typeof size !== "number") throw new Error("it is not a file");
      if (size <= MAX_FILE_SIZE) return this.provider.read(path);
      log.push(fileTooLarge(this.locationOf(path)));
    } catch (error) {
      log.push(unreadable(error, this.locationOf(path)));
    }
    return undefined;
  }

  json(path: string, log: Diagnostic[]): Spot | undefined {
    const text = this.read(path, log);
    const source = text === undefined ? undefined : sourceFromText(text, this.locationOf(path), log);
    return source && new Spot(source, log);
  }
}

export const NO_PROVIDER: Provider = { list: () => [], stat: () => undefined, read: () => "", readBytes: () => [] };
