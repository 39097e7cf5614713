// `if-engine/node`: the file system, for programs that run in Node.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Files } from "../adventure/files.ts";
import { quote } from "../kernel/diagnostics.ts";
import { Fault, type Refusal, type Result, refusal } from "../kernel/fault.ts";
import { MAX_FILE_SIZE } from "../kernel/limits.ts";
import type { Game } from "../play/game.ts";
import type { Preview } from "../save/format.ts";
import { readSave } from "../save/read.ts";
import { placeOf } from "../scenes/place.ts";

export const nodeFiles: Files = {
  stat(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isDirectory() ? "folder" : stats?.size;
    } catch {
      // As for a path that leads through a file, or round a circle of links.
      return undefined;
    }
  },
  read: (path) => readFileSync(path, "utf8"),
  list: (folder) => readdirSync(folder),
  readBytes: (path) => readFileSync(path),
  stamp(path) {
    const { size, mtimeMs, ctimeMs } = statSync(path);
    return `${size} ${mtimeMs} ${ctimeMs}`;
  },
};

/** The old file stays whole until the new one is, even if the process or the machine dies half way. */
export function writeAtomic(path: string, content: string | Uint8Array): void {
  const old = existsSync(path) ? statSync(path) : undefined;
  if (old && !old.isFile()) {
    // A pipe or a device cannot be replaced, only written to.
    writeFileSync(path, content);
    return;
  }
  const target = old ? realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.tmp`;
  if (!existsSync(dirname(target))) mkdirSync(dirname(target), { recursive: true });
  try {
    const file = openSync(temporary, "w", old?.mode);
    try {
      writeFileSync(file, content);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** The text of a save or a replay. Throws a `Fault` if there is none. */
export function readSavedFile(path: string): string {
  const size = nodeFiles.stat(path);
  if (typeof size !== "number") throw new Fault("save-missing", `there is no file ${quote(path)}.`);
  if (size > MAX_FILE_SIZE) throw new Fault("save-foreign", `${quote(path)} is too large to be a saved game.`);
  return nodeFiles.read(path);
}

/** Throws a `Fault` if `path` holds something without the JSON key `mark`: a slip must not cost a book. */
export function checkReplaceable(path: string, mark: string, what: string): void {
  const size = nodeFiles.stat(path);
  if (size === undefined || size === 0 || (size !== "folder" && readSavedFile(path).includes(quote(mark)))) return;
  throw new Fault("save-foreign", `${quote(path)} is not ${what}, so it will not be overwritten.`);
}

export const checkSaveTarget = (path: string): void => checkReplaceable(path, "saveKind", "a saved game");

export function saveToFile(game: Game, path: string): Result {
  try {
    if (!placeOf(game.state).saveAllowed) throw new Fault("refused", "this game cannot be saved here.");
    checkSaveTarget(path);
    writeAtomic(path, `${JSON.stringify(game.save(new Date().toISOString()))}\n`);
    return { ok: true };
  } catch (error) {
    return refusal(error);
  }
}

export function loadFromFile(game: Game, path: string): Result {
  try {
    return game.load(readSavedFile(path));
  } catch (error) {
    return refusal(error);
  }
}

export type Slot = { readonly name: string } & (
  | { readonly ok: true; readonly savedAt: string; readonly preview: Preview | undefined }
  | Refusal
);

const SLOT_SUFFIX = ".save.json";

/** Named saves in one folder. */
export class SaveSlots {
  constructor(readonly folder: string) {}

  /** Any text may name a slot: what a file system would misread is escaped. */
  path(name: string): string {
    const safe = name.replace(
      /[\p{Cc}%/\\:*?"<>|]/gu,
      (mark) => `%${mark.charCodeAt(0).toString(16).padStart(2, "0")}`,
    );
    return join(this.folder, safe + SLOT_SUFFIX);
  }

  save(name: string, game: Game): Result {
    return saveToFile(game, this.path(name));
  }

  load(name: string, game: Game): Result {
    return loadFromFile(game, this.path(name));
  }

  remove(name: string): void {
    rmSync(this.path(name), { force: true });
  }

  /** Newest first. A slot that cannot be read is listed with the cause. */
  list(): Slot[] {
    const files = nodeFiles.stat(this.folder) === "folder" ? readdirSync(this.folder).sort() : [];
    const slots = files
      .filter((file) => file.endsWith(SLOT_SUFFIX) && nodeFiles.stat(join(this.folder, file)) !== "folder")
      .map((file): Slot => {
        const name = file
          .slice(0, -SLOT_SUFFIX.length)
          .replace(/%([0-9a-f]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
        const read = readSave(nodeFiles.read(join(this.folder, file)));
        return read.ok
          ? { name, ok: true, savedAt: read.save.savedAt ?? "", preview: read.save.preview }
          : { name, ...read };
      });
    const time = (slot: Slot): string => (slot.ok ? slot.savedAt : "");
    return slots.sort((a, b) => Number(time(a) < time(b)) - Number(time(a) > time(b)));
  }
}
