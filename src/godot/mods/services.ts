import { strToU8 } from "fflate";
import type { Diagnostic } from "../../kernel/diagnostics.ts";
import { formatDiagnostic } from "../../kernel/diagnostics.ts";
import { Fault } from "../../kernel/fault.ts";
import { reasonOf } from "../../packs/discovery/provider.ts";
import type { Digest, Disk } from "../../packs/index.ts";
import type { Game, Held } from "../../packs/tscn/resources.ts";
import type { Hooks } from "./gdscript.ts";

/** The Callables of mods/services.gd. Those that change the disk give the text of an error, or "". */
export interface ModServices extends Omit<Game, "isTrusted"> {
  write(path: string, content: Uint8Array): string;
  rename(from: string, to: string): string;
  remove(path: string): string;
  readonly digest: Digest;
  inspect(script: Held, cacheFolder: string): Hooks;
}

export function diskOf({ write, rename, remove }: ModServices): Disk {
  const sure = (error: string): void => {
    if (error !== "") throw new Fault("refused", error);
  };
  return {
    write: (path, content) => sure(write(path, content)),
    rename: (from, to) => sure(rename(from, to)),
    remove: (path) => sure(remove(path)),
  };
}

/** The file's earlier content stays until the new is whole. */
export function replaceFile(disk: Disk, path: string, content: string | Uint8Array): void {
  try {
    disk.write(`${path}.part`, typeof content === "string" ? strToU8(content) : content);
    disk.rename(`${path}.part`, path);
  } catch (error) {
    throw new Fault("refused", `your choice was not saved: ${reasonOf(error)}.`);
  }
}

export const worded = (found: Diagnostic): Diagnostic & { text: string } => ({
  ...found,
  text: formatDiagnostic(found),
});
