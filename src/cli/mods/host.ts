// What installing needs of Node: downloads, and a disk.
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { dirname } from "node:path";
import { reasonOf } from "../../packs/discovery/provider.ts";
import type { Disk, Installation } from "../../packs/index.ts";

/** A slow download goes on; one that has stalled this long gives way to the next mirror. */
const SILENCE_MS = 30_000;
const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;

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

/** Not `fetch`, which takes longer to load than all the rest of an installation. */
async function request(url: URL, signal: AbortSignal, redirects = 0): Promise<IncomingMessage> {
  const { get } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const headers = { "user-agent": "if-engine", "accept-encoding": "gzip" };
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    get(url, { signal, headers }, resolve).on("error", reject),
  );
  const {
    statusCode = 0,
    headers: { location },
  } = response;
  if (statusCode >= 200 && statusCode < 300) return response;
  response.destroy();
  if (!REDIRECTS.includes(statusCode) || !location) throw new Error(`the server answered ${statusCode}`);
  if (redirects === MOST_REDIRECTS) throw new Error("the server redirects without end");
  return request(new URL(location, url), signal, redirects + 1);
}

async function bodyOf(response: IncomingMessage): Promise<AsyncIterable<Uint8Array>> {
  if (response.headers["content-encoding"] !== "gzip") return response;
  const [{ pipeline }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
  // Whoever reads the result hears of a failure.
  return pipeline(response, createGunzip(), () => {});
}

/** The bytes at an address, or why there are none. */
export async function download(url: string, limit: number, silence = SILENCE_MS): Promise<Uint8Array | string> {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), silence);
  try {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of await bodyOf(await request(new URL(url), control.signal))) {
      size += chunk.length;
      if (size > limit) return `it is larger than the ${limit} bytes expected`;
      chunks.push(chunk);
      timer.refresh();
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (control.signal.aborted) return "the server does not answer";
    // A name with several addresses fails once for each.
    return reasonOf(error instanceof AggregateError ? error.errors[0] : error);
  } finally {
    clearTimeout(timer);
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
