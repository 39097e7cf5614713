// Reading and writing files.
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
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import type { Files } from "../adventure/files.ts";
import { type Refusal, refusal } from "../kernel/fault.ts";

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

/** A path as the engine takes it. */
export const slashed = (path: string): string => path.split(sep).join("/");

/** A file or folder that came with the package. */
export function packagePath(...names: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("if-engine/package.json")), ...names);
}

/**
 * The old file stays whole until the new one is, even if the process dies half way. With `durable` the same holds if the
 * machine dies, at the cost of waiting for the disk.
 */
export function writeAtomic(path: string, content: string | Uint8Array, { durable = true } = {}): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) {
    // A pipe or a device cannot be replaced, only written to.
    writeFileSync(path, content);
    return;
  }
  const target = old ? realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.tmp`;
  if (!existsSync(dirname(target))) mkdirSync(dirname(target), { recursive: true });
  const file = openSync(temporary, "w", old?.mode);
  try {
    try {
      writeFileSync(file, content);
      if (durable) fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary);
    throw error;
  }
}

/** As `refusal`, but a full disk or a forbidden folder is a refusal too, and no bug. */
export function fileRefusal(error: unknown): Refusal {
  return error instanceof Error && "syscall" in error
    ? { ok: false, code: "refused", message: error.message }
    : refusal(error);
}
