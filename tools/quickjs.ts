// Finds the sources of QuickJS-ng.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fromDebian, NoMirror } from "./debian.ts";
import { cache } from "./paths.ts";
import { run, ToolError } from "./process.ts";
import { step } from "./step.ts";

const RELEASE = "https://github.com/quickjs-ng/quickjs/archive/refs/tags/v0.17.0.tar.gz";
const ADVICE = "The bridge needs the sources of QuickJS-ng 0.17 or later. Unpack a release and name it in QUICKJS_DIR.";

/** Downloads a source archive and unpacks it into `folder`, without its top folder. */
export async function unpackRelease(url: string, folder: string): Promise<void> {
  const failure = (why: unknown): never => {
    throw new ToolError(`${url} could not be downloaded: ${why}\n${ADVICE}`);
  };
  const response = await fetch(url, { signal: AbortSignal.timeout(300_000) }).catch((error) =>
    failure(error.cause ?? error),
  );
  if (!response.ok) failure(`status ${response.status}`);
  const archive = new Uint8Array(await response.arrayBuffer().catch(failure));
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "release.tar.gz"), archive);
  await run("tar", ["-xzf", "release.tar.gz", "--strip-components=1"], { cwd: folder });
}

async function fromUpstream(): Promise<string> {
  const [url, folder] = [process.env.QUICKJS_URL || RELEASE, join(cache, "quickjs")];
  await step({ name: "quickjs-release", inputs: [url], outputs: [join(folder, "quickjs.c")] }, () =>
    unpackRelease(url, folder),
  );
  return folder;
}

/** `$QUICKJS_DIR`, `$QUICKJS_URL`, Debian's package, or where there is no Debian mirror the upstream release. */
export async function findQuickJS(): Promise<string> {
  if (process.env.QUICKJS_DIR) return resolve(process.env.QUICKJS_DIR);
  if (process.env.QUICKJS_URL) return fromUpstream();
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
