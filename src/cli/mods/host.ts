// What installing needs of Node: downloads, and a disk.
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { reasonOf } from "../../packs/discovery/provider.ts";
import type { Disk, Installation } from "../../packs/index.ts";

/** A slow download goes on; one that has stalled this long gives way to the next mirror. */
const SILENCE_MS = 30_000;

export const nodeDisk: Disk = {
  write(path, content) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  },
  rename(from, to) {
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
  },
  remove: (path) => rmSync(path, { recursive: true, force: true }),
};

/** The bytes at an address, or why there are none. */
export async function download(url: string, limit: number, silence = SILENCE_MS): Promise<Uint8Array | string> {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(new Error("the server does not answer")), silence);
  try {
    const response = await fetch(url, { signal: control.signal });
    if (!response.ok) return `the server answered ${response.status}`;
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > limit) return `it is larger than the ${limit} bytes expected`;
      chunks.push(chunk);
      timer.refresh();
    }
    return Buffer.concat(chunks);
  } catch (error) {
    return reasonOf((error as Error).cause ?? error);
  } finally {
    clearTimeout(timer);
    control.abort();
  }
}

export async function runInstallation(installation: Installation): Promise<void> {
  for (let wanted = installation.wanted; wanted; wanted = installation.wanted) {
    const result = await download(wanted.url, wanted.limit);
    if (typeof result === "string") installation.fail(result);
    else installation.receive(result);
  }
  installation.commit();
}
