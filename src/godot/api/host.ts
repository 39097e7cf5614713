import { type Files, NO_FILES } from "../../adventure/files.ts";
import { type Sha256, sha256 } from "../../kernel/hash.ts";

/** The Callables of if_files.gd. */
export interface Services extends Omit<Files, "stat"> {
  stat(path: string): number | "folder" | null;
  readonly sha256: Sha256;
}

/** What Godot does for the engine: it reads files, and hashes far faster than an interpreter can. */
export const host: { files: Files; sha256: Sha256 } = { files: NO_FILES, sha256 };

export function attach({ stat, sha256, ...others }: Services): void {
  host.files = { ...others, stat: (path) => stat(path) ?? undefined };
  host.sha256 = sha256;
}
