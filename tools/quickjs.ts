// Finds the sources of QuickJS-ng.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fromDebian, NoMirror } from "./debian.ts";
import { cache } from "./paths.ts";
import { run, ToolError } from "./process.ts";
import { step } from "./step.ts";

/** An archive of sources, and the places that may have it. */
export interface Release {
  readonly sha256: string;
  readonly urls: readonly string[];
}

/**
 * The hash is the one that Debian's signed index of sources gives for upstream's archive. GitHub makes its archives on
 * demand and does not promise the same bytes, so Debian's own lasting copy stands behind it.
 */
const RELEASE: Release = {
  sha256: "92212ea9a257a387a35abca50505d59ad9edddba4580e064929d396511b89dcf",
  urls: [
    "https://github.com/quickjs-ng/quickjs/archive/refs/tags/v0.17.0.tar.gz",
    "https://snapshot.debian.org/archive/debian/20261030T120000Z/pool/main/q/quickjs-ng/quickjs-ng_0.17.0.orig.tar.gz",
  ],
};
const ADVICE = "The bridge needs the sources of QuickJS-ng 0.17 or later. Unpack a release and name it in QUICKJS_DIR.";

async function download({ sha256, urls }: Release): Promise<Uint8Array> {
  const failures: string[] = [];
  for (const url of urls) {
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(300_000) });
      if (!response.ok) throw new Error(`status ${response.status}`);
      const archive = new Uint8Array(await response.arrayBuffer());
      const found = createHash("sha256").update(archive).digest("hex");
      if (found === sha256) return archive;
      throw new Error(`its SHA-256 is ${found}, not ${sha256}`);
    } catch (error) {
      failures.push(`${url} could not be used: ${(error as Error).cause ?? (error as Error).message}\n`);
    }
  }
  throw new ToolError(failures.join("") + ADVICE);
}

/** Unpacks a release into `folder`, without its top folder. Nothing is written unless it has the right hash. */
export async function unpackRelease(release: Release, folder: string): Promise<void> {
  const archive = await download(release);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "release.tar.gz"), archive);
  await run("tar", ["-xzf", "release.tar.gz", "--strip-components=1"], { cwd: folder });
}

async function fromUpstream(urls = RELEASE.urls): Promise<string> {
  const folder = join(cache, "quickjs");
  await step({ name: "quickjs-release", inputs: [RELEASE.sha256], outputs: [join(folder, "quickjs.c")] }, () =>
    unpackRelease({ ...RELEASE, urls }, folder),
  );
  return folder;
}

/** `$QUICKJS_DIR`, `$QUICKJS_URL`, Debian's package, or where there is no Debian mirror the upstream release. */
export async function findQuickJS(): Promise<string> {
  if (process.env.QUICKJS_DIR) return resolve(process.env.QUICKJS_DIR);
  if (process.env.QUICKJS_URL) return fromUpstream([process.env.QUICKJS_URL]);
  return fromDebian({ packages: ["qjs-src"], path: "usr/src/quickjs-ng", advice: ADVICE }).catch((error) => {
    if (error instanceof NoMirror) return fromUpstream();
    throw error;
  });
}

/** The licence at the top of the engine's main file. */
export function quickJSLicence(folder: string): string {
  const source = readFileSync(join(folder, "quickjs.c"), "utf8");
  return source
    .slice(source.indexOf("/*") + 2, source.indexOf("*/"))
    .replace(/^ \* ?/gm, "")
    .trim();
}
