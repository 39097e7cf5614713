import { type Diagnostic, quote } from "../kernel/diagnostics.ts";
import { MAX_FILE_SIZE, MAX_NESTING } from "../kernel/limits.ts";
import { fileTooLarge, sourceFromText } from "../kernel/source.ts";
import { Spot } from "../kernel/spot.ts";

/** All that the engine needs of a file system. Paths are separated by `/`, and may begin with `res://`. */
export interface Files {
  /** A file's size in bytes, `"folder"`, or nothing when the path does not exist. */
  stat(path: string): number | "folder" | undefined;
  /** A file's text, decoded as UTF-8. */
  read(path: string): string;
  /** The names in a folder. */
  list(folder: string): readonly string[];
  /** A file's bytes. Without this, mods cannot be read from zips or packed. */
  readBytes?(path: string): Uint8Array;
  /** Text that changes whenever the file does. Without this, loaded mods cannot be cached. */
  stamp?(path: string): string;
  /** Changes each JSON file as it is opened: how mods patch a book. */
  amend?(at: Spot): Spot;
  /** Takes the place of the JSON reader: how the editor reads only the part of a long file that changed. */
  parse?: typeof sourceFromText;
}

export const NO_FILES: Files = { stat: () => undefined, read: () => "", list: () => [] };

/** Files held in memory, by path: for browsers and tests. */
export function memoryFiles(texts: Readonly<Record<string, string>>): Files {
  const files = new Map(Object.entries(texts).map(([path, text]) => [joinPath(".", path), text]));
  const list = (folder: string): string[] => {
    const prefix = joinPath(folder, "*").slice(0, -1);
    const inside = [...files.keys()].filter((path) => path.startsWith(prefix));
    return [...new Set(inside.map((path) => path.slice(prefix.length).split("/")[0] as string))];
  };
  return {
    stat: (path) => files.get(joinPath(".", path))?.length ?? (list(path).length > 0 ? "folder" : undefined),
    read: (path) => files.get(joinPath(".", path)) ?? "",
    list,
  };
}

const ROOT = /^(?:[a-z]+:\/\/|[a-z]:[\\/]|\/)/i;
const GODOT_ROOT = "res://";

export function joinPath(folder: string, path: string): string {
  const whole = (ROOT.test(path) ? path : `${folder}/${path}`).replace(/\\/g, "/");
  const root = ROOT.exec(whole)?.[0] ?? "";
  const names: string[] = [];
  for (const name of whole.slice(root.length).split("/")) {
    if (name === ".." && (root !== "" || (names.length > 0 && names[names.length - 1] !== ".."))) names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return root + names.join("/") || ".";
}

export function folderOf(file: string): string {
  return file === "" ? "." : joinPath(file, "..");
}

/** A reference is relative to the file that makes it, or begins at the nearest Godot project with `res://`. */
export function resolvePath(files: Files, from: string, reference: string): string {
  let folder = folderOf(from);
  if (!reference.startsWith(GODOT_ROOT)) return joinPath(folder, reference);
  for (let climbed = 0; climbed < MAX_NESTING && !folder.includes("://"); climbed++, folder = joinPath(folder, "..")) {
    if (files.stat(joinPath(folder, "project.godot")) !== undefined)
      return joinPath(folder, reference.slice(GODOT_ROOT.length));
  }
  return reference;
}

/** The text of a file that is known to exist; nothing when it is too large to read. */
export function readFile(files: Files, path: string, log: Diagnostic[]): string | undefined {
  if (Number(files.stat(path)) <= MAX_FILE_SIZE) return files.read(path);
  log.push(fileTooLarge(path));
  return undefined;
}

export function openJson(files: Files, path: string, log: Diagnostic[]): Spot | undefined {
  const text = readFile(files, path, log);
  const source = text === undefined ? undefined : (files.parse ?? sourceFromText)(text, path, log);
  const at = source && new Spot(source, log);
  return at && (files.amend?.(at) ?? at);
}

/** Opens the JSON file that the text at `at` refers to. */
export function follow(files: Files, at: Spot): Spot | undefined {
  if (typeof at.value !== "string") return undefined;
  const path = resolvePath(files, at.source.file, at.value);
  if (typeof files.stat(path) === "number") return openJson(files, path, at.log);
  const unrooted = path.startsWith(GODOT_ROOT) && !at.source.file.includes("://");
  return void at.report(
    "missing-file",
    `there is no file ${quote(path)}${unrooted ? ", and no project.godot above this one" : ""}.`,
  );
}

/** Content that is given in place under `key`, or in another file under `keyRef`. */
export function inlineOrFile(files: Files, at: Spot, key: string): Spot | undefined {
  if (at.at(key).filled) return at.at(key);
  return at.at(`${key}Ref`).value === "" ? undefined : follow(files, at.at(`${key}Ref`));
}
