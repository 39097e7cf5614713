// Saves and replays as files.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { quote } from "../kernel/diagnostics.ts";
import { APPLIED, Fault, type Refusal, type Result } from "../kernel/fault.ts";
import { MAX_FILE_SIZE } from "../kernel/limits.ts";
import type { Game } from "../play/game.ts";
import { type Preview, replaySchema } from "../save/format.ts";
import { readSave } from "../save/read.ts";
import { placeOf } from "../scenes/place.ts";
import { fileRefusal, nodeFiles, writeAtomic } from "./files.ts";

/** The text of a save or a replay. Throws a `Fault` if there is none. */
export function readSavedFile(path: string): string {
  const size = nodeFiles.stat(path);
  if (typeof size !== "number") throw new Fault("save-missing", `there is no file ${quote(path)}.`);
  if (size > MAX_FILE_SIZE) throw new Fault("save-foreign", `${quote(path)} is too large to be a saved game.`);
  return nodeFiles.read(path);
}

type Kind = "saved game" | "replay";

function kindOf(text: string): Kind | undefined {
  try {
    const data = JSON.parse(text);
    return data?.saveKind ? "saved game" : replaySchema.safeParse(data).success ? "replay" : undefined;
  } catch {
    // A slot that was torn must still take a new save.
    return /"saveKind"\s*:/.test(text) ? "saved game" : undefined;
  }
}

/** Throws a `Fault` if `path` holds anything but a file of this kind: a slip must not cost a book. */
export function checkReplaceable(path: string, kind: Kind): void {
  const size = nodeFiles.stat(path);
  if (!size || (size !== "folder" && kindOf(readSavedFile(path)) === kind)) return;
  throw new Fault("save-foreign", `${quote(path)} is not a ${kind}, so it will not be overwritten.`);
}

function write(path: string, kind: Kind, data: () => unknown): Result {
  try {
    checkReplaceable(path, kind);
    writeAtomic(path, `${JSON.stringify(data())}\n`);
    return APPLIED;
  } catch (error) {
    return fileRefusal(error);
  }
}

export function saveToFile(game: Game, path: string): Result {
  if (!placeOf(game.state).saveAllowed)
    return { ok: false, code: "refused", message: "this game cannot be saved here." };
  return write(path, "saved game", () => game.save(new Date().toISOString()));
}

export const recordToFile = (game: Game, path: string): Result => write(path, "replay", () => game.replay);

export function loadFromFile(game: Game, path: string): Result {
  try {
    return game.load(readSavedFile(path));
  } catch (error) {
    return fileRefusal(error);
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
    const path = this.path(name);
    if (existsSync(path) && !readdirSync(this.folder).includes(basename(path)))
      return {
        ok: false,
        code: "refused",
        message: `this disk takes ${quote(name)} for another slot, whose name differs only in case.`,
      };
    return saveToFile(game, path);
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
